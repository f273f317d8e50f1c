//! A heap on huge pages, for a run that works on a large maze.
//!
//! The first touch of each 4 KiB page is a fault, and the few MiB that a million cells need cost more in
//! faults than the search itself. One huge page costs what 60 small ones do. So the C library's heap is
//! moved up to a 2 MiB boundary and the kernel is asked to back it with huge pages. Both are only hints.

use std::fs::Metadata;
use std::path::Path;

use crate::input;

/// A smaller file is solved in less memory than one huge page is worth.
const LARGE_FILE: u64 = 150 << 10;

/// Asks for huge pages under what is allocated from now on, unless the input is known to be small.
pub fn prepare_for(path: Option<&Path>) {
    let is_small = |about: Metadata| about.is_file() && about.len() < LARGE_FILE;
    if !input::file(path).map_or_else(stdin_metadata, Path::metadata).is_ok_and(is_small) {
        use_huge_pages();
    }
}

/// The same for making a maze of so many cells.
pub fn prepare_to_make(cells: u64) {
    if cells >= LARGE_FILE {
        use_huge_pages();
    }
}

fn stdin_metadata() -> std::io::Result<Metadata> {
    #[cfg(unix)]
    return std::fs::File::from(std::os::fd::AsFd::as_fd(&std::io::stdin()).try_clone_to_owned()?).metadata();
    #[cfg(not(unix))]
    Err(std::io::ErrorKind::Unsupported.into())
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the C library's allocator has no safe controls")]
fn use_huge_pages() {
    const HUGE_PAGE: usize = 2 << 20;
    const ROOM: usize = 12 * HUGE_PAGE;
    // SAFETY: `mallopt` only tunes the allocator. The advice covers part of a block that is ours, and
    // changes no contents. `realloc` gets that block, which is never used again.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, (ROOM + HUGE_PAGE) as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * ROOM as i32);
        let block = libc::malloc(ROOM);
        if !block.is_null() {
            let filler = block.align_offset(HUGE_PAGE);
            libc::madvise(block.add(filler), ROOM - HUGE_PAGE, libc::MADV_HUGEPAGE);
            // What is cut off goes back to the top of the heap. The filler stays, and is never touched.
            std::hint::black_box(libc::realloc(block, filler.max(1)));
        }
    }
}

/// Other systems' allocators are left as they are.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn use_huge_pages() {}
