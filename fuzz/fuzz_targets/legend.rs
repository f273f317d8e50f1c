//! Legends, and maps in their symbols. Each line before the first empty one is a role's byte, then symbols.
#![no_main]

use keymaze::format::{self, Legend};

const ROLES: [&str; 10] = ["wall=", "floor=", "start=", "exit=", "mud=", "keys=", "2=", "17=", "255=", ""];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (assignments, map) = text.split_once("\n\n").unwrap_or((text, ""));
    let mut legend = Legend::maze();
    for mut symbols in assignments.lines().map(str::chars) {
        let role = ROLES[symbols.next().map_or(0, |first| first as usize % ROLES.len())];
        if let Err(error) = legend.assign(&format!("{role}{}", symbols.as_str())) {
            assert!(!error.to_string().contains(char::is_control));
        }
    }
    let read = format::read_sheet(map.as_bytes(), &legend);
    if let Ok(sheet) = &read {
        assert!(
            sheet.symbols().iter().all(|(pos, &symbol)| legend.cell(symbol) == Some(sheet.maze.cell(pos)))
        );
    }
    keymaze_fuzz::check_reading(read, &legend);
});
