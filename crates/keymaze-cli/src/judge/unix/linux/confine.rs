//! Hiding the tests from a program with Landlock.
//!
//! Landlock only grants, and a right on a folder reaches all that is below it. So the folders on the way
//! to a hidden file get no right but listing, and each other entry in them gets every right. A right
//! belongs to a file and not to its name: links are not followed, and entries are compared by inode.
//!
//! No file can be created in such a folder, so a program that would run in one gets a stand-in for it.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope,
};
use rustix::process::{Signal, set_parent_process_death_signal};

/// The first version that covers every way to change a file's contents.
const VERSION: ABI = ABI::V3;

/// Rules for a program to run under. Those that the kernel does not know are left out.
pub struct Confinement {
    rules: RulesetCreated,
    stand_in: Option<PathBuf>,
}

impl Confinement {
    /// Rules that allow `scratch` and all that is there now, but the files in `hidden`.
    pub fn new(hidden: &[PathBuf], scratch: &Path) -> anyhow::Result<Self> {
        let all = AccessFs::from_all(VERSION);
        let mut rules = Ruleset::default().handle_access(all)?.scope(Scope::Signal)?.create()?;
        let everywhere = if hidden.is_empty() { all } else { AccessFs::ReadDir.into() };
        rules = rules.add_rule(PathBeneath::new(PathFd::new("/")?, everywhere))?;
        rules = rules.add_rule(PathBeneath::new(PathFd::new(scratch)?, all))?;

        let folders = folders_above(hidden)?;
        let withheld: HashSet<_> = hidden
            .iter()
            .chain(&folders)
            .filter_map(|path| fs::metadata(path).ok())
            .map(|file| inode(&file))
            .collect();
        for entry in folders.iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten() {
            let flags = libc::O_PATH | libc::O_NOFOLLOW;
            // An entry that has gone meanwhile needs no right.
            let Ok(handle) = File::options().read(true).custom_flags(flags).open(entry.path()) else {
                continue;
            };
            let Ok(file) = handle.metadata() else { continue };
            if !file.is_symlink() && !withheld.contains(&inode(&file)) {
                let rights = if file.is_dir() { all } else { AccessFs::from_file(VERSION) };
                // Landlock refuses a rule for the kernel's own files, such as a mounted namespace.
                let _ = (&mut rules).add_rule(PathBeneath::new(handle, rights));
            }
        }
        let closed =
            std::env::current_dir().ok().filter(|here| folders.contains(here) && has(AccessFs::MakeReg));
        let stand_in = closed.map(|here| stand_in(&here, &scratch.join(".root"))).transpose()?;
        Ok(Self { rules, stand_in })
    }

    /// Where the program is to run, if not in the current folder.
    pub fn working_folder(&self) -> Option<&Path> {
        self.stand_in.as_deref()
    }

    /// What this kernel leaves open, if anything.
    pub fn gap(&self) -> Option<&'static str> {
        if !has(AccessFs::ReadFile) {
            Some("this kernel has no Landlock, so the program can read and change the tests")
        } else if !has(AccessFs::Truncate) {
            Some("this kernel's Landlock is older than Linux 6.2, so the program can truncate the tests")
        } else {
            None
        }
    }

    /// Binds the calling process and all that it starts, and has it killed if its parent dies.
    pub fn enter(&self) -> io::Result<()> {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        self.rules.try_clone()?.restrict_self().map(drop).map_err(io::Error::other)
    }
}

/// Whether this kernel can withhold `right`.
fn has(right: AccessFs) -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).handle_access(right).is_ok()
}

/// Makes a folder below `root` from which every relative path leads where it does from `folder`.
///
/// It holds a link to each entry of `folder`, and so do the folders above it, for the sake of `..`.
fn stand_in(folder: &Path, root: &Path) -> io::Result<PathBuf> {
    let twin = |path: &Path| root.join(path.iter().skip(1).collect::<PathBuf>());
    fs::create_dir_all(twin(folder))?;
    let entries = folder.ancestors().filter_map(|above| fs::read_dir(above).ok()).flatten().flatten();
    for path in entries.map(|entry| entry.path()).filter(|path| !folder.starts_with(path)) {
        symlink(&path, twin(&path))?;
    }
    Ok(twin(folder))
}

/// Every folder on the way to one of `files`, and to what it links to.
fn folders_above(files: &[PathBuf]) -> io::Result<BTreeSet<PathBuf>> {
    let mut folders = BTreeSet::new();
    let parents: BTreeSet<_> = files.iter().filter_map(|file| file.parent()).collect();
    for parent in parents {
        folders.extend(Path::new(".").join(parent).canonicalize()?.ancestors().map(Path::to_owned));
    }
    for link in files.iter().filter(|file| file.is_symlink()) {
        folders.extend(link.canonicalize()?.ancestors().skip(1).map(Path::to_owned));
    }
    Ok(folders)
}

fn inode(file: &Metadata) -> (u64, u64) {
    (file.dev(), file.ino())
}
