//! What the keys and the mouse do. They match the page's.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use super::maze::Window;
use super::view::{self, Sight};
use crate::render::scene::{Label, Scene};

#[derive(Debug)]
pub enum Outcome {
    Continue,
    Quit,
    Suspend,
}

#[derive(Debug)]
pub struct Controls<'s> {
    scene: &'s Scene,
    /// The playing time, which runs on between ticks.
    seconds: f64,
    pub sight: Sight,
    /// Where each panel was last drawn.
    pub windows: Vec<Window>,
    /// Where a drag last moved the view.
    grip: (u16, u16),
}

impl<'s> Controls<'s> {
    pub fn new(scene: &'s Scene, paused_at: Option<u64>) -> Self {
        let centre = [scene.board.size.rows / 2, scene.board.size.cols / 2];
        let sight = Sight { playing: true, centre, ..Sight::default() };
        let mut controls = Self { scene, seconds: 0.0, sight, windows: Vec::new(), grip: (0, 0) };
        paused_at.into_iter().for_each(|tick| controls.pause_at(tick));
        controls
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.sight.playing {
            self.seconds += seconds * self.sight.speed();
            self.sight.tick = self.sight.tick.max(self.scene.clock.tick_at(self.seconds));
            self.sight.playing = self.sight.tick < self.scene.clock.end;
        }
    }

    pub fn handle(&mut self, event: &Event) -> Outcome {
        match *event {
            Event::Key(key) if key.is_release() => {}
            Event::Key(KeyEvent { code, modifiers, .. }) => {
                match (code, modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('c' | 'd'), true) | (KeyCode::Char('q') | KeyCode::Esc, _) => {
                        return Outcome::Quit;
                    }
                    (KeyCode::Char('z'), true) => return Outcome::Suspend,
                    _ => self.press(code, modifiers.contains(KeyModifiers::SHIFT)),
                }
            }
            Event::Mouse(mouse) => self.point(mouse),
            _ => {}
        }
        Outcome::Continue
    }

    fn press(&mut self, key: KeyCode, shift: bool) {
        let (tick, end, stride) = (self.sight.tick, self.scene.clock.end, if shift { 10 } else { 1 });
        let marks = || self.scene.panels.iter().flat_map(|panel| &panel.marks).map(|mark| mark.tick);
        match key {
            KeyCode::Char(' ') if tick == end => {
                self.pause_at(0);
                self.sight.playing = true;
            }
            KeyCode::Char(' ') => self.sight.playing ^= true,
            KeyCode::Right => self.pause_at(tick + stride),
            KeyCode::Left => self.pause_at(tick.saturating_sub(stride)),
            KeyCode::Home => self.pause_at(0),
            KeyCode::End => self.pause_at(end),
            KeyCode::PageDown | KeyCode::Char(']') => {
                self.pause_at(marks().filter(|&at| at > tick).min().unwrap_or(end))
            }
            KeyCode::PageUp | KeyCode::Char('[') => {
                self.pause_at(marks().filter(|&at| at < tick).max().unwrap_or(0))
            }
            KeyCode::Up => self.sight.gear = (self.sight.gear + 1).min(4),
            KeyCode::Down => self.sight.gear = (self.sight.gear - 1).max(-4),
            KeyCode::Char('+' | '=') => self.zoom(1),
            KeyCode::Char('-') => self.zoom(-1),
            KeyCode::Char('0') => self.sight.zoom = 0,
            KeyCode::Char('w') => self.pan(-4, 0),
            KeyCode::Char('s') => self.pan(4, 0),
            KeyCode::Char('a') => self.pan(0, -8),
            KeyCode::Char('d') => self.pan(0, 8),
            // A product has no earlier layer to uncover.
            KeyCode::Char('l') if self.scene.panels[0].label != Label::Product => {
                let next = self.sight.only.map_or(0, |layer| layer + 1);
                self.sight.only = (usize::from(next) < self.scene.layers.len()).then_some(next);
            }
            _ => {}
        }
    }

    fn point(&mut self, MouseEvent { kind, column, row, .. }: MouseEvent) {
        let (col, line) = (usize::from(column), usize::from(row));
        let mut windows = self.windows.iter().enumerate();
        self.sight.hover = windows.find_map(|(panel, window)| Some((panel, window.cell_at(col, line)?)));
        let on_slider = view::slider_share(col, line, crossterm::terminal::size().unwrap_or_default());
        match (kind, on_slider) {
            (
                MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left),
                Some(share),
            ) => {
                self.pause_at(self.scene.clock.tick_at(share * self.scene.clock.seconds()));
            }
            (MouseEventKind::Down(_), _) => self.grip = (column, row),
            (MouseEventKind::Drag(_), _) => {
                let before = self.sight.centre;
                self.pan(i64::from(self.grip.1) - i64::from(row), i64::from(self.grip.0) - i64::from(column));
                if self.sight.centre != before {
                    self.grip = (column, row);
                }
            }
            (MouseEventKind::ScrollUp, _) => self.zoom(1),
            (MouseEventKind::ScrollDown, _) => self.zoom(-1),
            _ => {}
        }
    }

    fn pause_at(&mut self, tick: u64) {
        self.sight.tick = tick.min(self.scene.clock.end);
        (self.seconds, self.sight.playing) = (self.scene.clock.seconds_at(self.sight.tick), false);
    }

    fn zoom(&mut self, by: isize) {
        if by < 0 || self.windows.first().is_some_and(Window::can_zoom_in) {
            self.sight.zoom = self.sight.zoom.saturating_add_signed(by);
        }
    }

    /// Moves the view by rows and columns of the screen.
    fn pan(&mut self, down: i64, right: i64) {
        if let Some(window) = self.windows.first() {
            self.sight.centre = window.panned(self.sight.centre, [down, right]);
        }
    }
}
