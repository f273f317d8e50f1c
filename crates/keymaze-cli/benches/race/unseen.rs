//! Layouts that the generator does not make. They show how the speed carries over, so never tune on them.

use keymaze::{Cell, Grid, Pos, Size};

/// Says whether a cell inside the outer wall is a wall.
type Pattern = fn(&Canvas, Pos) -> bool;

pub const PATTERNS: [(&str, Pattern); 8] = [
    ("sidewinder", Canvas::sidewinder),
    ("serpent", Canvas::serpent),
    ("rings", Canvas::rings),
    ("slants", Canvas::slants),
    ("city", Canvas::city),
    ("voronoi", Canvas::voronoi),
    ("carpet", Canvas::carpet),
    ("islands", Canvas::islands),
];

pub struct Canvas {
    pub size: Size,
    pub seed: u64,
}

impl Canvas {
    pub fn paint(&self, is_wall: Pattern) -> Grid<Cell> {
        let is_floor = |pos| self.depth(pos) > 0 && !is_wall(self, pos);
        Grid::from_fn(self.size, |pos| if is_floor(pos) { Cell::FLOOR } else { Cell::Wall })
    }

    /// Dice that always fall the same way for the same two numbers.
    fn dice(&self, one: u32, other: u32) -> fastrand::Rng {
        let place = u64::from(one) << 32 | u64::from(other);
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(place).u64(..) ^ self.seed)
    }

    /// The steps to the nearest edge.
    fn depth(&self, Pos { row, col }: Pos) -> u32 {
        row.min(col).min(self.size.rows - 1 - row).min(self.size.cols - 1 - col)
    }

    /// A maze without loops: each row is cut into runs, and each run has one way up.
    fn sidewinder(&self, Pos { row, col }: Pos) -> bool {
        let is_cut = |row: u32, col: u32| row > 1 && self.dice(row, col).u8(..3) == 0;
        match (row % 2, col % 2) {
            (1, 1) => false,
            (1, 0) => is_cut(row, col),
            (0, 1) => {
                let first = (0..col).step_by(2).rfind(|&col| is_cut(row + 1, col)).unwrap_or(0) + 1;
                let end = (col + 1..self.size.cols - 1).step_by(2).find(|&col| is_cut(row + 1, col));
                let cells = (end.unwrap_or(self.size.cols - 1) - first).div_ceil(2);
                col != first + 2 * self.dice(row, first).u32(..cells)
            }
            _ => true,
        }
    }

    /// One corridor, three cells wide, that runs to and fro.
    fn serpent(&self, Pos { row, col }: Pos) -> bool {
        row % 4 == 0 && if row % 8 == 0 { col > 3 } else { col + 4 < self.size.cols }
    }

    /// Walls within walls, with a gap now and then.
    fn rings(&self, pos: Pos) -> bool {
        self.depth(pos).is_multiple_of(2) && self.dice(pos.row, pos.col).u8(..60) > 0
    }

    /// Diagonal walls with gaps.
    fn slants(&self, Pos { row, col }: Pos) -> bool {
        (row + col) % 5 == 0 && self.dice(row, col).u8(..25) > 0
    }

    /// Blocks between streets that are one to three cells wide. Some blocks are parks.
    fn city(&self, Pos { row, col }: Pos) -> bool {
        let is_street = |line: u32, axis: u32| line % 14 <= self.dice(line / 14, u32::MAX - axis).u32(..3);
        !is_street(row, 0) && !is_street(col, 1) && self.dice(row / 14, col / 14).u8(..8) > 0
    }

    /// Roads along the borders of the regions that lie nearest to scattered points.
    fn voronoi(&self, Pos { row, col }: Pos) -> bool {
        const APART: u32 = 24;
        let distances = Size::new(3, 3).positions().map(|around| {
            let (down, across) = (row / APART + around.row, col / APART + around.col);
            let mut dice = self.dice(down, across);
            let mut gap = |square: u32, line: u32| {
                (f64::from(square) + dice.f64() - 1.0) * f64::from(APART) - f64::from(line)
            };
            gap(down, row).hypot(gap(across, col))
        });
        let mut distances: Vec<f64> = distances.collect();
        distances.sort_by(f64::total_cmp);
        distances[1] - distances[0] > 2.5
    }

    /// Sierpinski's carpet: obstacles of every size.
    fn carpet(&self, Pos { row, col }: Pos) -> bool {
        (0..6).map(|level| 3u32.pow(level)).any(|side| row / side % 3 == 1 && col / side % 3 == 1)
    }

    /// Smooth obstacles in open ground.
    fn islands(&self, Pos { row, col }: Pos) -> bool {
        const APART: u32 = 16;
        let weight = |line: u32, side: u32| f64::from((line % APART).abs_diff(APART * (1 - side)));
        let heights = Size::new(2, 2).positions().map(|corner| {
            let height = self.dice(row / APART + corner.row, col / APART + corner.col).f64();
            height * weight(row, corner.row) * weight(col, corner.col)
        });
        heights.sum::<f64>() > 0.58 * f64::from(APART * APART)
    }
}
