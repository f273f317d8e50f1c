//! Seeds are a format: people share a seed in place of a file. A digest that changes here is a break.

use keymaze::format::{self, Legend};
use keymaze::generate::{Layout, Recipe, board, pack, warehouse};
use keymaze::{Maze, Size};

/// FNV-1a of the texts, one after another.
fn digest(texts: impl IntoIterator<Item = String>) -> String {
    let bytes = texts.into_iter().flat_map(String::into_bytes);
    let hash = bytes
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{hash:016x}")
}

#[test]
fn each_layout_keeps_its_mazes() {
    let digests = Layout::ALL.map(|layout| {
        let plain = Recipe { layout, ..Recipe::default() };
        let full = Recipe {
            size: Size::new(40, 62),
            loops: 0.2,
            mud: 0.3,
            keys: 3,
            optional_keys: 2,
            ..plain.clone()
        };
        let recipes = [
            Recipe { unsolvable: true, ..full.clone() },
            Recipe { cost: Some(150..=152), ..full.clone() },
            full,
            plain,
        ];
        let mazes = recipes.iter().flat_map(|recipe| [0, 1, u64::MAX].map(|seed| recipe.maze(seed).unwrap()));
        format!("{layout} {}", digest(mazes.map(|maze| maze.to_string())))
    });
    assert_eq!(
        digests,
        [
            "backtracker 2ecea6a8bd21da72",
            "kruskal 2e2ac244648996b3",
            "wilson 805e0b980e4318aa",
            "prim b0d8a94db0baf865",
            "division c883cb6cf9bdc6dc",
            "rooms cd5ee7940dd0fc59",
            "caves 4725e620a4bd845e",
            "rubble 8c9df2c8d267aa26"
        ]
    );
}

#[test]
fn the_other_problems_and_the_packs_keep_their_inputs() {
    let rover = |maze: &Maze| format::write(maze, &Legend::rover());
    let digests = [
        digest([rover(&warehouse(Size::new(21, 41), 3, 70, 1).unwrap())]),
        digest([board(20, 1).unwrap().to_string()]),
        digest(pack::mazes(1).iter().map(Maze::to_string)),
        digest(pack::warehouses(1).iter().map(rover)),
        digest(pack::boards(1).iter().map(ToString::to_string)),
    ];
    assert_eq!(
        digests,
        ["3ff56b36795d3610", "41ac4d43a193715e", "84f5a745d61d214f", "ed7e399fdc4c0e50", "e366b6cb5a9080c8"]
    );
}
