//! The tiles problem. A board has one explanation, so an output is compared with it number by number.

use super::output::{self, Lines, quote};
use super::{Case, ContestError, Problem, Test, Verdict, map, sample};
use crate::tiles::{self, Board, CONTEST_MAX_PRODUCT, CONTEST_SIDES, Counts, KINDS, Placements};
use crate::words::counted;
use crate::{Grid, Pos, Size, generate};

/// The tiles problem.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boards;

impl Problem for Boards {
    fn validate(&self, input: &[u8]) -> Vec<ContestError> {
        let board = match Board::read(input) {
            Ok(board) => board,
            Err(error) => return vec![error.into()],
        };
        let (side, least, most) = (board.side(), CONTEST_SIDES.start(), CONTEST_SIDES.end());
        if !CONTEST_SIDES.contains(&side) {
            return vec![ContestError::other(format!("N is {side}, not from {least} to {most}"))];
        }
        let too_large = board.products().iter().find(|&(_, &product)| product > CONTEST_MAX_PRODUCT);
        let flaws = [
            map::encoding_flaw(input).or_else(|| spelling_flaw(input, &board)),
            too_large.map(|(pos, product)| format!("{product} in cell {pos} is past {CONTEST_MAX_PRODUCT}")),
            board.solve().err().map(|fault| fault.to_string()),
        ];
        flaws.into_iter().flatten().map(ContestError::Other).collect()
    }

    fn pack(&self, seed: u64) -> Result<Vec<Test>, ContestError> {
        let test = |board: &Board| {
            let input = board.to_string();
            let placements = tiles::solve(input.as_bytes())?;
            // The twin of the sweep is the forward direction: laying the tiles must give the board.
            ContestError::confirm(Board::from_placements(&placements).ok().as_ref(), Some(board))?;
            Ok(Test { input, answer: placements.counts().to_string() })
        };
        generate::pack::boards(seed).iter().map(test).collect()
    }

    fn file_names(&self, test: usize) -> [String; 2] {
        [format!("game.{test:02}"), format!("answer.{test:02}")]
    }

    fn solve(&self, input: &[u8]) -> Result<Box<dyn Case>, ContestError> {
        Ok(Box::new(tiles::count(input)?))
    }

    /// A bare board, each kind alone, and then ever larger boards from sparse to full.
    fn sample(&self, seed: u64, number: u64) -> String {
        let mut random = sample::random(seed, number);
        let least = *CONTEST_SIDES.start();
        let side = random.between(least..=least + (number / 10).min(10) as u32);
        let mut board = Board::ones(side).expect("a contest's side is a board's side");
        let alone = number <= KINDS.len() as u64;
        let tiles = if alone { number.min(1) } else { 2 << random.below(8) };
        for _ in 0..tiles {
            let centre = Pos::new(random.between(1..=side - 2), random.between(1..=side - 2));
            let kind = if alone { number as usize - 1 } else { random.below(KINDS.len()) };
            let _fits = board.place(centre, kind, CONTEST_MAX_PRODUCT);
        }
        board.to_string()
    }

    fn simpler(&self, input: &str) -> Vec<String> {
        let Ok(placements) = tiles::solve(input.as_bytes()) else { return Vec::new() };
        let (kinds, side) = (placements.kinds(), placements.kinds().size().rows);
        let mut cuts = Vec::new();
        for (down, right) in
            [(0, 0), (1, 1), (0, 1), (1, 0)].into_iter().filter(|_| side > *CONTEST_SIDES.start())
        {
            let size = Size::new(side - 1, side - 1);
            let kept = |pos: Pos| kinds[Pos::new(pos.row + down, pos.col + right)];
            cuts.push(Grid::from_fn(size, |pos| if size.on_border(pos) { [0; 4] } else { kept(pos) }));
        }
        for (centre, stack) in placements.centres() {
            let without =
                |kind: usize, count: u8| std::array::from_fn(|at| stack[at] - u8::from(at == kind) * count);
            let present = (0..KINDS.len()).filter(|&kind| stack[kind] > 0);
            let lower = present.flat_map(|kind| [without(kind, stack[kind]), without(kind, 1)]);
            for stack in std::iter::once([0; 4]).chain(lower) {
                let mut cut = kinds.clone();
                cut[centre] = stack;
                cuts.push(cut);
            }
        }
        let board = |kinds| Board::from_placements(&Placements::from_grid(kinds).ok()?).ok();
        cuts.into_iter().filter_map(board).map(|board| board.to_string()).collect()
    }
}

/// Any white space may part the numbers, but nothing else may stand among them.
fn spelling_flaw(input: &[u8], board: &Board) -> Option<String> {
    let (text, plain) = (String::from_utf8_lossy(input), board.to_string());
    let mut numbers = plain.split_ascii_whitespace();
    text.lines().zip(1..).find_map(|(line, number)| {
        let word = line.split_ascii_whitespace().find(|&word| numbers.next() != Some(word))?;
        Some(format!("line {number}: {} is not a plain number", quote(word)))
    })
}

impl Case for Counts {
    fn answer(&self) -> String {
        self.to_string()
    }

    fn check(&self, output: &[u8]) -> Result<Verdict, ContestError> {
        Ok(Verdict::of(compare(self.grid(), &output::text(output))))
    }
}

fn compare(counts: &Grid<u8>, text: &str) -> Result<(), Verdict> {
    let (mut lines, mut cells) = (Lines::new(text), counts.iter());
    let (mut line, mut first_wrong) = (Some(lines.first()?), None);
    while let Some(words) = line {
        for word in words.split_ascii_whitespace() {
            let (pos, &count) = cells.next().ok_or_else(|| output::surplus(lines.number, word))?;
            let given = output::integer(word, lines.number)?;
            if given != i64::from(count) {
                first_wrong.get_or_insert((pos, count, given));
            }
        }
        line = lines.next();
    }
    match (cells.next(), first_wrong) {
        (Some((pos, _)), _) => {
            let (given, size) = (counted(counts.size().index(pos), "number"), counts.size());
            Err(Verdict::Malformed(format!("{given}, but a board of {size} has {}", size.cells())))
        }
        (_, Some((pos, count, given))) => Err(Verdict::Wrong(format!(
            "{given} is given for cell {pos}, but it is the centre of {}",
            counted(count, "tile")
        ))),
        _ => Ok(()),
    }
}
