//! Proofs that a mistake changes a map's answer. Most mistakes solve some other map correctly, so the
//! proof is that map's cost.

use crate::generate::draft::Draft;
use crate::generate::proof;
use crate::{Cell, Key, Maze, Size};

/// A map, with its cells to hand and its right answer.
#[derive(Debug)]
pub(super) struct Candidate {
    pub maze: Maze,
    pub answer: Option<u64>,
    draft: Draft,
}

fn answer(maze: &Maze) -> Option<u64> {
    proof::cost(maze).expect("a test has its ends, and at most four keys")
}

impl Candidate {
    pub fn new(maze: Maze) -> Self {
        let draft = Draft { size: maze.size(), cells: maze.to_grid().values().to_vec() };
        Self { answer: answer(&maze), maze, draft }
    }

    /// The answer of a program that reads each cell as `misread` gives it.
    fn answer_if(&self, misread: impl Fn(Cell) -> Cell) -> Option<u64> {
        let cells = self.draft.cells.iter().copied().map(misread).collect();
        answer(&Draft { cells, ..self.draft }.to_maze())
    }

    /// Whether it matters if `cell` is taken for `other`.
    pub fn tells(&self, cell: Cell, other: Cell) -> bool {
        self.answer_if(|read| if read == cell { other } else { read }) != self.answer
    }

    /// Whether it catches rows and columns swapped, or taken as equal. Such a program either sees only
    /// the leading square, or breaks the symbols into rows of the wrong length.
    pub fn is_oblong(&self) -> bool {
        let Size { rows, cols } = self.draft.size;
        let mut ends = self.maze.exits().chain(self.maze.start());
        let reshaped = Draft { size: Size::new(cols, rows), cells: self.draft.cells.clone() };
        ends.any(|end| end.row.max(end.col) >= rows.min(cols)) && answer(&reshaped.to_maze()) != self.answer
    }

    /// Whether it catches doors as walls, doors as floor, and any key opening any door.
    pub fn needs_its_locks(&self) -> bool {
        let doors_as = |other| self.answer_if(|cell| if let Cell::Door(_) = cell { other } else { cell });
        let one = Key::all().next().expect("there are kinds of key");
        let all_alike = self.answer_if(|cell| match cell {
            Cell::Key(_) => Cell::Key(one),
            Cell::Door(_) => Cell::Door(one),
            _ => cell,
        });
        ![doors_as(Cell::Wall), doors_as(Cell::FLOOR), all_alike].contains(&self.answer)
    }

    /// Whether `key` lies in a dead end. If it is needed, every route enters a cell twice, which a visited
    /// mark for the cell alone forbids.
    pub fn hides(&self, key: Key) -> bool {
        self.maze.keys().any(|(pos, kind)| kind == key && self.draft.is_dead_end(self.draft.size.index(pos)))
    }

    /// Whether every route that fetches `key` is dearer than the answer: it lies in a dead end, and even
    /// with its doors gone there is no cheaper route.
    pub fn is_decoy(&self, key: Key) -> bool {
        self.hides(key) && !self.tells(Cell::Door(key), Cell::FLOOR)
    }

    /// Whether it catches mud as floor and mud as wall.
    pub fn needs_its_mud(&self) -> bool {
        self.tells(Cell::MUD, Cell::FLOOR) && self.tells(Cell::MUD, Cell::Wall)
    }

    /// Whether every route of fewest steps is dearer than the answer, in a walled maze without doors.
    pub fn rewards_a_longer_way(&self) -> bool {
        let draft = &self.draft;
        let steps = draft.steps_from(self.place_of(Cell::Start));
        let mut by_steps: Vec<(u32, usize)> = steps.reached().map(|(at, steps)| (steps, at)).collect();
        by_steps.sort_unstable();
        let mut least = vec![0; draft.cells.len()];
        for &(step, at) in &by_steps[1..] {
            let before = draft.ways(at).filter(|&from| steps[from] < step).map(|from| least[from]).min();
            least[at] = before.unwrap_or(0) + draft.cells[at].cost().map_or(0, u64::from);
        }
        Some(least[self.place_of(Cell::Exit)]) > self.answer
    }

    /// The maze with `doors` in a row at the end of the only way to the exit, if that is a plain corridor.
    pub fn with_gate(mut self, doors: &[Key]) -> Option<Self> {
        let mut at = self.place_of(Cell::Exit);
        let mut behind = at;
        for &key in doors.iter().rev() {
            let onward: Vec<usize> = self.draft.ways(at).filter(|&next| next != behind).collect();
            let &[next] = &onward[..] else { return None };
            (self.draft.cells[next] == Cell::FLOOR).then_some(())?;
            self.draft.cells[next] = Cell::Door(key);
            (behind, at) = (at, next);
        }
        Some(Self::new(self.draft.to_maze())).filter(|gated| gated.answer == self.answer)
    }

    fn place_of(&self, wanted: Cell) -> usize {
        self.draft.cells.iter().position(|&cell| cell == wanted).expect("a test has both ends")
    }
}
