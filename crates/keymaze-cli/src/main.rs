//! The `keymaze` command.

mod commands;
mod heap;
mod input;
mod interrupt;
mod judge;
mod maze_args;
mod options;
mod output;
mod render;
mod report;
mod web;

use std::process::ExitCode;

fn main() -> ExitCode {
    commands::run().unwrap_or_else(|error| report::failure(&error))
}
