//! Memory mapping and the system calls around it. All of the library's `unsafe` is here.

use std::fs::File;
use std::io;
use std::ops::{Deref, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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

/// Told of each finished stretch of a file, from any thread.
pub(crate) type Finished<'a> = &'a (dyn Fn(Range<usize>) + Sync);

/// Maps all of `file` for `fill`, which reports each stretch of bytes that it has finished.
pub(super) fn fill_mapped<T>(
    file: &File,
    fill: impl FnOnce(&mut [u8], Finished<'_>) -> T,
) -> io::Result<T> {
    // SAFETY: the caller has just created this file under a random name and holds its lock, so
    // nothing else writes to it or shortens it. Its space is reserved, so no write can fault.
    let mut map = unsafe { MmapMut::map_mut(file) }?;
    // Only a hint: where the file system takes it, there are 512 times fewer page faults.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    let write_back = WriteBack::new(file, &map);
    let filled = fill(&mut map, &|bytes| write_back.finish(bytes));
    // Linux syncs mapped pages with their file, and sooner once they are unmapped.
    if cfg!(not(target_os = "linux")) {
        map.flush()?;
    }
    Ok(filled)
}

/// Sends the finished parts of a mapped file to disk while the rest is filled, so that the final
/// sync has little left to wait for. Failures show in that sync.
struct WriteBack<'a> {
    file: &'a File,
    address: usize,
    /// The finished bytes of each page.
    finished: Vec<AtomicUsize>,
}

/// A page that is sent while it is still being filled is written twice, and pages may be huge.
const PAGE: usize = 2 << 20;

impl<'a> WriteBack<'a> {
    /// `map` is all of `file`, and must outlive every call of [`finish`](Self::finish).
    fn new(file: &'a File, map: &MmapMut) -> Self {
        let finished = (0..map.len().div_ceil(PAGE)).map(|_| AtomicUsize::new(0)).collect();
        Self { file, address: map.as_ptr().addr(), finished }
    }

    /// Each byte is reported once at most.
    fn finish(&self, bytes: Range<usize>) {
        let completes = |&page: &usize| {
            let share = bytes.end.min((page + 1) * PAGE) - bytes.start.max(page * PAGE);
            self.finished[page].fetch_add(share, Relaxed) + share == PAGE
        };
        // Only the first and the last page can be left incomplete.
        let pages: Vec<usize> =
            (bytes.start / PAGE..bytes.end.div_ceil(PAGE)).filter(completes).collect();
        if let Some(first) = pages.first() {
            send_to_disk(self.file, self.address, first * PAGE, pages.len() * PAGE);
        }
    }
}

#[cfg(target_os = "linux")]
fn send_to_disk(file: &File, address: usize, start: usize, length: usize) {
    use std::os::fd::AsRawFd;

    let pages = std::ptr::without_provenance_mut(address + start);
    // SAFETY: these are whole pages of a living, shared file mapping, so unmapping them changes no
    // byte: they stay in the page cache. It spares write-back from protecting each in turn.
    unsafe { libc::madvise(pages, length, libc::MADV_DONTNEED) };
    let (descriptor, flags) = (file.as_raw_fd(), libc::SYNC_FILE_RANGE_WRITE);
    // SAFETY: the descriptor is open, and the call touches no memory of this process.
    unsafe { libc::sync_file_range(descriptor, start as _, length as _, flags) };
}

/// Elsewhere the final sync writes everything.
#[cfg(not(target_os = "linux"))]
fn send_to_disk(_file: &File, _address: usize, _start: usize, _length: usize) {}

/// Starts loading a byte into the cache, without waiting for it.
#[inline(always)]
pub(super) fn prefetch(byte: &u8) -> &u8 {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has the instruction, and it has no visible effect.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(byte).cast()) };
    }
    byte
}
