//! Opening inputs, and the flags that say how to read a maze and what to ask of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::Context;
use keymaze::format::{self, Legend, Sheet};
use keymaze::{Maze, Query};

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

/// How to read a map, be it text, a picture or a Moving AI file: `--legend` and `--scale`.
#[derive(Debug, Default, clap::Args)]
pub struct MapArgs {}

impl MapArgs {
    /// Reads a map in `base`'s symbols, as changed by the flags.
    pub fn read(&self, path: Option<&Path>, base: Legend) -> anyhow::Result<Maze> {
        format::read(open(path)?, &base).with_context(|| name(path))
    }

    /// As [`MapArgs::read`], keeping the symbols for `--put`.
    pub fn read_sheet(&self, path: Option<&Path>, base: Legend) -> anyhow::Result<Sheet> {
        format::read_sheet(open(path)?, &base).with_context(|| name(path))
    }
}

/// A maze and what is asked of it: [`MapArgs`], `--from`, `--to`, `--goal`, `--return`, `--memory-limit`.
#[derive(Debug, Default, clap::Args)]
pub struct MazeArgs {
    #[command(flatten)]
    pub map: MapArgs,
}

impl MazeArgs {
    /// Reads a maze, with the query that the flags make for it.
    pub fn read(&self, path: Option<&Path>) -> anyhow::Result<(Maze, Query)> {
        Ok((self.map.read(path, Legend::maze())?, Query::default()))
    }
}
