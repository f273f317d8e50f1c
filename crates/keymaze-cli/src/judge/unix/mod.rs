//! Running a program through a warden: a copy of the judge, made before the judge has read anything.
//!
//! The warden starts each run, for three reasons. A new process inherits the resident peak of the one
//! that started it, and the warden stays small. It adopts the program's orphans, so it can end them all.
//! And it sees its line to the judge close however the judge dies, `SIGKILL` included. The judge writes
//! an input into a nameless file that both hold, sends one byte, and reads back a line of JSON.
#![allow(unsafe_code, reason = "fork, pre_exec, wait4 and signal handlers have no safe form")]

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod kernel;
mod warden;
mod watch;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use rustix::process::{Resource, getrlimit};
use signal_hook::{SigId, low_level};

use self::warden::{Reply, Warden};
use super::run::{Limits, OUTPUT_LIMIT, Run};

/// Runs one program, on one input after another.
#[derive(Debug)]
pub struct Runner {
    warden: libc::pid_t,
    line: BufReader<UnixStream>,
    input: File,
    output: File,
    handlers: Vec<SigId>,
}

impl Runner {
    /// Prepares to run `command`, which cannot open the files in `hidden`.
    ///
    /// Call it first: before any thread is started, and before anything large is read.
    pub fn new(command: &[OsString], limits: Limits, hidden: &[PathBuf]) -> anyhow::Result<Self> {
        let (line, far_end) = UnixStream::pair()?;
        let (input, output) = (kernel::nameless_file()?, kernel::nameless_file()?);
        // SAFETY: the process has one thread, so its copy holds no lock and may do anything.
        let warden = match unsafe { libc::fork() } {
            -1 => return Err(io::Error::last_os_error()).context("cannot start a process"),
            0 => {
                drop(line);
                Warden { line: far_end, input, output, limits }.serve(command, hidden);
                low_level::exit(0);
            }
            warden => warden,
        };
        drop(far_end);
        let socket = line.as_raw_fd();
        let mut runner = Self { warden, line: BufReader::new(line), input, output, handlers: Vec::new() };
        for signal in [libc::SIGINT, libc::SIGTERM] {
            let handler = move || {
                dismiss(socket, warden);
                let _ = low_level::emulate_default_handler(signal);
            };
            // SAFETY: the handler makes only async-signal-safe calls, and is removed before `socket` closes.
            runner.handlers.push(unsafe { low_level::register(signal, handler) }?);
        }
        Ok(runner)
    }

    /// Runs the program on `input`. When this returns, no process of the run is left.
    pub fn run(&mut self, input: &[u8]) -> anyhow::Result<Run> {
        self.input
            .set_len(0)
            .and_then(|()| self.input.write_all_at(input, 0))
            .context("cannot copy the input")?;
        // A warden that could not begin has left its reason on the line.
        let _ = self.line.get_ref().write_all(b"!");
        let mut reply = String::new();
        let _ = self.line.read_line(&mut reply);
        let reply: Reply =
            serde_json::from_str(&reply).ok().context("the program's supervisor was killed")?;
        let mut run = reply.map_err(|reason| anyhow!(reason))?;
        // Of a flood, only the beginning is shown.
        let wanted = if run.usage.printed > OUTPUT_LIMIT { 4096 } else { run.usage.printed };
        run.output = vec![0; wanted as usize];
        self.output.read_exact_at(&mut run.output, 0).context("cannot read the program's output")?;
        Ok(run)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        dismiss(self.line.get_ref().as_raw_fd(), self.warden);
        for handler in self.handlers.drain(..) {
            low_level::unregister(handler);
        }
    }
}

/// Closes the line, and waits until the warden has cleared up.
fn dismiss(socket: RawFd, warden: libc::pid_t) {
    // SAFETY: `socket` is open, and `waitpid` accepts a null status.
    unsafe {
        libc::shutdown(socket, libc::SHUT_RDWR);
        libc::waitpid(warden, std::ptr::null_mut(), 0);
    }
}

/// A signal's name, such as `SIGSEGV`.
pub fn signal_name(signal: i32) -> Option<&'static str> {
    low_level::signal_name(signal)
}

/// The bytes of stack that a program gets, which are what this process was given.
pub fn stack_limit() -> Option<u64> {
    getrlimit(Resource::Stack).current
}
