//! Playing a scene in the terminal.

mod controls;
mod maze;
mod screen;
mod session;
mod view;

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use crossterm::event;

use self::controls::{Controls, Outcome};
use self::screen::Screen;
use self::session::Session;
use super::playhead::Playhead;
use super::scene::Scene;
use super::theme::Theme;

const FRAME: Duration = Duration::from_millis(33);
const NO_TERMINAL: &str = "there is no terminal to play in: pass -o FILE.html or -o FILE.gif";

/// Refuses to go on without a terminal, before any work is done.
pub fn check() -> anyhow::Result<()> {
    ensure!(
        std::io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
        NO_TERMINAL
    );
    Ok(())
}

/// Plays until the user quits. The keys come from the terminal itself, so the maze may come from a pipe.
pub fn play(scene: &Scene, name: &str, theme: &Theme, paused_at: Option<u64>) -> anyhow::Result<()> {
    let mut session = Session::open().context(NO_TERMINAL)?;
    let (mut controls, mut playheads) = (Controls::new(scene, paused_at), Playhead::all(scene, theme));
    let (mut shown, mut drawn, mut last) = (None, None, Instant::now());
    loop {
        let size = crossterm::terminal::size()?;
        if drawn.as_ref() != Some(&(controls.sight.clone(), size)) {
            let mut screen = Screen::new(size, theme);
            controls.windows = view::draw(&mut screen, &mut playheads, &controls.sight, name, theme);
            crate::output::print(screen.changes_from(shown.as_ref()))?;
            (shown, drawn) = (Some(screen), Some((controls.sight.clone(), size)));
        }
        let mut wait = FRAME;
        while event::poll(std::mem::take(&mut wait))? {
            match controls.handle(&event::read()?) {
                Outcome::Continue => {}
                Outcome::Quit => return Ok(()),
                Outcome::Suspend => session.ask_to_suspend(),
            }
        }
        if session.obey_signals()? {
            (shown, drawn, last) = (None, None, Instant::now());
        }
        controls.advance(std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64());
    }
}
