//! The check of a drawn route, against a twin that lists every cheapest route.

use std::collections::BTreeSet;

use keymaze::contest::{Mazes, Problem, Stage, Verdict};
use keymaze::{Cell, KeySet, Maze, Pos, Query, search};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{map, said};

const DRAWN: Mazes = Mazes { stage: Stage::Drawing };

type Cells = BTreeSet<Pos>;

/// The cells between the ends of each walk that reaches the exit at exactly the cost `left`.
fn routes(maze: &Maze, walk: &mut Vec<(Pos, KeySet)>, left: u64, found: &mut BTreeSet<Cells>) {
    let (pos, keys) = *walk.last().unwrap();
    if maze.cell(pos) == Cell::Exit {
        let between = walk.iter().map(|&(pos, _)| pos).filter(|&pos| !is_end(maze, pos));
        found.insert(between.collect());
        return;
    }
    for next in maze.size().neighbours(pos) {
        let Some((cost, keys)) = maze.cell(next).enter(keys) else { continue };
        let least = u64::from(cost) + u64::from(next.manhattan(maze.exits().next().unwrap()));
        if least <= left && !walk.contains(&(next, keys)) {
            walk.push((next, keys));
            routes(maze, walk, left - u64::from(cost), found);
            walk.pop();
        }
    }
}

fn is_end(maze: &Maze, pos: Pos) -> bool {
    matches!(maze.cell(pos), Cell::Start | Cell::Exit)
}

fn twin_accepts(maze: &Maze, cheapest: &BTreeSet<Cells>, stars: &Cells) -> bool {
    if maze.key_kinds().is_empty() {
        return cheapest.contains(stars);
    }
    let shown = |pos: &Pos| stars.contains(pos) || matches!(maze.cell(*pos), Cell::Key(_) | Cell::Door(_));
    let within: Vec<_> = cheapest.iter().filter(|route| route.iter().all(shown)).collect();
    !within.is_empty() && stars.iter().all(|star| within.iter().any(|route| route.contains(star)))
}

fn output(input: &str, cost: u64, changes: impl IntoIterator<Item = (Pos, u8)>) -> Vec<u8> {
    let mut rows: Vec<Vec<u8>> = input.lines().skip(1).map(Into::into).collect();
    changes.into_iter().for_each(|(pos, symbol)| rows[pos.row as usize][pos.col as usize] = symbol);
    [format!("{cost}").into_bytes()].into_iter().chain(rows).collect::<Vec<_>>().join(&b'\n')
}

fn small_mazes() -> impl Strategy<Value = String> {
    let symbols =
        prop::sample::select(&["......#", ".....##~~", "......##aA", "......#~abAB", "....#A25"][..]);
    (1..=4usize, 2..=5usize, symbols).prop_flat_map(|(rows, cols, symbols)| {
        let cells = prop::collection::vec(prop::sample::select(symbols.as_bytes()), rows * cols - 2);
        let shuffled = cells.prop_map(|cells| [&cells[..], b"SE"].concat()).prop_shuffle();
        shuffled.prop_map(move |cells| {
            map(str::from_utf8(&cells.chunks(cols).collect::<Vec<_>>().join(&b'/')).unwrap())
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn accepts_every_cheapest_route_and_no_slip(input in small_mazes()) {
        let (maze, case): (Maze, _) = (input.parse().unwrap(), DRAWN.solve(input.as_bytes()).unwrap());
        prop_assert_eq!(case.check(case.answer().as_bytes()).unwrap(), Verdict::Right);
        let Some(best) = search::textbook(&maze, &Query::default()).unwrap() else { return Ok(()) };
        let mut cheapest = BTreeSet::new();
        routes(&maze, &mut vec![(best.start, KeySet::EMPTY)], best.cost, &mut cheapest);
        let accepts = |stars: &Cells, change: Option<(Pos, u8)>| {
            let changes = stars.iter().map(|&star| (star, b'*')).chain(change);
            case.check(&output(&input, best.cost, changes)).unwrap() == Verdict::Right
        };
        let all: Cells = cheapest.iter().flatten().copied().collect();
        prop_assert_eq!(accepts(&all, None), twin_accepts(&maze, &cheapest, &all));
        for route in &cheapest {
            prop_assert!(accepts(route, None), "{route:?}");
            for pos in maze.size().positions() {
                if maze.cell(pos) == Cell::Wall || is_end(&maze, pos) {
                    prop_assert!(!accepts(route, Some((pos, b'.'))) && !accepts(route, Some((pos, b'*'))));
                } else {
                    let slip = route ^ &Cells::from([pos]);
                    prop_assert_eq!(accepts(&slip, None), twin_accepts(&maze, &cheapest, &slip), "{:?}", slip);
                    prop_assert!(!accepts(route, Some((pos, b'#'))));
                }
            }
        }
    }
}

#[test]
fn says_what_is_wrong_and_where() {
    for (maze, output, verdict) in [
        ("####/#S.#/#.E#/####", "2/####/#S*#/#.E#/####", "right"),
        (
            "####/#S.#/#.E#/####",
            "2/####/#S*#/#*E#/####",
            "wrong: 2 stars, but a route of cost 2 has 1: the stars fork at 2,2",
        ),
        ("S......E", "7/S***.**E", "wrong: 5 stars, but a route of cost 7 has 6: the stars break off at 1,4"),
        ("S.E.~", "2/S*E.*", "wrong: the star at 1,5 is off the route"),
        ("S~~E/....", "5/S**E/....", "wrong: the starred route costs 7, but the least cost is 5"),
        ("SA/.E", "2/S*/.E", "wrong: the stars pass the locked door at 1,2"),
        ("S#E/...", "4/S*E/...", "wrong: the drawing has '*' at 1,2, where the maze has '#'"),
        ("S.E/...", "2/S*E", "malformed: the drawing has 1 row, but the maze has 2"),
        ("S.E/...", "2/S*E/..", "malformed: line 3: a row of 2 symbols, but the maze is 3 wide"),
        ("S.E", "2/S*E/S*E", "malformed: line 3: surplus output \"S*E\" after the answer"),
        ("S#E", "-1", "right"),
        ("S#E", "-1/S#E", "malformed: line 2: surplus output \"S#E\" after the answer"),
        (".a.SA.E", "7/.**S**E", "right"),
        (".a.SA.E", "7/.a*SA*E", "right"),
        (".a.SA.E", "7/***S**E", "wrong: the star at 1,1 is on no cheapest route over the stars"),
        (".a.SA.E", "7/.a.S**E", "wrong: the stars lead no further than 1,4, short of the exit"),
        (
            "S~~Ea/.....",
            "5/S**Ea/.....",
            "wrong: the cheapest way over the stars costs 7, but the least cost is 5",
        ),
    ] {
        assert_eq!(said(&DRAWN, &map(maze), output.replace('/', "\n")), verdict, "{maze} {output}");
    }
}

#[test]
fn a_jury_may_leave_the_drawing_out() {
    let case = DRAWN.solve(b"S.E").unwrap();
    let right = |answer: &str| case.check_answer(answer.as_bytes()).unwrap() == Verdict::Right;
    assert_eq!(["2", "2\nS*E", "3", "2\nS.E"].map(right), [true, true, false, false]);
}
