//! Guessing what an unknown symbol was meant to be, so that its error can propose a legend.
//!
//! The guess only words a refusal. No map is ever read by it.

use std::collections::BTreeMap;

use super::error::{ReadError, is_invisible};
use super::legend::{Legend, Role};
use super::window::is_blank;
use crate::{Cell, Pos};

/// How often each symbol of a map occurs.
pub(super) struct Census<'l> {
    legend: &'l Legend,
    /// Each symbol's count and when it was first counted.
    symbols: BTreeMap<char, (u64, u64)>,
}

impl<'l> Census<'l> {
    /// Counts all `marks` so far, the other symbols in the text `behind` the cursor, and all in that `ahead`.
    pub fn new(legend: &'l Legend, marks: &[(Pos, Cell)], behind: &[u8], ahead: &[u8]) -> Self {
        let (behind, ahead) = (String::from_utf8_lossy(behind), String::from_utf8_lossy(ahead));
        let is_terrain = |&symbol: &char| matches!(legend.cell(symbol), Some(Cell::Wall | Cell::Ground(_)));
        let is_label = |word: &str| legend.is_rover() && (word == "Row" || word.ends_with(':'));
        let cells = |text| str::split(text, is_blank).filter(|word| !is_label(word)).flat_map(str::chars);
        let marked = marks.iter().take(1 << 21).filter_map(|&(_, cell)| legend.symbol(cell));
        let mut symbols = BTreeMap::new();
        for (symbol, place) in marked.chain(cells(&behind).filter(is_terrain)).chain(cells(&ahead)).zip(0..) {
            symbols.entry(symbol).or_insert((0, place)).0 += 1;
        }
        Self { legend, symbols }
    }

    fn is_unknown(&self, symbol: char) -> bool {
        match self.legend.cell(symbol) {
            Some(Cell::Key(key) | Cell::Door(key)) if key.letter() > 'd' && self.legend.needs_partners() => {
                ![key.letter(), key.door_letter()].iter().all(|letter| self.symbols.contains_key(letter))
            }
            cell => cell.is_none() && !is_invisible(symbol),
        }
    }

    /// The symbols on the map that have `role` now.
    fn holders(&self, role: Role) -> String {
        let has_role =
            |symbol: &&char| self.legend.byte(**symbol).and_then(|byte| self.legend.role(byte)) == Some(role);
        self.symbols.keys().filter(has_role).collect()
    }

    /// The flags that give `culprit` and every other unknown symbol a likely role.
    fn proposal(&self, culprit: char) -> String {
        let mut unknown: Vec<_> =
            self.symbols.iter().filter(|(symbol, _)| self.is_unknown(**symbol)).collect();
        if unknown.len() > 16 {
            unknown.retain(|(symbol, _)| **symbol == culprit);
        }
        unknown.sort_by_key(|(_, (_, place))| *place);
        let exit = if self.legend.is_rover() { "input" } else { "exit" };
        let mut roles =
            [(Role::Wall, "wall"), (Role::Floor, "floor"), (Role::Start, "start"), (Role::Exit, exit)]
                .map(|(role, name)| (name, self.holders(role), false));
        let [wall, floor, start, exit] = [0, 1, 2, 3];
        if self.symbols.contains_key(&'0') && self.symbols.contains_key(&'1') && roles[wall].1.is_empty() {
            let only_bits = !self.symbols.keys().any(|symbol| ('4'..='9').contains(symbol));
            (roles[wall].1, roles[wall].2) = (String::from(if only_bits { "1" } else { "" }), only_bits);
        }
        for (&symbol, &(count, _)) in unknown {
            let vacant = |role: usize| roles[role].1.is_empty();
            let role = match symbol {
                'e' | 'G' | '$' | '>' if count == 1 && vacant(exit) => exit,
                '_' | '·' | '░' | '⬜' | '□' => floor,
                _ if count == 1 && vacant(start) => start,
                '0' => floor,
                _ if count == 1 && vacant(exit) && !self.legend.is_collecting() => exit,
                '+' | '|' | '─'..='╿' => wall,
                '-' if self.symbols.contains_key(&'|') => wall,
                _ if count > 1 && !vacant(wall) && vacant(floor) => floor,
                _ => wall,
            };
            // A `-` between two letters would make a range.
            let place = if symbol == '-' { 0 } else { roles[role].1.len() };
            roles[role].1.insert(place, symbol);
            roles[role].2 = true;
        }
        let flags =
            roles.iter().filter(|(.., changed)| *changed).map(|(name, symbols, _)| flag(name, symbols));
        flags.collect::<Vec<_>>().join(" ")
    }
}

