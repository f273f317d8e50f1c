//! Moving AI maps and scenarios.

use crate::common::Ran;
use crate::{assert_says, solve_files};

const MAP: &str = "type octile\nheight 3\nwidth 5\nmap\n.@G@.\nSO.W@\n...T.\n";

fn scenario(map: &str, queries: &str) -> Ran {
    solve_files(
        &[("a.map", map.as_bytes()), ("a.scen", queries.as_bytes())],
        &["a.map", "--scenario", "a.scen"],
    )
}

#[test]
fn queries_are_answered_in_order() {
    let queries = "version 1\n\
                   0\ta.map\t5\t3\t0\t0\t2\t0\t6\n\
                   0\ta.map\t5\t3\t0\t0\t4\t0\t0\n\
                   0 my maps/a.map 5 3 2 1 2 1 0.0\n\
                   1\ta.map\t5\t3\t2\t0\t0\t1\t4.41421356\n";
    assert_eq!(scenario(MAP, queries).answer(), "6\n-1\n0\n5\n");
    let saved_on_windows = |text: &str| format!("\u{FEFF}{}\r\n", text.replace('\n', "\r\n"));
    assert_eq!(scenario(&saved_on_windows(MAP), &saved_on_windows(queries)).answer(), "6\n-1\n0\n5\n");
}

#[test]
fn queries_enough_for_several_threads_keep_their_order() {
    let map = format!("type octile\nheight 300\nwidth 300\nmap\n{}", (".".repeat(300) + "\n").repeat(300));
    let ends = (0..401).map(|number| (number * 7 % 300, number * 13 % 300));
    let queries: String = ends.clone().map(|(x, y)| format!("0 a.map 300 300 0 0 {x} {y} 0\n")).collect();
    let costs: String = ends.map(|(x, y)| format!("{}\n", x + y)).collect();
    assert_eq!(scenario(&map, &format!("version 1\n{queries}")).answer(), costs);
}

#[test]
fn a_map_takes_its_ends_from_the_flags() {
    let files = [("a.MAP", MAP.as_bytes())];
    let drawn = solve_files(&files, &["a.MAP", "--from", "1,1", "--to", "1,3", "--put"]).answer();
    assert_eq!(drawn, "6\n.@G@.\n*O*W@\n***T.\n");
    assert_says(&solve_files(&files, &["a.MAP"]).refusal(), &["no start", "marks no ends", "--from"]);
}

#[test]
fn one_bad_query_refuses_the_scenario() {
    let good = "version 1\n0 a.map 5 3 0 0 2 0 6\n";
    for (query, part) in [
        ("0 a.map 5 3 1 0 2 0 6", "start at x 1, y 0 is a wall"),
        ("0 a.map 5 3 0 0 2 3 6", "goal at x 2, y 3 is off the map"),
        ("0 a.map 3 5 0 0 2 0 6", "map of 5x3, but the map is 3x5"),
        ("0 a.map 5 3 0 0 2 0", "nine fields"),
    ] {
        assert_says(&scenario(MAP, &format!("{good}{query}")).refusal(), &["a.scen:3:1", part]);
    }
}

#[test]
fn a_broken_map_is_refused() {
    for (map, part) in [
        ("1 3\nS.E".into(), "a.map:1:1"),
        (MAP.replace("height 3\n", ""), "before its height and width"),
        (MAP.replace("height 3", "height 4"), "ends after 3"),
        (MAP.replace('T', "a"), "a.map:7:4: unknown symbol `a`"),
    ] {
        assert_says(&scenario(&map, "version 1\n").refusal(), &[part]);
    }
}
