//! The promises of a recipe.

use std::assert_matches;
use std::collections::BTreeSet;

use keymaze::Size;
use keymaze::generate::{GenerateError, Layout, Recipe};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::plain::{Map, bit, right};

const LETTERS: &[u8] = b"abcdfghijklmnopqrtuvwxyz";

fn sized(rows: u32, cols: u32, layout: Layout) -> Recipe {
    Recipe { size: Size::new(rows, cols), layout, ..Recipe::default() }
}

#[track_caller]
fn written(recipe: &Recipe, seed: u64) -> Map {
    Map::maze(&recipe.maze(seed).unwrap_or_else(|error| panic!("{recipe:?}, seed {seed}: {error}")))
}

/// Checks all that holds for every recipe, and gives the map.
#[track_caller]
fn kept(recipe: &Recipe, seed: u64) -> Map {
    let map = written(recipe, seed);
    let case = format!("{recipe:?}, seed {seed}");
    assert_eq!(Size::new(map.rows as u32, map.cols as u32), recipe.size, "{case}");
    assert!(map.is_walled(), "{case}");
    assert_eq!((map.count(b'S'), map.count(b'E')), (1, 1), "{case}");
    let kinds = &LETTERS[..recipe.keys + recipe.optional_keys];
    let (needed, optional) = kinds.split_at(recipe.keys);
    assert!(
        kinds.iter().all(|&key| map.count(key) == 1 && map.count(key.to_ascii_uppercase()) > 0),
        "{case}"
    );
    let known = |cell: &u8| b"#.~SE".contains(cell) || kinds.contains(&cell.to_ascii_lowercase());
    assert!(map.cells.iter().all(known), "{case}");
    let ground = map.count(b'.') + map.count(b'~');
    assert_eq!(map.count(b'~'), (ground as f64 * recipe.mud).round() as usize, "{case}");

    let answer = map.answer();
    assert_eq!(answer.is_none(), recipe.unsolvable, "{case}");
    if let Some(answer) = answer {
        assert!(recipe.cost.as_ref().is_none_or(|range| range.contains(&answer)), "{case}: {answer}");
        assert!(needed.iter().all(|&key| map.with(&[key], b'.').answer().is_none()), "{case}");
        assert!(map.with(optional, b'.').answer().is_some(), "{case}");
        assert!(
            map.search(&right, !0, kinds.iter().map(|&key| bit(key)).sum()).is_some(),
            "a key is stuck: {case}"
        );
        let reached = map.flood(map.places(b'S')[0]).iter().flatten().count();
        assert_eq!(reached, map.cells.len() - map.count(b'#'), "floor is cut off: {case}");
    }
    map
}

fn recipes() -> impl Strategy<Value = Recipe> {
    let share = || prop_oneof![Just(0.0), Just(1.0), 0.0..1.0];
    let side = || prop_oneof![11..14u32, 11..45u32];
    (
        side(),
        side(),
        select(&Layout::ALL),
        share(),
        share(),
        0..=4usize,
        0..=2usize,
        prop::bool::weighted(0.2),
    )
        .prop_map(|(rows, cols, layout, loops, mud, keys, optional_keys, unsolvable)| Recipe {
            loops,
            mud,
            keys,
            optional_keys,
            unsolvable,
            ..sized(rows, cols, layout)
        })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_promise_is_kept(recipe in recipes(), seed: u64) {
        kept(&recipe, seed);
    }

    #[test]
    fn mud_moves_nothing_else(recipe in recipes(), seed: u64) {
        let dry = written(&Recipe { mud: 0.0, ..recipe.clone() }, seed);
        prop_assert_eq!(written(&recipe, seed).with(b"~", b'.'), dry);
    }

    #[test]
    fn the_ends_lie_far_apart(recipe in recipes(), seed: u64) {
        let map = written(&recipe, seed);
        let apart = map.manhattan(map.places(b'S')[0], map.places(b'E')[0]);
        prop_assert!(2 * apart >= map.rows + map.cols - 6);
    }

    #[test]
    fn a_cost_below_the_natural_one_is_met(recipe in recipes(), seed: u64, part in 0.5..0.9) {
        let recipe = Recipe { unsolvable: false, ..recipe };
        let cost = (written(&recipe, seed).answer().unwrap() as f64 * part) as u64;
        kept(&Recipe { cost: Some(cost..=cost + 6 + 3 * recipe.keys as u64), ..recipe }, seed);
    }
}

