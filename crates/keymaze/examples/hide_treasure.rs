//! Finds the cell that costs the most to reach, keys and doors included: the place to hide a treasure.
//!
//! `cargo run --example hide_treasure < mazes/keys-and-mud.in`

use std::error::Error;

use keymaze::format::{self, Legend};
use keymaze::{SolveError, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let maze = format::read(std::io::stdin().lock(), &Legend::maze()).map_err(|error| error.to_string())?;
    let costs = Solver::new(&maze).costs_from(maze.start().ok_or(SolveError::NoStart)?)?;
    if let Some((cost, pos)) = costs.iter().filter_map(|(pos, &cost)| Some((cost?, pos))).max() {
        println!("hide it at {pos}, which costs {cost} to reach");
    }
    let stranded = costs.iter().filter(|&(pos, cost)| cost.is_none() && maze.cell(pos).cost().is_some());
    println!("{} open cells can never be reached", stranded.count());
    Ok(())
}
