//! Whole HTML files, with their styles, scripts and data inside.

use html_escape::encode_text;
use serde_json::{Value, json};

use super::wire;
use crate::render::scene::Scene;
use crate::render::theme::{DARK, LIGHT};

macro_rules! scripts {
    ($($name:literal),*) => { &[$(include_str!(concat!("scripts/", $name, ".js"))),*] };
}

/// Each module comes after those that it imports.
const PLAYER: &[&str] = scripts![
    "dom", "theme", "scene", "clock", "playhead", "camera", "gestures", "signs", "tags", "painter", "panel",
    "timeline", "player"
];
const WATCH: &[&str] = scripts!["watch"];
const EDITOR: &[&str] = scripts!["api", "draft", "brushes", "resize", "easel", "editor"];

/// The page that plays `scene`. It loads nothing.
pub fn player(scene: &Scene, name: &str) -> String {
    let body =
        format!("{}<noscript>{}</noscript>", include_str!("markup/player.html"), encode_text(&scene.verdict));
    document(name, "'none'", "", &body, json!({ "scene": wire::scene(scene) }), WATCH)
}

/// The editor, which talks to its own server alone.
pub(super) fn editor(name: &str) -> String {
    let (editor, player) = (include_str!("markup/editor.html"), include_str!("markup/player.html"));
    let body = format!(r#"{editor}<dialog id="theatre" aria-label="The search">{player}</dialog>"#);
    document(name, "'self'", include_str!("markup/editor.css"), &body, json!({}), EDITOR)
}

fn document(
    name: &str,
    connect: &str,
    more_style: &str,
    body: &str,
    mut data: Value,
    entry: &[&str],
) -> String {
    data["name"] = name.into();
    data["themes"] = json!({ "light": LIGHT, "dark": DARK });
    // `<` occurs in JSON's strings alone, and nothing else can end a script element.
    let data = data.to_string().replace('<', "\\u003c");
    // The modules share one scope here, so their imports, one a line, are dropped.
    let lines = PLAYER.iter().chain(entry).flat_map(|module| module.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    let (title, style) = (encode_text(name), include_str!("markup/player.css"));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src {connect}">
<link rel="icon" href="data:,">
<title>{title} · keymaze</title>
<style>
{style}{more_style}</style>
{body}
<script type="application/json" id="data">{data}</script>
<script type="module">
{script}</script>
</html>
"#
    )
}
