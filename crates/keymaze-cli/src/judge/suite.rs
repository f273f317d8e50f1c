//! The tests in a folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use keymaze::contest::{Case, Problem};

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
    pub input: Vec<u8>,
    pub case: Box<dyn Case>,
}

/// The names of the files in `folder` that are valid Unicode.
pub fn file_names(folder: &Path) -> anyhow::Result<BTreeSet<String>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| folder.display().to_string())?;
    let files = entries.iter().filter(|entry| entry.path().is_file());
    Ok(files.filter_map(|entry| entry.file_name().into_string().ok()).collect())
}

/// Each `X.in` with an `X.ans` or `X.out`, and each `game.NN` with its `answer.NN`, in order of number.
pub fn find(folder: &Path) -> anyhow::Result<Vec<Files>> {
    let names = file_names(folder)?;
    let test = |file: &String| {
        let (name, answers) = match (file.strip_suffix(".in"), file.strip_prefix("game.")) {
            (Some(name), _) => (name, vec![format!("{name}.ans"), format!("{name}.out")]),
            (_, Some(name)) => (name, vec![format!("answer.{name}")]),
            _ => return None,
        };
        let answers: Vec<_> =
            answers.iter().filter_map(|answer| Some(folder.join(names.get(answer)?))).collect();
        let number = name[stem(name).len()..].parse().ok();
        (!answers.is_empty()).then(|| Files { name: name.into(), number, input: folder.join(file), answers })
    };
    let mut tests: Vec<Files> = names.iter().filter_map(test).collect();
    if tests.is_empty() {
        bail!(
            "{}: no tests here. A test is X.in with X.out or X.ans, or game.NN with answer.NN: \
             `keymaze pack` writes some",
            folder.display()
        );
    }
    tests.sort_by(|a, b| (stem(&a.name), a.number).cmp(&(stem(&b.name), b.number)));
    Ok(tests)
}

fn stem(name: &str) -> &str {
    name.trim_end_matches(|symbol: char| symbol.is_ascii_digit())
}

impl Files {
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.answers.iter().chain([&self.input]).cloned()
    }

    /// Reads and solves the test. A wrong answer file is an error, so that no program is blamed for it.
    pub fn load(self, problem: &dyn Problem) -> anyhow::Result<Test> {
        let read = |path: &Path| fs::read(path).with_context(|| path.display().to_string());
        let input = read(&self.input)?;
        let case = problem.solve(&input).with_context(|| self.input.display().to_string())?;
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
