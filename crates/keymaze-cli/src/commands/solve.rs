//! `keymaze solve`.

use std::process::ExitCode;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("solve is not built yet")
}

#[derive(Debug, clap::Args)]
pub struct Bare {}

pub fn run_bare(_: Bare) -> anyhow::Result<ExitCode> {
    run(Args {})
}
