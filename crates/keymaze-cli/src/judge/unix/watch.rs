//! Following one run: taking its output, measuring it, and ending all its processes.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::Child;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionread, retry_on_intr};
use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use super::kernel;
use crate::judge::run::{Ending, Limits, OUTPUT_LIMIT, Run, Tail, Usage};

/// The time between measurements. A program fills some tens of MiB at most in it.
const TICK: Duration = Duration::from_millis(10);
/// How long killed processes are waited for. Only one that is stuck in the kernel takes so long.
const PATIENCE: Duration = Duration::from_secs(10);
const OUTPUT: usize = 0;
const ERRORS: usize = 1;

/// What wakes the warden.
#[derive(Clone, Copy)]
pub struct Bells<'a> {
    /// A child has ended.
    pub children: &'a UnixStream,
    /// The warden was told to end.
    pub stop: &'a UnixStream,
    /// During a run, the judge has gone.
    pub line: &'a UnixStream,
}

/// A running program. Dropping it ends every process of the run.
pub struct Watch<'a> {
    first: Pid,
    began: Instant,
    /// Standard output and standard error, until they close.
    pipes: [Option<PipeReader>; 2],
    output: &'a File,
    errors: Tail,
    ending: Option<Ending>,
    usage: Usage,
    /// The CPU time of the processes that were waited for.
    reaped_cpu: Duration,
    last_resident: u64,
    ended: bool,
}

impl<'a> Watch<'a> {
    /// Takes over `child`, whose standard output goes into `output`.
    pub fn new(child: Child, output: &'a File) -> Self {
        Self {
            first: Pid::from_child(&child),
            began: Instant::now(),
            pipes: [child.stdout.map(OwnedFd::from), child.stderr.map(OwnedFd::from)]
                .map(|pipe| pipe.map(PipeReader::from)),
            output,
            errors: Tail::default(),
            ending: None,
            usage: Usage::default(),
            reaped_cpu: Duration::ZERO,
            last_resident: 0,
            ended: false,
        }
    }

    /// Waits until the first process ends or a limit is passed. `None` if the run was called off.
    pub fn finish(mut self, mut bells: Bells, limits: Limits) -> io::Result<Option<Run>> {
        let mut next_tick = TICK;
        while self.ending.is_none() && self.usage.excess(limits).is_none() {
            let [children, stop, line, output, errors] = self.wait(bells)?;
            if stop || line {
                return Ok(None);
            }
            for (stream, _) in [(OUTPUT, output), (ERRORS, errors)].into_iter().filter(|&(_, ready)| ready) {
                self.take(stream)?;
            }
            if children {
                let _rings = bells.children.read(&mut [0; 256])?;
                self.reap();
            }
            self.usage.clock = self.began.elapsed();
            if self.usage.clock >= next_tick {
                self.measure();
                next_tick = self.began.elapsed() + TICK;
            }
        }
        self.end_all();
        for stream in [OUTPUT, ERRORS] {
            while self.usage.printed <= OUTPUT_LIMIT
                && self.pipes[stream].as_ref().is_some_and(|pipe| ioctl_fionread(pipe).unwrap_or(0) > 0)
            {
                self.take(stream)?;
            }
        }
        let ending = self.ending.unwrap_or(Ending::Signal(libc::SIGKILL));
        let errors = std::mem::take(&mut self.errors);
        Ok(Some(Run { ending, usage: self.usage, output: Vec::new(), errors }))
    }

    /// Sleeps for a tick at most, and says which of the bells and pipes can be read.
    fn wait(&self, bells: Bells) -> io::Result<[bool; 5]> {
        // A closed pipe is always ready, so a bell stands in for it.
        let [output, errors] = self.pipes.each_ref().map(|pipe| pipe.as_ref().map(AsFd::as_fd));
        let sources = [
            Some(bells.children.as_fd()),
            Some(bells.stop.as_fd()),
            Some(bells.line.as_fd()),
            output,
            errors,
        ];
        let mut waits =
            sources.map(|fd| PollFd::from_borrowed_fd(fd.unwrap_or(bells.stop.as_fd()), PollFlags::IN));
        let tick = Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos() as _ };
        retry_on_intr(|| poll(&mut waits, Some(&tick)))?;
        Ok(waits.map(|wait| !wait.revents().is_empty()))
    }

    fn take(&mut self, stream: usize) -> io::Result<()> {
        let mut buffer = [0; 1 << 16];
        let Some(pipe) = &mut self.pipes[stream] else { return Ok(()) };
        match pipe.read(&mut buffer)? {
            0 => self.pipes[stream] = None,
            count if stream == ERRORS => self.errors.push(&buffer[..count]),
            count => {
                self.usage.printed += count as u64;
                self.output.write_all(&buffer[..count])?;
            }
        }
        Ok(())
    }

    fn measure(&mut self) {
        let (cpu, resident) = kernel::measure(self.first);
        self.usage.cpu = self.usage.cpu.max(self.reaped_cpu + cpu);
        // Between `vfork` and `exec`, two processes show the same memory: believe only what is seen twice.
        self.usage.memory = self.usage.memory.max(resident.min(self.last_resident));
        self.last_resident = resident;
    }

    /// Collects the children that have ended, and says whether any is left.
    fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: all zeros are a valid `rusage`, and both pointers outlive the call.
            let (pid, used) = unsafe {
                let mut used: libc::rusage = std::mem::zeroed();
                (libc::wait4(-1, &mut status, libc::WNOHANG, &mut used), used)
            };
            if pid <= 0 {
                return pid == 0;
            }
            for time in [used.ru_utime, used.ru_stime] {
                self.reaped_cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            self.usage.cpu = self.usage.cpu.max(self.reaped_cpu);
            self.usage.memory = self.usage.memory.max(used.ru_maxrss as u64 * unit);
            if pid == self.first.as_raw_pid() && self.ending.is_none() {
                self.ending = Some(match libc::WIFSIGNALED(status) {
                    true => Ending::Signal(libc::WTERMSIG(status)),
                    false => Ending::Status(libc::WEXITSTATUS(status)),
                });
            }
        }
    }

    /// Kills the program's group, then each orphan that comes to the warden, until none is left.
    fn end_all(&mut self) {
        if std::mem::replace(&mut self.ended, true) {
            return;
        }
        let _ = kill_process_group(self.first, Signal::KILL);
        let since = Instant::now();
        while self.reap() && since.elapsed() < PATIENCE {
            // A child keeps its number until it is waited for, so no stranger is ever hit.
            let first = self.ending.is_none().then_some(self.first);
            for child in kernel::children(getpid()).into_iter().chain(first) {
                let _ = kill_process_group(child, Signal::KILL);
                let _ = kill_process(child, Signal::KILL);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.end_all();
    }
}
