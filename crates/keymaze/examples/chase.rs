//! A game's monster chases the player. The level is built in code, and one solver serves every turn.
//!
//! `cargo run --example chase`

use std::error::Error;

use keymaze::{Cell, Direction, Maze, Pos, Query, Size, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    // A hall of pillars, with a muddy stream down the middle.
    let level = Maze::from_fn(Size::new(7, 15), |Pos { row, col }| match (row % 2, col % 2) {
        (1, 1) => Cell::Wall,
        _ if (6..=8).contains(&col) && row > 0 => Cell::MUD,
        _ => Cell::FLOOR,
    })?;
    let mut solver = Solver::new(&level);
    let (mut monster, mut player) = (Pos::new(6, 0), Pos::new(6, 14));
    for turn in 1.. {
        player = level.size().step(player, Direction::Up).unwrap_or(player);
        let route = solver.route(&Query::between(monster, player))?.ok_or("the player is out of reach")?;
        monster = route.positions().nth(1).unwrap_or(monster);
        println!("turn {turn}: the monster moves to {monster}, and the player is at {player}");
        if monster == player {
            break;
        }
    }
    Ok(())
}
