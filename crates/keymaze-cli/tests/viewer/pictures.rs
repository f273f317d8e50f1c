//! What `draw` and `watch -o` write, and what they refuse.

use std::fs;
use std::io::Cursor;

use crate::common::{Ran, keymaze_in};
use crate::{BACK_FOR_KEY, MUD, TILES, WAREHOUSE};

/// Runs `command -o name` on `input`.
fn run(command: &str, name: &str, input: &str) -> (Ran, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let args: Vec<_> = command.split(' ').chain(["-o", name]).collect();
    (keymaze_in(folder.path(), &args, input), fs::read(folder.path().join(name)).ok())
}

#[track_caller]
fn written(command: &str, name: &str, input: &str) -> Vec<u8> {
    let (ran, bytes) = run(command, name, input);
    assert_eq!(ran.answer(), "");
    bytes.unwrap()
}

#[track_caller]
fn refusal(command: &str, name: &str, input: &str) -> String {
    let (ran, bytes) = run(command, name, input);
    assert_eq!(bytes, None);
    ran.refusal()
}

/// The SVG's title and then each piece of its text, with `|` after each.
#[track_caller]
fn words(command: &str, input: &str) -> String {
    let svg = String::from_utf8(written(command, "out.svg", input)).unwrap();
    let texts = svg.lines().filter_map(|line| line.strip_suffix("</text>").or(line.strip_suffix("</title>")));
    texts.map(|text| format!("{}|", text.split_once('>').unwrap().1)).collect()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in {text:?}"));
}

fn pixels(png: Vec<u8>) -> (usize, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width as usize, pixels)
}

#[test]
fn the_comparison_gives_each_stage_its_steps_and_true_cost() {
    let parts =
        ["explored · 4 steps · cost 10|", "explored · 8 steps · cost 8|", "wades through 3 cells of mud"];
    assert_has(&words("watch --compare", MUD), &parts);
    assert_has(&words("watch --search bfs", MUD), &["4 steps costing 10, but the cheapest costs 8"]);
    assert_has(&words("watch --compare --search astar", MUD), &["Stage 4: A* search", "8 steps · cost 8|"]);
    assert_has(&words("watch --compare", BACK_FOR_KEY), &["Every step here costs 1"]);
}

#[test]
fn where_the_costs_agree_the_comparison_says_what_stage_1_still_gets_wrong() {
    let said = |maze| words("watch --compare", maze).split('|').next().unwrap().to_owned();
    assert!(said("S~E").ends_with("so it answers 2 instead of 4."));
    assert!(said("~S.E").ends_with("enters no mud, so its answer is right."));
    for tie in ["####\n#E.#\n#~S#\n####\n", "####\n#S~#\n#.E#\n####\n"] {
        assert_has(&said(tie), &["its answer is right. That route is luck", "equally short one costing 4."]);
    }
}

#[test]
fn a_wave_keeps_its_letters_on_the_smallest_cells() {
    for cell in [1, 10, 20] {
        assert_has(&words(&format!("watch --cell {cell} --at 4"), "Sa.....E"), &["|a|a|S|E|"]);
    }
}

#[test]
fn the_ends_lie_over_the_keys_and_the_keys_over_the_doors() {
    assert_eq!(words("draw --cell 2 --no-route", "SEaA"), "|A|a|S|E|");
}

