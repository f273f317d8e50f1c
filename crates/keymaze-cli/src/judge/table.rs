//! The results of `judge`, as a table or as JSON.

use std::io::IsTerminal;

use anstyle::{AnsiColor, Style};
use keymaze::contest::Stage;
use serde::Serialize;

use super::excerpt::{self, harmless};
use super::suite::Test;
use super::{Judgement, Task};
use crate::options::ProblemName;
use crate::{output, report};

/// The lines shown of each text of a failure.
const LINES: usize = 6;

/// The rows so far. A table's rows are printed as they come, and JSON at the end.
pub struct Table<'a> {
    tests: &'a [Test],
    json: bool,
    width: usize,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    verdict: &'static str,
    cpu_seconds: f64,
    clock_seconds: f64,
    memory_bytes: u64,
    #[serde(flatten)]
    failure: Option<Failure>,
}

#[derive(Serialize)]
struct Failure {
    reason: String,
    expected: String,
    given: String,
    stderr: String,
}

#[derive(Serialize)]
struct Summary<'a> {
    passed: usize,
    total: usize,
    stage: Option<usize>,
    tests: &'a [Row],
}

/// `text`, in green or red on a terminal that wants colour.
pub fn painted(text: &str, good: bool) -> String {
    let stdout = std::io::stdout();
    let wanted =
        stdout.is_terminal() && anstream::AutoStream::choice(&stdout) != anstream::ColorChoice::Never;
    let colour = if good { AnsiColor::Green } else { AnsiColor::Red };
    let style = if wanted { colour.on_default().bold() } else { Style::new() };
    format!("{style}{text}{style:#}")
}

impl<'a> Table<'a> {
    pub fn new(tests: &'a [Test], json: bool) -> Self {
        let width = tests.iter().map(|test| harmless(&test.files.name).chars().count()).fold(4, usize::max);
        Self { tests, json, width, rows: Vec::new() }
    }

    /// Adds the row of the next test. It counts even if it cannot be printed.
    pub fn add(&mut self, test: &Test, judged: Judgement) -> anyhow::Result<()> {
        let usage = judged.run.usage;
        let expected = (!judged.passed()).then(|| test.case.answer());
        let shown = (!self.json).then(|| self.lines(test, &judged, expected.as_deref()));
        self.rows.push(Row {
            name: test.files.name.clone(),
            verdict: judged.verdict.code(),
            cpu_seconds: usage.cpu.as_micros() as f64 / 1e6,
            clock_seconds: usage.clock.as_micros() as f64 / 1e6,
            memory_bytes: usage.memory,
            failure: expected.map(|expected| Failure {
                reason: judged.reason,
                expected: excerpt::head(expected.as_bytes(), LINES).join("\n"),
                given: excerpt::head(&judged.run.output, LINES).join("\n"),
                stderr: excerpt::tail(&judged.run.errors.bytes, LINES).join("\n"),
            }),
        });
        shown.map_or(Ok(()), output::print)
    }

    fn lines(&self, test: &Test, judged: &Judgement, expected: Option<&str>) -> String {
        let (usage, width) = (judged.run.usage, self.width);
        // The heading waits for the first row, so that a program that cannot start prints nothing.
        let heading = format!("{:width$}  Verdict  CPU time     Memory\n", "Test");
        let (name, verdict) = (harmless(&test.files.name), format!("{:7}", judged.verdict.code()));
        let (cpu, memory) = (usage.cpu.as_secs_f64(), usage.memory as f64 / f64::from(1 << 20));
        let verdict = painted(&verdict, judged.passed());
        let row = format!("{name:width$}  {verdict} {cpu:7.3} s {memory:6.1} MiB  {}", judged.reason);
        let details = expected.map(|expected| judged.details(expected, LINES)).unwrap_or_default();
        format!("{}{}\n{details}", if self.rows.is_empty() { &heading } else { "" }, row.trim_end())
    }

    /// Prints the totals.
    pub fn finish(&self, task: Task) -> anyhow::Result<()> {
        let (passed, total) = (self.rows.iter().filter(|row| row.failure.is_none()).count(), self.rows.len());
        let tried = self.stages(task);
        let stage = tried.iter().take_while(|&&(_, passed)| passed).last().map(|(stage, _)| stage.number());
        if self.json {
            output::print(serde_json::to_string(&Summary { passed, total, stage, tests: &self.rows })? + "\n")
        } else {
            let drawn = tried.iter().any(|&(stage, _)| stage == Stage::Drawing);
            let stage = match stage {
                _ if tried.is_empty() => String::new(),
                None if drawn => "Stage 2 is not passed.\n".into(),
                None => "Highest stage passed: none.\n".into(),
                Some(stage) if drawn => format!("Highest stage passed: {stage}.\n"),
                Some(stage) => {
                    format!("Highest stage passed: {stage}. Drawing is judged apart, with --stage 2.\n")
                }
            };
            output::print(format!("Passed {passed} of {total}.\n{stage}"))
        }
    }

    /// The status that the rows so far call for.
    pub fn status(&self) -> u8 {
        match self.rows.iter().any(|row| row.failure.is_some()) {
            true => report::AGAINST,
            false if self.rows.len() < self.tests.len() => report::REFUSED,
            false => 0,
        }
    }

    /// The stages whose tests were all run and hold what they are about, and whether each was passed.
    fn stages(&self, task: Task) -> Vec<(Stage, bool)> {
        let numbered = |number| {
            self.tests.iter().zip(&self.rows).filter(move |(test, _)| test.files.number == Some(number))
        };
        let was_run = |stage: &Stage| {
            task.problem == ProblemName::Maze
                && (*stage == Stage::Drawing) == (task.stage == Some(Stage::Drawing))
                && stage.tests().all(|number| numbered(number).next().is_some())
        };
        let mut stages = Vec::new();
        for stage in Stage::ALL.into_iter().filter(was_run) {
            let results = || stage.tests().flat_map(numbered);
            if !results().any(|(test, _)| test.case.exercises(stage)) {
                let (number, last) = (stage.number(), stage.tests().into_inner().1);
                let subject = ["maze", "route", "door with its key", "mud"][number - 1];
                report::warn(format_args!(
                    "stage {number} is not judged: tests 01 to {last:02} hold no {subject}"
                ));
                break;
            }
            stages.push((stage, results().all(|(_, row)| row.failure.is_none())));
        }
        stages
    }
}
