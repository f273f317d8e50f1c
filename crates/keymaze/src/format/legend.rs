//! Which symbol stands for which cell.
//!
//! Inside the readers a symbol is one byte: an ASCII symbol is itself, and any other is 128 plus its place
//! in the legend's list of wide symbols.

use std::num::NonZeroU8;

use super::error::is_invisible;
use crate::{Cell, Key};

/// Marks a cell of a drawn route, in every legend.
pub(crate) const STAR: u8 = b'*';
/// Stands for a cell that the legend has no symbol for.
pub(super) const NO_SYMBOL: u8 = b'?';

/// Which symbol stands for which cell. Any character that shows can be a symbol, and so can the space.
///
/// ```
/// use keymaze::{Cell, format::Legend};
///
/// let mut legend = Legend::maze();
/// legend.assign("wall=+-|")?;
/// assert_eq!((legend.cell('|'), legend.cell('#')), (Some(Cell::Wall), None));
/// # Ok::<(), keymaze::format::LegendError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Legend {
    rover: bool,
    /// The role of each symbol's byte. A capital with none may be a door.
    roles: [Option<Role>; 256],
    /// The bytes that have a role, in the order in which they are preferred for writing.
    order: Vec<u8>,
    wide: Vec<char>,
    /// The bytes and the roles that [`Legend::assign`] has named.
    named: Vec<(Role, Option<u8>)>,
    collecting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Wall,
    Floor,
    Start,
    Exit,
    Hazard,
    Mud,
    Keys,
    Cost(NonZeroU8),
}

/// Why text is no `ROLE=SYMBOLS`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LegendError {
    /// There is no `=`.
    #[error("a legend is ROLE=SYMBOLS, as in wall=X")]
    Form,
    /// This is no role. The second field lists those that are.
    #[error("{0:?} is no role: the roles are {1}")]
    Role(String, &'static str),
    /// A range runs backwards.
    #[error("the range {0}-{1} runs backwards: write {1}-{0}")]
    Range(char, char),
    /// This character cannot be seen in a map.
    #[error("{0:?} cannot be a symbol, since it does not show")]
    Invisible(char),
    /// This symbol was given to `keys`.
    #[error("{0:?} cannot be a key: keys are the letters a-z, and their doors the capitals")]
    Key(char),
    /// There are more than 128 symbols outside ASCII.
    #[error("a legend has room for 128 symbols outside ASCII")]
    TooMany,
}

impl Legend {
    /// The maze problem's symbols: `#`, `.`, `S`, `E`, `~`, the digits `1` to `9`, and letters.
    pub fn maze() -> Self {
        let mut legend = Self::of(false, &[(Role::Wall, "#"), (Role::Floor, "."), (Role::Start, "S")]);
        legend.give(Role::Exit, b'E');
        legend.give(Role::Mud, b'~');
        (1..=9).filter_map(NonZeroU8::new).for_each(|cost| legend.give(Role::Cost(cost), b'0' + cost.get()));
        (b'a'..=b'z').for_each(|letter| legend.give(Role::Keys, letter));
        legend
    }

    /// The rover problem's symbols: `I` is a [`Cell::Exit`] and `O` a [`Cell::Hazard`]. Rows may be
    /// labelled `Row 1:`, `Row 2:` and so on.
    pub fn rover() -> Self {
        use Role::*;
        Self::of(true, &[(Wall, "#"), (Floor, "."), (Start, "S"), (Exit, "I"), (Hazard, "O")])
    }

    /// This problem's legend for a Moving AI map: `.`, `G` and `S` are floor, and `@`, `O`, `T` and `W` are
    /// wall. Call it before the first [`Legend::assign`].
    #[must_use]
    pub fn for_moving_ai(self) -> Self {
        let mut legend = Self::of(self.rover, &[(Role::Wall, "@OTW"), (Role::Floor, ".GS")]);
        legend.named.push((Role::Keys, None));
        legend
    }

