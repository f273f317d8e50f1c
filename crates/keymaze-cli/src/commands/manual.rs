//! `keymaze completions` and `keymaze manual`, both made from the one definition of the command line.

use std::path::PathBuf;
use std::process::ExitCode;

use clap_mangen::Man;

use crate::output::{self, Folder};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  keymaze completions bash > ~/.local/share/bash-completion/completions/keymaze"
)]
pub struct CompletionsArgs {
    /// The shell to write for
    shell: clap_complete::Shell,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  keymaze manual | man -l -\n  keymaze manual -o ~/.local/share/man/man1")]
pub struct ManualArgs {
    /// Write a page for each command into this folder, instead of the main page to standard output
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Replace pages that exist
    #[arg(long, requires = "output")]
    force: bool,
}

pub fn completions(args: CompletionsArgs, mut definition: clap::Command) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut definition, "keymaze", &mut script);
    output::print(script).map(|()| ExitCode::SUCCESS)
}

pub fn manual(args: ManualArgs, definition: clap::Command) -> anyhow::Result<ExitCode> {
    let mut definition = definition.disable_help_subcommand(true);
    definition.build();
    let commands = std::iter::once(&definition).chain(definition.get_subcommands());
    let pages: Vec<Man> = commands.map(|command| Man::new(command.clone())).collect();
    let Some(path) = args.output else {
        return output::stream(|stdout| pages[0].render(stdout)).map(|()| ExitCode::SUCCESS);
    };
    let mut folder = Folder::new(&path, pages.iter().map(Man::get_filename), args.force)?;
    for page in &pages {
        let mut text = Vec::new();
        page.render(&mut text)?;
        folder.add(page.get_filename(), text)?;
    }
    folder.commit().map(|()| ExitCode::SUCCESS)
}
