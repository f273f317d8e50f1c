//! Races the whole process against a strong contestant's C++, and the library against `pathfinding`.
//!
//! `cargo bench --bench race -- --help` lists the options. It needs a C++ compiler as `c++`.

#[path = "../common/clock.rs"]
mod clock;
mod early;
mod mazes;
mod peer;
mod site;
mod unseen;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use clap::Parser;
use keymaze::format::{self, Legend};
use keymaze::generate::Layout;
use keymaze::{Goal, Maze, Query, Size, Solver};

use self::early::Early;
use self::mazes::Content;
use self::unseen::Canvas;

const KEYMAZE: &str = env!("CARGO_BIN_EXE_keymaze");

#[derive(Parser)]
struct Options {
    /// Only the mazes whose name, LAYOUT-CONTENT, contains this
    only: Option<String>,
    /// The size of the mazes
    #[arg(long, default_value = "1001x1001")]
    size: Size,
    /// The seed of the mazes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Race instead on so many mazes in which a textbook search ends early
    #[arg(long, value_name = "COUNT")]
    early: Option<usize>,
    /// Race instead on eight layouts that the engine was never tuned on
    #[arg(long, conflicts_with = "early")]
    unseen: bool,
    /// Leave out `pathfinding`, which takes most of the time
    #[arg(long)]
    no_peer: bool,
    /// Keep the mazes in this folder
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// A maze's name, and how to make it.
type Entry = (String, Box<dyn Fn() -> anyhow::Result<Maze>>);

impl Options {
    fn entries(&self) -> Vec<Entry> {
        let (size, seed, mut dice) = (self.size, self.seed, fastrand::Rng::with_seed(self.seed));
        if let Some(count) = self.early {
            let entry = |early: Early| -> Entry { (early.name(), Box::new(move || early.maze(size))) };
            return (0..count).map(|_| entry(Early::draw(&mut dice))).collect();
        }
        if self.unseen {
            let entry = |content: &'static Content, (name, pattern)| -> Entry {
                let make = move || content.among(Canvas { size, seed }.paint(pattern), seed);
                (format!("{name}-{}", content.name), Box::new(make))
            };
            let contents = mazes::CONTENTS.iter();
            return contents.flat_map(|content| unseen::PATTERNS.map(|one| entry(content, one))).collect();
        }
        let entry = |content: &'static Content, layout| -> Entry {
            (format!("{layout}-{}", content.name), Box::new(move || content.maze(layout, size, seed)))
        };
        mazes::CONTENTS.iter().flat_map(|content| Layout::ALL.map(|layout| entry(content, layout))).collect()
    }
}

/// One column of ratios, each with its maze.
#[derive(Default)]
struct Ratios(Vec<(f64, String)>);

impl Ratios {
    fn add(&mut self, ratio: f64, name: &str) -> f64 {
        self.0.push((ratio, name.to_owned()));
        ratio
    }

    fn summarise(mut self, title: &str) {
        self.0.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mean = (self.0.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / self.0.len() as f64).exp();
        if let [(least, low), .., (most, high)] = &self.0[..] {
            println!("{title}: geometric mean {mean:.2}x, from {least:.2}x ({low}) to {most:.2}x ({high})");
        }
    }
}

/// Runs `command` with `maze` as its standard input, and keeps its standard output in a fresh file.
///
/// Emptying a file that has contents can take longer than the run, so the old ones are dropped later.
fn run(command: &[&Path], maze: &Path, outputs: &mut Vec<File>) {
    let (stdin, stdout) =
        (File::open(maze).expect("the maze"), tempfile::tempfile().expect("a scratch file"));
    outputs.push(stdout.try_clone().expect("a second handle"));
    let status = Command::new(command[0]).args(&command[1..]).stdin(stdin).stdout(stdout).status();
    assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
}

fn main() -> anyhow::Result<()> {
    let (options, scratch) = (Options::parse(), tempfile::tempdir()?);
    let folder = options.keep.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let (tuned, source) =
        (scratch.path().join("tuned"), concat!(env!("CARGO_MANIFEST_DIR"), "/benches/race/tuned.cpp"));
    let flags = ["-std=c++20", "-O3", "-march=native", "-static-libstdc++", source, "-o"];
    ensure!(Command::new("c++").args(flags).arg(&tuned).status().context("c++")?.success(), "c++ failed");
    let is_chosen = |name: &str| options.only.as_ref().is_none_or(|only| name.contains(only));

    let [mut process, mut put, mut library]: [Ratios; 3] = Default::default();
    println!("{:40}    tuned  keymaze   ratio    --put   library pathfinding    ratio", "milliseconds");
    for (name, make) in options.entries().into_iter().filter(|(name, _)| is_chosen(name)) {
        let (maze, file) = (make()?, folder.join(format!("{name}.in")));
        fs::write(&file, maze.to_string())?;
        let cost = Solver::new(&maze).cost(&Query::default())?;
        let mut outputs: [Vec<File>; 3] = Default::default();
        let [theirs, ours, drawn] = &mut outputs;
        let [theirs, ours, drawn] = clock::medians([
            &mut || run(&[&tuned], &file, theirs),
            &mut || run(&[KEYMAZE, "solve"].map(Path::new), &file, ours),
            &mut || run(&[KEYMAZE, "solve", "--put"].map(Path::new), &file, drawn),
        ]);
        for mut output in outputs.iter().map(|runs| &runs[0]) {
            output.rewind()?;
            let printed = io::read_to_string(output)?.lines().next().and_then(|line| line.parse().ok());
            ensure!(printed == cost, "{name}: a program printed {printed:?}, not {cost:?}");
        }
        let (ratio, inside) = (process.add(theirs / ours, &name), in_process(&maze, &Query::default()));
        put.add(drawn / ours, &name);
        print!("{name:40}{theirs:9.2}{ours:9.2}{ratio:7.1}x{drawn:9.2}{inside:10.3}");
        if !options.no_peer {
            let (their_cost, theirs) = peer::best(&maze);
            ensure!(their_cost == cost, "{name}: pathfinding gives {their_cost:?}, not {cost:?}");
            print!("{theirs:12.3}{:8.1}x", library.add(theirs / inside, &name));
        }
        println!();
    }
    process.summarise("whole process, tuned.cpp over keymaze");
    put.summarise("--put over the cost alone");
    library.summarise("in process, pathfinding over the library");
    if options.early.is_none() && !options.unseen && is_chosen("vault") {
        vaults(options.seed, folder)
    } else {
        Ok(())
    }
}

fn in_process(maze: &Maze, query: &Query) -> f64 {
    clock::medians([&mut || _ = black_box(Solver::new(maze).cost(query))])[0]
}

/// Collecting 26 keys, which no peer can do in a useful time.
fn vaults(first_seed: u64, folder: &Path) -> anyhow::Result<()> {
    let (mut times, mut legend) = (Vec::new(), Legend::maze());
    legend.assign("start=@")?;
    let legend = legend.for_collecting_keys();
    for seed in (first_seed..).take(21) {
        let maze = mazes::vault(Size::new(81, 81), seed)?;
        fs::write(folder.join(format!("vault-{seed}.txt")), format::write(&maze, &legend))?;
        times.push(in_process(&maze, &Query { goal: Goal::AllKeys, ..Query::default() }));
    }
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
    println!(
        "26 keys in 81x81, in process, {} mazes: median {median:.2} ms, worst {worst:.2} ms",
        times.len()
    );
    Ok(())
}
