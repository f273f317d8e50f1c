//! One small wrong solver for each classic mistake, which the maze pack must fail whatever the seed.

use keymaze::generate::pack;

use crate::plain::{Map, bit, right};

/// Set `KEYMAZE_PACK_SEEDS` for a longer run.
const SEEDS: u64 = 4;

/// A mistake, the tests that must each catch it, and a solver that makes it.
type Mistake = (&'static str, &'static [usize], fn(&Map) -> Option<u64>);

const MISTAKES: [Mistake; 16] = [
    ("rows and columns swapped", &[2, 3], |map| {
        Map { rows: map.cols, cols: map.rows, ..map.clone() }.answer()
    }),
    ("rows and columns taken as equal", &[2, 3], |map| {
        let side = map.rows.min(map.cols);
        let cells = map.cells.chunks(map.cols).take(side).flat_map(|row| &row[..side]).copied().collect();
        Map { rows: side, cols: side, cells }.answer()
    }),
    ("no -1", &[4], |map| map.answer().or(Some(0))),
    ("a 16-bit cost", &[5], |map| map.answer().map(|cost| (cost as u16).into())),
    ("a visited mark for the cell alone", &[6, 7, 8, 10], |map| map.search(&right, 0, 0)),
    ("doors as walls", &[6, 7, 8, 10], |map| map.with(b"ABCD", b'#').answer()),
    ("doors as floor", &[6, 7, 8, 10], |map| map.with(b"ABCD", b'.').answer()),
    ("any key opens any door", &[6, 7, 8, 10], |map| map.with(b"abcd", b'a').with(b"ABCD", b'A').answer()),
    ("only the last key kept", &[6, 7], |map| {
        map.search(&|symbol, keys| right(symbol, if symbol.is_ascii_lowercase() { 0 } else { keys }), !0, 0)
    }),
    ("a door uses its key up", &[6, 7], |map| {
        let spent = |symbol| if b"ABCD".contains(&symbol) { bit(symbol) } else { 0 };
        map.search(
            &|symbol, keys| right(symbol, keys).map(|(cost, keys)| (cost, keys & !spent(symbol))),
            !0,
            0,
        )
    }),
    ("fetching every key", &[8], |map| map.search(&right, !0, 0b1111)),
    ("fetching only the keys that are needed", &[8], |map| map.with(b"cd", b'.').answer()),
    ("mud as floor", &[9, 10], |map| map.with(b"~", b'.').answer()),
    ("mud as wall", &[9, 10], |map| map.with(b"~", b'#').answer()),
    ("mud priced, but searched in order of steps", &[9], |map| {
        map.flood(map.places(b'S')[0])[map.places(b'E')[0]]
    }),
    ("the cheapest of the routes with fewest steps", &[9], |map| {
        const STEP: u64 = 1 << 32;
        map.search(&|symbol, keys| right(symbol, keys).map(|(cost, keys)| (STEP + cost, keys)), !0, 0)
            .map(|cost| cost % STEP)
    }),
];

#[test]
fn the_pack_has_its_shape_and_fails_every_wrong_solver() {
    let seeds = std::env::var("KEYMAZE_PACK_SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let maps: Vec<Map> = pack::mazes(seed).iter().map(Map::maze).collect();
        let answers: Vec<Option<u64>> = maps.iter().map(Map::answer).collect();
        check_shape(&maps, &answers);
        for (mistake, tests, solver) in MISTAKES {
            for test in tests {
                assert_ne!(solver(&maps[test - 1]), answers[test - 1], "seed {seed}, test {test}: {mistake}");
            }
        }
        let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
        for order in orders.filter(|order| (0..4).all(|side| order.contains(&side))) {
            assert!(
                [false, true].iter().all(|&early| maps[0].depth_first(order, early) > answers[0]),
                "seed {seed}"
            );
        }
    }
}

fn check_shape(maps: &[Map], answers: &[Option<u64>]) {
    assert_eq!(maps.len(), 10);
    for (number, (map, answer)) in (1..).zip(maps.iter().zip(answers)) {
        let (side, exact, needed, allowed): (_, _, &[u8], &[u8]) = match number {
            1..=4 => (101, false, b"", b""),
            5 => (1001, true, b"", b""),
            6..=8 => (301, false, b"aAbB", b"cCdD"),
            9 => (201, true, b"~", b""),
            _ => (401, true, b"~aAbBcCdD", b""),
        };
        assert!(if exact { (map.rows, map.cols) == (side, side) } else { map.rows.max(map.cols) <= side });
        assert!(map.is_walled() && map.count(b'S') == 1 && map.count(b'E') == 1);
        assert!(needed.iter().all(|symbol| map.cells.contains(symbol)));
        let allowed = [b"#.SE", needed, allowed].concat();
        assert!(map.cells.iter().all(|symbol| allowed.contains(symbol)));
        assert_eq!(answer.is_none(), number == 4);
    }
    // A recursion as deep as this route overflows a stack of 8 MiB at 28 bytes a call.
    let speed_test = &maps[4];
    assert!(answers[4] >= Some(300_000));
    assert!(
        speed_test.places(b'.').into_iter().filter(|&at| speed_test.ways(at).count() > 2).count() > 10_000
    );
}
