//! `keymaze tiles`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use keymaze::Pos;
use keymaze::tiles::{self, Counts, HandIn, KINDS, Participant, Placements};

use crate::{input, output, report};

const EXAMPLES: &str = "\
Examples:
  keymaze tiles game.01
  keymaze tiles game.01 --explain
  keymaze tiles game.0? --participant 21111 -o answers";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The board: N, then N rows of N products. Several need --participant [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object, with the counts in all and by kind
    #[arg(long, group = "form")]
    json: bool,
    /// After the counts, list each centre's tiles and the factors that gave them away
    #[arg(long, group = "form")]
    explain: bool,
    /// Write each FILE's answer under its hand-in name, such as P21111_4.01 for game.01
    #[arg(long, value_name = "NUMBER", group = "form", requires = "files")]
    participant: Option<Participant>,
    /// The folder for the hand-in [default: the current one]
    #[arg(short, long, value_name = "DIR", requires = "participant", conflicts_with_all = ["json", "explain"])]
    output: Option<PathBuf>,
    /// Replace hand-in files that exist
    #[arg(long, requires = "participant", conflicts_with_all = ["json", "explain"])]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    if let Some(participant) = args.participant {
        return hand_in(&args, participant);
    }
    if args.files.len() > 1 {
        bail!("tiles prints one board's answer: to write a file for each, pass --participant NUMBER");
    }
    let path = args.files.first().map(PathBuf::as_path);
    if args.json || args.explain {
        let placements = tiles::solve(input::open(path)?).with_context(|| input::name(path))?;
        let form = if args.json { write_json } else { write_explanation };
        output::stream(|out| form(&placements, out))?;
    } else {
        let counts = count(path)?;
        output::stream(|out| counts.write_to(out))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn count(path: Option<&Path>) -> anyhow::Result<Counts> {
    tiles::count(input::open(path)?).with_context(|| input::name(path))
}

fn hand_in(args: &Args, participant: Participant) -> anyhow::Result<ExitCode> {
    let mut inputs = BTreeMap::new();
    for path in &args.files {
        let test = path.file_name().and_then(|name| tiles::test_number(&name.to_string_lossy()));
        let test = test.with_context(|| {
            format!("{}: this name gives no test number: name the file like game.01", input::name(Some(path)))
        })?;
        if let Some(other) = inputs.insert(HandIn { participant, test }.to_string(), path) {
            bail!("{} and {} are both test {test:02}: leave one out", other.display(), path.display());
        }
    }
    let place = args.output.as_deref().unwrap_or(Path::new(""));
    let mut folder = output::Folder::new(place, inputs.keys(), args.force)?;
    let mut answers = Vec::new();
    for (name, path) in &inputs {
        args.files.iter().try_for_each(|input| output::keep_input(&place.join(name), Some(input)))?;
        match count(Some(path)) {
            Ok(counts) => answers.push((name, counts)),
            Err(error) => report::show(&error),
        }
    }
    if answers.len() < inputs.len() {
        bail!("nothing was written: mend or leave out each input named above");
    }
    answers.into_iter().try_for_each(|(name, counts)| folder.add(name, counts.to_string()))?;
    folder.commit()?;
    inputs.keys().for_each(|name| report::note(format_args!("wrote {}", place.join(name).display())));
    Ok(ExitCode::SUCCESS)
}

fn write_json(placements: &Placements, out: &mut dyn Write) -> io::Result<()> {
    let [a, b, c, d] = placements.totals();
    write!(out, r#"{{"side":{},"totals":[{a},{b},{c},{d}],"counts":"#, placements.kinds().size().rows)?;
    placements.counts().write_json_to(&mut *out)?;
    for kind in 0..KINDS.len() {
        out.write_all(if kind == 0 { br#","kinds":["# } else { b"," })?;
        placements.counts_of(kind).write_json_to(&mut *out)?;
    }
    out.write_all(b"]}\n")
}

fn write_explanation(placements: &Placements, out: &mut dyn Write) -> io::Result<()> {
    placements.counts().write_to(&mut *out)?;
    writeln!(
        out,
        "\n{}",
        (1..=KINDS.len()).map(|kind| format!("kind {kind}")).collect::<Vec<_>>().join("   ")
    )?;
    for row in 0..3 {
        let middle = |tile: [u8; 3]| if row == 1 { '.' } else { char::from(b'0' + tile[1]) };
        let rows = KINDS.map(|tile| format!("{} {} {}", tile[row][0], middle(tile[row]), tile[row][2]));
        writeln!(out, "{}", rows.join("    "))?;
    }
    writeln!(out, "\nEach line holds once the tiles on the lines before it are divided out.")?;
    for (centre, kinds) in placements.centres() {
        // The first kind has 1 in its corner, so it shows last, by the 2 beside the corner.
        for kind in [1, 2, 3, 0].into_iter().filter(|&kind| kinds[kind] > 0) {
            let (col, count) = (usize::from(kind == 0), kinds[kind]);
            let (cell, prime) = (Pos::new(centre.row - 1, centre.col - 1 + col as u32), KINDS[kind][0][col]);
            let (tiles, kind) = (if count == 1 { "tile" } else { "tiles" }, kind + 1);
            writeln!(
                out,
                "Centre {centre}: {count} {tiles} of kind {kind}, from the factor {prime}^{count} in {cell}."
            )?;
        }
    }
    writeln!(out, "Every cell is now 1. Tiles in all: {}.", placements.totals().iter().sum::<u64>())
}
