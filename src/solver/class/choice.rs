//! Picks the file in which a student's solver starts, or says why there is none.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::Path;

use super::assembly::Assembly;
use super::survey::{FileKind, HandedFile, Place};
use crate::solver::compile::{Language, Runtime, Submission, SubmissionError};

/// How strong a file's claim to be the solver is, with the strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// A source in which a program can start.
    Start,
    OtherSource,
    Binary,
    /// A script, which has a claim only if the user has named it.
    Script,
}

/// The student's solver. The candidates are the files with the strongest claim that any has, and
/// copies of one program count once.
pub(super) fn choose(
    student: &Path,
    places: &[Place],
    is_entry: Option<&dyn Fn(&Path) -> bool>,
) -> Result<Submission, SubmissionError> {
    let starts = HashSet::<_>::from_iter(places.iter().flat_map(starts_in));
    let files =
        || places.iter().flat_map(|place| place.files.iter().map(move |file| (place, file)));
    let allowed = || files().filter(|(_, file)| is_entry.is_none_or(|allows| allows(&file.path)));
    let claim = |file: &HandedFile| match file.kind {
        FileKind::Source(_) if starts.contains(&*file.path) => Some(Claim::Start),
        FileKind::Source(_) => Some(Claim::OtherSource),
        FileKind::Binary => Some(Claim::Binary),
        FileKind::Script => is_entry.map(|_| Claim::Script),
        FileKind::Header | FileKind::ForeignSource | FileKind::Other => None,
    };
    let Some(strongest) = allowed().filter_map(|(_, file)| claim(file)).min() else {
        let others = files().map(|(_, file)| file.path.clone()).collect();
        return Err(SubmissionError::NoSolver { path: student.into(), others });
    };
    let mut candidates =
        Vec::from_iter(allowed().filter(|(_, file)| claim(file) == Some(strongest)));
    // The solver may be in a language that cannot be compiled, and the other source a mere tool.
    if strongest < Claim::Binary {
        candidates
            .extend(allowed().filter(|(_, file)| matches!(file.kind, FileKind::ForeignSource)));
    }
    let (place, main) = candidates[0];
    let assembly = Assembly::new(student, place, main);
    let digests = assembly.digests();
    let differs = |&(place, file)| Assembly::new(student, place, file).digests() != digests;
    if candidates[1..].iter().any(differs) {
        let candidates = candidates.iter().map(|(_, file)| file.path.clone()).collect();
        return Err(SubmissionError::SeveralSolvers { path: student.into(), candidates });
    }
    Ok(Submission {
        path: main.path.clone(),
        language: main.language(),
        project: assembly.project()?,
        parcel: place.parcel.clone(),
    })
}

/// The sources of a place in which a program can start.
fn starts_in(place: &Place) -> Vec<&Path> {
    let sources = || place.files.iter().filter_map(|file| Some((file, file.language()?)));
    // `importers` has the folders from which each Python module is imported. `declared` has the stems
    // of the headers and of the included sources, as a source with such a stem is part of another.
    let (mut importers, mut declared) = (HashMap::<&OsStr, HashSet<&Path>>::new(), HashSet::new());
    for file in &place.files {
        for name in file.traits.imports.iter().map(OsStr::new).filter(|&name| name != file.stem()) {
            importers.entry(name).or_default().insert(file.folder());
        }
        declared.extend(matches!(file.kind, FileKind::Header).then(|| file.stem()));
        let included = file.traits.includes.iter().filter(|path| Language::of(path).is_some());
        declared.extend(included.filter_map(|path| path.file_stem()));
    }
    let is_imported = |file: &HandedFile| {
        let is_above = |from: &HashSet<&Path>| file.path.ancestors().any(|up| from.contains(up));
        file.stem() == "__init__" || importers.get(file.stem()).is_some_and(is_above)
    };
    // A `main` may be misspelt, or come from a macro. So a source can also start if it reads the input
    // and nothing declares it, or if no other source of its language can.
    let can_start = |&(file, language): &(&HandedFile, &Language)| {
        file.traits.has_main
            || language.runtime == Runtime::Python && !is_imported(file)
            || file.traits.reads_input && !declared.contains(file.stem())
    };
    let family = |language: &Language| if language.is_c_or_cpp { "C" } else { language.name };
    let started = HashSet::<_>::from_iter(sources().filter(can_start).map(|(_, of)| family(of)));
    let starts =
        sources().filter(|source| can_start(source) || !started.contains(family(source.1)));
    starts.map(|(file, _)| &*file.path).collect()
}
