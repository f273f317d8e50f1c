//! `keymaze rover`.

mod answer;
mod coordinates;

use std::path::PathBuf;
use std::process::ExitCode;

use keymaze::format::{Legend, Sheet};
use keymaze::{Query, rover};

use self::answer::{explain, to_json, verdict};
use self::coordinates::Coordinates;
use crate::maze_args::MapArgs;
use crate::options::RoverArgs;
use crate::{heap, output, report};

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
    rover: RoverArgs,
    /// With --all, end back at the start
    #[arg(long = "return", requires = "all", help_heading = "Rover")]
    round_trip: bool,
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

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    heap::prepare_for(args.file.as_deref());
    let (path, request, legend) =
        (args.file.as_deref(), args.rover.request(args.round_trip)?, Legend::rover());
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
