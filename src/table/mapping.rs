//! Memory mapping and the system calls around it. All of the library's `unsafe` is here.

use std::fs::File;
use std::io;
use std::ops::{Deref, Range};

use memmap2::{Mmap, MmapMut};

/// The bytes of a table, wherever they live.
pub(super) enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Owned(bytes) => bytes,
        }
    }
}

pub(super) fn map_for_reading(file: &File) -> io::Result<Mmap> {
    // SAFETY: the bytes must not change while they are mapped. A published table is never written
    // again: a build renames a new file over it, which leaves this one whole. `Table::open` states
    // that other programs must do the same.
    unsafe { Mmap::map(file) }
}

pub(super) fn map_for_writing(file: &File) -> io::Result<MmapMut> {
    // SAFETY: the caller has just created this file under a random name and holds its lock, so
    // nothing else writes to it or shortens it. Its space is reserved, so no write can fault.
    let map = unsafe { MmapMut::map_mut(file) }?;
    // Only a hint: where the file system takes it, there are 512 times fewer page faults.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// Starts writing a finished part of the mapped `file` to disk, so that the final sync has little
/// left to wait for. `part` is the mapping of the bytes at `place`. Failures show in that sync.
#[cfg(target_os = "linux")]
pub(super) fn start_write_back(file: &File, place: Range<usize>, part: &mut [u8]) {
    use std::os::fd::AsRawFd;

    // A page shared with the next part would be written twice, and pages may be huge.
    const PAGE: usize = 2 << 20;
    let start = place.start.next_multiple_of(PAGE);
    let length = (place.end / PAGE * PAGE).saturating_sub(start);
    if length == 0 {
        return;
    }
    let pages = &mut part[start - place.start..][..length];
    // SAFETY: `pages` is whole pages of a shared file mapping, borrowed exclusively. Unmapping them
    // keeps their contents in the page cache, and spares write-back from protecting each in turn.
    unsafe { libc::madvise(pages.as_mut_ptr().cast(), length, libc::MADV_DONTNEED) };
    // SAFETY: the descriptor is open, and the call touches no memory of this process.
    unsafe {
        libc::sync_file_range(
            file.as_raw_fd(),
            start as _,
            length as _,
            libc::SYNC_FILE_RANGE_WRITE,
        )
    };
}

/// Elsewhere the final sync writes everything.
#[cfg(not(target_os = "linux"))]
pub(super) fn start_write_back(_file: &File, _place: Range<usize>, _part: &mut [u8]) {}
