//! `keymaze rover`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use keymaze::format::{Legend, ReadError, Sheet};
use keymaze::rover::{self, Blockade, Job, Plan, Request, RoverError};
use keymaze::{Cell, Direction, Maze, Pos, Query, Size};
use serde_json::json;

use crate::input::{self, MapArgs};
use crate::{output, report};

const EXAMPLES: &str = "\
The map has S the rover, I input devices, O output devices, . floor and # shelves.

Examples:
  keymaze rover warehouse.txt --explain
  keymaze rover warehouse.png --all --return --fewest-turns
  keymaze rover --size 5x5 --start 1,1 --input 1,4 --input 4,1 --output 2,3 --output 3,2
  keymaze rover --floor shelves.map --start 2,2 --input 9,40 17,3 5,61 --all
  keymaze rover --floor warehouse.png --input $(cat picks.txt) --all";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The map, as text or a PNG picture [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    request: RequestArgs,
    /// After the commands, print the map with the route as *
    #[arg(long, group = "form")]
    put: bool,
    /// Print one JSON object, with the visits and the lower bound
    #[arg(long, group = "form")]
    json: bool,
    /// After the commands, list each with its cells, or say what closes the way
    #[arg(long, group = "form")]
    explain: bool,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    coordinates: Coordinates,
}

// Where the rover must go, and how ties are settled.
#[derive(Debug, clap::Args)]
pub struct RequestArgs {
    /// Visit every input device (up to 1,000), not just the nearest
    #[arg(long)]
    all: bool,
    /// With --all, end back at the start
    #[arg(long = "return", requires = "all")]
    round_trip: bool,
    /// Of equally short routes, take the first in dictionary order under these four letters
    #[arg(long, value_name = "LETTERS", default_value = "DRUL", value_parser = rover::parse_order)]
    order: [Direction; 4],
    /// Of equally short routes, first keep those with the fewest changes of direction
    #[arg(long)]
    fewest_turns: bool,
}

