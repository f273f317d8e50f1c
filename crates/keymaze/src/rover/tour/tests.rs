//! What a plan hides: up to 20 devices it shows no bound, and local search leaves little to the exact one.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::relaxation::Relaxation;
use super::search::{Found, search};
use super::{Exact, START, Table};

/// Tables of any distances at all: with many ties, with few, and too large for 32 bits.
fn tables() -> impl Strategy<Value = Table> {
    let longest = prop::sample::select(vec![2, 5, 1000, 1u64 << 37]);
    (1..8usize, any::<bool>(), longest).prop_flat_map(|(devices, closed, longest)| {
        prop::collection::vec(1..=longest, 64).prop_map(move |pool| {
            Table::new(devices + 1, closed, |stop| pool[8 * stop..][..stop].iter().copied())
        })
    })
}

/// The shortest of all orders that begin with `order[..fixed]`.
fn brute_force(table: &Table, order: &mut [usize], fixed: usize) -> u64 {
    let lengths = (fixed..order.len()).map(|next| {
        order.swap(fixed, next);
        let length = brute_force(table, order, fixed + 1);
        order.swap(fixed, next);
        length
    });
    lengths.min().unwrap_or_else(|| table.length(order))
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_bound_never_exceeds_the_shortest_tour(table in tables()) {
        let Found { mut order, lower_bound, .. } = search(&table);
        prop_assert!(lower_bound <= brute_force(&table, &mut order, 0));
        order.sort_unstable();
        prop_assert!(order.into_iter().eq(table.devices()));
    }

    #[test]
    fn the_exact_search_needs_no_good_tour_to_begin_with(table in tables(), penalised: bool) {
        let relaxation = if penalised { search(&table).relaxation } else { Relaxation::new(&table) };
        let mut exact = Exact::new(&table, Found { order: table.devices().collect(), lower_bound: 0, relaxation });
        let mut order = vec![START; table.devices().len()];
        for stop in &mut order {
            *stop = *exact.next_stops().last().unwrap();
            exact.advance(*stop);
        }
        prop_assert_eq!(table.length(&order), brute_force(&table, &mut order, 0));
    }
}