    fn of(rover: bool, symbols: &[(Role, &str)]) -> Self {
        let (order, wide, named) = (Vec::with_capacity(64), Vec::new(), Vec::new());
        let mut legend = Self { rover, roles: [None; 256], order, wide, named, collecting: false };
        for &(role, symbols) in symbols {
            symbols.bytes().for_each(|byte| legend.give(role, byte));
        }
        legend
    }

    fn give(&mut self, role: Role, byte: u8) {
        if self.roles[usize::from(byte)].replace(role).is_none() {
            self.order.push(byte);
        }
    }

    /// Applies one `ROLE=SYMBOLS`: the role gets these symbols instead of its own, and takes them from
    /// any other role. A role that is assigned twice keeps both sets.
    ///
    /// The roles are `wall`, `floor`, `start`, `exit`, `mud`, `keys` and the costs 1 to 255; the rover's are
    /// `wall`, `floor`, `start`, `input` and `output`. A `-` between two digits, or two letters of one
    /// case, makes a range. After an error the legend is as it was.
    pub fn assign(&mut self, assignment: &str) -> Result<(), LegendError> {
        let (name, symbols) = assignment.split_once('=').ok_or(LegendError::Form)?;
        let role = self.role_named(name.trim())?;
        let mut next = self.clone();
        for byte in 0..=u8::MAX {
            if self.role(byte) == Some(role) && !self.named.contains(&(role, Some(byte))) {
                next.roles[usize::from(byte)] = None;
                next.order.retain(|&other| other != byte);
            }
        }
        next.named.push((role, None));
        for symbol in expand(symbols)? {
            if is_invisible(symbol) {
                return Err(LegendError::Invisible(symbol));
            }
            if role == Role::Keys && !symbol.is_ascii_lowercase() {
                return Err(LegendError::Key(symbol));
            }
            if next.byte(symbol).is_none() {
                next.wide.push(symbol);
            }
            let byte = next.byte(symbol).ok_or(LegendError::TooMany)?;
            next.give(role, byte);
            next.named.push((role, Some(byte)));
        }
        *self = next;
        Ok(())
    }

    fn role_named(&self, name: &str) -> Result<Role, LegendError> {
        let unknown = |roles| LegendError::Role(name.into(), roles);
        Ok(match (name, self.rover) {
            ("wall", _) => Role::Wall,
            ("floor", _) => Role::Floor,
            ("start", _) => Role::Start,
            ("exit", false) | ("input", true) => Role::Exit,
            ("output", true) => Role::Hazard,
            ("mud", false) => Role::Mud,
            ("keys", false) => Role::Keys,
            (_, true) => return Err(unknown("wall, floor, start, input and output")),
            (cost, false) => Role::Cost(
                cost.parse()
                    .map_err(|_| unknown("wall, floor, start, exit, mud, keys and the costs 1 to 255"))?,
            ),
        })
    }

    /// This legend as [`Goal::AllKeys`](crate::Goal::AllKeys) needs it: a letter needs no partner, and `E`
    /// is a door if the map has `e`, else floor. Call it after the last [`Legend::assign`].
    #[must_use]
    pub fn for_collecting_keys(mut self) -> Self {
        self.collecting = true;
        self
    }

    /// The cell that `symbol` stands for.
    pub fn cell(&self, symbol: char) -> Option<Cell> {
        self.cell_of(self.byte(symbol)?)
    }

    /// The symbol that `cell` is written as.
    pub fn symbol(&self, cell: Cell) -> Option<char> {
        self.byte_for(cell).map(|byte| self.symbol_of(byte))
    }

    pub(super) fn role(&self, byte: u8) -> Option<Role> {
        self.roles[usize::from(byte)]
    }

