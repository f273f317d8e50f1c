//! `keymaze generate`.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressFinish};
use keymaze::Size;
use keymaze::format::{self, Legend};
use keymaze::generate::{self, GenerateError, Layout, Recipe};

use crate::heap;
use crate::options::{self, ProblemName};
use crate::output::{self, Folder};

/// `--count` gives up after this many seeds in a row that repeat an earlier input.
const MOST_REPEATS: u32 = 2000;
/// And after this many in a row whose bounded search misses the cost.
const MOST_MISSES: u32 = 4;

const EXAMPLES: &str = "Examples:
  keymaze generate --size 21x41 --keys 2 --mud 0.2 --seed 7
  keymaze generate --layout caves --cost 100..120 --count 20 -o levels
  keymaze generate --problem rover --size 10x20 --inputs 3 --outputs 8
  keymaze generate --problem tiles --size 9x9";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to make an input for
    #[arg(long, value_enum, default_value_t)]
    problem: ProblemName,
    /// Rows and columns, odd or even [default: 21x41, or 9x9 for tiles]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// The same seed gives the same input everywhere [default: drawn, and shown on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write to this file, or with --count into this folder
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write this many different inputs, as 01.in, 02.in and so on
    #[arg(long, value_name = "N", requires = "output", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// Let --count replace files
    #[arg(long)]
    force: bool,
    #[command(flatten, next_help_heading = "Mazes")]
    maze: MazeFlags,
    #[command(flatten, next_help_heading = "Warehouses (--problem rover)")]
    rover: RoverFlags,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
struct MazeFlags {
    /// The look of the walls [default: backtracker]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = layout_parser())]
    layout: Option<Layout>,
    /// From 0 to 1: the share of spare walls to open, each making a loop [default: 0]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true, value_parser = parse_share)]
    loops: Option<f64>,
    /// From 0 to 1: the share of the floor that is mud [default: 0]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true, value_parser = parse_share)]
    mud: Option<f64>,
    /// Kinds of key, every one of which is needed. A contest input has up to 4 in all
    #[arg(long, value_name = "N")]
    keys: Option<usize>,
    /// Further kinds, which open a shortcut or are not worth fetching
    #[arg(long, value_name = "N")]
    optional_keys: Option<usize>,
    /// Leave no route: a sealed exit, a key behind its own door or a lock cycle
    #[arg(long)]
    unsolvable: bool,
    /// The range in which the answer lies, ends included. MIN.., ..MAX and one number work too
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_range)]
    cost: Option<RangeInclusive<u64>>,
}

#[derive(Debug, Default, PartialEq, clap::Args)]
struct RoverFlags {
    /// Input devices, all of which the rover can reach [default: 2]
    #[arg(long, value_name = "N")]
    inputs: Option<usize>,
    /// Output devices [default: one for every 12 cells]
    #[arg(long, value_name = "N")]
    outputs: Option<usize>,
}

fn layout_parser() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(Layout::ALL.map(Layout::name)).try_map(|name| name.parse::<Layout>())
}

/// The recipe checks the range.
fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse().or(Err("a share is a number from 0 to 1, as in 0.2 for 20%"))
}

fn parse_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (min, max) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let end = |part: &str, open| if part.is_empty() { Some(open) } else { part.trim().parse().ok() };
    let ends = end(min, 0).zip(end(max, u64::MAX)).filter(|_| !(min.is_empty() && max.is_empty()));
    ends.map(|(min, max)| min..=max).ok_or("a range of costs is MIN..MAX in whole numbers, as in 200..220")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    heap::prepare_to_make(args.size.map_or(0, Size::cells));
    args.check()?;
    let seed = options::seed_or_fresh(args.seed)?;
    match (&args.output, args.count) {
        (Some(folder), Some(count)) => args.fill(folder, count, seed)?,
        (Some(file), None) if file != Path::new("-") => output::write_file(file, args.text(seed)?)?,
        _ => output::print(args.text(seed)?)?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// Refuses flags that the problem would have to ignore.
    fn check(&self) -> anyhow::Result<()> {
        ensure!(
            self.problem == ProblemName::Maze || self.maze == MazeFlags::default(),
            "--layout, --loops, --mud, --keys, --optional-keys, --unsolvable and --cost are for mazes alone"
        );
        ensure!(
            self.problem == ProblemName::Rover || self.rover == RoverFlags::default(),
            "--inputs and --outputs are for warehouses: add --problem rover"
        );
        if let Some(size @ Size { rows, cols }) = self.size {
            let fits = self.problem != ProblemName::Tiles || rows == cols;
            ensure!(fits, "a board of tiles is square, and {size} is not: use --size {rows}x{rows}");
        }
        Ok(())
    }

    fn text(&self, seed: u64) -> Result<String, GenerateError> {
        let (default, flags) = (Recipe::default(), &self.maze);
        let size = self.size.unwrap_or(default.size);
        Ok(match self.problem {
            ProblemName::Maze => {
                let recipe = Recipe {
                    size,
                    layout: flags.layout.unwrap_or(default.layout),
                    loops: flags.loops.unwrap_or(default.loops),
                    mud: flags.mud.unwrap_or(default.mud),
                    keys: flags.keys.unwrap_or(default.keys),
                    optional_keys: flags.optional_keys.unwrap_or(default.optional_keys),
                    unsolvable: flags.unsolvable,
                    cost: flags.cost.clone(),
                };
                format::write(&recipe.maze(seed)?, &Legend::maze())
            }
            ProblemName::Rover => {
                let inputs = self.rover.inputs.unwrap_or(2);
                let outputs = self.rover.outputs.unwrap_or((size.cells() / 12) as usize);
                format::write(&generate::warehouse(size, inputs, outputs, seed)?, &Legend::rover())
            }
            ProblemName::Tiles => generate::board(self.size.map_or(9, |size| size.rows), seed)?.to_string(),
        })
    }

    /// Writes `count` different inputs, from the seeds that count up from `seed`: all of them or none.
    fn fill(&self, path: &Path, count: u32, mut seed: u64) -> anyhow::Result<()> {
        let width = count.to_string().len().max(2);
        let name = |number: u32| format!("{number:0width$}.in");
        let mut folder = Folder::new(path, (1..=count).map(name), self.force)?;
        let progress = ProgressBar::new(count.into()).with_finish(ProgressFinish::AndClear);
        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        for number in 1..=count {
            let (mut repeats, mut misses) = (0, 0);
            let text = loop {
                let made = self.text(seed);
                seed = seed.wrapping_add(1);
                match made {
                    Ok(text) if seen.insert(hasher.hash_one(&text)) => break text,
                    Ok(_) if repeats < MOST_REPEATS => repeats += 1,
                    Ok(_) => bail!(
                        "only {} different inputs turned up, so nothing was written: use a larger size",
                        number - 1
                    ),
                    Err(GenerateError::CostNotReached { .. }) if number > 1 && misses < MOST_MISSES => {
                        misses += 1
                    }
                    Err(error) => return Err(error).context("nothing was written"),
                }
            };
            folder.add(name(number), text)?;
            progress.inc(1);
        }
        folder.commit()
    }
}
