//! What a run may use, and what it came to.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The most that a program may print.
pub const OUTPUT_LIMIT: u64 = 32 << 20;
/// How much of the end of standard error is kept.
const ERRORS_KEPT: usize = 4096;

// The limits of one run.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Limits {
    /// CPU time for one input. By the clock, a program gets twice this plus one second
    #[arg(long = "time-limit", value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    pub cpu: Duration,
    /// Resident memory for one input
    #[arg(long = "memory-limit", value_name = "MIB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1 << 30))]
    pub mebibytes: u64,
}

impl Limits {
    pub fn clock(self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }

    pub fn memory(self) -> u64 {
        self.mebibytes << 20
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds from 0.001 to 86400, as in 2 or 0.5")
}

/// How a program's first process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Status(i32),
    Signal(i32),
}

/// What a program and all its children used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub clock: Duration,
    /// The resident peak, in bytes.
    pub memory: u64,
    /// The bytes of standard output.
    pub printed: u64,
}

/// A limit that a run went past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Memory,
    Output,
    Cpu,
    Clock,
}

impl Usage {
    /// The first limit passed, in the order in which verdicts go.
    pub fn excess(&self, limits: Limits) -> Option<Excess> {
        [
            (self.memory > limits.memory(), Excess::Memory),
            (self.printed > OUTPUT_LIMIT, Excess::Output),
            (self.cpu > limits.cpu, Excess::Cpu),
            (self.clock >= limits.clock(), Excess::Clock),
        ]
        .into_iter()
        .find_map(|(passed, excess)| passed.then_some(excess))
    }
}

/// One finished run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Standard output.
    #[serde(skip)]
    pub output: Vec<u8>,
    pub errors: Tail,
}

/// The end of standard error.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tail {
    /// The last few thousand bytes.
    pub bytes: Vec<u8>,
    /// Whether a runtime reported an overflow of the stack. Java's report opens a trace too long to keep.
    pub names_overflow: bool,
}

impl Tail {
    pub fn push(&mut self, more: &[u8]) {
        const REPORTS: [&str; 4] =
            ["StackOverflowError", "RecursionError", "stack overflow", "call stack size exceeded"];
        self.bytes.extend_from_slice(more);
        let text = String::from_utf8_lossy(&self.bytes);
        self.names_overflow |= REPORTS.iter().any(|report| text.contains(report));
        self.bytes.drain(..self.bytes.len().saturating_sub(ERRORS_KEPT));
    }
}
