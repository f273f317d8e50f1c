//! Errors as the user sees them.

use std::process::ExitCode;

/// The status of a verdict that went against the thing examined.
pub const AGAINST: u8 = 1;
/// The status of bad input, bad usage, a failed write or a limit passed.
pub const REFUSED: u8 = 2;

/// Shows `error` on standard error, and gives the status to end with. A closed pipe ends silently.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    let closed = |cause: &std::io::Error| cause.kind() == std::io::ErrorKind::BrokenPipe;
    if error.chain().filter_map(|cause| cause.downcast_ref()).any(closed) {
        return ExitCode::SUCCESS;
    }
    show(error);
    ExitCode::from(REFUSED)
}

/// Shows `error` on standard error.
pub fn show(error: &anyhow::Error) {
    note(format_args!("error: {error:#}"));
}

/// Shows a line on standard error. Unlike `eprintln!`, it does not panic if nobody listens.
pub fn note(line: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "{line}");
}
