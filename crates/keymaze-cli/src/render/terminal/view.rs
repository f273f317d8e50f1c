//! The whole screen: the panels, the words and the slider.

use super::maze::{Window, hue_pen};
use super::screen::{Glyph, Screen};
use crate::render::playhead::Playhead;
use crate::render::scene::{Label, Scene};
use crate::render::theme::{Hue, Theme, lettering, mix};
use crate::render::wrap::wrap;

const HELP: &str = "space play · ←→ step · ↑↓ speed · [] marks · l layer · +- zoom · wasd · q quit";
/// The columns before the slider, for the state of play.
const SLIDER_LEFT: usize = 15;

/// All that the user has chosen. The screen is drawn again when it changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    pub tick: u64,
    pub playing: bool,
    /// The speed, as a power of two.
    pub gear: i32,
    pub only: Option<u16>,
    pub zoom: usize,
    /// The row and column in the middle of a zoomed view.
    pub centre: [u32; 2],
    /// The panel and cell under the mouse.
    pub hover: Option<(usize, usize)>,
}

impl Sight {
    pub fn speed(&self) -> f64 {
        2f64.powi(self.gear)
    }
}

/// How far along the slider a character lies, if it lies on it.
pub fn slider_share(col: usize, row: usize, (cols, rows): (u16, u16)) -> Option<f64> {
    let along = col.checked_sub(SLIDER_LEFT).filter(|_| row + 2 == usize::from(rows))?;
    Some(along as f64 / slider_last(cols.into()) as f64)
}

fn slider_last(cols: usize) -> usize {
    cols.saturating_sub(SLIDER_LEFT + 2).max(1)
}

/// Draws everything, and says where the panels went.
pub fn draw(
    screen: &mut Screen,
    playheads: &mut [Playhead],
    sight: &Sight,
    name: &str,
    theme: &Theme,
) -> Vec<Window> {
    let scene = playheads[0].scene;
    let plain = Glyph { letter: ' ', ink: theme.text, ground: theme.paper, bold: false };
    let muted = Glyph { ink: theme.muted, ..plain };
    let mut verdict = wrap(&scene.verdict, |line| line.chars().count() + 2 <= screen.cols);
    verdict.truncate(3);
    let floor = screen.rows.saturating_sub(verdict.len() + 3);

    let column = screen.cols / playheads.len();
    let room = [floor.saturating_sub(3), column.saturating_sub(2)];
    let window = Window::new(scene, room, sight.centre, sight.zoom);
    let top = room[0].saturating_sub(window.extent[0]) / 2;
    let mut windows = Vec::new();
    for (panel, playhead) in playheads.iter_mut().enumerate() {
        playhead.seek(sight.tick, sight.only);
        let mut line = |row, text: &str, pen| {
            let text = shortened(text, room[1]);
            screen.write(panel * column + column.saturating_sub(text.chars().count()) / 2, row, &text, pen);
        };
        line(top, &playhead.panel.title, Glyph { bold: true, ..plain });
        line(top + 1, &whole_fields(playhead.status(), room[1]), plain);
        let hover = sight.hover.filter(|&(over, _)| over == panel).map(|(_, cell)| playhead.describe(cell));
        line(top + 2 + window.extent[0], hover.as_deref().unwrap_or(playhead.caption()), muted);
        let mut window = window;
        window.corner = [top + 2, panel * column + column.saturating_sub(window.extent[1]) / 2];
        window.draw(screen, playhead, theme);
        windows.push(window);
    }

    for (line, text) in verdict.iter().enumerate() {
        screen.write(1, floor + line, text, plain);
    }
    let row = floor + verdict.len();
    let scaled = window.reduction().map(|side| format!(" (scaled down 1:{side})")).unwrap_or_default();
    let after_name = screen.write(1, row, &format!("{name}{scaled}"), muted);
    layers(screen, scene, sight, theme, (after_name + 2, row));
    let state = format!("{} {}×", if sight.playing { "playing" } else { "paused" }, ratio(sight.gear));
    screen.write(1, row + 1, &state, plain);
    slider(screen, scene, sight, theme, row + 1);
    screen.write(1, row + 2, HELP, muted);
    windows
}

/// `text`, or as many of its words as fit before an ellipsis.
fn shortened(text: &str, room: usize) -> String {
    if text.chars().count() <= room {
        return text.into();
    }
    wrap(text, |line| line.chars().count() < room).swap_remove(0) + "…"
}

/// As much of a status as fits. The keys go first and then the states, so the steps and the cost stay.
fn whole_fields(status: String, room: usize) -> String {
    let fits = |text: &str| text.chars().count() <= room;
    let status = if fits(&status) { status } else { status.replace(" explored", "") };
    let mut fields: Vec<_> = status.split(" · ").collect();
    while fields.len() > 1 && !fits(&fields.join(" · ")) {
        fields.remove(if fields.len() > 3 { 3 } else { 0 });
    }
    fields.join(" · ")
}

fn ratio(gear: i32) -> String {
    format!("{}{}", if gear < 0 { "1/" } else { "" }, 1 << gear.abs())
}

fn layers(screen: &mut Screen, scene: &Scene, sight: &Sight, theme: &Theme, (mut col, row): (usize, usize)) {
    let muted = Glyph { letter: '…', ink: theme.muted, ground: theme.paper, bold: false };
    if scene.panels[0].label == Label::Product {
        col = screen.write(col, row, "product: ", muted);
    }
    for (layer, place) in scene.layers.iter().zip(0..).filter(|_| scene.layers.len() > 1) {
        if sight.only.is_none_or(|only| only == place) {
            let ground = mix(theme.floor, theme.hue(layer.hue), layer.tints[3]);
            let text = format!("{}{} ", if sight.only.is_some() { " only " } else { " " }, layer.name);
            if col + text.len() + 1 >= screen.cols {
                return screen.put(col, row, muted);
            }
            col = screen.write(
                col,
                row,
                &text,
                Glyph { letter: ' ', ink: lettering(ground), ground, bold: false },
            ) + 1;
        }
    }
}

fn slider(screen: &mut Screen, scene: &Scene, sight: &Sight, theme: &Theme, row: usize) {
    let last = slider_last(screen.cols);
    let col =
        |tick| SLIDER_LEFT + (scene.clock.seconds_at(tick) / scene.clock.seconds() * last as f64) as usize;
    let glyph = |letter, ink| Glyph { letter, ink, ground: theme.paper, bold: false };
    let thumb = col(sight.tick);
    for at in SLIDER_LEFT..=SLIDER_LEFT + last {
        screen.put(
            at,
            row,
            if at < thumb { glyph('━', theme.hue(Hue::PLAIN)) } else { glyph('─', theme.muted) },
        );
    }
    if let Some(panel) = scene.panels.last().filter(|panel| panel.marks.len() <= last / 2) {
        for mark in &panel.marks {
            screen.write(col(mark.tick), row, &mark.token.letter, hue_pen(mark.token.hue, theme));
        }
    }
    screen.put(thumb, row, glyph('●', theme.text));
}
