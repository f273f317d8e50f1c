//! Judging the tiles' handed-in files: a row for each participant, a column for each test.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::ExitCode;

use anyhow::bail;
use keymaze::tiles::{HandIn, Participant};
use serde::Serialize;

use super::Verdict;
use super::excerpt::harmless;
use super::run::OUTPUT_LIMIT;
use super::suite::{self, Test};
use super::table::painted;
use crate::{input, output, report};

const MISSING: &str = "missing";

#[derive(Serialize)]
struct Row {
    participant: String,
    passed: usize,
    total: usize,
    tests: Vec<Mark>,
}

#[derive(Serialize)]
struct Mark {
    name: String,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// Judges the files in `folder`, prints the results, and gives the status to end with.
pub fn judge(folder: &Path, tests: &[Test], json: bool) -> anyhow::Result<ExitCode> {
    let mut rows = Vec::new();
    for (participant, files) in find(folder, tests)? {
        let mark = |test: &Test| mark(folder, test.files.number.and_then(|number| files.get(&number)), test);
        let marks = tests.iter().map(mark).collect::<anyhow::Result<Vec<_>>>()?;
        let passed = marks.iter().filter(|mark| mark.passed()).count();
        rows.push(Row { participant: participant.to_string(), passed, total: marks.len(), tests: marks });
    }
    let (passed, total) = (rows.iter().map(|row| row.passed).sum::<usize>(), rows.len() * tests.len());
    let printed = output::print(match json {
        true => {
            serde_json::json!({ "passed": passed, "total": total, "participants": rows }).to_string() + "\n"
        }
        false => table(&rows),
    });
    report::conclude(printed, if passed == total { 0 } else { report::AGAINST })
}

/// Each participant's file names, by test number.
fn find(folder: &Path, tests: &[Test]) -> anyhow::Result<BTreeMap<Participant, BTreeMap<usize, String>>> {
    let mut found: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    let skip = |name: &str, why: &str| report::warn(format_args!("{} is not judged: {why}", harmless(name)));
    for name in suite::names(folder, Path::is_dir)?.iter().filter(|name| !name.starts_with('.')) {
        skip(name, "it is a folder, so move its files out of it");
    }
    // A Latin letter sorts before a Cyrillic one, and a capital before a small one.
    for name in suite::names(folder, Path::is_file)? {
        let Some(HandIn { participant, test }) = HandIn::from_name(&name) else {
            if name.starts_with(['P', 'p', 'Р', 'р']) {
                skip(&name, "a handed-in file is named like P21111_4.01");
            }
            continue;
        };
        if !tests.iter().any(|known| known.files.number == Some(test.into())) {
            skip(&name, "there is no such test");
        }
        let first = found.entry(participant).or_default().entry(test.into()).or_insert_with(|| name.clone());
        if *first != name {
            let script = if name.is_ascii() { "small" } else { "Cyrillic" };
            skip(&name, &format!("its first letter is {script}, and {first} answers the same test"));
        }
    }
    if found.is_empty() {
        bail!("{}: no file here is named like P21111_4.01", folder.display());
    }
    Ok(found)
}

fn mark(folder: &Path, file: Option<&String>, test: &Test) -> anyhow::Result<Mark> {
    let name = test.files.name.clone();
    let Some(file) = file else { return Ok(Mark { name, verdict: MISSING, reason: None }) };
    let (verdict, reason) = match input::read_at_most(&folder.join(file), OUTPUT_LIMIT)? {
        None => (Verdict::OutputLimit, Some(format!("more than {} MiB", OUTPUT_LIMIT >> 20))),
        Some(output) => match test.case.check(&output)?.reason() {
            Some(reason) => (Verdict::WrongAnswer, Some(reason.into())),
            None => (Verdict::Accepted, None),
        },
    };
    Ok(Mark { name, verdict: verdict.code(), reason })
}

impl Mark {
    fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted.code()
    }
}

fn table(rows: &[Row]) -> String {
    let cell = |text: &str| format!("{:1$} ", harmless(text), MISSING.len());
    let names: String = rows[0].tests.iter().map(|mark| cell(&mark.name)).collect();
    let (mut table, mut reasons) = (format!("Participant  {names}Passed\n"), String::new());
    for Row { participant, passed, total, tests } in rows {
        let marks: String = tests.iter().map(|mark| painted(&cell(mark.verdict), mark.passed())).collect();
        table += &format!("{participant:13}{marks}{passed} of {total}\n");
        for (test, reason) in tests.iter().filter_map(|mark| Some((&mark.name, mark.reason.as_ref()?))) {
            reasons += &format!("{participant}, test {}: {reason}\n", harmless(test));
        }
    }
    if reasons.is_empty() { table } else { table + "\n" + &reasons }
}
