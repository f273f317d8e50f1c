//! What the editor's server does for each order.

use std::collections::HashMap;
use std::num::NonZeroU8;

use keymaze::format;
use keymaze::generate::{Layout, Recipe};
use keymaze::search::Method;
use keymaze::{Cell, Key, Maze, Query, Size, SolveError};
use serde_json::{Value, json};

use super::request::{Draft, Form, Order, Wish};
use super::{Document, page, wire};
use crate::render::picture::{self, Style};
use crate::render::scene::{Kind, Scene};

#[derive(Debug)]
pub struct Editor {
    pub document: Document,
    /// What a cell of a draft can be: wall, floor, and then all that the legend can write.
    brushes: Vec<Cell>,
    /// How many of the brushes paint a contest input.
    common: usize,
}

#[derive(Debug)]
pub struct Reply {
    pub media: &'static str,
    pub bytes: Vec<u8>,
}

impl Editor {
    pub fn new(document: Document) -> Self {
        let lock = |key| [Cell::Key(key), Cell::Door(key)];
        let writable = |cell: &Cell| document.legend.symbol(*cell).is_some();
        let contest = [Cell::MUD, Cell::Start, Cell::Exit]
            .into_iter()
            .chain(Key::all().take(Key::CONTEST_KINDS).flat_map(lock));
        let mut brushes: Vec<_> =
            [Cell::Wall, Cell::FLOOR].into_iter().chain(contest.filter(writable)).collect();
        let common = brushes.len();
        let terrain =
            (2..=u8::MAX).filter_map(NonZeroU8::new).map(Cell::Ground).filter(|&cell| cell != Cell::MUD);
        brushes.extend(terrain.chain(Key::all().skip(Key::CONTEST_KINDS).flat_map(lock)).filter(writable));
        Self { document, brushes, common }
    }

    pub fn kinds(&self) -> usize {
        self.brushes.len()
    }

    pub fn serve(&self, order: Order) -> anyhow::Result<Reply> {
        let answer = match order {
            Order::Open => {
                let (maze, version) = self.document.open()?;
                json!({
                    "draft": self.draft(&maze)?,
                    "version": version,
                    "kinds": self.brushes.iter().map(|&cell| Kind::of(cell)).collect::<Vec<_>>(),
                    "common": self.common,
                    "layouts": Layout::ALL.map(Layout::name),
                })
            }
            Order::Solve(draft) => solve(&self.maze(&draft)?)?,
            Order::Search { draft, compare } => wire::scene(&search(&self.maze(&draft)?, compare)?),
            Order::Generate(Wish { rows, cols, layout, loops, mud, keys, seed }) => {
                let (size, layout, keys) = (Size::new(rows, cols), layout.parse()?, keys.into());
                self.draft(&Recipe { size, layout, loops, mud, keys, ..Recipe::default() }.maze(seed)?)?
            }
            Order::Save { draft, version } => {
                let (version, text) = self.document.save(&self.maze(&draft)?, &version)?;
                let fault = format::read(text.as_bytes(), &self.document.legend).err();
                json!({ "version": version, "warning": fault.map(|fault| format!("saved, but it will not read back: {fault}")) })
            }
            Order::Export { draft, form } => {
                return Ok(Reply {
                    media: "application/octet-stream",
                    bytes: self.export(&self.maze(&draft)?, form)?,
                });
            }
        };
        Ok(Reply { media: "application/json", bytes: answer.to_string().into() })
    }

    fn maze(&self, draft: &Draft) -> anyhow::Result<Maze> {
        let size = Size::new(draft.rows, draft.cols);
        Ok(Maze::from_fn(size, |pos| self.brushes[usize::from(draft.cells[size.index(pos)])])?)
    }

    fn draft(&self, maze: &Maze) -> anyhow::Result<Value> {
        let places: HashMap<_, _> = self.brushes.iter().zip(0u16..).collect();
        let cells: Option<Vec<_>> = maze.to_grid().values().iter().map(|cell| places.get(cell)).collect();
        anyhow::ensure!(cells.is_some(), "the legend has no symbol for some of this maze's cells");
        Ok(json!({ "rows": maze.size().rows, "cols": maze.size().cols, "cells": cells }))
    }

    fn export(&self, maze: &Maze, form: Form) -> anyhow::Result<Vec<u8>> {
        let (still, style) = (|| Scene::maze(maze, &query(), true), Style::default());
        match form {
            Form::In => Ok(format::write(maze, &self.document.legend).into()),
            Form::Png => picture::png(&still()?, None, &style),
            Form::Svg => picture::svg(&still()?, None, &style),
            Form::Gif => picture::gif(&search(maze, false)?, &style),
            Form::Html => Ok(page::player(&search(maze, false)?, &self.document.name).into()),
        }
    }
}

/// An answer must come while the brush moves, so a search that needs much memory is refused early.
fn query() -> Query {
    Query { memory_limit: 512 << 20, ..Query::default() }
}

fn search(maze: &Maze, compare: bool) -> anyhow::Result<Scene> {
    Scene::search(maze, &query(), Method::Dijkstra, compare)
}

/// A draft may lack an end for a while: then it has no cost, not even -1.
fn solve(maze: &Maze) -> anyhow::Result<Value> {
    let (cost, scene) = match Scene::maze(maze, &query(), true) {
        Ok(scene) => (scene.panels[0].walk.as_ref().map_or(json!(-1), |walk| json!(walk.cost())), scene),
        Err(error) => {
            let verdict = format!("There is no answer yet: {}.", error.downcast::<SolveError>()?);
            (Value::Null, Scene { verdict, ..Scene::maze(maze, &query(), false)? })
        }
    };
    Ok(json!({ "cost": cost, "scene": wire::scene(&scene) }))
}
