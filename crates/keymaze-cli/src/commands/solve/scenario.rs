//! Many queries about one map.

use core::fmt::NumBuffer;
use std::path::Path;
use std::{io, thread};

use anyhow::Context;
use keymaze::{Maze, Pos, Query, SolveError, Solver, format};

use crate::maze_args::MazeArgs;
use crate::{input, output};

const MANY_QUERIES: usize = 256;
/// The queries that are asked to learn what the others will take.
const SAMPLES: usize = 8;
/// Less work than this is done sooner than a thread starts and prepares.
const WORK_A_THREAD: u64 = 200_000;
/// More than a solver takes in a maze without doors.
const BYTES_A_CELL: u64 = 128;

type Answer = Result<Option<u64>, SolveError>;

/// Prints the cost of each query of the file `scenario`, or nothing if one of them is refused.
pub fn run(args: &MazeArgs, map: Option<&Path>, scenario: &Path) -> anyhow::Result<()> {
    let name = || input::name(Some(scenario));
    let text = input::open(Some(scenario))?;
    let both_piped = input::file(map).or(input::file(Some(scenario))).is_none();
    anyhow::ensure!(!both_piped, "the map and the scenario cannot both be standard input");
    let maze = args.read_for_scenario(map)?;
    let queries = format::read_scenario(text, &maze).with_context(name)?;

    let (flags, mut costs, mut digits) = (args.query(), String::new(), NumBuffer::new());
    for (cost, number) in answers(&maze, &queries, flags)?.zip(1..) {
        let cost = cost.with_context(|| format!("{}: query {number}", name()))?;
        costs.extend([cost.map_or("-1", |cost| cost.format_into(&mut digits)), "\n"]);
    }
    output::print(costs)
}

fn ask(solver: &mut Solver, &(from, to): &(Pos, Pos), flags: Query) -> Answer {
    solver.cost(&Query { from: Some(from), to: Some(to), ..flags })
}

/// As many threads as pay for themselves and keep within the memory limit together, judged on `solver`.
fn threads(maze: &Maze, solver: &mut Solver, queries: &[(Pos, Pos)], flags: Query) -> usize {
    // With doors, one search may need all the memory that is allowed.
    if maze.doors().next().is_some() || queries.len() < MANY_QUERIES {
        return 1;
    }
    let gap = queries.len() / SAMPLES;
    let mut sample = || {
        let before = solver.work();
        queries.iter().step_by(gap).for_each(|ends| _ = ask(solver, ends, flags));
        solver.work() - before
    };
    // The first few queries pay for preparing, which may make the others free.
    sample();
    let paying = sample() * gap as u64 / WORK_A_THREAD;
    let fitting = flags.memory_limit / (BYTES_A_CELL * maze.size().cells());
    let cores = thread::available_parallelism().map_or(1, usize::from) as u64;
    cores.min(paying).min(fitting).max(1) as usize
}

/// The answers in order, up to the first that is refused.
fn answers(maze: &Maze, queries: &[(Pos, Pos)], flags: Query) -> io::Result<impl Iterator<Item = Answer>> {
    let mut solver = Solver::new(maze);
    let threads = threads(maze, &mut solver, queries, flags);
    // Scenarios are sorted by length, so the threads take the queries in turn.
    let share = |mut solver: Solver, first: usize| {
        let mut is_refused = false;
        let answers = queries.iter().skip(first).step_by(threads).map_while(|ends| {
            (!is_refused).then(|| ask(&mut solver, ends, flags).inspect_err(|_| is_refused = true))
        });
        answers.collect::<Vec<_>>()
    };
    let shares: Vec<_> = thread::scope(|scope| {
        let start =
            |first| thread::Builder::new().spawn_scoped(scope, move || share(Solver::new(maze), first));
        let others = (1..threads).map(start).collect::<io::Result<Vec<_>>>()?;
        let others = others.into_iter().map(|other| other.join().expect("the solver does not panic"));
        io::Result::Ok(std::iter::once(share(solver, 0)).chain(others).collect())
    })?;
    Ok((0..).map_while(move |number| shares[number % threads].get(number / threads).copied()))
}
