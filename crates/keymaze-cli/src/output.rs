//! The one place that writes: a file is written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::TempPath;

use crate::input;
use crate::interrupt::Hold;

/// Writes results to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    stream(|stdout| stdout.write_all(bytes.as_ref()))
}

/// Lets `write` send results to standard output piece by piece, where they are too long to hold.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut stdout = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut stdout).and_then(|()| stdout.flush()).context("cannot write to standard output")
}

/// Refuses a `target` that is the input at `source` (or standard input), by any name or link.
pub fn keep_input(target: &Path, source: Option<&Path>) -> anyhow::Result<()> {
    let handle = input::file(source).map_or_else(same_file::Handle::stdin, same_file::Handle::from_path);
    // Only a regular file is opened: opening a named pipe would wait for its other end.
    if target.is_file() && handle.is_ok_and(|input| same_file::Handle::from_path(target).ok() == Some(input))
    {
        bail!("{}: this is the input, which would be lost: write to another file", target.display());
    }
    Ok(())
}

/// Creates or replaces the file at `path`.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
    Staged::new(path, bytes.as_ref())?.commit(true)
}

/// Files that go into a folder together. Until [`Folder::commit`], none of them has its name.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    force: bool,
    staged: Vec<Staged>,
}

impl Folder {
    /// Plans to write `names` into the folder at `path`. Without `force`, none of them may exist.
    pub fn new(
        path: &Path,
        names: impl IntoIterator<Item: AsRef<Path>>,
        force: bool,
    ) -> anyhow::Result<Self> {
        for file in names.into_iter().map(|name| path.join(name)) {
            if file.is_dir() {
                bail!("{}: a folder has this name, so nothing was written", file.display());
            }
            if !force && file.symlink_metadata().is_ok() {
                bail!("{} exists, so nothing was written: pass --force to replace it", file.display());
            }
        }
        Ok(Self { path: path.to_owned(), force, staged: Vec::new() })
    }

    /// Writes one of the planned files under a temporary name, creating the folder if need be.
    pub fn add(&mut self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        fs::create_dir_all(&self.path).with_context(|| format!("cannot create {}", self.path.display()))?;
        self.staged.push(Staged::new(&self.path.join(name), bytes.as_ref())?);
        Ok(())
    }

    /// Gives every file its name.
    pub fn commit(self) -> anyhow::Result<()> {
        self.staged.into_iter().try_for_each(|file| file.commit(self.force))
    }
}

/// A file's whole contents beside its place, deleted unless it is committed.
#[derive(Debug)]
struct Staged {
    target: PathBuf,
    /// `None` if the target is a device or a pipe, which took the bytes directly.
    draft: Option<(TempPath, Hold)>,
}

impl Staged {
    fn new(path: &Path, bytes: &[u8]) -> anyhow::Result<Self> {
        // A link stays a link: the file that it points to is replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft =
            Self::draft(&target, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { target, draft })
    }

    fn draft(target: &Path, bytes: &[u8]) -> io::Result<Option<(TempPath, Hold)>> {
        let old = fs::metadata(target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(target, bytes).map(|()| None);
        }
        let hold = Hold::new()?;
        let folder = target.parent().unwrap_or(Path::new(""));
        let create = |path: &Path| fs::File::create_new(path);
        let (mut file, draft) =
            tempfile::Builder::new().prefix(".keymaze-").make_in(folder, create)?.into_parts();
        if let Some(old) = &old {
            file.set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        if old.is_some() {
            // Some file systems report a full disk only now, and the old contents must outlast that.
            file.sync_data()?;
        }
        Ok(Some((draft, hold)))
    }

    fn commit(self, replace: bool) -> anyhow::Result<()> {
        let Some((draft, _hold)) = self.draft else { return Ok(()) };
        let named = if replace { draft.persist(&self.target) } else { draft.persist_noclobber(&self.target) };
        named
            .map_err(|failed| failed.error)
            .with_context(|| format!("cannot write {}", self.target.display()))
    }
}