#[test]
fn the_words_grow_with_a_large_picture() {
    let svg = String::from_utf8(written(
        "draw --cell 256",
        "out.svg",
        &format!("S......E\n{}", "........\n".repeat(7)),
    ));
    assert_has(svg.unwrap().lines().rev().nth(1).unwrap(), &[r#"font-size="28""#, "A cheapest route"]);
}

#[test]
fn the_wave_with_the_key_runs_back_over_covered_ground() {
    // The cell beside the start is settled at cost 1 without the key, and at cost 9 with it.
    assert_has(&words("watch --at 2", BACK_FOR_KEY), &["|1|2|1|2|"]);
    assert_has(&words("watch --at 9", BACK_FOR_KEY), &["|9|a|2|7|a|", "Reaches key a at 4,4"]);
    assert_has(&words("watch", BACK_FOR_KEY), &["14 steps · cost 14 · keys a|"]);
}

#[test]
fn moved_ends_and_other_goals_are_shown() {
    assert_has(&words("watch --from 4,2 --to 2,4", MUD), &["4 steps · cost 8|"]);
    assert_has(&words("draw --to 2,3", MUD), &["1 step costing 3"]);
    assert_has(&words("watch --goal all --return", "E.S.E"), &["8 steps · cost 8|", "|exit 1 2|"]);
    assert_has(&words("watch --goal keys", "a.S.b"), &["6 steps · cost 6 · keys ab|"]);
    assert_has(&words("watch --from 1,1 --to 1,1", "S.E"), &["0 steps · cost 0|"]);
    assert_has(&refusal("draw --no-route --to 9,9", "out.png", MUD), &["9,9 is off the map"]);
}

#[test]
fn no_route_is_an_answer_with_its_reason() {
    assert_has(&words("watch", "#SAaE#"), &["1 state explored · no route|", "door A", "|Runs out of states"]);
    assert_has(&words("draw", "#SAaE#"), &["door A"]);
    assert_has(&words("watch --problem rover --all", "I.SOI"), &["3 states explored · no route|"]);
}

#[test]
fn the_rover_and_the_tiles_have_their_own_views() {
    assert_has(&words("watch --problem rover", WAREHOUSE), &["3 commands away", "|I|", "|O|"]);
    assert_has(
        &words("watch --problem rover --all", WAREHOUSE),
        &["tour of 3 input devices takes 13", "|leg 3|", "explored · 13 commands|"],
    );
    assert_has(&words("draw --problem tiles", TILES), &["3 tiles on 2 centres", "|140|48|7|", "|Product:|"]);
    assert_has(&words("watch --problem tiles --at 1", TILES), &["Centre 2,2: 1 tile of kind 1", "|35|48|7|"]);
    assert_has(&words("watch --problem tiles", TILES), &[&"1|".repeat(25)]);
    assert_has(&refusal("watch --problem tiles", "out.html", &TILES.replace("140", "11")), &["2,3"]);
}

#[test]
fn a_png_shows_the_route_on_the_cells_of_solve() {
    let [(width, with), (_, without)] =
        ["draw --cell 4", "draw --cell 4 --no-route"].map(|command| pixels(written(command, "out.png", MUD)));
    let (bare_width, _) = pixels(written("draw --cell 4 --no-route", "out.png", MUD));
    let at = |pixels: &[u8], width: usize, row: usize, col: usize| {
        pixels[3 * ((22 + 4 * row) * width + 22 + 4 * col)..][..3].to_vec()
    };
    let changed = |row, col| at(&with, width, row, col) != at(&without, bare_width, row, col);
    assert!((1..=5).all(|col| changed(3, col)), "the way round the mud");
    assert!(!changed(1, 3) && !changed(2, 3), "the mud and the wall");
}

#[test]
fn a_gif_has_bounded_frames_that_add_up_to_the_last_picture() {
    let corridor = format!("S{}E", ".".repeat(300));
    let bytes = written("watch --cell 1", "out.gif", &corridor);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    let width = usize::from(decoder.width());
    let (mut shown, mut frames) = (vec![0; 3 * width * usize::from(decoder.height())], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        frames += 1;
        for (at, rgba) in frame.buffer.chunks(4).enumerate().filter(|(_, rgba)| rgba[3] > 0) {
            let (row, col) = (at / usize::from(frame.width), at % usize::from(frame.width));
            let pixel = (usize::from(frame.top) + row) * width + usize::from(frame.left) + col;
            shown[3 * pixel..][..3].copy_from_slice(&rgba[..3]);
        }
    }
    assert_eq!(frames, 160);
    assert!((width, shown) == pixels(written("watch --cell 1", "out.png", &corridor)));
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    for name in ["out.html", "out.gif", "out.png", "out.svg"] {
        let command = if name == "out.html" { "watch" } else { "watch --cell 8" };
        assert!(written(command, name, "aSAE") == written(command, name, "aSAE\r\n"), "{name}");
    }
}

#[test]
fn a_limit_is_refused_with_the_way_out() {
    let long = format!("S{}E", ".".repeat(20_000));
    assert_has(&refusal("watch", "out.html", &long), &["16,384 a side", "keymaze draw"]);
    assert_has(&refusal("draw --cell 4", "out.png", &long), &["65,535 a side", "smaller --cell"]);
    let keys = "S..........\nabcdfghijkl\n";
    assert_has(&refusal("watch --goal keys --return", "out.gif", keys), &["1024 key sets", "keymaze draw"]);
    let ones = format!("201\n{}", "1 ".repeat(201 * 201));
    assert_has(&refusal("watch --problem tiles", "out.html", &ones), &["200 a side", "--explain"]);
}

#[test]
fn bad_usage_names_what_to_pass() {
    assert_has(&crate::common::keymaze(&["watch"], MUD).refusal(), &["-o FILE.html"]);
    assert_has(&refusal("draw", "out.gif", MUD), &["FILE.png or FILE.svg"]);
    assert_has(&refusal("watch", "out.mp4", MUD), &["FILE.html"]);
    assert_has(&refusal("watch --all", "out.html", MUD), &["--problem rover"]);
    assert_has(&refusal("watch --problem rover --compare", "out.html", WAREHOUSE), &["mazes alone"]);
    for command in ["watch --theme dark", "watch --cell 9"] {
        assert_has(&refusal(command, "out.html", MUD), &["are for pictures"]);
    }
    assert_has(&crate::common::keymaze(&["watch", "--cell", "9"], MUD).refusal(), &["is for pictures"]);
    let (ran, page) = run("watch --compare --search bfs", "out.html", MUD);
    assert!(page.is_some() && ran.stderr.contains("--search bfs changes nothing"));
}

#[test]
fn the_input_is_never_the_output() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("maze.svg"), MUD).unwrap();
    for command in ["draw", "watch"] {
        let error = keymaze_in(folder.path(), &[command, "maze.svg", "-o", "./maze.svg"], "").refusal();
        assert_has(&error, &["this is the input"]);
    }
    assert_eq!(fs::read_to_string(folder.path().join("maze.svg")).unwrap(), MUD);
}

