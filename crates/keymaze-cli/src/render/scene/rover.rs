//! The scenes of the rover problem.

use anyhow::ensure;
use keymaze::rover::{self, Job, Plan, Request};
use keymaze::search::Method;
use keymaze::trace::{Event, RecordError, Recording, Wave};
use keymaze::{Goal, Maze, Query};

use super::board::{self, Board, Setting};
use super::searches::{self, WAY_OUT};
use super::words::{self, count, number};
use super::{Label, Layer, Panel, Scene, Walk};
use crate::render::theme::Hue;

/// The most legs × cells of a tour whose searches are shown, since each search sets up the whole map.
const MAX_TOUR_CELLS: u64 = 200_000_000;

impl Scene {
    /// The warehouse, with the plan for `request` if there is one.
    pub fn warehouse(map: &Maze, request: Option<&Request>) -> anyhow::Result<Self> {
        board::check_size(map.size())?;
        let board = Board::new(map, &Query::default(), Setting::Warehouse);
        let (walk, verdict) =
            request.map_or(Ok((None, String::new())), |request| plan(map, request, &board))?;
        Ok(Self::new(board, Vec::new(), vec![Panel { walk, ..Panel::default() }], false, verdict))
    }

    /// The search for the nearest device, or for each leg of the tour in turn, and then the drive.
    pub fn rover(map: &Maze, request: &Request, method: Method) -> anyhow::Result<Self> {
        searches::check_size(map.size())?;
        let board = Board::new(map, &Query::default(), Setting::Warehouse);
        let (walk, verdict) = plan(map, request, &board)?;
        let ask = Query { order: Some(request.order), ..Query::default() };
        let queries: Vec<_> = match &walk {
            Some(walk) if request.job != Job::Nearest => {
                let legs = walk.legs_until(walk.stops.len() - 1).filter(|(_, stops)| stops.len() > 1);
                let ends = legs
                    .map(|(_, stops)| [stops[0], stops[stops.len() - 1]].map(|stop| board.pos(stop.cell)));
                ends.map(|[from, to]| Query { from: Some(from), to: Some(to), ..ask }).collect()
            }
            Some(_) => vec![ask],
            // The search for a device that is cut off covers all that the rover can reach.
            None => {
                vec![Query { to: rover::blockade(map)?.and_then(|why| why.cut_off.first().copied()), ..ask }]
            }
        };
        ensure!(
            queries.len() as u64 * map.size().cells() <= MAX_TOUR_CELLS,
            "a tour of {} on a map of {} is past a recording's limit of {} legs × cells: {WAY_OUT}",
            count(queries.len() as u64, "leg"),
            map.size(),
            number(MAX_TOUR_CELLS),
        );
        let label =
            if method == Method::BreadthFirst && queries.len() == 1 { Label::Steps } else { Label::Cost };
        let mut panel = Panel { title: searches::name(method).into(), label, walk, ..Panel::default() };
        let (mut layers, by_state) = (Vec::new(), method == Method::AStar);
        for (leg, query) in queries.iter().enumerate() {
            let recording = Recording::of(map, query, method).map_err(searches::explain)?;
            let first = panel.events.len();
            append(&mut panel, &recording, leg as u16).map_err(searches::explain)?;
            let tick = panel.tick_of(first, by_state);
            panel.marks.push(searches::setting_out(&board, panel.events[first].cell, tick, method));
            layers.push(Layer::wave(format!("leg {}", leg + 1), String::new(), Hue::nth(leg), 0));
        }
        Ok(Self::new(board, layers, vec![panel], by_state, verdict))
    }
}

/// Plays `recording` after the panel's events, as one more layer.
fn append(panel: &mut Panel, recording: &Recording, layer: u16) -> Result<(), RecordError> {
    if panel.events.len() + recording.events.len() > Recording::MAX_STATES {
        return Err(RecordError::TooManyStates(Recording::MAX_STATES));
    }
    let (events, ranks) = panel.waves.last().map_or((0, 0), |wave| (wave.end, wave.rank + 1));
    let moved = |event: &Event| Event { parent: events + event.parent, layer, ..*event };
    panel.events.extend(recording.events.iter().map(moved));
    panel
        .waves
        .extend(recording.waves.iter().map(|wave| Wave { rank: ranks + wave.rank, end: events + wave.end }));
    Ok(())
}

/// The planner's route, and what to say of it.
fn plan(map: &Maze, request: &Request, board: &Board) -> anyhow::Result<(Option<Walk>, String)> {
    let Some(plan) = rover::plan(map, request)? else {
        return Ok((None, rover::blockade(map)?.map(words::paragraph).unwrap_or_default()));
    };
    let goal = if request.job == Job::Nearest { Goal::Exit } else { Goal::AllExits };
    let walk = Walk::new(map, &Query { goal, ..Query::default() }, board, &plan.route)?;
    Ok((Some(walk), verdict(&plan, request.job)))
}

fn verdict(plan: &Plan, job: Job) -> String {
    let commands = count(plan.route.moves.len() as u64, "command");
    let devices = count(plan.visits.len() as u64, "input device");
    let tour = if job == Job::RoundTrip { "round trip" } else { "tour" };
    match job {
        Job::Nearest => format!("The nearest input device is {commands} away."),
        _ if plan.is_optimal() => format!("The shortest {tour} of {devices} takes {commands}."),
        _ => format!(
            "This {tour} of {devices} takes {commands}, and none takes fewer than {}.",
            number(plan.lower_bound)
        ),
    }
}
