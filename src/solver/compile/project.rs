//! The rest of a student's program, and which of its sources a failed build calls for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::sources::read_source;
use super::tokens::tokens;
use crate::solver::handed::HandedFile;

/// It is empty for a source that stands alone.
#[derive(Debug, Clone, Default)]
pub(in crate::solver) struct Project {
    /// The files that are copied beside the main one.
    pub(in crate::solver) files: Vec<HandedFile>,
    /// The folder of those copies, all of which a confined compiler may read.
    pub(in crate::solver) folder: Option<PathBuf>,
    /// The sources whose headers the program includes, and the others that have no `main`.
    pub(in crate::solver) declared_helpers: Vec<PathBuf>,
    pub(in crate::solver) helpers: Vec<PathBuf>,
    /// The sources that the language may look for by itself.
    pub(in crate::solver) modules: Vec<PathBuf>,
    /// The other files that the sources name, which a run finds in its folder.
    pub(in crate::solver) data: Vec<PathBuf>,
    pub(in crate::solver) header_folders: Vec<PathBuf>,
}

impl Project {
    /// The project of the copies in this folder, with their paths in place of their names.
    pub(super) fn in_folder(&self, folder: &Path) -> Self {
        let paths = |names: &[PathBuf]| {
            names.iter().map(|name| folder.join(name)).filter(|path| path.exists()).collect()
        };
        Self {
            files: Vec::new(),
            folder: Some(folder.into()),
            declared_helpers: paths(&self.declared_helpers),
            helpers: paths(&self.helpers),
            modules: paths(&self.modules),
            data: paths(&self.data),
            header_folders: paths(&self.header_folders),
        }
    }

    /// The helpers, beyond those `added`, that mention one of the `missing` names. Those whose headers
    /// are included go first, so that a draft or a backup is added only if nothing else will do.
    pub(super) fn helpers_for(&self, missing: &HashSet<&str>, added: &[PathBuf]) -> Vec<PathBuf> {
        let mentions = |helper: &&PathBuf| {
            let is_missing = |text: Vec<u8>| {
                tokens(&String::from_utf8_lossy(&text)).any(|token| missing.contains(token))
            };
            !missing.is_empty()
                && !added.contains(helper)
                && read_source(helper).is_ok_and(is_missing)
        };
        let among =
            |helpers: &Vec<PathBuf>| Vec::from_iter(helpers.iter().filter(mentions).cloned());
        let found = [&self.declared_helpers, &self.helpers].into_iter().map(among);
        found.into_iter().find(|helpers| !helpers.is_empty()).unwrap_or_default()
    }
}
