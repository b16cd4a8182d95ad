//! The record of the files that were written into a folder, by which an edit is told from our own work.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

const HIDDEN_NAME: &str = ".fewest-written";
/// The name in a folder that may hold no hidden file.
const SHOWN_NAME: &str = "_fewest-written";

/// The length and the CRC-32 of a file's contents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fingerprint {
    pub(super) bytes: u64,
    crc32: u32,
}

impl Fingerprint {
    pub(super) fn of(contents: &[u8]) -> Self {
        Self { bytes: contents.len() as u64, crc32: crc32fast::hash(contents) }
    }

    pub(super) fn of_file(path: &Path) -> io::Result<Self> {
        let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
        let mut bytes = 0;
        while let length @ 1.. = file.fill_buf()?.len() {
            hasher.update(file.buffer());
            file.consume(length);
            bytes += length as u64;
        }
        Ok(Self { bytes, crc32: hasher.finalize() })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Entry {
    #[serde(flatten)]
    pub(super) fingerprint: Fingerprint,
    /// The set to which the file belongs, and with which it goes. A file of no set stays.
    pub(super) set: Option<String>,
}

/// The entry of each file, by its path from the folder.
pub(super) type Ledger = BTreeMap<String, Entry>;

/// The ledger of a folder. One that is missing or damaged is empty, so every file counts as a
/// user's.
pub(super) fn read(folder: &Path) -> Ledger {
    let Ok(file) = File::open(path(folder)) else { return Ledger::new() };
    // Some file systems have no locks.
    let _ = file.lock_shared();
    parse(&file)
}

/// Changes the ledger under a lock, since several commands may write into one folder at once.
pub(super) fn update(folder: &Path, change: impl FnOnce(&mut Ledger)) -> io::Result<()> {
    let mut options = File::options();
    let mut file = options.read(true).write(true).create(true).open(path(folder))?;
    let _ = file.lock();
    let mut ledger = parse(&file);
    change(&mut ledger);
    ledger.retain(|name, _| folder.join(name).is_file());
    file.set_len(0)?;
    file.rewind()?;
    file.write_all((serde_json::to_string_pretty(&ledger)? + "\n").as_bytes())
}

/// Gives the folder's ledger the name that is not hidden, which it then keeps.
pub(super) fn show(folder: &Path) -> io::Result<()> {
    fs::rename(path(folder), folder.join(SHOWN_NAME))
}

fn path(folder: &Path) -> PathBuf {
    folder.join(if folder.join(SHOWN_NAME).exists() { SHOWN_NAME } else { HIDDEN_NAME })
}

fn parse(file: &File) -> Ledger {
    let mut ledger: Ledger = serde_json::from_reader(BufReader::new(file)).unwrap_or_default();
    // A ledger has no say over a file outside its folder.
    ledger.retain(|name, _| {
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
    });
    ledger
}