impl RequestArgs {
    pub fn request(&self) -> Request {
        let job = match (self.all, self.round_trip) {
            (false, _) => Job::Nearest,
            (true, false) => Job::All,
            (true, true) => Job::RoundTrip,
        };
        Request { job, order: self.order, fewest_turns: self.fewest_turns }
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Coordinates, instead of a map")]
struct Coordinates {
    /// The size of an empty floor
    #[arg(long, value_name = "ROWSxCOLS", group = "ground", requires_all = ["start", "input"])]
    size: Option<Size>,
    /// Instead of --size, a plan of the shelves: text, a PNG picture or a Moving AI .map file
    ///
    /// Devices on the plan stay, beside those that are given. So does its rover, unless --start moves it.
    #[arg(long, value_name = "FILE", group = "ground")]
    floor: Option<PathBuf>,
    /// Where the rover stands
    #[arg(long, value_name = "ROW,COL")]
    start: Option<Pos>,
    /// Input devices. For a file with one ROW,COL a line, write $(cat FILE)
    #[arg(long, value_name = "ROW,COL", num_args = 1.., value_parser = position)]
    input: Vec<Pos>,
    /// Output devices, which the rover never enters
    #[arg(long, value_name = "ROW,COL", num_args = 1.., value_parser = position)]
    output: Vec<Pos>,
    /// Shelves
    #[arg(long, value_name = "ROW,COL", num_args = 1.., value_parser = position)]
    shelf: Vec<Pos>,
}

fn position(text: &str) -> Result<Pos, String> {
    text.parse().map_err(|error| match Path::new(text).is_file() {
        true => {
            format!("this is a file: give the positions in it as $(cat {text}), or a plan as --floor {text}")
        }
        false => format!("{error}"),
    })
}

impl Coordinates {
    /// The warehouse that the flags describe, if there are any. They may not stand beside a `file`.
    fn warehouse(&self, map: &MapArgs, file: Option<&Path>) -> anyhow::Result<Option<Maze>> {
        let lists = [
            (self.start.as_slice(), Cell::Start),
            (&self.input, Cell::Exit),
            (&self.output, Cell::Hazard),
            (&self.shelf, Cell::Wall),
        ];
        let floor = match (file, self.size, self.floor.as_deref()) {
            (_, None, None) if lists.iter().all(|(places, _)| places.is_empty()) => return Ok(None),
            (Some(file), ..) => {
                let fix = format!("to put them on this map, give it as --floor {}", file.display());
                anyhow::bail!(ReadError::new("a map cannot be used with coordinates").fix(fix));
            }
            (None, None, None) => {
                let fix = "give its size as --size ROWSxCOLS, or its plan as --floor FILE";
                anyhow::bail!(ReadError::new("the coordinates have no floor to stand on").fix(fix));
            }
            (None, Some(size), _) => rover::bare_floor(size)?,
            (None, None, plan) => map.read(plan, Legend::rover())?,
        };
        let things = lists.into_iter().flat_map(|(places, cell)| places.iter().map(move |&pos| (pos, cell)));
        let warehouse = rover::furnish(&floor, things).map_err(|error| self.refusal(None, error))?;
        if let Some(first) = floor.exits().next().filter(|_| !self.input.is_empty()) {
            report::note(format_args!("the plan's own input devices count too, such as the one at {first}"));
        }
        Ok(Some(warehouse))
    }

    /// `error` under the name of the map or the plan, with the advice that suits its form.
    fn refusal(&self, file: Option<&Path>, error: RoverError) -> anyhow::Error {
        let plan = self.floor.as_deref();
        let advised = |cause: &str, fix| anyhow::Error::from(ReadError::new(cause).fix(fix));
        let advised = match error {
            RoverError::NoRover if plan.is_some() => advised("the plan has no rover", "pass --start ROW,COL"),
            RoverError::NoInput if plan.is_some() => {
                advised("the plan has no input device", "pass --input ROW,COL")
            }
            RoverError::NoRover | RoverError::NoInput if input::has_extension(file, "map") => advised(
                "a Moving AI map marks no rover and no input device",
                "give it as --floor FILE, with --start ROW,COL and --input ROW,COL",
            ),
            RoverError::OffMap(..) if input::has_extension(plan, "png") => advised(
                &error.to_string(),
                "if the picture has more cells, give their side in pixels as --scale N",
            ),
            _ => error.into(),
        };
        advised.context(if self.size.is_some() {
            "the coordinates".into()
        } else {
            input::name(plan.or(file))
        })
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (path, request, legend) = (args.file.as_deref(), args.request.request(), Legend::rover());
    let sheet = match args.coordinates.warehouse(&args.map, path)? {
        Some(maze) => Sheet::new(maze, &args.map.legend(legend)?),
        None if args.put => args.map.read_sheet(path, legend)?,
        None => Sheet::new(args.map.read(path, legend.clone())?, &legend),
    };
    let plan = rover::plan(&sheet.maze, &request).map_err(|error| args.coordinates.refusal(path, error))?;
    let wants_reason = plan.is_none() && (args.json || args.explain);
    let blockade = if wants_reason { rover::blockade(&sheet.maze)? } else { None };
    output::stream(|out| {
        if args.json {
            return out.write_all(to_json(plan.as_ref(), blockade.as_ref()).as_bytes());
        }
        let Some(plan) = &plan else {
            writeln!(out, "-1")?;
            return blockade.iter().try_for_each(|blockade| writeln!(out, "{blockade}"));
        };
        writeln!(out, "{}", rover::write_commands(&plan.route.moves))?;
        match (args.put, args.explain) {
            (true, _) => sheet.draw_to(&plan.route, &Query::default(), out),
            (_, true) => explain(plan, request.job, out),
            _ => Ok(()),
        }
    })?;
    let shows_bound = args.json || args.explain;
    if let Some(plan) = plan.filter(|plan| plan.visits.len() > rover::EXACT_DEVICES && !shows_bound) {
        report::note(verdict(&plan, request.job));
    }
    Ok(ExitCode::SUCCESS)
}

fn to_json(plan: Option<&Plan>, blockade: Option<&Blockade>) -> String {
    let pairs = |places: &[Pos]| places.iter().map(|pos| [pos.row + 1, pos.col + 1]).collect::<Vec<_>>();
    let mut object = json!({
        "cost": plan.map(|plan| plan.route.cost),
        "moves": plan.map(|plan| plan.route.letters()),
        "turns": plan.map(|plan| rover::count_turns(&plan.route.moves)),
        "visits": pairs(plan.map_or(&[], |plan| &plan.visits)),
        "optimal": plan.is_some_and(Plan::is_optimal),
        "lower_bound": plan.map(|plan| plan.lower_bound),
    });
    if let Some(Blockade { cut_off, outputs, shelves }) = blockade {
        object["cut_off"] = json!(pairs(cut_off));
        object["closed_by"] = json!({"outputs": pairs(outputs), "shelves": pairs(shelves)});
    }
    object.to_string() + "\n"
}

fn explain(plan: &Plan, job: Job, out: &mut dyn Write) -> io::Result<()> {
    let route = &plan.route;
    let mut visits = plan.visits.iter().zip(1..).peekable();
    let cells = route.positions().zip(route.positions().skip(1));
    for ((direction, (from, to)), number) in route.moves.iter().zip(cells).zip(1u64..) {
        writeln!(out, "{number}. {}: from {from} to {to}", direction.letter())?;
        match visits.next_if(|&(&device, _)| device == to) {
            Some(_) if job == Job::Nearest => writeln!(out, "Reached the input device at {to}.")?,
            Some((_, nth)) => {
                writeln!(out, "Reached the input device at {to} ({nth} of {}).", plan.visits.len())?
            }
            None => {}
        }
    }
    if job == Job::RoundTrip {
        writeln!(out, "Back at the start, {}.", route.start)?;
    }
    writeln!(out, "{}", verdict(plan, job))
}

/// The plan's length, and how much could still be saved.
fn verdict(plan: &Plan, job: Job) -> String {
    let counted = |count: usize, name: &str| format!("{count} {name}{}", if count == 1 { "" } else { "s" });
    let (moves, cost, bound) = (&plan.route.moves, plan.route.cost, plan.lower_bound);
    let (commands, turns) = (counted(moves.len(), "command"), counted(rover::count_turns(moves), "turn"));
    let costing = if cost == moves.len() as u64 { String::new() } else { format!(", costing {cost}") };
    let proof = match job {
        Job::Nearest => "No input device is nearer.".to_owned(),
        _ if plan.is_optimal() => "No tour is shorter.".to_owned(),
        _ => {
            let gap = ((cost - bound) * 10_000).div_ceil(bound);
            format!("No tour is shorter than {bound}, so this one is within {}.{:02}%.", gap / 100, gap % 100)
        }
    };
    format!("{commands} with {turns}{costing}. {proof}")
}
