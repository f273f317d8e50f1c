//! Naming and opening inputs: a file, or standard input.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;

/// The file that `path` names. A missing path, or `-`, is standard input and names none.
pub fn file(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// What errors call the input.
pub fn name(path: Option<&Path>) -> String {
    file(path).map_or_else(|| "<stdin>".into(), |path| path.display().to_string())
}

/// Opens a file or standard input.
pub fn open(path: Option<&Path>) -> anyhow::Result<Box<dyn Read>> {
    Ok(match file(path) {
        Some(file) => Box::new(File::open(file).with_context(|| name(path))?),
        None => Box::new(std::io::stdin().lock()),
    })
}

/// The whole of a file or of standard input, or `None` if it has more than `limit` bytes.
pub fn read_at_most(path: &Path, limit: u64) -> anyhow::Result<Option<Vec<u8>>> {
    let known = file(Some(path)).and_then(|file| file.metadata().ok()).map_or(0, |file| file.len());
    if known > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(known as usize);
    open(Some(path))?.take(limit + 1).read_to_end(&mut bytes).with_context(|| name(Some(path)))?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= limit))
}

/// The ending of a file's name, in small letters.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Whether the file's name ends in `wanted`, in any case.
pub fn has_extension(path: Option<&Path>, wanted: &str) -> bool {
    path.is_some_and(|path| extension(path) == wanted)
}
