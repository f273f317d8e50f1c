//! One scene, drawn in every form.
//!
//! A [`scene::Scene`] holds all that is shown, in words and in numbers. A [`playhead::Playhead`] gives
//! its look at one tick, which [`picture`] and [`terminal`] draw. The page gets the scene itself.

pub mod picture;
mod playhead;
pub mod scene;
pub mod terminal;
pub mod theme;
mod wrap;