    pub(super) fn cell_of(&self, byte: u8) -> Option<Cell> {
        let key = || Key::from_letter(char::from(byte));
        let marks_an_end = |byte| match self.role(byte) {
            Some(Role::Exit) => !self.collecting,
            role => role == Some(Role::Start),
        };
        match self.role(byte) {
            None | Some(Role::Exit) if self.collecting && byte == b'E' => key().map(Cell::Door),
            Some(Role::Wall) => Some(Cell::Wall),
            Some(Role::Floor) => Some(Cell::FLOOR),
            Some(Role::Start) => Some(Cell::Start),
            Some(Role::Exit) => Some(Cell::Exit),
            Some(Role::Hazard) => Some(Cell::Hazard),
            Some(Role::Mud) => Some(Cell::MUD),
            Some(Role::Cost(cost)) => Some(Cell::Ground(cost)),
            Some(Role::Keys) if byte > b'd' && !self.names_keys() && marks_an_end(byte ^ 0x20) => None,
            Some(Role::Keys) => key().map(Cell::Key),
            None if self.rover || !byte.is_ascii_uppercase() => None,
            None if self.names_keys() && self.role(byte ^ 0x20) != Some(Role::Keys) => None,
            None => key().map(Cell::Door),
        }
    }

    pub(super) fn byte_for(&self, cell: Cell) -> Option<u8> {
        let stands_for_it = |&byte: &u8| self.cell_of(byte) == Some(cell);
        match cell {
            Cell::Key(key) => Some(key.letter() as u8).filter(stands_for_it),
            Cell::Door(key) => Some(key.door_letter() as u8).filter(stands_for_it),
            _ => self.order.iter().copied().find(stands_for_it),
        }
    }

    /// The bytes that have a role, in the order in which they are preferred for writing.
    pub(super) fn bytes(&self) -> impl DoubleEndedIterator<Item = u8> {
        self.order.iter().copied()
    }

    #[inline]
    pub(super) fn byte(&self, symbol: char) -> Option<u8> {
        if symbol.is_ascii() {
            return Some(symbol as u8);
        }
        u8::try_from(128 + self.wide.iter().position(|&wide| wide == symbol)?).ok()
    }

    pub(super) fn symbol_of(&self, byte: u8) -> char {
        if byte.is_ascii() { char::from(byte) } else { self.wide[usize::from(byte) - 128] }
    }

    /// Turns symbols' bytes into UTF-8.
    pub(super) fn widen(&self, bytes: Vec<u8>) -> Vec<u8> {
        if self.wide.is_empty() {
            return bytes;
        }
        let mut encoded = [([0; 4], 0); 256];
        for (byte, (utf8, len)) in (0..=u8::MAX).zip(&mut encoded).take(128 + self.wide.len()) {
            *len = self.symbol_of(byte).encode_utf8(utf8).len();
        }
        // Four bytes are stored for every symbol, so that the loop has no branch to miss.
        let (mut text, mut end) = (vec![0; 4 * bytes.len()], 0);
        for (utf8, len) in bytes.into_iter().map(|byte| encoded[usize::from(byte)]) {
            text[end..end + 4].copy_from_slice(&utf8);
            end += len;
        }
        text.truncate(end);
        text
    }

    pub(super) fn wide(&self) -> &[char] {
        &self.wide
    }

    fn names_keys(&self) -> bool {
        self.named.contains(&(Role::Keys, None))
    }

    /// Whether the letter is refused unless both its key and its door are on the map.
    pub(super) fn needs_partner(&self, key: Key) -> bool {
        key.index() >= Key::CONTEST_KINDS && !self.collecting && !self.names_keys()
    }

    pub(super) fn is_collecting(&self) -> bool {
        self.collecting
    }

    /// Whether this is a legend of the rover problem.
    pub fn is_rover(&self) -> bool {
        self.rover
    }

    /// Whether the space is a symbol, and so no longer indents a row or separates cells.
    pub(super) fn has_space(&self) -> bool {
        self.role(b' ').is_some()
    }
}

/// The symbols, with each range written out.
fn expand(symbols: &str) -> Result<Vec<char>, LegendError> {
    let kinds = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    let (written, mut expanded): (Vec<char>, _) = (symbols.chars().collect(), Vec::new());
    let mut rest = &written[..];
    loop {
        rest = match *rest {
            [] => return Ok(expanded),
            [first, '-', last, ..] if kinds.iter().any(|is_kind| is_kind(&first) && is_kind(&last)) => {
                if first > last {
                    return Err(LegendError::Range(first, last));
                }
                expanded.extend(first..=last);
                &rest[3..]
            }
            [symbol, ..] => {
                expanded.push(symbol);
                &rest[1..]
            }
        };
    }
}
