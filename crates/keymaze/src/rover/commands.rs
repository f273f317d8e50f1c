//! Commands as text: `D, D, R`.

use crate::grid::Direction;

/// Text that is no list of commands, or no order of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// This command, counted from 1, is this symbol.
    #[error("command {0} is {1:?}, which is none of D, R, U and L")]
    Unknown(usize, char),
    /// An order lacks a letter or repeats one.
    #[error("an order has each of the letters D, R, U and L once, as in RDUL")]
    Order,
}

/// The moves as `D, D, R`, with no line ending.
pub fn write_commands(moves: &[Direction]) -> String {
    let mut text = vec![[0, b',', b' ']; moves.len()];
    text.iter_mut().zip(moves).for_each(|(command, direction)| command[0] = direction.letter() as u8);
    let mut text = text.into_flattened();
    text.truncate(text.len().saturating_sub(2));
    String::from_utf8(text).expect("commands are ASCII")
}

/// The inverse of [`write_commands`]. Commas and white space are skipped, so `DDR` is read too.
pub fn parse_commands(text: &str) -> Result<Vec<Direction>, CommandError> {
    let symbols = text.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace());
    let command =
        |(symbol, number)| Direction::from_letter(symbol).ok_or(CommandError::Unknown(number, symbol));
    symbols.zip(1..).map(command).collect()
}

/// Reads an order of the four moves, such as `RDUL`, in either case.
pub fn parse_order(text: &str) -> Result<[Direction; 4], CommandError> {
    let moves = parse_commands(&text.to_ascii_uppercase()).unwrap_or_default();
    let complete = Direction::ALL.iter().all(|direction| moves.contains(direction));
    moves.try_into().ok().filter(|_| complete).ok_or(CommandError::Order)
}

/// The changes of direction among `moves`. The first move is none.
pub fn count_turns(moves: &[Direction]) -> usize {
    moves.array_windows().filter(|[before, after]| before != after).count()
}
