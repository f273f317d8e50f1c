//! The tests in a folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use keymaze::contest::Case;
use keymaze::format;

use super::{Task, excerpt};
use crate::report;

/// The files of one test.
#[derive(Debug)]
pub struct Files {
    /// `01` for `01.in` and for `game.01`.
    pub name: String,
    /// The digits that end the name.
    pub number: Option<usize>,
    input: PathBuf,
    /// One or, with both `X.ans` and `X.out`, two. The first counts.
    answers: Vec<PathBuf>,
}

/// A test that was read and solved, and whose answer is right.
pub struct Test {
    pub files: Files,
    /// What a program is fed: UTF-8 with no byte-order mark and no CRLF, however the file was saved.
    pub input: Vec<u8>,
    pub case: Box<dyn Case>,
}

/// The names in `folder` that are valid Unicode, of the entries that are `wanted`.
pub fn names(folder: &Path, wanted: fn(&Path) -> bool) -> anyhow::Result<BTreeSet<String>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| folder.display().to_string())?;
    let entries = entries.iter().filter(|entry| wanted(&entry.path()));
    Ok(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect())
}

/// Each `X.in` with an `X.ans` or `X.out`, and each `game.NN` with its `answer.NN`, in order of number.
pub fn find(folder: &Path) -> anyhow::Result<Vec<Files>> {
    let names = names(folder, Path::is_file)?;
    let test = |file: &String| {
        let (name, answers) = match (file.strip_suffix(".in"), file.strip_prefix("game.")) {
            (Some(name), _) => (name, vec![format!("{name}.ans"), format!("{name}.out")]),
            (_, Some(name)) => (name, vec![format!("answer.{name}")]),
            _ => return None,
        };
        let answers: Vec<_> =
            answers.iter().filter_map(|answer| Some(folder.join(names.get(answer)?))).collect();
        let number = name[stem(name).len()..].parse().ok();
        Some(Files { name: name.into(), number, input: folder.join(file), answers })
    };
    let (unanswered, mut tests): (Vec<_>, Vec<_>) =
        names.iter().filter_map(test).partition(|test| test.answers.is_empty());
    if tests.is_empty() {
        bail!(
            "{}: no tests here. A test is X.in with X.out or X.ans, or game.NN with answer.NN: \
             `keymaze pack` writes some",
            folder.display()
        );
    }
    warn_of(&unanswered, "not judged, for want of an answer file");
    tests.sort_by(|a, b| (stem(&a.name), a.number).cmp(&(stem(&b.name), b.number)));
    Ok(tests)
}

/// Reads all tests before any is run: a bad one is refused first, and no run can change a later one.
pub fn load(files: Vec<Files>, task: Task) -> anyhow::Result<Vec<Test>> {
    let tests = files.into_iter().map(|files| files.load(task)).collect::<anyhow::Result<Vec<_>>>()?;
    let problem = task.problem()?;
    let flawed = tests.iter().filter(|test| !problem.validate(&test.input).is_empty());
    warn_of(
        flawed.map(|test| &test.files),
        "no contest input, so a right program may fail: `keymaze validate` says why",
    );
    Ok(tests)
}

/// Warns in one line of all `tests`, if there is any.
fn warn_of<'a>(tests: impl IntoIterator<Item = &'a Files>, fault: &str) {
    let names: Vec<_> = tests.into_iter().filter_map(|test| test.input.file_name()?.to_str()).collect();
    if !names.is_empty() {
        report::warn(format_args!("{}: {fault}", excerpt::listed(&names)));
    }
}

fn plain_text(path: &Path) -> std::io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut text = Vec::with_capacity(file.metadata()?.len() as usize);
    format::decode(file).read_to_end(&mut text)?;
    if text.contains(&b'\r') {
        let lines = text.split(|&byte| byte == b'\n').map(|line| line.trim_suffix(b"\r"));
        text = lines.collect::<Vec<_>>().join(&b'\n');
    }
    Ok(text)
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(|symbol: char| symbol.is_ascii_digit())
}

impl Files {
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.answers.iter().chain([&self.input]).cloned()
    }

    /// Reads and solves the test. A wrong answer file is an error, so that no program is blamed for it.
    fn load(self, task: Task) -> anyhow::Result<Test> {
        let read = |path: &Path| plain_text(path).with_context(|| path.display().to_string());
        let input = read(&self.input)?;
        let case = task.solve(&input).with_context(|| self.input.display().to_string())?;
        confirm(&*case, &read(&self.answers[0])?).with_context(|| self.answers[0].display().to_string())?;
        Ok(Test { files: self, input, case })
    }
}

/// Refuses a jury's answer that is not right.
pub fn confirm(case: &dyn Case, answer: &[u8]) -> anyhow::Result<()> {
    match case.check_answer(answer)?.reason() {
        Some(reason) => bail!("the jury's answer is wrong: {reason}"),
        None => Ok(()),
    }
}
