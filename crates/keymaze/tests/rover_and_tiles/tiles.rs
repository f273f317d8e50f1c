use std::io::Read;

use keymaze::tiles::{self, Board, BoardError, Cause, HandIn, Placements};
use keymaze::{Grid, Pos, Size};
use proptest::prelude::*;

const EXAMPLE: &str = "5\n1 2 3 1 1\n8 1 140 48 7\n7 6 120 1 16\n1 1 15 8 3\n1 1 1 1 1\n";
const ANSWER: &str = "0 0 0 0 0\n0 1 0 0 0\n0 0 0 2 0\n0 0 0 0 0\n0 0 0 0 0\n";

/// The forward direction from the problem's own words: a ring of 1 to 8, turned two steps for each kind.
fn multiply(products: &Grid<u64>, centre: Pos, kind: usize) -> Option<Grid<u64>> {
    let ring = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)];
    let mut products = products.clone();
    for (step, (row, col)) in ring.into_iter().enumerate() {
        let cell = &mut products[Pos::new(centre.row + row - 1, centre.col + col - 1)];
        *cell = cell.checked_mul((step + 2 * kind) as u64 % 8 + 1)?;
    }
    Some(products)
}

/// Tiles are dropped until products overflow, a few at a time on one centre.
fn placed() -> impl Strategy<Value = (Grid<[u8; 4]>, Grid<u64>)> {
    let drops = prop::collection::vec((0..1000u32, 0..1000u32, 0..4usize, 1..12), 0..120);
    (3..14u32, drops).prop_map(|(side, drops)| {
        let size = Size::new(side, side);
        let (mut kinds, mut products) = (Grid::filled(size, [0; 4]), Grid::filled(size, 1));
        for (row, col, kind, copies) in drops {
            let centre = Pos::new(1 + row % (side - 2), 1 + col % (side - 2));
            for _ in 0..copies {
                let Some(next) = multiply(&products, centre, kind) else { break };
                (products, kinds[centre][kind]) = (next, kinds[centre][kind] + 1);
            }
        }
        (kinds, products)
    })
}

/// Gives its bytes a few at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn solving_returns_the_placements((kinds, products) in placed()) {
        let (placements, board) = (Placements::from_grid(kinds)?, Board::from_grid(products)?);
        prop_assert_eq!(&Board::from_placements(&placements)?, &board);
        prop_assert_eq!(&board.solve()?, &placements);
        prop_assert_eq!(&tiles::solve(board.to_string().as_bytes())?, &placements);
        let row = |row: &[[u8; 4]]| row.iter().map(|kinds| kinds.iter().sum::<u8>().to_string()).collect::<Vec<_>>();
        let answer: String = placements.kinds().rows().map(|kinds| row(kinds).join(" ") + "\n").collect();
        prop_assert_eq!(tiles::count(board.to_string().as_bytes())?.to_string(), answer);
    }

    #[test]
    fn a_changed_cell_is_a_fault_no_earlier_than_itself(
        (_, mut products) in placed(),
        at in any::<prop::sample::Index>(),
        (times, over) in (0..12u64, 1..9u64),
    ) {
        let cell = products.size().pos(at.index(products.values().len()));
        products[cell] = (products[cell] / over).wrapping_mul(times);
        let board = Board::from_grid(products)?;
        match board.solve() {
            Ok(placements) => prop_assert_eq!(Board::from_placements(&placements)?, board),
            Err(fault) => {
                prop_assert!(fault.cell >= cell);
                let message = tiles::count(board.to_string().as_bytes()).unwrap_err().to_string();
                prop_assert!(message.contains(&fault.to_string()), "{message}");
            }
        }
    }

    #[test]
    fn any_white_space_separates_numbers_of_any_length(
        cells in prop::collection::vec((any::<u64>(), 0..64u32, 0..9usize, 0..40usize), 49),
        piece in 1..200usize,
    ) {
        let gaps = [" ", " ", " ", "\t", "\r\n", "\n\n  ", "   \x0c", "\r", "\u{a0}"];
        let products: Vec<u64> = cells.iter().map(|(bits, shift, ..)| bits >> shift).collect();
        let mut text = "7".to_owned();
        for (product, &(.., gap, width)) in products.iter().zip(&cells) {
            text += &format!("{}{product:0width$}", gaps[gap], width = if width > 36 { width - 12 } else { 0 });
        }
        prop_assert_eq!(Board::read(Trickle(text.as_bytes(), piece))?.products().values().to_vec(), products);
    }
}

#[test]
fn the_example_is_read_however_it_is_spaced() {
    let texts = [
        EXAMPLE.to_owned(),
        EXAMPLE.replace('\n', "\r\n") + "\x1a",
        EXAMPLE.replace(' ', "\t").replace('\n', "  \n"),
        EXAMPLE.replace('\n', " ").trim().to_owned(),
        EXAMPLE.replace(' ', "\n"),
        format!("\u{feff}{EXAMPLE}"),
    ];
    for text in texts {
        assert_eq!(tiles::count(text.as_bytes()).unwrap().to_string(), ANSWER, "{text:?}");
    }
}

