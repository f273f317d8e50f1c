//! Other ends and goals, on the shapes that puzzles come in, against the textbook search.

use keymaze::format::{self, Legend};
use keymaze::{Goal, Pos, Query, search};

use crate::{assert_says, solve};

#[test]
fn small_goals_have_their_known_costs() {
    let cases: [(&[&str], &str, &str); 9] = [
        (&["--goal", "all"], "EAS.a.E", "10"),
        (&["--return"], "S~E", "8"),
        (&["--from", "1,2", "--to", "1,2"], "S~E", "0"),
        (&["--from", "1,3", "--to", "1,1"], ".~.", "4"),
        (&["--from", "1,2"], "S..E", "2"),
        (&["--goal", "keys"], "SEx", "2"),
        (&["--goal", "keys"], "e.SEx", "6"),
        (&["--goal", "keys"], "SEe", "-1"),
        (&["--goal", "keys", "--legend", "start=@"], "s.@Sz", "6"),
    ];
    for (flags, maze, cost) in cases {
        assert_eq!(solve(flags, maze).answer().trim(), cost, "{flags:?} {maze}");
    }
    assert_eq!(solve(&["--goal", "keys", "--put"], "E.SEx.").answer(), "2\nE.S**.\n");
}

/// A fixed stream of numbers below a bound.
fn numbers(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    }
}

/// A maze without loops, and its rooms in the order in which they were dug from the centre.
fn dug(side: usize, below: &mut impl FnMut(usize) -> usize) -> (Vec<Vec<u8>>, Vec<(usize, usize)>) {
    let centre = ((side / 2) | 1, (side / 2) | 1);
    let (mut rows, mut rooms, mut trail) = (vec![vec![b'#'; side]; side], vec![centre], vec![centre]);
    rows[centre.0][centre.1] = b'.';
    while let Some(&(row, col)) = trail.last() {
        let mut next =
            vec![(row + 2, col), (row, col + 2), (row.wrapping_sub(2), col), (row, col.wrapping_sub(2))];
        next.retain(|&(row, col)| row < side && col < side && rows[row][col] == b'#');
        if next.is_empty() {
            trail.pop();
            continue;
        }
        let room = next[below(next.len())];
        (rows[room.0][room.1], rows[(room.0 + row) / 2][(room.1 + col) / 2]) = (b'.', b'.');
        rooms.push(room);
        trail.push(room);
    }
    (rows, rooms)
}

fn assert_agrees(rows: &[Vec<u8>], assignments: &[&str], flags: &[&str], query: Query) {
    let (text, mut legend) = (rows.join(&b'\n'), Legend::maze());
    assignments.iter().for_each(|assignment| legend.assign(assignment).unwrap());
    let legend = if query.goal == Goal::AllKeys { legend.for_collecting_keys() } else { legend };
    let route =
        search::textbook(&format::read(&text[..], &legend).unwrap(), &query).unwrap().expect("a route");
    let legends = assignments.iter().flat_map(|assignment| ["--legend", assignment]);
    let flags: Vec<_> = legends.chain(flags.iter().copied()).collect();
    assert_eq!(solve(&flags, text).answer(), format!("{}\n", route.cost));
}

#[test]
fn a_vault_of_twenty_six_keys() {
    let (mut rows, rooms) = dug(81, &mut numbers(1));
    // Each door was dug after its key and before the next key, so the vault can be emptied.
    for (letter, stretch) in (b'a'..=b'z').zip(rooms[20..].chunks(60)) {
        (rows[stretch[0].0][stretch[0].1], rows[stretch[30].0][stretch[30].1]) =
            (letter, letter.to_ascii_uppercase());
    }
    rows[40..43].iter_mut().for_each(|row| row[40..43].fill(b'.'));
    rows[41][41] = b'@';
    assert_agrees(
        &rows,
        &["start=@"],
        &["--goal", "keys"],
        Query { goal: Goal::AllKeys, ..Query::default() },
    );
}

#[test]
fn numbered_places_to_visit() {
    let mut below = numbers(2);
    let (mut rows, rooms) = dug(21, &mut below);
    (0..30).for_each(|_| rows[1 + below(19)][1 + below(19)] = b'.');
    (b'0'..=b'8').zip(rooms.iter().step_by(11)).for_each(|(digit, &(row, col))| rows[row][col] = digit);
    let query = Query { goal: Goal::AllExits, ..Query::default() };
    assert_agrees(&rows, &["start=0", "exit=1-9"], &["--goal", "all"], query);
    assert_agrees(
        &rows,
        &["start=0", "exit=1-9"],
        &["--goal", "all", "--return"],
        Query { round_trip: true, ..query },
    );
}

#[test]
fn a_labyrinth_from_a_to_b() {
    let (mut rows, _) = dug(31, &mut numbers(3));
    (rows[1][1], rows[29][29]) = (b'A', b'B');
    rows.insert(0, b"31 31".into());
    assert_agrees(&rows, &["start=A", "exit=B"], &[], Query::default());
}

#[test]
fn a_block_of_digits() {
    let mut below = numbers(4);
    let rows: Vec<Vec<u8>> = (0..100).map(|_| (0..100).map(|_| b'1' + below(9) as u8).collect()).collect();
    assert_agrees(
        &rows,
        &[],
        &["--from", "1,1", "--to", "100,100"],
        Query::between(Pos::new(0, 0), Pos::new(99, 99)),
    );
}

#[test]
fn explain_tells_each_key_door_and_exit_once() {
    let story = "\
16
Start at 1,2.
Pick up key a at 1,1: cost 1 so far.
Open door A at 1,4: cost 6 so far.
Reach the exit at 1,5: cost 7 so far.
Reach the exit at 1,7: cost 9 so far.
Return to the start at 1,2: cost 16 so far.
In all: 12 moves, and 4 more for the 2 into mud or terrain.
";
    assert_eq!(solve(&["--explain", "--goal", "all", "--return"], "aS~AEaE").answer(), story);
}

#[test]
fn explain_names_a_lock_cycle() {
    let reason = solve(&["--explain"], "#bASBaE#").answer();
    assert!(reason.starts_with("-1\n"));
    let link = |key: &str, door: &str| reason.lines().any(|line| line.contains(key) && line.contains(door));
    assert!(link("a at 1,6", "door B") && link("b at 1,2", "door A"), "{reason}");
    assert_says(&solve(&["--explain"], "SAaE").answer(), &["a at 1,3", "door A"]);
}

#[test]
fn a_search_past_the_memory_limit_names_the_flag() {
    let (mut below, mut rows) = (numbers(5), vec![vec![b'.'; 60]; 60]);
    for letter in (b'a'..=b'x').flat_map(|letter| [letter; 3]) {
        rows[below(60)][below(60)] = letter;
    }
    rows[30][30] = b'@';
    let flags = ["--legend", "start=@", "--goal", "keys", "--memory-limit", "1"];
    assert_says(&solve(&flags, rows.join(&b'\n')).refusal(), &["--memory-limit"]);
}