#[test]
fn four_keys_fit_the_smallest_sizes_of_every_layout() {
    for layout in Layout::ALL {
        for (seed, (rows, cols)) in (0..24).zip([(11, 11), (11, 12), (12, 12)].into_iter().cycle()) {
            let loops = [0.0, 0.3, 1.0, 0.0][seed as usize % 4];
            let map = kept(&Recipe { keys: 4, loops, ..sized(rows, cols, layout) }, seed);
            assert!(map.answer() > map.with(b"ABCD", b'.').answer(), "{layout} {seed}: no key costs a step");
        }
    }
}

#[test]
fn keys_lie_off_the_way_to_the_exit() {
    for (layout, loops, seed) in
        Layout::ALL.into_iter().flat_map(|layout| [(layout, 0.0, 1), (layout, 0.2, 2), (layout, 1.0, 3)])
    {
        let map = written(&Recipe { keys: 4, loops, ..sized(31, 41, layout) }, seed);
        let (start, exit) = (map.places(b'S')[0], map.places(b'E')[0]);
        let (from_start, to_exit) = (map.flood(start), map.flood(exit));
        for at in b"abcd".map(|key| map.places(key)[0]) {
            assert!(
                from_start[at].unwrap() + to_exit[at].unwrap() > to_exit[start].unwrap(),
                "{layout} {loops}"
            );
        }
    }
}

#[test]
fn tiny_and_thin_sizes_work() {
    for layout in Layout::ALL {
        for (rows, cols) in (3..9).flat_map(|rows| (3..9).map(move |cols| (rows, cols))).skip(1) {
            kept(&Recipe { loops: 0.5, ..sized(rows, cols, layout) }, 1);
        }
        for (rows, cols) in [(3, 12), (300, 3), (4, 200), (500, 7)] {
            kept(&Recipe { keys: 4, ..sized(rows, cols, layout) }, 2);
        }
    }
}

#[test]
fn every_letter_but_the_ends_can_be_a_key() {
    kept(&Recipe { keys: keymaze::generate::MAX_KEYS, ..sized(31, 31, Layout::Kruskal) }, 1);
}

#[test]
fn corridor_layouts_have_no_loop_and_no_dead_border_at_any_parity() {
    for layout in Layout::ALL.into_iter().take(5) {
        for (seed, (rows, cols)) in (0..).zip([(11, 15), (12, 15), (11, 16), (20, 30), (4, 4), (6, 300)]) {
            let map = kept(&sized(rows, cols, layout), seed);
            assert_eq!(map.loops(), 0, "{layout} {rows}x{cols}");
            let (rows, cols) = (map.rows, map.cols);
            let is_used = |row: usize| map.cells[row * cols..][..cols].iter().any(|&cell| cell != b'#');
            assert!((1..rows - 1).all(is_used));
            assert!((1..cols - 1).all(|col| (0..rows).any(|row| map.cells[row * cols + col] != b'#')));
        }
    }
}

#[test]
fn loops_are_a_share_of_the_spare_walls() {
    for layout in Layout::ALL {
        let [none, half, all] =
            [0.0, 0.5, 1.0].map(|loops| written(&Recipe { loops, ..sized(101, 101, layout) }, 1).loops());
        assert!(all > none && (half - none).abs_diff(all - half) <= 1, "{layout}: {none} {half} {all}");
    }
    assert_eq!(written(&Recipe { loops: 1.0, ..sized(21, 41, Layout::Prim) }, 1).loops(), 9 * 19);
}

