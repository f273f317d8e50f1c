//! Errors and notes as the user sees them.

use std::io::Write;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use keymaze::SolveError;
use keymaze::format::ReadError;

/// The status of a verdict that went against the thing examined.
pub const AGAINST: u8 = 1;
/// The status of bad input, bad usage, a failed write or a limit passed.
pub const REFUSED: u8 = 2;

/// Shows `error` on standard error, and gives the status to end with. A closed pipe ends silently.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        return ExitCode::SUCCESS;
    }
    show(error);
    ExitCode::from(REFUSED)
}

/// Ends a run that examines something with `status`, even if a closed pipe has cut its printing short.
///
/// A grading script takes 0 for a pass, so `status` must be another unless everything was examined.
pub fn conclude(printed: anyhow::Result<()>, status: u8) -> anyhow::Result<ExitCode> {
    match printed {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(ExitCode::from(status)),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let closed = |cause: &std::io::Error| cause.kind() == std::io::ErrorKind::BrokenPipe;
    error.chain().filter_map(|cause| cause.downcast_ref()).any(closed)
}

/// Shows `error` on standard error.
///
/// A [`ReadError`] comes with its place in the line and its fixes. Its context must be the file's name.
pub fn show(error: &anyhow::Error) {
    let read_error = error.downcast_ref::<ReadError>();
    let location = read_error.and_then(ReadError::location);
    let (title, fixes) = match read_error {
        Some(read_error) => {
            let context = error.chain().take_while(|cause| !cause.is::<ReadError>());
            let mut parts: Vec<_> = context.map(ToString::to_string).collect();
            if let Some(location) = location {
                let file = parts.pop().map_or_else(String::new, |file| file + ":");
                parts.push(format!("{file}{}:{}", location.line, location.column));
            }
            parts.push(read_error.cause().into());
            (parts.join(": "), read_error.fixes().iter().map(String::as_str).collect())
        }
        None => (format!("{error:#}"), Vec::from_iter(error.downcast_ref().and_then(fix_for))),
    };
    let snippet = location.map(|location| {
        let fault = AnnotationKind::Primary.span(location.span.clone());
        Snippet::source(&location.excerpt).line_start(location.line as usize).annotation(fault)
    });
    let helps = fixes.into_iter().map(|fix| Level::HELP.message(fix));
    let report = Group::with_title(Level::ERROR.primary_title(title)).elements(snippet).elements(helps);
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[report]));
}

/// The flag that mends a refused query.
fn fix_for(error: &SolveError) -> Option<&'static str> {
    Some(match error {
        SolveError::NoStart => {
            "mark it with S, name its symbol with --legend start=SYMBOL, or pass --from ROW,COL"
        }
        SolveError::NoExit => {
            "mark it with E, name its symbol with --legend exit=SYMBOL, or pass --to ROW,COL"
        }
        SolveError::OffMap(..) | SolveError::OnWall(_) => {
            "a position is ROW,COL, counted from 1 at the top left"
        }
        SolveError::NeedlessExit(_) => "leave out --to or --goal keys",
        SolveError::MemoryLimit(_) => "allow more with --memory-limit MIB",
        _ => return None,
    })
}

/// Shows a line on standard error. Unlike `eprintln!`, it does not panic if nobody listens.
pub fn note(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Shows a warning on standard error.
pub fn warn(line: impl std::fmt::Display) {
    note(format_args!("warning: {line}"));
}

/// A count with its noun: `1 move`, `2 moves`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
