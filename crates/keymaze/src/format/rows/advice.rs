//! Guessing what an unknown symbol was meant to be, so that its error can propose a legend.
//!
//! The guess only words a refusal. No map is ever read by it.

use std::collections::BTreeMap;

use crate::format::error::{ReadError, is_invisible};
use crate::format::legend::{Legend, Role};
use crate::format::window::is_blank;
use crate::{Cell, Pos};

/// A text with more symbols than this that stand for nothing is no map.
const MAX_STRANGE: usize = 12;

/// The roles that a proposal gives out, in the order of its flags.
const PROPOSED: [Role; 5] = [Role::Wall, Role::Floor, Role::Start, Role::Exit, Role::Hazard];

/// The symbols that a proposal gives one role.
struct Proposed {
    symbols: String,
    /// Whether they differ from the legend's, and so need a flag.
    changed: bool,
}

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
            Some(Cell::Key(key) | Cell::Door(key)) if self.legend.needs_partner(key) => {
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

    /// The symbol that `symbol` may have been typed for, if that marks a start, an exit or a device.
    fn meant(&self, symbol: char) -> Option<(char, Cell)> {
        let meant = match symbol {
            '0' if !self.holders(Role::Floor).is_empty() => 'O',
            _ => look_alike(symbol).map_or(symbol, |(_, latin)| latin).to_ascii_uppercase(),
        };
        let cell = self.legend.cell(meant)?;
        matches!(cell, Cell::Start | Cell::Exit | Cell::Hazard).then_some((meant, cell))
    }

    /// The fix, with the flags that give `culprit` and every other unknown symbol a likely role.
    fn advice(&self, culprit: char) -> String {
        let mut unknown: Vec<_> =
            self.symbols.iter().filter(|(symbol, _)| self.is_unknown(**symbol)).collect();
        if unknown.len() > 16 {
            unknown.retain(|(symbol, _)| **symbol == culprit);
        }
        unknown.sort_by_key(|(_, (_, place))| *place);
        let mut roles = PROPOSED.map(|role| Proposed { symbols: self.holders(role), changed: false });
        let [wall, floor, start, exit, output] = std::array::from_fn(|place| place);
        let has = |symbol| self.symbols.contains_key(&symbol);
        if has('0') && has('1') && !('4'..='9').any(has) && roles[wall].symbols.is_empty() {
            roles[wall] = Proposed { symbols: "1".into(), changed: true };
        }
        for (&symbol, &(count, _)) in unknown {
            let vacant = |role: usize| roles[role].symbols.is_empty();
            let meant = self.meant(symbol).map(|(_, cell)| cell);
            let role = match symbol {
                _ if roles[wall].symbols.contains(symbol) => continue,
                _ if meant == Some(Cell::Hazard) => output,
                _ if meant == Some(Cell::Exit) && self.legend.is_rover() => exit,
                'e' | 'G' | '$' | '>' if count == 1 && vacant(exit) => exit,
                '.' | '_' | '·' | '░' | '⬜' | '□' => floor,
                _ if count == 1 && vacant(start) => start,
                '0' => floor,
                _ if count == 1 && vacant(exit) && !self.legend.is_collecting() => exit,
                '+' | '|' | '─'..='╿' => wall,
                '-' if has('|') => wall,
                _ if count > 1 && !vacant(wall) && vacant(floor) => floor,
                _ => wall,
            };
            // A `-` between two letters would make a range.
            let place = if symbol == '-' { 0 } else { roles[role].symbols.len() };
            roles[role].symbols.insert(place, symbol);
            roles[role].changed = true;
        }
        let names =
            ["wall", "floor", "start", if self.legend.is_rover() { "input" } else { "exit" }, "output"];
        let changed = names.into_iter().zip(&roles).filter(|(_, role)| role.changed);
        let flags: Vec<_> = changed.map(|(name, role)| flag(name, &role.symbols)).collect();
        format!("say what it stands for, as in {}", flags.join(" "))
    }
}

/// A `--legend` flag, quoted for a shell where it has to be.
fn flag(role: &str, symbols: &str) -> String {
    let is_plain =
        |symbol: char| symbol.is_ascii_alphanumeric() || "@._+-%".contains(symbol) || !symbol.is_ascii();
    match symbols.chars().all(is_plain) {
        true => format!("--legend {role}={symbols}"),
        false => format!("--legend '{role}={}'", symbols.replace('\'', r"'\''")),
    }
}

/// `in_map` says that the text around `symbol` is laid out as a map is.
pub(super) fn unknown_symbol(symbol: char, census: &Census, in_map: bool) -> ReadError {
    let code = format!("U+{:04X}", u32::from(symbol));
    if is_invisible(symbol) {
        return ReadError::new(format!("unknown symbol {code}, which does not show")).fix("delete it");
    }
    let mut error = match symbol.is_ascii() {
        true => ReadError::new(format!("unknown symbol `{symbol}`")),
        false => ReadError::new(format!("unknown symbol `{symbol}` ({code})")),
    };
    let strange = census.symbols.keys().filter(|&&symbol| census.legend.cell(symbol).is_none()).count();
    let is_map = in_map && strange <= MAX_STRANGE;
    if let Some((script, latin)) = look_alike(symbol) {
        error = error.fix(format!("this is a {script} letter that looks like `{latin}`: retype it in Latin"));
    } else if symbol == '…' {
        error = error.fix("an editor has joined three dots into one character: retype them");
    } else if let Some((meant, _)) = census.meant(symbol).filter(|_| is_map) {
        error = error.fix(match census.legend.is_rover() || symbol == '0' {
            true => format!("if `{symbol}` is a mistyped letter `{meant}`, retype it"),
            false => format!("`{symbol}` is no key while `{meant}` marks an end of the route"),
        });
    }
    match is_map {
        true => error.fix_by_command(census.advice(symbol)),
        false => {
            error.fix("this does not look like a map, which has rows of equal length and one symbol a cell")
        }
    }
}

pub(super) fn lone_letter(cell: Cell, census: &Census) -> ReadError {
    let (symbol, missing) = match cell {
        Cell::Key(key) => (key.letter(), format!("door `{}`", key.door_letter())),
        Cell::Door(key) => (key.door_letter(), format!("key `{key}`")),
        _ => unreachable!("only letters have partners"),
    };
    let role = if symbol.is_lowercase() { "key" } else { "door" };
    ReadError::new(format!("unknown symbol `{symbol}`: it could be a {role}, but the map has no {missing}"))
        .fix_by_command(census.advice(symbol))
        .fix_by_command(format!("if it is a {role}, pass --legend keys=a-z"))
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
