//! The editor's server, which each test starts for itself on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::MUD;
use crate::common::{KEYMAZE, keymaze, keymaze_in};

struct Editor {
    child: Child,
    host: String,
    /// `?token=…`
    query: String,
    folder: TempDir,
}

impl Editor {
    /// Edits `level.in`, which holds `text` or does not exist.
    fn of(text: Option<&str>, args: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        text.into_iter().for_each(|text| fs::write(folder.path().join("level.in"), text).unwrap());
        Self::start(folder, &[&["level.in"], args].concat(), "")
    }

    fn start(folder: TempDir, args: &[&str], stdin: &str) -> Self {
        let mut command = Command::new(KEYMAZE);
        command.args(["edit", "--no-open"]).args(args).current_dir(folder.path());
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, query) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        assert!(host.starts_with("127.0.0.1:"));
        Self { child, host: host.into(), query: query.into(), folder }
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("level.in")
    }

    fn saved(&self) -> String {
        fs::read_to_string(self.file()).unwrap()
    }

    /// The status and the body of the reply to a request line, headers and a body.
    fn raw(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), String::new());
        stream.write_all(format!("{line} HTTP/1.0\r\n{headers}\r\n{body}").as_bytes()).unwrap();
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn post(&self, more_headers: &str, body: &str) -> (u16, String) {
        let headers = format!("Host: {}\r\nContent-Length: {}\r\n{more_headers}", self.host, body.len());
        self.raw(&format!("POST /order{}", self.query), &headers, body)
    }

    #[track_caller]
    fn ask(&self, order: Value) -> Value {
        let (status, body) = self.post("", &order.to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    /// The order that saves the file as it is now, with one cell painted.
    fn paint(&self, cell: usize, name: &str) -> Value {
        let mut opened = self.ask(json!("open"));
        let kind = opened["kinds"].as_array().unwrap().iter().position(|kind| kind["name"] == name);
        opened["draft"]["cells"][cell] = kind.unwrap().into();
        json!({ "save": { "draft": opened["draft"], "version": opened["version"] } })
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn only_its_own_page_with_the_token_gets_in() {
    let editor = Editor::of(Some(MUD), &[]);
    let Editor { host, query, .. } = &editor;
    let get =
        |target: &str, host: &str| editor.raw(&format!("GET {target}"), &format!("Host: {host}\r\n"), "").0;
    let page = format!("/{query}");
    assert_eq!([get(&page, host), get(&page, &host.replace("127.0.0.1", "localhost"))], [200; 2]);
    for target in ["/", "/?token=", &page[..page.len() - 1], &format!("{page}0")] {
        assert_eq!(get(target, host), 403, "{target}");
    }
    for other in
        ["maze.example", "127.0.0.1", &host.replace("127.0.0.1", "maze.example"), &format!("{host}0")]
    {
        assert_eq!(get(&page, other), 403, "{other}");
    }
    assert_eq!(editor.raw(&format!("GET {page}"), "", "").0, 403);
    for path in ["/level.in", "/../level.in", "//level.in"] {
        assert_eq!(get(&format!("{path}{query}"), host), 404, "{path}");
    }
    assert_eq!(get(&format!("/order{query}"), host), 405);

    let save = editor.paint(24, "wall").to_string();
    for origin in ["http://maze.example", "null", "http://127.0.0.1", &format!("https://{host}")] {
        assert_eq!(editor.post(&format!("Origin: {origin}\r\n"), &save).0, 403, "{origin}");
    }
    assert_eq!(editor.saved(), MUD);
    assert_eq!(editor.post(&format!("Origin: http://{host}\r\n"), &save).0, 200);
    assert_ne!(Editor::of(None, &[]).query, *query);
}

#[test]
fn bad_requests_are_refused_and_it_serves_on() {
    let editor = Editor::of(Some(MUD), &[]);
    let order = format!("POST /order{}", editor.query);
    for (length, status) in
        [("Content-Length: 4194305\r\n", 413), ("Content-Length: 99999999999\r\n", 413), ("", 411)]
    {
        assert_eq!(editor.raw(&order, &format!("Host: {}\r\n{length}", editor.host), "").0, status);
    }
    let draft = |rows: u32, cols: u32, cells: &[u16]| json!({ "solve": { "rows": rows, "cols": cols, "cells": cells } });
    for bad in [
        json!("burn"),
        draft(1, 2, &[1]),
        draft(1, 1, &[999]),
        draft(0, 0, &[]),
        draft(1 << 16, 1 << 16, &[]),
    ] {
        assert_eq!(editor.post("", &bad.to_string()).0, 400, "{bad}");
    }
    assert_eq!(editor.post("", "{").0, 400);
    let endless = editor.ask(draft(1, 1, &[1]));
    assert_eq!(endless["cost"], Value::Null);
    assert!(endless["scene"]["verdict"].as_str().unwrap().contains("no start"));
}

#[test]
fn the_places_that_a_reason_names_are_blamed() {
    let editor = Editor::of(Some("SAaBbE\n"), &[]);
    let answer = editor.ask(json!({ "solve": editor.ask(json!("open"))["draft"] }));
    assert_eq!(answer["scene"]["blamed"], json!([1, 2, 4, 5]));
}

#[test]
fn a_save_never_goes_over_a_change_on_disk() {
    let editor = Editor::of(Some(MUD), &[]);
    let (first_tab, second_tab) = (editor.paint(24, "wall"), editor.paint(23, "mud"));
    editor.ask(first_tab);
    let walled = MUD.replace("#.....#", "#..#..#");
    assert_eq!(editor.saved(), walled);
    assert_eq!((editor.post("", &second_tab.to_string()).0, editor.saved()), (409, walled));

    let save = editor.paint(23, "mud");
    fs::write(editor.file(), "S.E\n").unwrap();
    let (status, why) = editor.post("", &save.to_string());
    assert!(status == 409 && why.contains("changed on disk"), "{why}");
    assert_eq!(editor.saved(), "S.E\n");
}

#[test]
fn a_save_keeps_the_title_the_line_ends_and_the_symbols() {
    let editor = Editor::of(Some("Level 1\r\n2 4\r\nS31E\r\n+--+\r\n"), &["--legend", "wall=+-"]);
    editor.ask(editor.paint(5, "key a"));
    assert_eq!(editor.saved(), "Level 1\r\n2 4\r\nS31E\r\n+a-+\r\n");
}

#[test]
fn a_maze_that_will_not_read_back_is_saved_with_a_warning() {
    let editor = Editor::of(Some("S..E\n"), &[]);
    let reply = editor.ask(editor.paint(1, "key x"));
    assert!(reply["warning"].as_str().unwrap().contains("will not read back"));
    assert_eq!(editor.saved(), "Sx.E\n");
}

#[test]
fn a_new_file_is_written_only_by_a_save() {
    let editor = Editor::of(None, &[]);
    let save = editor.paint(30, "mud");
    assert!(!editor.file().exists());
    editor.ask(save);
    assert_eq!(keymaze_in(editor.folder.path(), &["solve", "level.in"], "").answer(), "18\n");
}

#[test]
fn a_piped_maze_is_edited_but_has_no_file() {
    let editor = Editor::start(tempfile::tempdir().unwrap(), &[], MUD);
    let opened = editor.ask(json!("open"));
    assert_eq!(opened["version"], Value::Null);
    assert_eq!(
        editor.post("", &json!({ "export": { "draft": opened["draft"], "form": "in" } }).to_string()),
        (200, MUD.into())
    );
    assert_eq!(
        editor.post("", &json!({ "save": { "draft": opened["draft"], "version": "" } }).to_string()).0,
        409
    );
}

#[test]
fn it_generates_what_the_command_does() {
    let editor = Editor::start(tempfile::tempdir().unwrap(), &[], "");
    let wish =
        json!({ "rows": 11, "cols": 21, "layout": "prim", "loops": 0.1, "mud": 0.2, "keys": 2, "seed": 7 });
    let export = json!({ "export": { "draft": editor.ask(json!({ "generate": wish })), "form": "in" } });
    let command = "generate --size 11x21 --layout prim --loops 0.1 --mud 0.2 --keys 2 --seed 7";
    assert_eq!(
        editor.post("", &export.to_string()).1,
        keymaze(&command.split(' ').collect::<Vec<_>>(), "").answer()
    );
}

#[test]
fn what_it_cannot_edit_is_refused_before_it_listens() {
    assert!(keymaze(&["edit", "--no-open", "nowhere/x.in"], "").refusal().contains("folder does not exist"));
    assert!(keymaze(&["edit", "--no-open"], "S?E").refusal().contains('?'));
    assert!(
        keymaze(&["edit", "--no-open"], format!("S{}E", ".".repeat(1000))).refusal().contains("1001 a side")
    );
}
