//! A scene as JSON, which `scripts/scene.js` reads.
//!
//! Long lists are packed: variable-length integers, deflated, in base64. Nearly every event is one move
//! from its parent, and nearly every parent is close to the one before, so an event is written as that
//! small difference and the move. It deflates to about three bits.

use base64::Engine;
use keymaze::trace::Event;
use keymaze::{Direction, Size};
use serde_json::{Value, json};

use crate::render::scene::{Board, Panel, Scene, Walk};

pub fn scene(scene: &Scene) -> Value {
    let Scene { board, layers, panels, clock, verdict, blamed } = scene;
    json!({
        "rows": board.size.rows,
        "cols": board.size.cols,
        "setting": board.setting,
        "kinds": board.kinds,
        "cells": pack(board.cells.iter().map(|&kind| kind.into())),
        "layers": layers,
        "panels": panels.iter().map(|one| panel(one, board)).collect::<Value>(),
        "clock": clock,
        "verdict": verdict,
        "blamed": blamed,
    })
}

fn panel(panel: &Panel, board: &Board) -> Value {
    let Panel { title, label, events, waves, products, marks, walk } = panel;
    let before = [(0, 0)].into_iter().chain(waves.iter().map(|wave| (wave.rank, wave.end)));
    let rises = waves.iter().zip(before).flat_map(|(wave, (rank, end))| [wave.rank - rank, wave.end - end]);
    json!({
        "title": title,
        "label": label,
        "eventCount": events.len(),
        "events": pack_events(events, board),
        "waveCount": waves.len(),
        "waves": pack(rises.map(u64::from)),
        // A script's numbers have 53 bits.
        "products": products.iter().map(u64::to_string).collect::<Value>(),
        "marks": marks,
        "walk": walk.as_ref().map(|one| self::walk(one, board.size)),
    })
}

/// Each step is its cost × 4, plus its move.
fn walk(walk: &Walk, size: Size) -> Value {
    let steps = walk.stops.windows(2).map(|pair| {
        (pair[1].cost - pair[0].cost) << 2 | move_between(pair[0].cell, pair[1].cell, size).unwrap_or(0)
    });
    let (start, count) = (walk.stops[0].cell, walk.steps());
    json!({ "start": start, "stepCount": count, "steps": pack(steps), "legs": walk.legs, "width": walk.width })
}

/// An event that follows from its parent is 1 + move + 4 × the zigzagged change of parent.
/// Any other is 0 and then its four fields.
fn pack_events(events: &[Event], board: &Board) -> String {
    let (mut bytes, mut last_parent) = (Vec::with_capacity(events.len()), 0);
    for &Event { cell, parent, cost, layer } in events {
        let from = &events[parent as usize];
        let toll = board.kind(cell as usize).cost.map_or(0, u32::from);
        let follows = from.layer == layer && from.cost + toll == cost;
        let change = i64::from(parent) - std::mem::replace(&mut last_parent, parent.into());
        match move_between(from.cell, cell, board.size).filter(|_| follows) {
            Some(step) => put(&mut bytes, 1 + step + 4 * (change << 1 ^ change >> 63) as u64),
            None => [0, parent, cell, cost, layer.into()]
                .into_iter()
                .for_each(|field| put(&mut bytes, field.into())),
        }
    }
    squeeze(&bytes)
}

/// A place in [`Direction::ALL`].
fn move_between(from: u32, to: u32, size: Size) -> Option<u64> {
    let offset = |(down, right): (i32, i32)| i64::from(down) * i64::from(size.cols) + i64::from(right);
    let gap = i64::from(to) - i64::from(from);
    Direction::ALL.into_iter().find(|step| offset(step.delta()) == gap).map(|step| step as u64)
}

fn pack(numbers: impl Iterator<Item = u64>) -> String {
    let mut bytes = Vec::new();
    numbers.for_each(|number| put(&mut bytes, number));
    squeeze(&bytes)
}

/// Seven bits a byte, from the lowest. The top bit says that more follow.
#[inline]
fn put(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn squeeze(bytes: &[u8]) -> String {
    // A search has few long repeats, so the higher levels take several times as long for little.
    base64::engine::general_purpose::STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 2))
}
