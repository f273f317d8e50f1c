//! `keymaze rover` and `keymaze tiles`, as users run them.

#[path = "../common/mod.rs"]
mod common;
mod rover;
mod tiles;
