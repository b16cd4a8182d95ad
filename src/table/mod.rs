//! Table files: what they hold, how they are read, and how they are put in place.

pub(crate) mod error;
mod folder;
pub(crate) mod header;
mod histogram;
mod lookup;
mod mapping;
pub(crate) mod publish;
mod reader;
mod spec;

pub use error::{Damage, TableError};
pub use folder::TableFolder;
pub use histogram::Histogram;
pub(crate) use histogram::count_entries;
use mapping::Bytes;
pub(crate) use mapping::Finished;
pub use reader::Table;
pub(crate) use spec::{ClassEntry, UNREACHABLE, decode_entry, section_checksum};
pub use spec::{Layout, SpecError, TableSpec};