/// A `--legend` flag, quoted for a shell where it has to be.
fn flag(role: &str, symbols: &str) -> String {
    match symbols
        .chars()
        .all(|symbol| symbol.is_ascii_alphanumeric() || "@._+-%".contains(symbol) || !symbol.is_ascii())
    {
        true => format!("--legend {role}={symbols}"),
        false => format!("--legend '{role}={}'", symbols.replace('\'', r"'\''")),
    }
}

pub(super) fn unknown_symbol(symbol: char, census: &Census) -> ReadError {
    let code = format!("U+{:04X}", u32::from(symbol));
    if is_invisible(symbol) {
        return ReadError::new(format!("unknown symbol {code}, which does not show")).fix("delete it");
    }
    let mut error = match symbol.is_ascii() {
        true => ReadError::new(format!("unknown symbol `{symbol}`")),
        false => ReadError::new(format!("unknown symbol `{symbol}` ({code})")),
    };
    if let Some((script, latin)) = look_alike(symbol) {
        error = error.fix(format!("this is a {script} letter that looks like `{latin}`: retype it in Latin"));
    } else if symbol == '…' {
        error = error.fix("an editor has joined three dots into one character: retype them");
    } else if census
        .legend
        .cell(symbol.to_ascii_uppercase())
        .is_some_and(|cell| matches!(cell, Cell::Start | Cell::Exit))
    {
        let capital = symbol.to_ascii_uppercase();
        error = error.fix(format!("`{symbol}` is no key while `{capital}` marks an end of the route"));
    }
    error.fix(format!("say what it stands for, as in {}", census.proposal(symbol)))
}

pub(super) fn lone_letter(cell: Cell, census: &Census) -> ReadError {
    let (symbol, missing) = match cell {
        Cell::Key(key) => (key.letter(), format!("door `{}`", key.door_letter())),
        Cell::Door(key) => (key.door_letter(), format!("key `{key}`")),
        _ => unreachable!("only letters have partners"),
    };
    let role = if symbol.is_lowercase() { "key" } else { "door" };
    ReadError::new(format!("unknown symbol `{symbol}`: it could be a {role}, but the map has no {missing}"))
        .fix(format!("say what it stands for, as in {}", census.proposal(symbol)))
        .fix(format!("if it is a {role}, pass --legend keys=a-z"))
}

/// The error for a `text` that is no maze text at all, as the unknown `symbol` of `len` bytes shows.
pub(super) fn other_format(text: &[u8], symbol: char, len: usize) -> Option<ReadError> {
    let not_utf8 = symbol == char::REPLACEMENT_CHARACTER && len == 1;
    Some(if text.starts_with(b"\x89PNG") {
        ReadError::new("this is a PNG picture, not text").fix("give it as a file whose name ends in .png")
    } else if text.starts_with(b"type octile") {
        ReadError::new("this is a Moving AI map").fix("give it as a file whose name ends in .map")
    } else if (not_utf8 || symbol.is_control()) && text.contains(&0) {
        ReadError::new("this is binary data, not text")
            .fix("if it is UTF-16, save it as UTF-8 or with a byte-order mark")
    } else if not_utf8 {
        ReadError::new("this is not UTF-8 text").fix("save the file as UTF-8")
    } else {
        return None;
    })
}

/// Whether a first line is more like a title, or a size in another notation, than like a row.
pub(super) fn reads_like_a_heading(line: &[u8]) -> bool {
    let is_word = |four: &[u8]| four.iter().all(u8::is_ascii_alphabetic) && four[0] != four[1];
    let is_size = line.len() < 16 && line.first().is_some_and(u8::is_ascii_digit);
    is_size || line.len() < 200 && line.windows(4).any(is_word)
}

fn look_alike(symbol: char) -> Option<(&'static str, char)> {
    let scripts = [("Cyrillic", "аАВсСеЕЅОоІԁхХ", "aABcCeESOoIdxX"), ("Greek", "αΑΒΕΟΙο", "aABEOIo")];
    scripts.into_iter().find_map(|(script, foreign, latin)| {
        foreign
            .chars()
            .zip(latin.chars())
            .find(|&(other, _)| other == symbol)
            .map(|(_, latin)| (script, latin))
    })
}
