//! Checking a drawn route. Without keys, it must be exactly one cheapest route.
//!
//! A cheapest route never runs beside itself, since the step across would be a shortcut. So a right
//! drawing can be followed from the start with no choice to make, and what is followed is then replayed.

use crate::contest::Verdict;
use crate::contest::output::Lines;
use crate::format::Legend;
use crate::format::STAR;
use crate::plane::{self, Plane};
use crate::words::counted;
use crate::{Cell, Direction, Maze, Pos, Query, Route, RouteError};

/// The stars of an output whose rows are the map's, but for stars on open cells.
pub struct Drawing {
    starred: Plane,
    stars: usize,
}

fn symbol(cell: Cell) -> u8 {
    Legend::maze().symbol(cell).expect("the maze problem has a symbol for it") as u8
}

impl Drawing {
    /// Takes one line for each row of `map`, which has no stars.
    pub fn read(lines: &mut Lines, map: &str) -> Result<Self, Verdict> {
        let [wall, start, exit] = [Cell::Wall, Cell::Start, Cell::Exit].map(symbol);
        let fits = |(&given, &drawn): (&u8, &u8)| {
            (given == drawn) | (given == STAR) & (drawn != wall) & (drawn != start) & (drawn != exit)
        };
        let mut drawing = Self { starred: Plane::new(map.find('\n').unwrap_or(0) as u32), stars: 0 };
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
            for (word, symbols) in
                drawing.starred.row_mut(row as u32).iter_mut().zip(line.as_bytes().chunks(64))
            {
                *word = symbols.iter().rev().fold(0, |word, &symbol| word << 1 | u64::from(symbol == STAR));
                drawing.stars += word.count_ones() as usize;
            }
        }
        Ok(drawing)
    }

    /// The starred cells, in order of position.
    pub fn stars(&self) -> impl Iterator<Item = Pos> {
        self.starred.positions()
    }

    fn pos(&self, bit: usize) -> Pos {
        let row = 64 * self.starred.stride();
        Pos::new((bit / row) as u32, (bit % row) as u32)
    }

    /// Accepts the stars if they are exactly one route that costs `least`.
    pub fn check_exact(&self, maze: &Maze, start: Pos, least: u64) -> Result<(), Verdict> {
        let Some(fault) = self.fault(maze, start, least) else { return Ok(()) };
        let even_ground = maze.planes().is_level();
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
            Ok(cost) if cost != least => {
                Some(format!("the starred route costs {cost}, but the least cost is {least}"))
            }
            Ok(_) => None,
        }
    }

    /// Follows the stars from `start` to an exit. It cannot go round in circles without meeting a fork.
    fn follow(&self, maze: &Maze, start: Pos) -> Result<Route, String> {
        let steps = plane::steps(self.starred.stride());
        // A step off the map lands outside the plane or on a row's spare bit.
        let is_star = |bit: usize| u64::from(self.starred.has(bit));
        let mut bit = self.starred.number(start);
        let (mut back, mut moves) = (0, Vec::with_capacity(self.stars + 1));
        loop {
            let ways = (0..4).fold(0, |ways, way| ways | is_star(bit.wrapping_add_signed(steps[way])) << way)
                & !back;
            if ways == 0 {
                break;
            } else if ways & (ways - 1) != 0 {
                return Err(format!("the stars fork at {}", self.pos(bit)));
            }
            let way = ways.trailing_zeros() as usize % 4;
            moves.push(Direction::ALL[way]);
            (bit, back) = (bit.wrapping_add_signed(steps[way]), 1 << Direction::ALL[way].opposite() as u8);
        }
        let end = self.pos(bit);
        let is_exit =
            |&way: &Direction| maze.size().step(end, way).is_some_and(|next| maze.cell(next) == Cell::Exit);
        moves.push(
            Direction::ALL
                .into_iter()
                .find(is_exit)
                .ok_or_else(|| format!("the stars break off at {end}"))?,
        );
        Ok(Route { start, moves, cost: 0 })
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
