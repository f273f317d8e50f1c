//! Why stage 1 and stage 4 agree or differ.

use keymaze::search::{Method, Search};
use keymaze::{Maze, Query, SolveError};

use super::words::{count, number, tally};
use super::{Board, Walk};

/// The sentences under a comparison, in which stage 1 settled `states` states and found `blind`.
pub(super) fn comparison(
    board: &Board,
    blind: &Walk,
    priced: &Walk,
    maze: &Maze,
    query: &Query,
    states: usize,
) -> Result<String, SolveError> {
    let rough_kinds: Vec<_> = board.kinds.iter().filter(|kind| kind.cost > Some(1)).collect();
    let ground = if rough_kinds.iter().all(|kind| kind.name == "mud") { "mud" } else { "rough ground" };
    let rough =
        |walk: &Walk| walk.stops.windows(2).filter(|pair| pair[1].cost - pair[0].cost > 1).count() as u64;
    let why = if rough_kinds.is_empty() {
        "Every step here costs 1, so the fewest steps are also the cheapest.".into()
    } else if blind.cost() > priced.cost() {
        format!(
            "Stage 1 counts steps alone, so it wades through {} of {ground}. Stage 4 counts cost: it enters {} \
             and saves {}.",
            count(rough(blind), "cell"),
            if rough(priced) == 0 { "none".into() } else { number(rough(priced)) },
            number(blind.cost() - priced.cost()),
        )
    } else {
        let answer = match rough(blind) {
            0 => format!("Stage 1’s route enters no {ground}, so its answer is right."),
            _ => format!(
                "Stage 1’s route is a cheapest one, but it counts steps alone, so it answers {} instead of {}.",
                number(blind.steps()),
                number(priced.cost())
            ),
        };
        match dearer_tie(maze, query, blind.cost(), states)? {
            None => answer,
            Some(cost) => format!(
                "{answer} That route is luck: another order of neighbours finds an equally short one costing {}.",
                number(cost)
            ),
        }
    };
    Ok(format!("Stage 1 finds {}, and stage 4 finds {}. {why}", tally(blind), tally(priced)))
}

/// A cost above `least` that stage 1 comes to with its neighbours in another order.
fn dearer_tie(maze: &Maze, query: &Query, least: u64, states: usize) -> Result<Option<u64>, SolveError> {
    /// Each order takes a whole search, so a large maze gets fewer.
    const STATES_TO_SPEND: usize = 1 << 22;
    let [a, b, c, d] = query.moves();
    let orders =
        [[d, c, b, a], [b, a, d, c], [c, d, a, b], [b, c, d, a], [d, a, b, c], [a, d, c, b], [c, b, a, d]];
    for order in orders.into_iter().take(STATES_TO_SPEND / states) {
        let arrival =
            Search::new(maze, &Query { order: Some(order), ..*query }, Method::BreadthFirst)?.last();
        if let Some(visit) = arrival.filter(|visit| visit.cost > least) {
            return Ok(Some(visit.cost));
        }
    }
    Ok(None)
}
