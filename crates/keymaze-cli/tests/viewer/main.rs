//! `draw`, `watch` and `edit`. What needs a browser is in `tests/browser`.

#[path = "../common/mod.rs"]
mod common;
mod editor;
mod pictures;
#[cfg(unix)]
mod terminal;

const MUD: &str = "5 7\n#######\n#S~~~E#\n#.###.#\n#.....#\n#######\n";
const BACK_FOR_KEY: &str = "5 9\n#########\n#S..A..E#\n#.#######\n#..a....#\n#########\n";
const WAREHOUSE: &str = "S..I.\n..O..\n.O...\nI....\n....I\n";
const TILES: &str = "5\n1 2 3 1 1\n8 1 140 48 7\n7 6 120 1 16\n1 1 15 8 3\n1 1 1 1 1\n";
