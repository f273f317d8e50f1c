//! One maze's answer, in each output form.

use std::io::{self, Write};
use std::path::Path;

use keymaze::format::Sheet;
use keymaze::{Query, Route, Solver};

use super::explain;
use crate::maze_args::{self, MazeArgs};
use crate::output;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Cost,
    Put,
    Moves,
    Json,
    Explain,
}

/// All that can be refused has been settled, so printing it leaves no half of an answer.
pub struct Answer {
    cost: Option<u64>,
    detail: Detail,
}

enum Detail {
    Lines(String),
    Drawing(Box<(Sheet, Route, Query)>),
    Moves(Route),
    Json(Option<Route>),
}

/// Reads the maze at `path`, and solves it as far as `form` needs.
pub fn find(args: &MazeArgs, path: Option<&Path>, form: Form) -> anyhow::Result<Answer> {
    let refusal = |error| maze_args::refusal(path, error);
    let nothing = Detail::Lines(String::new());
    if form == Form::Put {
        let (sheet, query) = args.read_sheet(path)?;
        let route = Solver::new(&sheet.maze).route(&query).map_err(refusal)?;
        let cost = route.as_ref().map(|route| route.cost);
        let detail = route.map_or(nothing, |route| Detail::Drawing(Box::new((sheet, route, query))));
        return Ok(Answer { cost, detail });
    }
    let (maze, query) = args.read(path)?;
    let mut solver = Solver::new(&maze);
    if form == Form::Cost {
        return Ok(Answer { cost: solver.cost(&query).map_err(refusal)?, detail: nothing });
    }
    let route = solver.route(&query).map_err(refusal)?;
    let cost = route.as_ref().map(|route| route.cost);
    let detail = match (form, route) {
        (Form::Json, route) => Detail::Json(route),
        (Form::Explain, Some(route)) => Detail::Lines(explain::story(&maze, &query, &route)?),
        (Form::Explain, None) => {
            let reason = solver.reason(&query).map_err(refusal)?;
            reason.map_or(nothing, |reason| Detail::Lines(format!("{}\n", reason.to_string().trim_end())))
        }
        (_, route) => route.map_or(nothing, Detail::Moves),
    };
    Ok(Answer { cost, detail })
}

impl Answer {
    /// Prints the answer, under the name of its `file` if it is one of several.
    pub fn print(&self, file: Option<&Path>) -> anyhow::Result<()> {
        output::stream(|out| self.write(file, out))
    }

    fn write(&self, file: Option<&Path>, out: &mut dyn Write) -> io::Result<()> {
        let mut head =
            file.map_or_else(Vec::new, |file| [file.as_os_str().as_encoded_bytes(), b"\t"].concat());
        head.extend(self.cost.map_or_else(|| "-1\n".into(), |cost| format!("{cost}\n")).bytes());
        match &self.detail {
            Detail::Lines(lines) => out.write_all(&[&head, lines.as_bytes()].concat()),
            Detail::Drawing(drawing) => {
                let (sheet, route, query) = &**drawing;
                out.write_all(&head).and_then(|()| sheet.draw_to(route, query, out))
            }
            Detail::Moves(route) => write_moves(head, route, b"\n", out),
            Detail::Json(route) => write_json(file, route.as_ref(), out),
        }
    }
}

fn write_json(file: Option<&Path>, route: Option<&Route>, out: &mut dyn Write) -> io::Result<()> {
    let mut head = Vec::from(b"{");
    if let Some(file) = file {
        write!(head, "\"file\":{},", serde_json::Value::from(file.to_string_lossy()))?;
    }
    let Some(route) = route else {
        head.extend(b"\"cost\":null,\"start\":null,\"moves\":null}\n");
        return out.write_all(&head);
    };
    write!(head, "\"cost\":{},\"start\":[{}],\"moves\":\"", route.cost, route.start)?;
    write_moves(head, route, b"\"}\n", out)
}

/// Writes `text`, the route's letters and `tail`, through a buffer that stays small.
fn write_moves(mut text: Vec<u8>, route: &Route, tail: &[u8], out: &mut dyn Write) -> io::Result<()> {
    for (number, moves) in route.moves.chunks(64 << 10).enumerate() {
        if number > 0 {
            out.write_all(&text)?;
            text.clear();
        }
        text.reserve(moves.len() + tail.len());
        text.extend(moves.iter().map(|direction| direction.letter() as u8));
    }
    text.extend(tail);
    out.write_all(&text)
}
