//! The warden's side of the line: it starts the program each time that the judge asks.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Context;
use rustix::process::{Resource, Rlimit, setrlimit, setsid};
use signal_hook::low_level::pipe;

use super::kernel::{self, Confinement};
use super::watch::{Bells, Watch};
use crate::judge::cannot_start;
use crate::judge::run::{Limits, Run};
use crate::report;

/// A run without its output, or why there was none.
pub type Reply = Result<Run, String>;

pub struct Warden {
    pub line: UnixStream,
    pub input: File,
    pub output: File,
    pub limits: Limits,
}

impl Warden {
    /// Answers the judge until the line closes.
    pub fn serve(self, command: &[OsString], hidden: &[PathBuf]) {
        if let Err(error) = self.try_serve(command, hidden) {
            let _ = self.send(&Err(format!("{error:#}")));
        }
    }

    fn try_serve(&self, words: &[OsString], hidden: &[PathBuf]) -> anyhow::Result<()> {
        // Away from the terminal, Ctrl-C reaches the judge alone, and the program has no terminal to open.
        setsid()?;
        kernel::adopt_orphans()?;
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        let children = bell(&[libc::SIGCHLD])?;
        let stop = bell(&[libc::SIGINT, libc::SIGTERM, libc::SIGHUP])?;
        let bells = Bells { children: &children, stop: &stop, line: &self.line };

        let scratch = tempfile::tempdir().context("cannot make a temporary folder: check TMPDIR")?;
        let confinement = Confinement::new(hidden, scratch.path()).context("cannot confine the program")?;
        if let Some(gap) = confinement.gap().filter(|_| !hidden.is_empty()) {
            report::warn(gap);
        }
        let mut command = self.command(words, scratch.path(), confinement)?;
        while bells.await_request()? {
            (&self.input).rewind()?;
            (&self.output).rewind()?;
            let child = command.spawn().map_err(|error| cannot_start(&words[0], error))?;
            let Some(run) = Watch::new(child, &self.output).finish(bells, self.limits)? else { break };
            self.send(&Ok(run))?;
        }
        Ok(())
    }

    fn command(&self, words: &[OsString], scratch: &Path, confinement: Confinement) -> io::Result<Command> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env("TMPDIR", scratch).process_group(0);
        if let Some(folder) = confinement.working_folder() {
            command.current_dir(folder);
        }
        command.stdin(self.input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        // SAFETY: the warden has one thread, so its child may do anything before `exec`.
        unsafe { command.pre_exec(move || confinement.enter()) };
        Ok(command)
    }

    fn send(&self, reply: &Reply) -> io::Result<()> {
        (&self.line).write_all((serde_json::to_string(reply)? + "\n").as_bytes())
    }
}

/// A socket that can be read once one of `signals` has come.
fn bell(signals: &[i32]) -> io::Result<UnixStream> {
    let (heard, rung) = UnixStream::pair()?;
    for &signal in signals {
        pipe::register(signal, rung.try_clone()?)?;
    }
    Ok(heard)
}

impl Bells<'_> {
    /// Whether the judge wants another run.
    fn await_request(mut self) -> io::Result<bool> {
        use rustix::event::{PollFd, PollFlags, poll};
        let mut waits = [self.line, self.stop].map(|socket| PollFd::new(socket, PollFlags::IN));
        rustix::io::retry_on_intr(|| poll(&mut waits, None))?;
        Ok(waits[1].revents().is_empty() && self.line.read(&mut [0])? == 1)
    }
}
