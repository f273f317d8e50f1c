//! The Programmistika tile puzzle.
