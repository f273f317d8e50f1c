//! Many queries about one map.

use std::path::Path;

use anyhow::Context;
use keymaze::{Query, Solver, format};

use crate::maze_args::MazeArgs;
use crate::{input, output};

/// Prints the cost of each query of the file `scenario`, or nothing if one of them is refused.
pub fn run(args: &MazeArgs, map: Option<&Path>, scenario: &Path) -> anyhow::Result<()> {
    let name = || input::name(Some(scenario));
    let text = input::open(Some(scenario))?;
    let both_piped = input::file(map).or(input::file(Some(scenario))).is_none();
    anyhow::ensure!(!both_piped, "the map and the scenario cannot both be standard input");
    let maze = args.read_for_scenario(map)?;
    let queries = format::read_scenario(text, &maze).with_context(name)?;

    let (mut solver, flags) = (Solver::new(&maze), args.query());
    let (mut costs, mut digits) = (String::new(), itoa::Buffer::new());
    for (number, (from, to)) in (1..).zip(queries) {
        let query = Query { from: Some(from), to: Some(to), ..flags };
        let cost = solver.cost(&query).with_context(|| format!("{}: query {number}", name()))?;
        costs.extend([cost.map_or("-1", |cost| digits.format(cost)), "\n"]);
    }
    output::print(costs)
}
