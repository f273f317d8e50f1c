//! A recording of a textbook search.
