//! `keymaze edit`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::maze_args::MapArgs;
use crate::web::{Document, Server};
use crate::{output, report};

const EXAMPLES: &str = "\
FILE is written only when you save, and never over a change made on disk since it was opened.

Examples:
  keymaze edit level.in
  keymaze generate --keys 2 | keymaze edit --port 8000 --no-open";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The maze, which need not exist yet [default: piped input, or an empty room]
    file: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let server = Server::bind(args.port.unwrap_or(0), Document::new(args.file.as_deref(), args.map)?)?;
    output::print(format!("{}\n", server.address()))?;
    report::note("The editor is at this address until you press Ctrl-C.");
    if !args.no_open && open::that_detached(server.address()).is_err() {
        report::note("No browser could be started: open the address yourself.");
    }
    server.run().map(|()| ExitCode::SUCCESS)
}
