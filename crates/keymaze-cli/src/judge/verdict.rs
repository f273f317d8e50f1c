//! From a run to its verdict, with the reason in words.

use keymaze::contest::Case;

use super::run::{Ending, Excess, Limits, OUTPUT_LIMIT, Run};
use super::{excerpt, system};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
        }
    }
}

/// A run with its verdict.
#[derive(Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Empty if the run was accepted.
    pub reason: String,
    pub run: Run,
}

impl Judgement {
    pub fn new(run: Run, limits: Limits, case: &dyn Case) -> anyhow::Result<Self> {
        let (cpu, clock) = (limits.cpu.as_secs_f64(), limits.clock().as_secs_f64());
        let (verdict, reason) = match run.usage.excess(limits) {
            Some(Excess::Memory) => {
                (Verdict::MemoryLimit, format!("more than {} MiB resident", limits.mebibytes))
            }
            Some(Excess::Output) => {
                (Verdict::OutputLimit, format!("more than {} MiB of output", OUTPUT_LIMIT >> 20))
            }
            Some(Excess::Cpu) => (Verdict::TimeLimit, format!("more than {cpu} s of CPU time")),
            Some(Excess::Clock) => {
                (Verdict::TimeLimit, format!("still running after {clock} s by the clock"))
            }
            None if run.ending != Ending::Status(0) => (Verdict::RuntimeError, crash(&run)),
            None => match case.check(&run.output)?.reason() {
                Some(reason) => (Verdict::WrongAnswer, reason.into()),
                None => (Verdict::Accepted, String::new()),
            },
        };
        Ok(Self { verdict, reason, run })
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The `expected` and the given output, and the end of standard error: `lines` of each at most.
    pub fn details(&self, expected: &str, lines: usize) -> String {
        let mut text = excerpt::labelled("expected", &excerpt::head(expected.as_bytes(), lines));
        text += &excerpt::labelled("given", &excerpt::head(&self.run.output, lines));
        if !self.run.errors.bytes.trim_ascii().is_empty() {
            text += &excerpt::labelled("stderr", &excerpt::tail(&self.run.errors.bytes, lines));
        }
        text
    }
}

fn crash(run: &Run) -> String {
    let (how, signal) = match run.ending {
        // A shell reports its last command's signal so.
        Ending::Status(status) => match system::signal_name(status.saturating_sub(128)) {
            Some(name) => (format!("exit status {status} (a shell's report of {name})"), Some(name)),
            None => (format!("exit status {status}"), None),
        },
        Ending::Signal(signal) => match system::signal_name(signal) {
            Some(name) => (format!("killed by {name}"), Some(name)),
            None => (format!("killed by signal {signal}"), None),
        },
    };
    // Deep recursion leaves its whole stack resident.
    let filled_stack = system::stack_limit().is_some_and(|stack| run.usage.memory >= stack);
    let overflow = ": likely a stack overflow, from deep recursion";
    how + match signal {
        _ if run.errors.names_overflow => overflow,
        Some("SIGSEGV") if filled_stack => overflow,
        Some("SIGSEGV" | "SIGBUS") => ": a bad memory access, or a local array too large for the stack",
        Some("SIGFPE") => ": likely a division by zero",
        Some("SIGABRT") => ": a failed assertion or an uncaught exception",
        _ => "",
    }
}
