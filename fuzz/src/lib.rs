//! What the targets demand of every reader.

use keymaze::format::{self, Legend, ReadError, Sheet};

/// A refusal can be shown, and a map that was read is the same map when it is written and read again.
pub fn check_reading(read: Result<Sheet, ReadError>, legend: &Legend) {
    match read {
        Ok(sheet) => {
            let size = sheet.maze.size();
            let text = [format!("{} {}\n", size.rows, size.cols).into_bytes(), sheet.rows()].concat();
            assert_eq!(format::read(&text[..], legend), Ok(sheet.maze));
        }
        Err(error) => check_refusal(&error),
    }
}

/// The error is short, marks a real part of its excerpt, and cannot steer a terminal.
pub fn check_refusal(error: &ReadError) {
    let message = error.to_string();
    assert!(message.len() < 2000 && !message.contains(char::is_control), "{message:?}");
    if let Some(place) = error.location() {
        assert!(place.excerpt.get(place.span.clone()).is_some() && !place.excerpt.contains(char::is_control));
    }
}
