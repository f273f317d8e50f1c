//! What the parser gives instead of a command: help, or bad usage with its likely fix.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::check;
use crate::report;

/// Prints `error`, and gives the status to end with.
pub fn show(mut error: clap::Error) -> anyhow::Result<ExitCode> {
    if !error.use_stderr() {
        error.print().and_then(|()| std::io::stdout().flush()).context("cannot write to standard output")?;
        return Ok(ExitCode::SUCCESS);
    }
    let command = std::env::args_os().nth(1).unwrap_or_default();
    let command = command.to_string_lossy();
    if let Some(tip) = tip(&error, &command) {
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    let _ = error.print();
    // A contest system takes a checker's status 2 as the contestant's fault.
    Ok(ExitCode::from(if command == "check" { check::FAULT } else { report::REFUSED }))
}

/// Where a stray word belongs, if it is a program or a file.
fn tip(error: &clap::Error, command: &str) -> Option<String> {
    let word = error.get(ContextKind::InvalidSubcommand).or(error.get(ContextKind::InvalidArg))?.to_string();
    let is_file = word.contains('.') || Path::new(&word).is_file();
    match (error.kind(), command) {
        _ if word.starts_with('-') => None,
        (ErrorKind::UnknownArgument, "judge" | "hunt") => {
            Some(format!("the program comes last, after two dashes: '-- {word}'"))
        }
        (ErrorKind::InvalidSubcommand, _) | (_, "--put") if is_file => {
            Some(format!("to solve a file, name the command: 'keymaze solve {word}'"))
        }
        _ => None,
    }
}
