//! Finds the other files of the program that starts in a given file.
//!
//! Students keep backups, tests and other tasks beside their solver. A file is the program's *own* if no
//! other `main` lies nearer to it. Where a file that the program needs exists in several versions, an
//! own one is preferred, and then the one beside the main file. If that leaves a choice, it is an error.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use super::survey::{FileKind, HandedFile, Place};
use crate::solver::compile::{Project, Runtime, SubmissionError};

pub(super) struct Assembly<'a> {
    student: &'a Path,
    place: &'a Place,
    main: &'a HandedFile,
}

/// What the `#include` lines of a program in C or C++ lead to.
#[derive(Default)]
struct Reach<'a> {
    /// The sources to compile, apart from the main one.
    sources: Vec<&'a HandedFile>,
    /// The digests of the files that are included.
    included: HashSet<u64>,
    /// The folders in which the compiler must look for those files.
    folders: BTreeSet<PathBuf>,
    /// The files whose lines have been followed.
    seen: HashSet<&'a Path>,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(student: &'a Path, place: &'a Place, main: &'a HandedFile) -> Self {
        Self { student, place, main }
    }

    /// The digests of the main file and of its own headers and helpers. Copies of a program have
    /// the same ones.
    pub(super) fn digests(&self) -> (u64, BTreeSet<u64>) {
        let is_c_or_cpp = self.main.language().is_some_and(|language| language.is_c_or_cpp);
        let headers = self.place.files.iter().filter(|file| matches!(file.kind, FileKind::Header));
        let own_headers = headers.filter(|header| is_c_or_cpp && self.is_own(header));
        let parts = own_headers.chain(self.linkable().filter(|file| self.is_helper(file)));
        (self.main.digest, parts.map(|file| file.digest).collect())
    }

    pub(super) fn project(&self) -> Result<Project, SubmissionError> {
        let Some(language) = self.main.language() else { return Ok(Project::default()) };
        let project = match language.runtime {
            _ if language.is_c_or_cpp => self.in_c_or_cpp()?,
            Runtime::Java => self.in_java()?,
            Runtime::Python | Runtime::Native => {
                Project { modules: paths(self.linkable()), ..Project::default() }
            }
        };
        Ok(Project { folder: Some(self.place.folder.clone()), ..project })
    }

    fn in_java(&self) -> Result<Project, SubmissionError> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for file in self.linkable() {
            classes.entry(&file.traits.class_path).or_default().push(file);
        }
        classes.remove(&self.main.traits.class_path);
        let mut modules = Vec::new();
        for versions in classes.into_values() {
            // Other tasks may each have a class of one name, and this program then goes without it.
            let has_helper = versions.iter().any(|file| self.is_helper(file));
            match self.one_of(versions) {
                Err(_) if !has_helper => {}
                chosen => modules.extend(chosen?),
            }
        }
        let helpers = paths(modules.iter().copied().filter(|file| self.is_helper(file)));
        Ok(Project { helpers, modules: paths(modules), ..Project::default() })
    }

    fn in_c_or_cpp(&self) -> Result<Project, SubmissionError> {
        let mut by_stem = HashMap::<_, Vec<_>>::new();
        for file in &self.place.files {
            by_stem.entry(file.stem()).or_default().push(file);
        }
        let mut reach = Reach::default();
        self.follow(self.main, &by_stem, &mut reach)?;
        let declared = reach.sources.len();
        for helper in self.linkable().filter(|file| self.is_helper(file)) {
            reach.sources.push(helper);
            self.follow(helper, &by_stem, &mut reach)?;
        }
        // A copy, or a source that another one includes, would define everything a second time.
        let once = |sources: Vec<&'a HandedFile>| {
            let mut taken = reach.included.clone();
            taken.insert(self.main.digest);
            paths(sources.into_iter().filter(|file| taken.insert(file.digest)))
        };
        let without_main = reach.sources.iter().copied().filter(|file| !file.traits.has_main);
        Ok(Project {
            helpers: once(without_main.collect()),
            declared_helpers: once(reach.sources[..declared].into()),
            header_folders: Vec::from_iter(reach.folders),
            ..Project::default()
        })
    }

    /// Follows the `#include` lines from `first`. Each header leads on to the source of the same name.
    fn follow(
        &self,
        first: &'a HandedFile,
        by_stem: &HashMap<&OsStr, Vec<&'a HandedFile>>,
        reach: &mut Reach<'a>,
    ) -> Result<(), SubmissionError> {
        let mut waiting = vec![first];
        while let Some(file) = waiting.pop() {
            if !reach.seen.insert(&file.path) {
                continue;
            }
            for include in &file.traits.includes {
                let namesakes = include.file_stem().and_then(|stem| by_stem.get(stem));
                let namesakes = || namesakes.into_iter().flatten().copied();
                let beside = without_dots(&file.folder().join(include));
                let found = match namesakes().find(|other| without_dots(&other.path) == beside) {
                    None => {
                        self.one_of(namesakes().filter(|other| other.path.ends_with(include)))?
                    }
                    found => found,
                };
                let Some(found) = found else { continue };
                reach.included.insert(found.digest);
                if found.path.ends_with(include) {
                    let folder = found.path.ancestors().nth(include.components().count());
                    let inside = folder.filter(|folder| folder.starts_with(&self.place.folder));
                    reach.folders.extend(inside.map(PathBuf::from));
                }
                waiting.push(found);
                if matches!(found.kind, FileKind::Header) {
                    let source = self.one_of(namesakes().filter(|other| self.links_with(other)))?;
                    reach.sources.extend(source);
                    waiting.extend(source);
                }
            }
        }
        Ok(())
    }

    /// The version of a file that belongs to the program, if there is any version.
    fn one_of(
        &self,
        versions: impl IntoIterator<Item = &'a HandedFile>,
    ) -> Result<Option<&'a HandedFile>, SubmissionError> {
        let preferences: [&dyn Fn(&&HandedFile) -> bool; 3] = [
            &|file| self.is_own(file),
            &|file| file.traits.class_path.as_ref().is_some_and(|end| file.path.ends_with(end)),
            &|file| file.folder() == self.main.folder(),
        ];
        let mut versions = Vec::from_iter(versions);
        for is_preferred in preferences {
            if versions.iter().any(is_preferred) {
                versions.retain(is_preferred);
            }
        }
        if versions.iter().any(|file| file.digest != versions[0].digest) {
            let (path, versions) = (self.student.into(), paths(versions));
            return Err(SubmissionError::SeveralVersions { path, versions });
        }
        Ok(versions.first().copied())
    }

    /// The other sources that could be part of a program in the language of the main file.
    fn linkable(&self) -> impl Iterator<Item = &'a HandedFile> {
        self.place.files.iter().filter(|file| file.path != self.main.path && self.links_with(file))
    }

    fn links_with(&self, file: &HandedFile) -> bool {
        self.main
            .language()
            .zip(file.language())
            .is_some_and(|(main, other)| main.links_with(other))
    }

    fn is_helper(&self, file: &HandedFile) -> bool {
        !file.traits.has_main && self.is_own(file)
    }

    /// Whether no other `main` lies nearer to the file than this program's does.
    fn is_own(&self, file: &HandedFile) -> bool {
        let mut apart = file.path.ancestors().take_while(|up| !self.main.path.starts_with(up));
        !apart.any(|folder| self.place.around_mains.contains(folder))
    }
}

fn paths<'a>(files: impl IntoIterator<Item = &'a HandedFile>) -> Vec<PathBuf> {
    files.into_iter().map(|file| file.path.clone()).collect()
}

/// Resolves each `..` in a path from its text alone, since a zip's files are no longer on the disk.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}
