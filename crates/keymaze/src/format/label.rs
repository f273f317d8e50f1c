//! The labels that a rover's rows may have.

/// The number and the length of a label such as `Row 12:` at the start of `text`.
pub(super) fn label(text: &[u8]) -> Option<(u64, usize)> {
    let text = &text[..text.len().min(LABEL_BYTES)];
    text.get(..3).filter(|word| word.eq_ignore_ascii_case(b"row"))?;
    let colon = text.iter().position(|&byte| matches!(byte, b':' | b'\n' | b'\r'))?;
    let number = std::str::from_utf8(&text[3..colon]).ok()?.trim().parse().ok()?;
    (text[colon] == b':').then_some((number, colon + 1))
}

/// No label is longer.
pub(super) const LABEL_BYTES: usize = 24;
