//! `keymaze watch`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure};
use keymaze::search::Method;

use super::subject::{Subject, SubjectArgs};
use crate::options::ProblemName;
use crate::render::picture::{self, Style};
use crate::render::scene::Scene;
use crate::render::terminal;
use crate::render::theme::ThemeName;
use crate::web::page;
use crate::{heap, input, output, report};

const EXAMPLES: &str = "\
Examples:
  keymaze generate --keys 2 --mud 0.2 --loops 0.1 | keymaze watch --compare
  keymaze watch maze.in --compare -o lesson.html
  keymaze watch maze.in --search astar -o search.gif
  keymaze watch maze.in --at 12 -o front.svg
  keymaze watch --problem tiles game.01";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write FILE.html or FILE.gif, or one moment as FILE.png or FILE.svg [default: play in the terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The search to show [default: dijkstra, and bfs for the rover]
    #[arg(long, value_enum)]
    search: Option<SearchName>,
    /// Put stage 1, which is blind to mud's cost, beside stage 4
    #[arg(long)]
    compare: bool,
    /// The moment of a PNG or SVG, or at which the terminal opens paused [default: the end of a picture]
    #[arg(long, value_name = "TICK")]
    at: Option<u64>,
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    style: Style,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum SearchName {
    /// Fewest steps first, with mud as floor
    Bfs,
    /// Cheapest first
    Dijkstra,
    /// Cheapest first, counting the distance still to go
    Astar,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    heap::prepare_for(args.subject.file.as_deref());
    let path = args.subject.file.as_deref();
    let name = input::file(path)
        .and_then(Path::file_name)
        .map_or("standard input".into(), |name| name.to_string_lossy());
    ensure!(!args.compare || args.subject.problem == ProblemName::Maze, "--compare is for mazes alone");
    ensure!(
        args.search.is_none() || args.subject.problem != ProblemName::Tiles,
        "tiles are swept: leave --search out"
    );
    if args.compare && matches!(args.search, Some(SearchName::Bfs)) {
        report::note("--compare always shows bfs, so --search bfs changes nothing: dijkstra is beside it.");
    }
    let Some(target) = &args.output else {
        ensure!(args.style.cell.is_none(), "--cell is for pictures: in the terminal, + and - zoom");
        terminal::check()?;
        terminal::play(&scene(&args)?, &name, args.style.theme.unwrap_or(ThemeName::Dark).theme(), args.at)?;
        return Ok(ExitCode::SUCCESS);
    };
    let write: &dyn Fn(&Scene) -> anyhow::Result<Vec<u8>> = match (input::extension(target).as_str(), args.at)
    {
        ("html" | "htm", _) if args.style.cell.is_some() || args.style.theme.is_some() => {
            bail!("--cell and --theme are for pictures: a page has its own buttons for zoom and colours")
        }
        ("html" | "htm", None) => &|scene| Ok(page::player(scene, &name).into()),
        ("gif", None) => &|scene| picture::gif(scene, &args.style),
        ("html" | "htm" | "gif", Some(_)) => bail!("--at shows one moment: write it as FILE.png or FILE.svg"),
        ("png", _) => &|scene| picture::png(scene, args.at, &args.style),
        ("svg", _) => &|scene| picture::svg(scene, args.at, &args.style),
        _ => bail!("{}: watch writes FILE.html, FILE.gif, FILE.png or FILE.svg", target.display()),
    };
    output::keep_input(target, path)?;
    output::write_file(target, write(&scene(&args)?)?)?;
    Ok(ExitCode::SUCCESS)
}

fn scene(args: &Args) -> anyhow::Result<Scene> {
    let method = args.search.map(|name| match name {
        SearchName::Bfs => Method::BreadthFirst,
        SearchName::Dijkstra => Method::Dijkstra,
        SearchName::Astar => Method::AStar,
    });
    let scene = match args.subject.read()? {
        Subject::Maze(maze, query) => {
            Scene::search(&maze, &query, method.unwrap_or(Method::Dijkstra), args.compare)
        }
        Subject::Rover(map, request) => Scene::rover(&map, &request, method.unwrap_or(Method::BreadthFirst)),
        Subject::Tiles(board) => Scene::sweep(&board),
    };
    scene.map_err(|error| args.subject.refusal(error))
}
