//! Running a program under limits.
