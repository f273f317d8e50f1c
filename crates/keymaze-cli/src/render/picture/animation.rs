//! A scene as a GIF.
//!
//! Each frame holds only the rectangle that changed, with the pixels that did not change transparent,
//! and has a palette of its own. A frame changes few pixels, so they compress well and keep their colours.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::thread;

use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::raster::Raster;
use crate::render::playhead::Playhead;
use crate::render::scene::Scene;
use crate::render::theme::Rgb;

pub const MAX_PIXELS: u64 = 10_000_000;
const MAX_FRAMES: u32 = 160;
/// How long the first and last frames rest, in hundredths of a second.
const RESTS: [u16; 2] = [60, 400];
const TRANSPARENT: u8 = 0;
/// Frames are compressed on other threads. Painting them does not keep more than this many busy.
const MAX_THREADS: usize = 4;

pub fn write(scene: &Scene, layout: &Layout) -> anyhow::Result<Vec<u8>> {
    let mut encoder = gif::Encoder::new(Vec::new(), layout.width as u16, layout.height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let clock = &scene.clock;
    let time = |frame| clock.seconds() * f64::from(frame) / f64::from(MAX_FRAMES - 1);
    let mut ticks: Vec<_> =
        (0..MAX_FRAMES - 1).map(|frame| clock.tick_at(time(frame))).chain([clock.end]).collect();
    ticks.dedup();

    let (mut playheads, mut raster) =
        (Playhead::all(scene, layout.theme), Raster::new(layout.width, layout.height));
    let (mut shown, mut packing) = (Vec::new(), VecDeque::new());
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    for (number, &tick) in ticks.iter().enumerate() {
        raster.paint(&layout.figure(&mut playheads, tick));
        let delay = ticks.get(number + 1).map_or(RESTS[1], |&next| {
            let hundredths = 100.0 * (clock.seconds_at(next) - clock.seconds_at(tick));
            (hundredths.round() as u16).max(if number == 0 { RESTS[0] } else { 4 })
        });
        let mut frame = gif::Frame { delay, ..changes(&shown, &raster.pixels, layout.width as usize) };
        packing.push_back(thread::Builder::new().spawn(move || {
            frame.make_lzw_pre_encoded();
            frame
        })?);
        let due =
            if number + 1 == ticks.len() { packing.len() } else { packing.len().saturating_sub(threads) };
        for packed in packing.drain(..due) {
            encoder.write_lzw_pre_encoded_frame(&packed.join().expect("compressing does not panic"))?;
        }
        shown.clone_from(&raster.pixels);
    }
    Ok(encoder.into_inner()?)
}

/// The frame that turns `old` into `new`. Before the first frame, `old` is empty.
fn changes(old: &[Rgb], new: &[Rgb], width: usize) -> gif::Frame<'static> {
    let spans = changed_spans(old, new, width);
    let left = spans.iter().map(|span| span.start % width).min().unwrap_or(0);
    let right = spans.iter().map(|span| (span.end - 1) % width).max().unwrap_or(0);
    let [top, bottom] = [spans.first(), spans.last()].map(|span| span.map_or(0, |span| span.start / width));
    let runs = || spans.iter().flat_map(|span| new[span.clone()].chunk_by(|one, next| one == next));

    let mut uses = FxHashMap::<Rgb, usize>::default();
    runs().for_each(|run| *uses.entry(run[0]).or_default() += run.len());
    let (palette, places) = choose_palette(uses);
    let across = right - left + 1;
    let mut buffer = vec![TRANSPARENT; across * (bottom - top + 1)];
    for span in &spans {
        let mut at = (span.start / width - top) * across + span.start % width - left;
        for run in new[span.clone()].chunk_by(|one, next| one == next) {
            buffer[at..][..run.len()].fill(places[&run[0]]);
            at += run.len();
        }
    }
    let [left, top, width, height] = [left, top, across, bottom - top + 1].map(|length| length as u16);
    let (palette, transparent, buffer) =
        (Some(palette.into_flattened()), Some(TRANSPARENT), Cow::Owned(buffer));
    gif::Frame { left, top, width, height, palette, transparent, buffer, ..gif::Frame::default() }
}

/// The runs of pixels that differ, none of which passes the end of a row.
fn changed_spans(old: &[Rgb], new: &[Rgb], width: usize) -> Vec<Range<usize>> {
    const STRIDE: usize = 32;
    let rows = (0..new.len()).step_by(width).map(|first| first..first + width);
    if old.is_empty() {
        return rows.collect();
    }
    let mut spans: Vec<Range<usize>> = Vec::new();
    let differs = |part: &Range<usize>| old[part.clone()].as_flattened() != new[part.clone()].as_flattened();
    for row in rows.filter(differs) {
        let parts = row.clone().step_by(STRIDE).map(|first| first..row.end.min(first + STRIDE));
        for at in parts.filter(differs).flatten().filter(|&at| old[at] != new[at]) {
            match spans.last_mut() {
                Some(span) if span.end == at && at != row.start => span.end += 1,
                _ => spans.push(at..at + 1),
            }
        }
    }
    spans
}

/// The most used colours, after one for transparency, and the nearest of them to each colour.
fn choose_palette(uses: FxHashMap<Rgb, usize>) -> (Vec<Rgb>, FxHashMap<Rgb, u8>) {
    let mut colours: Vec<_> = uses.keys().copied().collect();
    colours.sort_by_key(|colour| (std::cmp::Reverse(uses[colour]), *colour));
    let palette: Vec<_> = [[0; 3]].into_iter().chain(colours.iter().copied().take(255)).collect();
    let distance =
        |one: Rgb, other: Rgb| (0..3).map(|at| u32::from(one[at].abs_diff(other[at])).pow(2)).sum::<u32>();
    let nearest =
        |colour| (1..=255).min_by_key(|&place| distance(colour, palette[usize::from(place)])).unwrap_or(1);
    let place = |(&colour, rank)| (colour, u8::try_from(rank).unwrap_or_else(|_| nearest(colour)));
    (palette.clone(), colours.iter().zip(1usize..).map(place).collect())
}
