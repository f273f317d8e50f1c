//! Checking a drawn route. Without keys, it must be exactly one cheapest route.
//!
//! A cheapest route never runs beside itself, since the step across would be a shortcut. So a right
//! drawing can be followed from the start with no choice to make, and what is followed is then replayed.

use crate::contest::Verdict;
use crate::contest::output::{Lines, counted};
use crate::format::Legend;
use crate::{Cell, Direction, Maze, Pos, Query, Route, RouteError};

const STAR: u8 = b'*';

/// The rows of an output, which are the map's but for stars on open cells.
pub struct Drawing<'a> {
    rows: Vec<&'a [u8]>,
    stars: usize,
}

fn symbol(cell: Cell) -> u8 {
    Legend::maze().symbol(cell).expect("the maze problem has a symbol for it") as u8
}

impl<'a> Drawing<'a> {
    /// Takes one line for each row of `map`, which has no stars.
    pub fn read(lines: &mut Lines<'a>, map: &str) -> Result<Self, Verdict> {
        let [wall, start, exit] = [Cell::Wall, Cell::Start, Cell::Exit].map(symbol);
        let fits = |(&given, &drawn): (&u8, &u8)| {
            (given == drawn) | (given == STAR) & (drawn != wall) & (drawn != start) & (drawn != exit)
        };
        let mut drawing = Self { rows: Vec::new(), stars: 0 };
        for (row, plain) in map.lines().enumerate() {
            let Some(line) = lines.next() else {
                let reason = format!(
                    "the drawing has {}, but the maze has {}",
                    counted(row, "row"),
                    map.lines().count()
                );
                return Err(Verdict::Malformed(reason));
            };
            let pairs = || line.as_bytes().iter().zip(plain.as_bytes());
            // `fold` looks at every pair, which lets it be vectorised.
            if line.len() != plain.len() || !pairs().fold(true, |all, pair| all & fits(pair)) {
                let col = pairs().take_while(|&pair| fits(pair)).count();
                return Err(misfit(line, lines.number, plain, Pos::new(row as u32, col as u32)));
            }
            drawing.stars += memchr::memchr_iter(STAR, line.as_bytes()).count();
            drawing.rows.push(line.as_bytes());
        }
        Ok(drawing)
    }

    /// The starred cells, in order of position.
    pub fn stars(&self) -> impl Iterator<Item = Pos> {
        let row_stars =
            |(line, row)| memchr::memchr_iter(STAR, line).map(move |col| Pos::new(row, col as u32));
        self.rows.iter().copied().zip(0..).flat_map(row_stars)
    }

    /// Accepts the stars if they are exactly one route that costs `least`.
    pub fn check_exact(&self, maze: &Maze, start: Pos, least: u64) -> Result<(), Verdict> {
        let Some(fault) = self.fault(maze, start, least) else { return Ok(()) };
        let even_ground = maze.planes().toll.iter().flat_map(|digit| digit.words()).all(|&word| word == 0);
        Err(Verdict::Wrong(if even_ground && self.stars as u64 != least - 1 {
            format!("{}, but a route of cost {least} has {}: {fault}", counted(self.stars, "star"), least - 1)
        } else {
            fault
        }))
    }

    fn fault(&self, maze: &Maze, start: Pos, least: u64) -> Option<String> {
        let route = match self.follow(maze, start) {
            Ok(route) => route,
            Err(fault) => return Some(fault),
        };
        match route.replay(maze, &Query::default()) {
            Err(RouteError::Barred(_, door, _)) => Some(format!("the stars pass the locked door at {door}")),
            Err(error) => Some(error.to_string()),
            Ok(_) if route.moves.len() <= self.stars => {
                let mut visited: Vec<Pos> = route.positions().collect();
                visited.sort_unstable();
                let stray = self.stars().find(|star| visited.binary_search(star).is_err())?;
                Some(format!("the star at {stray} is off the route"))
            }
            Ok(cost) if cost != least => Some(format!("the starred route costs {cost}, not {least}")),
            Ok(_) => None,
        }
    }

    /// Follows the stars from `start` to an exit. It cannot go round in circles without meeting a fork.
    fn follow(&self, maze: &Maze, start: Pos) -> Result<Route, String> {
        let (size, exit) = (maze.size(), symbol(Cell::Exit));
        let (mut pos, mut back, mut moves) = (start, 0, Vec::with_capacity(self.stars + 1));
        loop {
            let (mut starred, mut exits) = (0u8, 0u8);
            for direction in Direction::ALL {
                let shown =
                    size.step(pos, direction).map(|next| self.rows[next.row as usize][next.col as usize]);
                starred |= u8::from(shown == Some(STAR)) << direction as u8;
                exits |= u8::from(shown == Some(exit)) << direction as u8;
            }
            let ways = if exits == 0 { starred & !back } else { exits & exits.wrapping_neg() };
            if !ways.is_power_of_two() {
                return Err(format!("the stars {} at {pos}", if ways == 0 { "break off" } else { "fork" }));
            }
            let direction = Direction::ALL[ways.trailing_zeros() as usize];
            moves.push(direction);
            if exits != 0 {
                return Ok(Route { start, moves, cost: 0 });
            }
            (pos, back) = (size.step(pos, direction).unwrap_or(pos), 1 << direction.opposite() as u8);
        }
    }
}

/// Why `line` is not the row `plain` with stars. The two first differ at `pos`.
fn misfit(line: &str, number: usize, plain: &str, pos: Pos) -> Verdict {
    let at = |text: &str| text.chars().nth(pos.col as usize);
    match (at(line), at(plain), line.chars().count()) {
        (Some(given), Some(drawn), width) if width == plain.len() => {
            Verdict::Wrong(format!("the drawing has {given:?} at {pos}, where the maze has {drawn:?}"))
        }
        (.., width) => Verdict::Malformed(format!(
            "line {number}: a row of {}, but the maze is {} wide",
            counted(width, "symbol"),
            plain.len()
        )),
    }
}