#[test]
#[cfg(unix)]
fn the_pictures_in_the_docs_are_current() {
    use std::path::Path;

    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), tempfile::tempdir().unwrap());
    let binaries = Path::new(crate::common::KEYMAZE).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut script = std::process::Command::new("sh");
    script.arg("docs/images/make.sh").arg(folder.path()).current_dir(&root).env("PATH", path);
    assert!(script.status().unwrap().success());
    let kept = fs::read_dir(root.join("docs/images")).unwrap().map(|entry| entry.unwrap().path());
    let svgs: Vec<_> = kept.filter(|path| path.extension().is_some_and(|ending| ending == "svg")).collect();
    assert_eq!(svgs.len(), 6);
    for svg in svgs {
        let fresh = fs::read(folder.path().join(svg.file_name().unwrap())).unwrap();
        assert!(fs::read(&svg).unwrap() == fresh, "{} is stale: run docs/images/make.sh", svg.display());
    }
}

#[test]
fn a_file_of_another_kind_gets_the_advice_that_fits_it() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("board", TILES, "add --problem tiles"),
        ("warehouse", WAREHOUSE, "add --problem rover"),
        ("yard.map", "type octile\nheight 1\nwidth 2\nmap\n..\n", "marks no ends"),
    ];
    for (name, text, advice) in files {
        fs::write(folder.path().join(name), text).unwrap();
        for command in ["draw", "watch"] {
            let error = keymaze_in(folder.path(), &[command, name, "-o", "x.svg"], "").refusal();
            assert!(error.contains(name) && error.contains(advice), "{error}");
        }
    }
}
