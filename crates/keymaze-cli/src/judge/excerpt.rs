//! Showing a little of what a program printed, so that it cannot drive the terminal.

const WIDTH: usize = 100;

/// `text` on one line, with control and invisible characters escaped.
pub fn harmless(text: &str) -> String {
    let mut shown = String::new();
    for symbol in text.chars() {
        match symbol {
            '"' | '\'' | '\\' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}

/// The first few `names` on one line, and how many more there are.
pub fn listed(names: &[&str]) -> String {
    let (shown, rest) = names.split_at(names.len().min(10));
    let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
    harmless(&shown.join(", ")) + &more
}

/// The first `count` lines.
pub fn head(bytes: &[u8], count: usize) -> Vec<String> {
    let mut lines = lines(bytes);
    let shown: Vec<_> = lines.by_ref().take(count).map(clipped).collect();
    shown.into_iter().chain(lines.next().map(|_| "...".into())).collect()
}

/// The last `count` lines.
pub fn tail(bytes: &[u8], count: usize) -> Vec<String> {
    let mut lines = lines(bytes).rev();
    let shown: Vec<_> = lines.by_ref().take(count).map(clipped).collect();
    shown.into_iter().chain(lines.next().map(|_| "...".into())).rev().collect()
}

/// `lines` in a column to the right of `label`.
pub fn labelled(label: &str, lines: &[String]) -> String {
    let lines = if lines.is_empty() { &["(nothing)".into()] } else { lines };
    let labels = std::iter::once(format!("{label}:")).chain(std::iter::repeat(String::new()));
    labels.zip(lines).map(|(label, line)| format!("    {label:<9} {line}\n")).collect()
}

fn lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    bytes.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

fn clipped(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(&line[..line.len().min(4 * WIDTH + 4)]).replace('\t', "    ");
    let end = text.char_indices().nth(WIDTH).map_or(text.len(), |(at, _)| at);
    harmless(&text[..end]) + if end < text.len() { "..." } else { "" }
}