#[test]
fn an_unsolvable_maze_varies_its_cause() {
    let recipe = Recipe { keys: 3, unsolvable: true, ..Recipe::default() };
    let cause = |map: Map| {
        let needs = |key: u8, door: u8| {
            let others: Vec<u8> = b"ABC".iter().copied().filter(|&other| other != door).collect();
            map.with(&others, b'.').with(&[door], b'#').flood(map.places(b'S')[0])[map.places(key)[0]]
                .is_none()
        };
        match () {
            () if map.with(b"ABC", b'.').answer().is_none() => "sealed",
            () if b"abc".iter().all(|&key| !needs(key, key.to_ascii_uppercase())) => "cycle",
            () => "own door",
        }
    };
    let causes: BTreeSet<_> = (0..40).map(|seed| cause(kept(&recipe, seed))).collect();
    assert_eq!(causes, BTreeSet::from(["cycle", "own door", "sealed"]));
}

#[test]
fn optional_keys_give_shortcuts_and_decoys() {
    let recipe = Recipe { keys: 1, optional_keys: 1, ..Recipe::default() };
    let pays = |map: &Map| map.with(b"b", b'.').answer() > map.answer();
    let shortcuts = (0..40).map(|seed| kept(&recipe, seed)).filter(pays).count();
    assert!((10..30).contains(&shortcuts), "{shortcuts} of 40");
}

#[test]
fn narrow_costs_are_met() {
    for seed in 0..10 {
        kept(&Recipe { cost: Some(200..=220), ..sized(41, 41, Layout::Backtracker) }, seed);
        kept(
            &Recipe { cost: Some(333..=333), keys: 3, mud: 0.2, loops: 0.1, ..sized(41, 41, Layout::Wilson) },
            seed,
        );
        kept(&Recipe { cost: Some(1..=1), ..sized(15, 15, Layout::Caves) }, seed);
    }
}

#[test]
fn seeds_spread_over_a_range_of_costs() {
    let plain = sized(41, 41, Layout::Backtracker);
    for (recipe, cost) in [
        (plain.clone(), 200..=220),
        (plain.clone(), 0..=60),
        (plain.clone(), 560..=580),
        (Recipe { mud: 0.3, ..plain.clone() }, 200..=220),
        (Recipe { keys: 3, loops: 0.1, ..plain }, 200..=220),
        (Recipe { keys: 2, mud: 0.2, ..sized(41, 41, Layout::Caves) }, 80..=100),
    ] {
        let recipe = Recipe { cost: Some(cost), ..recipe };
        let mut answers: Vec<_> = (0..40).map(|seed| kept(&recipe, seed).answer().unwrap()).collect();
        answers.sort_unstable();
        let commonest = answers.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap();
        assert!(commonest <= 8, "{recipe:?}: {answers:?}");
    }
}

#[test]
fn what_cannot_be_met_is_refused() {
    use GenerateError::*;
    let refusal = |recipe: Recipe| recipe.maze(1).unwrap_err();
    let plain = |rows, cols| sized(rows, cols, Layout::Backtracker);
    assert_eq!(refusal(Recipe { cost: Some(5000..=6000), ..plain(9, 9) }), CostOutOfReach(1, 48));
    assert_matches!(
        refusal(Recipe { cost: Some(40..=45), ..plain(9, 9) }),
        CostNotReached { nearest: 30, .. }
    );
    assert_matches!(refusal(Recipe { keys: 4, ..plain(3, 4) }), TooSmall { room: 2, needed: 10, .. });
    assert_matches!(refusal(Recipe { keys: 3, ..plain(5, 5) }), Crowded(..));
    assert_matches!(refusal(plain(1, 1)), TooSmall { room: 0, .. });
    assert_matches!(refusal(plain(u32::MAX, u32::MAX)), TooLarge(_));
    assert_matches!(refusal(plain(3, 1_000_001)), TooLarge(_));
    assert_matches!(refusal(Recipe { mud: f64::NAN, ..plain(9, 9) }), Share("mud", _));
    assert_eq!(refusal(Recipe { loops: 1.5, ..plain(9, 9) }), Share("loops", 1.5));
    assert_eq!(refusal(Recipe { keys: 20, optional_keys: 5, ..plain(99, 99) }), TooManyKeys(25));
    assert_eq!(refusal(Recipe { unsolvable: true, cost: Some(1..=9), ..plain(9, 9) }), CostOfUnsolvable);
}