#[test]
fn a_line_may_be_longer_than_the_buffer() {
    let mut board = Board::ones(250).unwrap();
    for (number, centre) in board.products().size().positions().enumerate() {
        let _ = board.place(centre, number * number % 7 % 4, u64::MAX);
    }
    let line = board.to_string().replace('\n', " ");
    assert!(line.len() > 1 << 18);
    assert_eq!(tiles::solve(line.as_bytes()).unwrap(), board.solve().unwrap());
}

#[test]
fn each_cause_names_the_first_cell_at_fault() {
    let cases = [
        (Pos::new(1, 2), 0, Cause::Zero),
        (Pos::new(1, 2), 140 * 143, Cause::LargePrime(143)),
        (Pos::new(0, 0), u64::MAX, Cause::LargePrime(u64::MAX / 15)),
        (Pos::new(1, 0), 4, Cause::Indivisible([3, 0, 0, 0])),
        (Pos::new(0, 0), 2, Cause::Leftover([1, 0, 0, 0])),
        (Pos::new(0, 3), 3, Cause::Leftover([0, 1, 0, 0])),
        (Pos::new(0, 4), 14, Cause::Leftover([1, 0, 0, 1])),
        (Pos::new(3, 1), 2, Cause::Leftover([1, 0, 0, 0])),
        (Pos::new(4, 4), 1 << 63, Cause::Leftover([63, 0, 0, 0])),
    ];
    for (cell, product, cause) in cases {
        let mut products = EXAMPLE.parse::<Board>().unwrap().products().clone();
        products[cell] = product;
        assert_eq!(Board::from_grid(products).unwrap().solve(), Err(tiles::Fault { cell, product, cause }));
    }
}

#[test]
fn bad_text_names_its_cause() {
    let cases = [
        (" \n".to_owned(), "the input is empty"),
        ("2\n1 1\n1 1".to_owned(), "N is 2, but must be from 3 to 5000"),
        ("5001".to_owned(), "N is 5001"),
        ("N=5".to_owned(), "`N=5` stands where N should"),
        (EXAMPLE.replace("140 ", ""), "line 3, column 9: row 2 has 4 numbers, but N is 5"),
        (EXAMPLE.replace("120", "1 20"), "row 3 has 6 numbers, but N is 5"),
        (EXAMPLE.replacen('5', "5 5", 1), "row 1 has 1 number after N"),
        (EXAMPLE.replace("1 1 1 1 1\n", ""), "the input ends before row 5 of 5"),
        (EXAMPLE.replace("140 ", "").replace('\n', " "), "the input ends in row 5, after 4 numbers"),
        (EXAMPLE.to_owned() + "1 1 1 1 1", "the numbers go on past row 5"),
        (EXAMPLE.replace("140", "-140"), "`-140` is no product"),
        (EXAMPLE.replace("140", "1.4e2"), "`1.4e2` is no product"),
        (
            EXAMPLE.replace("140", "18446744073709551616"),
            "line 3, column 5: this number is past the largest product",
        ),
        (EXAMPLE.replace("140", &"9".repeat(200_000)), "is past the largest product"),
    ];
    for (text, cause) in cases {
        let message = tiles::count(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_tile_is_placed_whole_or_not_at_all() {
    let (ones, centre) = (Board::ones(3).unwrap(), Pos::new(1, 1));
    let mut board = ones.clone();
    assert!(!board.place(centre, 0, 7) && !board.place(Pos::new(0, 1), 0, 8) && !board.place(centre, 4, 8));
    assert!(board.place(centre, 0, 8) && !board.remove(centre, 1) && board.remove(centre, 0));
    assert_eq!(board, ones);
    let piled =
        |count| Grid::from_fn(Size::new(3, 3), |pos| [if pos == centre { count } else { 0 }, 0, 0, 0]);
    assert!(Board::from_placements(&Placements::from_grid(piled(21)).unwrap()).is_ok());
    let too_many = Board::from_placements(&Placements::from_grid(piled(22)).unwrap());
    assert_eq!(too_many, Err(BoardError::Overflow(centre)));
}

#[test]
fn hand_in_names_are_read_in_either_alphabet() {
    let name = HandIn { participant: "01111".parse().unwrap(), test: 7 };
    assert_eq!(name.to_string(), "P01111_4.07");
    for text in ["P01111_4.07", "\u{420}01111_4.07", "p01111_4.07"] {
        assert_eq!(HandIn::from_name(text), Some(name));
    }
    for text in ["P1111_4.07", "P+1111_4.07", "P01111_3.07", "P01111_4.7", "P01111_4.07.bak"] {
        assert_eq!(HandIn::from_name(text), None);
    }
    let names = ["game.01", "GAME.7", "03.in", "game.04.txt", "perm2002.05", "game", "game.100", "a1b2.txt"];
    assert_eq!(
        names.map(tiles::test_number),
        [Some(1), Some(7), Some(3), Some(4), Some(5), None, None, None]
    );
}
