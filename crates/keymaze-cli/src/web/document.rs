//! The file that is being edited.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, ensure};
use keymaze::format::{self, Legend, Sheet};
use keymaze::{Cell, Maze, Pos, Size};

use super::request::MAX_SIDE;
use crate::maze_args::MapArgs;
use crate::{input, output};

#[derive(Debug)]
pub struct Document {
    pub name: String,
    pub legend: Legend,
    map: MapArgs,
    source: Source,
    /// Held from a save's check to its write.
    saving: Mutex<()>,
}

#[derive(Debug)]
enum Source {
    /// Maze text, which may not exist yet.
    File(PathBuf),
    /// A maze that came from a pipe, a picture or a Moving AI map, none of which text may replace.
    Loose(Box<Maze>),
}

impl Document {
    /// Fails if there is an input and it is no maze that the editor takes.
    pub fn new(path: Option<&Path>, map: MapArgs) -> anyhow::Result<Self> {
        let is_text = |file: &Path| {
            let foreign = |ending| input::has_extension(Some(file), ending);
            !foreign("png") && !foreign("map") && (file.is_file() || !file.exists())
        };
        let source = match input::file(path) {
            Some(file) if is_text(file) => {
                let has_folder = file.with_file_name(".").is_dir();
                ensure!(
                    has_folder,
                    "{}: its folder does not exist, so it could not be saved",
                    file.display()
                );
                Source::File(file.into())
            }
            None if path.is_none() && nothing_is_piped()? => Source::Loose(Box::new(blank()?)),
            _ => Source::Loose(Box::new(map.read(path, Legend::maze())?)),
        };
        let name = input::file(path)
            .and_then(Path::file_name)
            .map_or("maze.in".into(), |name| name.to_string_lossy());
        let legend = map.legend(Legend::maze())?;
        let document = Self { name: name.into(), legend, map, source, saving: Mutex::new(()) };
        document.open()?;
        Ok(document)
    }

    /// The maze as it is now, and the version that a save must name if there can be one.
    pub fn open(&self) -> anyhow::Result<(Maze, Option<String>)> {
        let (maze, version) = match &self.source {
            Source::Loose(maze) => ((**maze).clone(), None),
            Source::File(file) => {
                // The version is taken first: a change in between then fails a save, and is not lost to it.
                let bytes = contents(file)?;
                let maze =
                    if bytes.is_empty() { blank()? } else { self.map.read(Some(file), Legend::maze())? };
                (maze, Some(version_of(&bytes)))
            }
        };
        let size = maze.size();
        ensure!(
            size.rows.max(size.cols) <= MAX_SIDE,
            "{}: {size} is past the editor's limit of {MAX_SIDE} a side",
            self.name
        );
        Ok((maze, version))
    }

    /// Writes `maze` if the file is still at `version`. Gives the new version, and the text.
    pub fn save(&self, maze: &Maze, version: &str) -> anyhow::Result<(String, String)> {
        let Source::File(file) = &self.source else {
            anyhow::bail!("there is no file to save to: download the maze")
        };
        let _saving = self.saving.lock();
        let old = contents(file)?;
        ensure!(
            old.is_empty() || version_of(&old) == version,
            "nothing was saved, since {} has changed on disk: download your maze to keep it, or reload the page to edit the changed file",
            self.name
        );
        let text = match format::read_sheet(&old[..], &self.legend) {
            Ok(sheet) => self.rewrite(maze, &sheet, &io::read_to_string(format::decode(&old[..]))?),
            Err(_) => format::write(maze, &self.legend),
        };
        output::write_file(file, &text)?;
        Ok((version_of(text.as_bytes()), text))
    }

    /// `maze` with what else its author chose: the title, the line ends, and the symbols of unchanged cells.
    fn rewrite(&self, maze: &Maze, old: &Sheet, old_text: &str) -> String {
        let (size, old_size) = (maze.size(), old.maze.size());
        let gives_size = |line: &str| {
            line.split_whitespace().take(2).map(str::parse).eq([Ok(old_size.rows), Ok(old_size.cols)])
        };
        let title =
            old_text.lines().take_while(|line| old.layout.title && !gives_size(line)).map(String::from);
        let header = old.layout.header.then(|| format!("{} {}", size.rows, size.cols));
        let (old_symbols, cells, fresh) = (old.symbols(), maze.to_grid(), format::write(maze, &self.legend));
        let rows = fresh.lines().skip(1).zip(0..).map(|(line, row)| {
            let kept = |pos| {
                old_symbols.get(pos).copied().filter(|&symbol| self.legend.cell(symbol) == Some(cells[pos]))
            };
            line.chars().zip(0..).map(|(symbol, col)| kept(Pos::new(row, col)).unwrap_or(symbol)).collect()
        });
        let ending = if old_text.contains("\r\n") { "\r\n" } else { "\n" };
        title.chain(header).chain(rows).map(|line: String| line + ending).collect()
    }
}

/// Whether standard input is a terminal, or at its end.
fn nothing_is_piped() -> io::Result<bool> {
    Ok(io::stdin().is_terminal() || io::BufRead::fill_buf(&mut io::stdin().lock())?.is_empty())
}

/// A file that does not exist holds nothing.
fn contents(file: &Path) -> anyhow::Result<Vec<u8>> {
    // Any maze that the editor takes is shorter, in any encoding and spacing.
    const MOST: u64 = 64 << 20;
    let mut bytes = Vec::new();
    match std::fs::File::open(file).and_then(|opened| opened.take(MOST).read_to_end(&mut bytes)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(error).context(file.display().to_string())
        }
        _ => Ok(bytes),
    }
}

fn version_of(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish().to_string()
}

/// An empty room, with the ends across from each other.
fn blank() -> anyhow::Result<Maze> {
    let size = Size::new(15, 25);
    Ok(Maze::from_fn(size, |pos| match (pos.row, pos.col) {
        _ if size.on_border(pos) => Cell::Wall,
        (7, 3) => Cell::Start,
        (7, 21) => Cell::Exit,
        _ => Cell::FLOOR,
    })?)
}
