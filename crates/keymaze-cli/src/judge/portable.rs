//! Running a program with the standard library alone, for systems that are not Unix.
//!
//! The time on the clock stands in for CPU time. Memory is not measured, and children are not ended.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use super::cannot_start;
use super::run::{Ending, Limits, OUTPUT_LIMIT, Run, Tail, Usage};
use crate::report;

/// Runs one program, on one input after another.
#[derive(Debug)]
pub struct Runner {
    command: Vec<OsString>,
    limits: Limits,
}

impl Runner {
    pub fn new(command: &[OsString], limits: Limits, _hidden: &[PathBuf]) -> anyhow::Result<Self> {
        report::warn("this system has no Landlock, and only time on the clock and output are limited");
        Ok(Self { command: command.to_vec(), limits })
    }

    pub fn run(&mut self, input: &[u8]) -> anyhow::Result<Run> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let mut child = command.spawn().map_err(|error| cannot_start(&self.command[0], error))?;
        let began = Instant::now();
        let (status, usage) = loop {
            let status = child.try_wait()?;
            let (clock, printed) = (began.elapsed(), stdout.metadata()?.len());
            let usage = Usage { cpu: clock, clock, memory: 0, printed };
            match status {
                Some(status) => break (status, usage),
                None if usage.excess(self.limits).is_some() => child.kill()?,
                None => {}
            }
            std::thread::sleep(Duration::from_millis(1));
        };
        let mut errors = Tail::default();
        errors.push(&contents(stderr)?);
        Ok(Run {
            ending: Ending::Status(status.code().unwrap_or(-1)),
            usage,
            output: contents(stdout)?,
            errors,
        })
    }
}

fn contents(mut file: File) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_LIMIT).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn signal_name(_signal: i32) -> Option<&'static str> {
    None
}

pub fn stack_limit() -> Option<u64> {
    None
}
