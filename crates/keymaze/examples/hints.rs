//! A player walks a generated level by following hints, which take account of the keys in hand.
//!
//! `cargo run --example hints`

use std::error::Error;

use keymaze::generate::Recipe;
use keymaze::{Cell, KeySet, Query, Size, SolveError, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let level = Recipe { size: Size::new(9, 15), keys: 2, mud: 0.1, ..Recipe::default() }.maze(7)?;
    print!("{level}");
    let (mut player, mut keys) = (level.start().ok_or(SolveError::NoStart)?, KeySet::EMPTY);
    while level.cell(player) != Cell::Exit {
        // One view of the level, and its solver, serve until the next key is picked up.
        let (view, held) = (level.unlocked(keys), keys);
        let mut solver = Solver::new(&view);
        while keys == held && level.cell(player) != Cell::Exit {
            let route = solver.route(&Query { from: Some(player), ..Query::default() })?;
            let hint = route.ok_or("the player is stuck")?.moves[0];
            println!("at {player} with [{keys}]: go {hint:?}");
            player = level.size().step(player, hint).ok_or("that is off the map")?;
            (_, keys) = level.cell(player).enter(keys).ok_or("that way is barred")?;
        }
    }
    Ok(())
}
