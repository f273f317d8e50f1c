//! The generators, judged from the bytes that they write, by solvers that share no code with the library.

mod mazes;
mod mistakes;
mod others;
mod pack;
mod plain;
mod seeds;
