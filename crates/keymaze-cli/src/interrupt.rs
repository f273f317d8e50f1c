//! Putting off Ctrl-C while files lie under temporary names, so that none is left behind.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

struct Signals {
    /// Whether nothing is held, so that a signal ends the process as usual.
    is_free: Arc<AtomicBool>,
    /// The signal that came while something was held, or 0.
    caught: Arc<AtomicUsize>,
    holds: AtomicUsize,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { is_free: Arc::new(true.into()), caught: Arc::default(), holds: 0.into() };
    // If a handler cannot be set, a signal still ends the process, only less tidily.
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_usize(signal, Arc::clone(&signals.caught), signal as usize);
        let _ = flag::register_conditional_default(signal, Arc::clone(&signals.is_free));
    }
    // With any handler at all, a write past the file size limit fails instead of killing.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    signals
});

/// While one exists, a signal to stop is only noted. It takes effect when the last is dropped.
#[derive(Debug)]
pub struct Hold(());

impl Hold {
    /// Fails if a signal has come, so that the work under way is given up.
    pub fn new() -> io::Result<Self> {
        SIGNALS.holds.fetch_add(1, SeqCst);
        SIGNALS.is_free.store(false, SeqCst);
        let hold = Self(());
        if SIGNALS.caught.load(SeqCst) == 0 { Ok(hold) } else { Err(io::ErrorKind::Interrupted.into()) }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if SIGNALS.holds.fetch_sub(1, SeqCst) == 1 {
            SIGNALS.is_free.store(true, SeqCst);
            if let signal @ 1.. = SIGNALS.caught.load(SeqCst) {
                let _ = signal_hook::low_level::emulate_default_handler(signal as c_int);
            }
        }
    }
}
