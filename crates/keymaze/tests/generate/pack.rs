//! The maze pack, which must fail each wrong solver whatever the seed.

use keymaze::generate::pack;

use crate::mistakes::MISTAKES;
use crate::plain::Map;

/// Set `KEYMAZE_PACK_SEEDS` for a longer run.
const SEEDS: u64 = 3;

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
