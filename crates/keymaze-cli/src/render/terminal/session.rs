//! Taking the terminal over, and giving it back on every way out: a return, an error, a panic or a signal.

use std::ffi::c_int;
use std::io::{self, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};
use signal_hook::consts::{TERM_SIGNALS, signal};

#[cfg(unix)]
const MORE_SIGNALS: &[c_int] = &[signal::SIGTSTP, signal::SIGHUP];
#[cfg(not(unix))]
const MORE_SIGNALS: &[c_int] = &[];

#[derive(Debug)]
pub struct Session {
    /// The signal that has come and is not yet obeyed, or 0.
    pending: Arc<AtomicUsize>,
}

impl Session {
    pub fn open() -> io::Result<Self> {
        let pending = Arc::new(AtomicUsize::new(0));
        for &signal in TERM_SIGNALS.iter().chain(MORE_SIGNALS) {
            signal_hook::flag::register_usize(signal, Arc::clone(&pending), signal as usize)?;
        }
        // A release build aborts on a panic, and drops nothing.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        let session = Self { pending };
        take_over()?;
        Ok(session)
    }

    /// In raw mode, Ctrl-Z is a key and no signal.
    pub fn ask_to_suspend(&mut self) {
        #[cfg(unix)]
        self.pending.store(signal::SIGTSTP as usize, Ordering::Relaxed);
    }

    /// Does what a pending signal would have done, with the terminal given back. True after a suspension.
    pub fn obey_signals(&mut self) -> io::Result<bool> {
        let signal = self.pending.swap(0, Ordering::Relaxed);
        if signal != 0 {
            give_back();
            signal_hook::low_level::emulate_default_handler(signal as c_int)?;
            terminal::enable_raw_mode()?;
            take_over()?;
        }
        Ok(signal != 0)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    execute!(stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableMouseCapture)
}

/// A terminal that has gone away cannot be restored, so failures are let pass.
fn give_back() {
    let _ = execute!(
        stdout(),
        DisableMouseCapture,
        style::ResetColor,
        cursor::Show,
        EnableLineWrap,
        LeaveAlternateScreen
    );
    let _ = terminal::disable_raw_mode();
}
