//! Shapes as SVG.

use core::fmt::NumBuffer;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

use html_escape::encode_text;

use super::font::FAMILY;
use super::shapes::{Cells, Figure, Item, Text};
use crate::render::theme::Rgb;

pub fn write(figure: &Figure, title: &str) -> Result<String, fmt::Error> {
    let Figure { width, height, paper, items } = figure;
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FAMILY}" stroke-linecap="round" stroke-linejoin="round" role="img">"#
    )?;
    writeln!(svg, "<title>{}</title>", encode_text(title))?;
    writeln!(svg, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(*paper))?;
    for item in items {
        match item {
            Item::Cells(cells) => write_cells(&mut svg, cells)?,
            Item::Square { centre, side, radius, colour } => {
                let ([x, y], side, radius) =
                    (centre.map(|at| short(at - side / 2.0)), short(*side), short(*radius));
                let fill = hex(*colour);
                writeln!(
                    svg,
                    r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" rx="{radius}" fill="{fill}"/>"#
                )?;
            }
            Item::Line { points, width, colour } => {
                write!(
                    svg,
                    r#"<path fill="none" stroke="{}" stroke-width="{}" d="M"#,
                    hex(*colour),
                    short(*width)
                )?;
                points.iter().try_for_each(|&[x, y]| write!(svg, " {},{}", short(x), short(y)))?;
                writeln!(svg, r#""/>"#)?;
            }
            Item::Text(Text { text, .. }) if text.is_empty() => {}
            Item::Text(Text { at, centred, face, colour, text }) => {
                let ([x, y], size, fill) = (at.map(short), short(face.size), hex(*colour));
                let anchor = if *centred { r#" text-anchor="middle""# } else { "" };
                let weight = if face.bold { r#" font-weight="bold""# } else { "" };
                let text = encode_text(text);
                writeln!(
                    svg,
                    r#"<text x="{x}" y="{y}" font-size="{size}" fill="{fill}"{anchor}{weight}>{text}</text>"#
                )?;
            }
        }
    }
    svg.push_str("</svg>\n");
    Ok(svg)
}

/// One path for each colour, with a stroke for each run of cells in a row.
fn write_cells(svg: &mut String, cells: &Cells) -> fmt::Result {
    let Cells { origin: [left, top], side, cols, fills, rule } = cells;
    let rows = fills.len() / cols;
    // Each path with the cell where its pen rests, since moves from there are the shortest to write.
    let mut paths = BTreeMap::<Rgb, (String, [i64; 2])>::new();
    for (fills, row) in fills.chunks_exact(*cols).zip(0..) {
        let mut col = 0;
        for run in fills.chunk_by(|one, next| one == next) {
            let (path, pen) = paths.entry(run[0]).or_default();
            for (letter, number) in [('m', col - pen[0]), (' ', row - pen[1]), ('h', run.len() as i64)] {
                path.push(letter);
                path.push_str(number.format_into(&mut NumBuffer::new()));
            }
            col += run.len() as i64;
            *pen = [col, row];
        }
    }
    writeln!(
        svg,
        r#"<g transform="translate({left} {top}) scale({side})" fill="none" stroke-linecap="butt" shape-rendering="crispEdges">"#
    )?;
    for (colour, (path, _)) in paths {
        writeln!(svg, r#"<path stroke="{}" d="M0 .5{path}"/>"#, hex(colour))?;
    }
    if let Some(rule) = rule {
        let (colour, width, percent) = (hex(*rule), 1.0 / *side as f32, Cells::RULE_PERCENT);
        write!(svg, r#"<path stroke="{colour}" stroke-width="{width:.3}" opacity="0.{percent:02}" d=""#)?;
        (1..rows).try_for_each(|row| write!(svg, "M0 {row}h{cols}"))?;
        (1..*cols).try_for_each(|col| write!(svg, "M{col} 0v{rows}"))?;
        writeln!(svg, r#""/>"#)?;
    }
    writeln!(svg, "</g>")
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn short(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}
