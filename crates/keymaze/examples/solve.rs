//! Reads a maze from standard input, and draws its cheapest route or says why there is none.
//!
//! `cargo run --example solve < mazes/keys-and-mud.in`

use std::error::Error;
use std::io::{self, Write};

use keymaze::format::{self, Legend};
use keymaze::{Query, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let sheet = format::read_sheet(io::stdin().lock(), &Legend::maze()).map_err(|error| error.to_string())?;
    let (mut solver, query, mut out) = (Solver::new(&sheet.maze), Query::default(), io::stdout().lock());
    if let Some(route) = solver.route(&query)? {
        writeln!(out, "{} moves cost {}", route.moves.len(), route.cost)?;
        sheet.draw_to(&route, &query, out)?;
    } else if let Some(reason) = solver.reason(&query)? {
        writeln!(out, "{reason}")?;
    }
    Ok(())
}
