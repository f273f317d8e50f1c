//! The warehouse rover problem.
