//! The maze problem.

mod cover;
mod drawing;

use self::drawing::Drawing;
use super::output::{self, Lines};
use super::{Case, ContestError, Problem, Stage, Test, Verdict, map, sample};
use crate::format::{self, Legend, Sheet};
use crate::{Cell, Key, Maze, Pos, Query, Solver, generate, search};

/// The maze problem. The default has keys and mud, and asks for the cost alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mazes {
    /// What samples may hold. At [`Stage::Drawing`], an output must also draw the route.
    pub stage: Stage,
}

impl Problem for Mazes {
    fn validate(&self, input: &[u8]) -> Vec<ContestError> {
        let keys = Key::all().take(Key::CONTEST_KINDS);
        let mut allowed = vec![Cell::Wall, Cell::FLOOR, Cell::Start, Cell::Exit, Cell::MUD];
        allowed.extend(keys.clone().map(Cell::Key).chain(keys.map(Cell::Door)));
        map::validate(input, &Legend::maze(), &allowed, |maze| {
            [exit_flaw(maze), border_flaw(maze)].into_iter().flatten().collect()
        })
    }

    fn pack(&self, seed: u64) -> Result<Vec<Test>, ContestError> {
        let test = |maze: &Maze| {
            let input = maze.to_string();
            let case = Solved::new(input.as_bytes(), false)?;
            let twin = search::textbook(maze, &Query::default())?;
            ContestError::confirm(case.cost, twin.map(|route| route.cost))?;
            Ok(Test { input, answer: case.answer() })
        };
        generate::pack::mazes(seed).iter().map(test).collect()
    }

    fn solve(&self, input: &[u8]) -> Result<Box<dyn Case>, ContestError> {
        Ok(Box::new(Solved::new(input, self.stage == Stage::Drawing)?))
    }

    fn sample(&self, seed: u64, number: u64) -> String {
        map::write(&sample::maze(self.stage, seed, number), &Legend::maze())
    }

    fn simpler(&self, input: &str) -> Vec<String> {
        map::simpler(input, &Legend::maze(), 1)
    }
}

fn exit_flaw(maze: &Maze) -> Option<String> {
    match maze.exits().take(2).collect::<Vec<_>>()[..] {
        [] => Some("there is no exit".into()),
        [first, second] => Some(format!("there is an exit at {first} and another at {second}: keep one")),
        _ => None,
    }
}

/// The exit alone may stand in the outer wall.
fn border_flaw(maze: &Maze) -> Option<String> {
    let is_gap = |&pos: &Pos| !matches!(maze.cell(pos), Cell::Wall | Cell::Exit);
    maze.size().border().find(is_gap).map(|gap| format!("the border is open at {gap}: it must be wall"))
}

struct Solved {
    sheet: Sheet,
    cost: Option<u64>,
    /// Whether an output must draw the route.
    drawn: bool,
}

impl Solved {
    fn new(input: &[u8], drawn: bool) -> Result<Self, ContestError> {
        let sheet = format::read_sheet(input, &Legend::maze())?;
        let cost = Solver::new(&sheet.maze).cost(&Query::default())?;
        Ok(Self { sheet, cost, drawn })
    }

    fn check_cost(&self, lines: &mut Lines) -> Result<(), Verdict> {
        let line = lines.first()?;
        let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        match (self.cost, output::integer(word, lines.number)?) {
            (None, given) if given != -1 => {
                Err(Verdict::Wrong(format!("{given} is given, but there is no route, so the answer is -1")))
            }
            (Some(cost), given) if given != cost as i64 => {
                Err(Verdict::Wrong(format!("{given} is given, but the least cost is {cost}")))
            }
            _ if !rest.is_empty() => Err(output::surplus(lines.number, rest.trim_ascii())),
            _ => Ok(()),
        }
    }

    /// Reads a whole output, which has a drawing if one is `wanted` and there is a route.
    fn read(&self, text: &str, wanted: bool) -> Result<Option<Drawing>, Verdict> {
        let mut lines = Lines::new(text);
        self.check_cost(&mut lines)?;
        let rows = (wanted && self.cost.is_some()).then(|| map::rows(&self.sheet, None));
        let drawing = rows.map(|rows| Drawing::read(&mut lines, &rows)).transpose()?;
        lines.end().map(|()| drawing)
    }

    fn drawing(&self) -> Option<String> {
        Some(map::rows(&self.sheet, Some(&crate::solve(&self.sheet.maze).ok()??)))
    }
}

impl Case for Solved {
    fn answer(&self) -> String {
        let drawing = self.drawn.then(|| self.drawing()).flatten().unwrap_or_default();
        self.cost.map_or_else(|| "-1\n".into(), |cost| format!("{cost}\n{drawing}"))
    }

    fn picture(&self) -> Option<String> {
        (!self.drawn).then(|| self.drawing())?
    }

    fn exercises(&self, stage: Stage) -> bool {
        let (maze, keys) = (&self.sheet.maze, self.sheet.maze.key_kinds());
        match stage {
            Stage::Walls => true,
            Stage::Drawing => self.cost.is_some(),
            Stage::Keys => maze.doors().any(|(_, key)| keys.contains(key)),
            Stage::Mud => !maze.planes().is_level(),
        }
    }

    fn check(&self, output: &[u8]) -> Result<Verdict, ContestError> {
        let (text, maze) = (output::text(output), &self.sheet.maze);
        Ok(match (self.read(&text, self.drawn), maze.start().zip(self.cost)) {
            (Ok(Some(drawing)), Some((start, cost))) if maze.key_kinds().is_empty() => {
                Verdict::of(drawing.check_exact(maze, start, cost))
            }
            (Ok(Some(drawing)), Some((_, cost))) => cover::check(maze, drawing.stars(), cost)?,
            (outcome, _) => Verdict::of(outcome.map(drop)),
        })
    }

    fn check_answer(&self, answer: &[u8]) -> Result<Verdict, ContestError> {
        if self.read(&output::text(answer), false).is_ok() { Ok(Verdict::Right) } else { self.check(answer) }
    }
}
