//! The scenes of the tiles problem: a tick peels one centre's tiles off the board.

use anyhow::ensure;
use keymaze::tiles::{self, Placements};
use keymaze::trace::{Event, Wave};
use keymaze::{Cell, Pos};

use super::board::{Board, Kind, Setting, Shape, Token};
use super::words::count;
use super::{Label, Layer, Mark, Panel, Scene};
use crate::render::theme::Hue;

/// Past this, no product could be read in a picture.
const MAX_SIDE: u32 = 200;
/// Each layer's name and largest product.
const MAGNITUDES: [(&str, u64); 5] =
    [("1", 1), ("to 9", 9), ("to 999", 999), ("to 999,999", 999_999), ("more", u64::MAX)];

impl Scene {
    /// The products, and with `solved` the number of tiles pinned on each centre.
    pub fn products(board: &tiles::Board, solved: bool) -> anyhow::Result<Self> {
        let mut panel = unswept(board)?;
        let mut verdict = String::new();
        if solved {
            let placements = board.solve()?;
            panel.marks.extend(placements.centres().map(|(centre, kinds)| mark(board, 0, centre, kinds)));
            verdict =
                format!("{} make these products. A pin counts the tiles on its centre.", tally(&placements));
        }
        Ok(scene(board, panel, verdict))
    }

    /// The sweep from the top left that divides the tiles out, until every cell is 1.
    pub fn sweep(board: &tiles::Board) -> anyhow::Result<Self> {
        let mut panel = Panel { title: "The sweep".into(), ..unswept(board)? };
        let placements = board.solve()?;
        let mut left = board.clone();
        for ((centre, kinds), tick) in placements.centres().zip(1..) {
            for (kind, &tiles) in kinds.iter().enumerate() {
                (0..tiles).for_each(|_| _ = left.remove(centre, kind));
            }
            let square = (0..9).map(|at| Pos::new(centre.row + at / 3 - 1, centre.col + at % 3 - 1));
            write(&mut panel, &left, square.filter(|&pos| pos != centre), tick);
            panel.marks.push(mark(board, tick.into(), centre, kinds));
        }
        let verdict = format!("Dividing out {} takes the board back to ones.", tally(&placements));
        Ok(scene(board, panel, verdict))
    }
}

fn unswept(board: &tiles::Board) -> anyhow::Result<Panel> {
    let size = board.products().size();
    ensure!(
        size.rows <= MAX_SIDE,
        "a board of {size} is past the limit of {MAX_SIDE} a side for showing: `keymaze tiles --explain` lists its sweep"
    );
    let mut panel = Panel { label: Label::Product, ..Panel::default() };
    write(&mut panel, board, size.positions(), 0);
    Ok(panel)
}

/// Adds a wave that shows the products now on `cells`.
fn write(panel: &mut Panel, board: &tiles::Board, cells: impl Iterator<Item = Pos>, rank: u32) {
    for pos in cells {
        let product = board.products()[pos];
        let layer = MAGNITUDES.partition_point(|&(_, largest)| largest < product) as u16;
        let (cell, parent) = (board.products().size().index(pos) as u32, panel.events.len() as u32);
        panel.events.push(Event { cell, parent, cost: 0, layer });
        panel.products.push(product);
    }
    panel.waves.push(Wave { rank, end: panel.events.len() as u32 });
}

fn mark(board: &tiles::Board, tick: u64, centre: Pos, kinds: [u8; 4]) -> Mark {
    let used = kinds.iter().zip(1..).filter(|&(&tiles, _)| tiles > 0);
    let list: Vec<_> =
        used.map(|(&tiles, kind)| format!("{} of kind {kind}", count(tiles.into(), "tile"))).collect();
    let token = Token::new(Shape::Disc, Hue::nth(3), kinds.iter().sum::<u8>());
    let (cell, text) =
        (board.products().size().index(centre) as u32, format!("Centre {centre}: {}", list.join(", ")));
    Mark { tick, cell, token, text, pinned: true }
}

fn tally(placements: &Placements) -> String {
    let tiles = placements.centres().flat_map(|(_, kinds)| kinds).map(u64::from).sum();
    format!("{} on {}", count(tiles, "tile"), count(placements.centres().count() as u64, "centre"))
}

fn scene(board: &tiles::Board, panel: Panel, verdict: String) -> Scene {
    let size = board.products().size();
    let kinds = vec![Kind { name: "cell".into(), ..Kind::of(Cell::FLOOR) }];
    let layer = |(&(name, _), depth): (&(&str, u64), u8)| {
        let rest = 12 * depth;
        Layer {
            name: name.into(),
            letters: String::new(),
            hue: Hue::PLAIN,
            tints: [rest, rest, rest, rest, 86],
        }
    };
    let layers = MAGNITUDES.iter().zip(0..).map(layer).collect();
    let board = Board { size, setting: Setting::Maze, kinds, cells: vec![0; size.cells() as usize] };
    let mut scene = Scene::new(board, layers, vec![panel], false, verdict);
    scene.clock.trail = 1;
    scene
}
