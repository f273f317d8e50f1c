//! Small mazes with known answers, in every output form.

use keymaze::{Cell, Direction, Maze, Query, Route};

use crate::common::keymaze;
use crate::{assert_says, solve, solve_files};

macro_rules! cases {
    ($($name:ident: $rows:literal => $cost:expr,)*) => {$(
        #[test]
        fn $name() {
            check($rows, $cost);
        }
    )*};
}

cases! {
    statement_walls: "#######/#S..#.#/#.#.#.#/#.#...E/#######" => Some(7),
    statement_no_route: "#####/#S#E#/#.#.#/#####" => None,
    statement_door_avoided: "#########/#S..A..E#/#.#####.#/#..a....#/#########" => Some(10),
    statement_back_for_key: "#########/#S..A..E#/#.#######/#..a....#/#########" => Some(14),
    statement_two_keys: "#############/#S......#...#/#.#####.#.#.#/#.B.a.#A#.#.#/#.###.#.###.#/#..b#......E#/#############" => Some(22),
    statement_mud: "#######/#S~~~E#/#.###.#/#.....#/#######" => Some(8),
    adjacent: "####/#SE#/####" => Some(1),
    key_behind_own_door: "######/#SAaE#/######" => None,
    lock_cycle: "########/#bASBaE#/########" => None,
    recross_start: "#######/#aS.AE#/#######" => Some(5),
    first_meeting: "#######/#S~~~E#/#.....#/#######" => Some(6),
    one_column: "###/#S#/#.#/#~#/#E#/###" => Some(5),
    door_not_used_up: "########/#SaAAAE#/########" => Some(5),
    two_ways_to_a_key: "#######/#aS.Ab#/##.##.#/##....#/##B####/##E####/#######" => Some(12),
    farther_copy: "##########/#a.S...aAE/##########" => Some(6),
    no_border: "S.#/~../#.E" => Some(4),
    terrain: "S19/.52/#.E" => Some(8),
}

/// `rows` has `/` between them.
fn check(rows: &str, cost: Option<u64>) {
    let rows: Vec<&str> = rows.split('/').collect();
    let text = format!("{} {}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"));
    let maze: Maze = text.parse().unwrap();
    assert_eq!(maze.size().rows as usize, rows.len());
    assert_eq!(keymaze::solve(&maze).unwrap().map(|route| route.cost), cost);

    let json: serde_json::Value = serde_json::from_str(&solve(&["--json"], &text).answer()).unwrap();
    let Some(cost) = cost else {
        assert!(json["cost"].is_null() && json["moves"].is_null());
        for flags in [&[][..], &["--put"], &["--moves"]] {
            assert_eq!(solve(flags, &text).answer(), "-1\n");
        }
        return;
    };
    let letters = json["moves"].as_str().unwrap();
    assert_eq!(json["cost"], cost);
    assert_eq!(keymaze(&[], &text).answer(), format!("{cost}\n"));
    assert_eq!(solve(&["--moves"], &text).answer(), format!("{cost}\n{letters}\n"));
    let route = route(&maze, letters, cost);
    assert_eq!(solve(&["--put"], &text).answer(), format!("{cost}\n{}", starred(&rows, &maze, &route)));
}

fn route(maze: &Maze, letters: &str, cost: u64) -> Route {
    let moves = letters.chars().map(|letter| Direction::from_letter(letter).unwrap()).collect();
    let route = Route { start: maze.start().unwrap(), moves, cost };
    assert_eq!(route.replay(maze, &Query::default()), Ok(cost));
    route
}

fn starred(rows: &[&str], maze: &Maze, route: &Route) -> String {
    let mut rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    for pos in route.positions().filter(|&pos| !matches!(maze.cell(pos), Cell::Start | Cell::Exit)) {
        rows[pos.row as usize][pos.col as usize] = '*';
    }
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

#[test]
fn a_corridor_winds_through_a_million_cells_of_mud() {
    let row = |row: usize| match row % 4 {
        1 => "#".repeat(1000) + "~",
        3 => "~".to_owned() + &"#".repeat(1000),
        _ => "~".repeat(1001),
    };
    let mut rows: Vec<String> = (0..1001).map(row).collect();
    rows[0].replace_range(..1, "S");
    rows[1000].replace_range(1000.., "E");
    check(&rows.join("/"), Some(3 * (501 * 1001 + 500 - 2) + 1));
}

#[test]
fn a_million_cells_in_one_row_or_one_column() {
    check(&format!("S{}E", ".".repeat(999_998)), Some(999_999));
    assert_eq!(solve(&[], format!("S\n{}E", "~\n".repeat(999_998))).answer(), "2999995\n");
}

#[test]
fn bare_keymaze_draws_the_statements_first_example() {
    let drawn = keymaze(&["--put"], "5 7 ####### #S..#.# #.#.#.# #.#...E #######").answer();
    assert_eq!(drawn, "7\n#######\n#S**#.#\n#.#*#.#\n#.#***E\n#######\n");
}

#[test]
fn put_keeps_the_symbols_of_the_input() {
    assert_eq!(solve(&["--put"], "~~~\n#.#\n31~\nS1E").answer(), "2\n~~~\n#.#\n31~\nS*E\n");
    assert_eq!(solve(&["--put", "--legend", "wall=█▓"], "█▓█\nS.E").answer(), "2\n█▓█\nS*E\n");
    assert_eq!(solve(&["--put", "--from", "1,1", "--to", "1,3"], "123\n999").answer(), "5\n1*3\n999\n");
}

#[test]
fn of_several_files_the_good_ones_are_answered_in_order() {
    let files: [(&str, &[u8]); 3] = [("b.in", b"S.E"), ("bad.in", b"S?E"), ("a.in", b"S#E")];
    let ran = solve_files(&files, &["b.in", "bad.in", "gone.in", "a.in"]);
    assert_eq!((ran.status, ran.stdout.as_str()), (2, "b.in\t2\na.in\t-1\n"));
    assert_says(&ran.stderr, &["bad.in:1:2", "gone.in"]);
    assert_eq!(solve_files(&files, &["--moves", "b.in", "a.in"]).answer(), "b.in\t2\nRR\na.in\t-1\n");
    let objects = solve_files(&files, &["--json", "b.in", "a.in"]).answer();
    let file = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["file"].clone();
    assert_eq!(objects.lines().map(file).collect::<Vec<_>>(), ["b.in", "a.in"]);
}
