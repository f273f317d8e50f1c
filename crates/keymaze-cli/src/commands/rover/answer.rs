//! A plan as JSON and in words.

use std::io::{self, Write};

use keymaze::Pos;
use keymaze::rover::{self, Blockade, Job, Plan};
use serde_json::json;

use crate::report::counted;

pub fn to_json(plan: Option<&Plan>, blockade: Option<&Blockade>) -> String {
    let pairs = |places: &[Pos]| places.iter().map(|pos| [pos.row + 1, pos.col + 1]).collect::<Vec<_>>();
    let mut object = json!({
        "cost": plan.map(|plan| plan.route.cost),
        "moves": plan.map(|plan| plan.route.letters()),
        "turns": plan.map(|plan| rover::count_turns(&plan.route.moves)),
        "visits": pairs(plan.map_or(&[], |plan| &plan.visits)),
        "optimal": plan.is_some_and(Plan::is_optimal),
        "lower_bound": plan.map(|plan| plan.lower_bound),
    });
    if let Some(Blockade { cut_off, outputs, shelves }) = blockade {
        object["cut_off"] = json!(pairs(cut_off));
        object["closed_by"] = json!({"outputs": pairs(outputs), "shelves": pairs(shelves)});
    }
    object.to_string() + "\n"
}

pub fn explain(plan: &Plan, job: Job, out: &mut dyn Write) -> io::Result<()> {
    let route = &plan.route;
    let mut visits = plan.visits.iter().zip(1..).peekable();
    let cells = route.positions().zip(route.positions().skip(1));
    for ((direction, (from, to)), number) in route.moves.iter().zip(cells).zip(1u64..) {
        writeln!(out, "{number}. {}: from {from} to {to}", direction.letter())?;
        match visits.next_if(|&(&device, _)| device == to) {
            Some(_) if job == Job::Nearest => writeln!(out, "Reached the input device at {to}.")?,
            Some((_, nth)) => {
                writeln!(out, "Reached the input device at {to} ({nth} of {}).", plan.visits.len())?
            }
            None => {}
        }
    }
    if job == Job::RoundTrip {
        writeln!(out, "Back at the start, {}.", route.start)?;
    }
    writeln!(out, "{}", verdict(plan, job))
}

/// The plan's length, and how much could still be saved.
pub fn verdict(plan: &Plan, job: Job) -> String {
    let (moves, cost, bound) = (&plan.route.moves, plan.route.cost, plan.lower_bound);
    let (commands, turns) =
        (counted(moves.len() as u64, "command"), counted(rover::count_turns(moves) as u64, "turn"));
    let costing = if cost == moves.len() as u64 { String::new() } else { format!(", costing {cost}") };
    let proof = match job {
        Job::Nearest => "No input device is nearer.".to_owned(),
        _ if plan.is_optimal() => "No tour is shorter.".to_owned(),
        _ => {
            let gap = ((cost - bound) * 10_000).div_ceil(bound);
            format!("No tour is shorter than {bound}, so this one is within {}.{:02}%.", gap / 100, gap % 100)
        }
    };
    format!("{commands} with {turns}{costing}. {proof}")
}
