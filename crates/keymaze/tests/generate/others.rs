//! Warehouses and tile boards, and their packs.

use std::assert_matches;
use std::collections::BTreeSet;

use keymaze::Size;
use keymaze::generate::{GenerateError, board, pack, warehouse};
use keymaze::tiles::{self, CONTEST_MAX_PRODUCT};

use crate::plain::Map;

/// The moves from the rover to each input device, with output devices read as `outputs`.
fn distances(map: &Map, outputs: u8) -> Vec<Option<u64>> {
    let costs = map.with(b"O", outputs).flood(map.places(b'S')[0]);
    map.places(b'I').into_iter().map(|at| costs[at]).collect()
}

fn nearest(map: &Map, outputs: u8) -> Option<u64> {
    distances(map, outputs).into_iter().flatten().min()
}

#[test]
fn a_warehouse_has_its_devices_and_all_inputs_within_reach() {
    for (rows, cols) in [(1, 2), (1, 9), (2, 2), (3, 3), (5, 5), (9, 2), (12, 31), (40, 17)] {
        let free = (rows * cols - 1) as usize;
        for (seed, devices) in (0..).zip((1..=free).step_by(free / 30 + 1).chain([free])) {
            for inputs in [1, devices.div_ceil(2), devices] {
                let map = Map::warehouse(
                    &warehouse(Size::new(rows, cols), inputs, devices - inputs, seed).unwrap(),
                );
                assert_eq!((map.rows, map.cols), (rows as usize, cols as usize));
                assert_eq!(b"SIO".map(|symbol| map.count(symbol)), [1, inputs, devices - inputs]);
                assert!(distances(&map, b'#').iter().all(Option::is_some), "{map:?}");
            }
        }
    }
}

#[test]
fn an_impossible_warehouse_or_board_is_refused() {
    assert_eq!(warehouse(Size::new(5, 5), 0, 1, 1).unwrap_err(), GenerateError::NoInputs);
    assert_matches!(warehouse(Size::new(5, 5), 5, 20, 1), Err(GenerateError::TooSmall { needed: 26, .. }));
    assert_matches!(warehouse(Size::new(5, 5), usize::MAX, 20, 1), Err(GenerateError::TooSmall { .. }));
    assert_matches!(warehouse(Size::new(99_999, 99_999), 1, 1, 1), Err(GenerateError::TooLarge(_)));
    assert!([0, 2, 5001].into_iter().all(|side| matches!(board(side, 1), Err(GenerateError::Board(_)))));
}

#[test]
fn the_rover_pack_has_its_ties_detours_and_dead_end() {
    for seed in 0..3 {
        let maps: Vec<Map> = pack::warehouses(seed).iter().map(Map::warehouse).collect();
        let test = |number: usize| &maps[number - 1];
        assert_eq!(maps.len(), 10);
        assert!((1..=10).all(|number| nearest(test(number), b'#').is_none() == (number == 8)));
        for map in [1, 7].map(test) {
            assert!(distances(map, b'#').into_iter().filter(|&cost| cost == nearest(map, b'#')).count() > 1);
        }
        for (map, sides) in [(test(2), [0, 1]), (test(3), [2, 3])] {
            let (to_device, start) = (map.with(b"O", b'#').flood(map.places(b'I')[0]), map.places(b'S')[0]);
            assert!(
                sides
                    .iter()
                    .all(|&side| to_device[map.step(start, side).unwrap()].unwrap()
                        < to_device[start].unwrap())
            );
        }
        assert!([4, 8, 9].map(test).iter().all(|map| nearest(map, b'.') != nearest(map, b'#')));
        let seeming = test(5).places(b'I').into_iter().zip(distances(test(5), b'#'));
        let (_, cost) =
            seeming.min_by_key(|&(at, cost)| (test(5).manhattan(at, test(5).places(b'S')[0]), cost)).unwrap();
        assert!(cost > nearest(test(5), b'#'));
    }
}

fn largest_product(text: &str) -> u64 {
    text.split_whitespace().skip(1).map(|number| number.parse().unwrap()).max().unwrap()
}

#[test]
fn a_board_has_tiles_and_an_explanation() {
    for (seed, side) in (0..).zip((3..30).chain([99, 200])) {
        let text = board(side, seed).unwrap().to_string();
        assert_eq!(text.lines().count() as u32, side + 1);
        assert!((2..=CONTEST_MAX_PRODUCT).contains(&largest_product(&text)));
        assert!(tiles::solve(text.as_bytes()).unwrap().centres().count() > 0);
    }
}

#[test]
fn the_tiles_pack_has_every_kind_stacks_and_large_products() {
    for seed in 0..10 {
        let boards = pack::boards(seed);
        assert_eq!(boards.iter().map(|board| board.side()).collect::<Vec<_>>(), [4, 5, 10, 25, 50, 98, 99]);
        for (number, text) in (1..).zip(boards.iter().map(ToString::to_string)) {
            let centres: Vec<[u8; 4]> =
                tiles::solve(text.as_bytes()).unwrap().centres().map(|(_, kinds)| kinds).collect();
            let kinds: BTreeSet<usize> =
                centres.iter().flat_map(|kinds| (0..4).filter(|&kind| kinds[kind] > 0)).collect();
            assert_eq!(kinds.len(), 4);
            assert!(number == 1 || centres.iter().any(|kinds| kinds.iter().sum::<u8>() > 1));
            let least = if number >= 5 { 1_980_000_000 } else { 2 };
            assert!((least..=CONTEST_MAX_PRODUCT).contains(&largest_product(&text)));
        }
    }
}
