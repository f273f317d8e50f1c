//! Unix systems other than Linux. A run is measured once it has ended, and nothing is hidden from it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

pub fn nameless_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// Orphans go to the system here, so only the program's process group can be ended.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub fn children(_parent: Pid) -> Vec<Pid> {
    Vec::new()
}

pub fn measure(_first: Pid) -> (Duration, u64) {
    (Duration::ZERO, 0)
}

pub struct Confinement;

impl Confinement {
    pub fn new(_hidden: &[PathBuf], _scratch: &Path) -> anyhow::Result<Self> {
        Ok(Self)
    }

    pub fn gap(&self) -> Option<&'static str> {
        Some("this system has no Landlock, so the program can read and change the tests")
    }

    pub fn working_folder(&self) -> Option<&Path> {
        None
    }

    pub fn enter(&self) -> io::Result<()> {
        Ok(())
    }
}
