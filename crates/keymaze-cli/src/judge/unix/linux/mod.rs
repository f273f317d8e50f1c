//! What Linux adds: a live view of the program's processes, and Landlock.

mod confine;

use std::fs::{self, File};
use std::io;
use std::time::Duration;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid, set_child_subreaper};

pub use self::confine::Confinement;

pub fn nameless_file() -> io::Result<File> {
    Ok(memfd_create("keymaze", MemfdFlags::CLOEXEC)?.into())
}

/// Makes this process the parent of every descendant whose own parent ends.
pub fn adopt_orphans() -> io::Result<()> {
    Ok(set_child_subreaper(Some(getpid()))?)
}

pub fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// The CPU time and the resident bytes of this process's descendants, of which `first` is one.
pub fn measure(first: Pid) -> (Duration, u64) {
    let mut family = children(getpid());
    if family.is_empty() {
        family.push(first);
    }
    let (mut ticks, mut pages, mut seen) = (0, 0, 0);
    // Parents come first, so the time of a child that is waited for meanwhile is not counted twice.
    while let Some(&pid) = family.get(seen) {
        let (own_ticks, own_pages) = ticks_and_pages(pid).unwrap_or_default();
        (ticks, pages, seen) = (ticks + own_ticks, pages + own_pages, seen + 1);
        family.extend(children(pid));
    }
    let resident = match family[..] {
        [_] => pages * page_size() as u64,
        _ => family.iter().filter_map(|&pid| share_of_memory(pid)).sum(),
    };
    (Duration::from_millis(ticks * 1000 / clock_ticks_per_second()), resident)
}

/// Fields 14 to 17 and 24 of `proc_pid_stat(5)`. The name, field 2, may hold any bytes.
fn ticks_and_pages(pid: Pid) -> Option<(u64, u64)> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    Some(((14..=17).map(field).sum::<Option<u64>>()?, field(24)?))
}

/// The resident bytes, with each shared page divided among those who share it.
fn share_of_memory(pid: Pid) -> Option<u64> {
    let sums = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let share = sums.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(share.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
