//! Lays a finished package out as a zip or in a folder.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use same_file::is_same_file;
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use super::blueprint::Blueprint;
use super::error::PackageError;
use super::files::PackageFiles;
use super::options::Format;
use super::{hydro, kattis};
use crate::export::SourceError;
use crate::files::{Output, OutputError, is_zip};
use crate::judge::{Checker, Test, TestSet, Validator};
use crate::oracle::Oracle;
use crate::problem::Problem;

const NOT_JUDGED: &str = "the judge would not run this test; the problem's key `tests` takes it";

pub(super) fn output(
    files: &PackageFiles,
    blueprint: &Blueprint,
    path: &Path,
    sources: &[PathBuf],
) -> Result<Output, PackageError> {
    if is_zip(path) {
        let folder = match blueprint.format {
            Format::Hydro => hydro::ZIP_FOLDER.into(),
            // Kattis wants one folder of the zip's own name. DOMjudge, which takes the legacy
            // format, wants none.
            Format::Kattis2025 => format!("{}/", path.file_stem().unwrap_or_default().display()),
            _ => String::new(),
        };
        let zip = zipped(files, &folder).map_err(|cause| OutputError::Write(path.into(), cause))?;
        return Ok(Output::file(path, &zip, sources)?);
    }
    let mut output = Output::set(path, "package", sources)?;
    // problemtools takes a hidden file for an error.
    output.shows_ledger = blueprint.format.is_kattis();
    for (name, bytes) in files.iter() {
        if !name.starts_with("submissions/") || name == kattis::SOLUTION {
            output.add(name, bytes)?;
        } else if !is_read_in_place(&path.join(name), bytes, sources) {
            output.add_lasting(name, bytes)?;
        }
    }
    displace_other_tests(&mut output, blueprint, path)?;
    Ok(output)
}

/// Whether a wrong solver was read from its place in the package. It then stays as its author has
/// it, although the package's copy gains headers and may end its lines in another way.
fn is_read_in_place(path: &Path, copy: &[u8], sources: &[PathBuf]) -> bool {
    sources.iter().any(|source| is_same_file(path, source).unwrap_or(false))
        && fs::read(path).is_ok_and(|own| copy.ends_with(&kattis::plain_lines(&own)))
}

/// A test that a setter has put into the package stays only if the judge runs it and its answer is
/// right. Only the Kattis formats run a test that no list names.
fn displace_other_tests(
    output: &mut Output,
    blueprint: &Blueprint,
    package: &Path,
) -> Result<(), PackageError> {
    let (folder, depth) = match blueprint.format {
        Format::Kattis | Format::Kattis2025 => (package.join("data"), usize::MAX),
        Format::Hydro => (package.join("testdata"), 1),
        Format::Luogu | Format::Dmoj => (package.to_owned(), 1),
    };
    let mut groups = Vec::new();
    if blueprint.format.is_kattis() {
        let subtasks = blueprint.subtasks.iter().enumerate();
        groups
            .extend(subtasks.map(|(place, one)| (kattis::folder(blueprint, place), &one.problem)));
        groups.push((kattis::SAMPLES.into(), &blueprint.problem));
    }
    let subfolders = fs::read_dir(package.join("data/secret")).into_iter().flatten().flatten();
    for group in subfolders.filter(|_| blueprint.format.is_kattis()) {
        let is_ours = groups.iter().any(|(name, _)| package.join(name) == group.path());
        for settings in ["testdata.yaml", "test_group.yaml"].map(|name| group.path().join(name)) {
            if !is_ours && settings.is_file() && !output.covers(&settings) {
                output.displace(&settings, "the package has no such subtask")?;
            }
        }
    }
    for test in TestSet::beside(output, &folder, depth) {
        let input = test.input.path();
        // Kattis has folders for inputs that must be invalid, which are no tests.
        let is_in = |kind| input.starts_with(folder.join(kind));
        if blueprint.format.is_kattis() && !is_in("secret") && !is_in("sample") {
            continue;
        }
        let group = groups.iter().find(|(name, _)| input.parent() == Some(&package.join(name)));
        let fault = match group {
            Some((_, problem)) if !test.answers.is_empty() => {
                let oracle = blueprint.domain.oracle();
                let checker = Checker::new(oracle, problem).map_err(SourceError::from)?;
                checker.staleness(&test, output).or_else(|| {
                    (!is_in_layout(&test, oracle, problem))
                        .then_some("the validator rejects this test")
                })
            }
            _ => Some(NOT_JUDGED),
        };
        fault.map_or(Ok(()), |reason| test.displace(output, reason))?;
    }
    Ok(())
}

fn is_in_layout(test: &Test, oracle: &Oracle, problem: &Problem) -> bool {
    let (validator, input) = (Validator::for_problem(oracle, problem), test.input.open());
    validator.ok().zip(input.ok()).is_some_and(|(validator, input)| validator.read(input).is_ok())
}

fn zipped(files: &PackageFiles, folder: &str) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files.iter() {
        // DOMjudge finds a submission that is a folder only by the folder's own entry.
        if let ["submissions", verdict, solver, _] = Vec::from_iter(name.split('/'))[..] {
            let entry = format!("{folder}submissions/{verdict}/{solver}");
            zip.add_directory(entry, options.unix_permissions(0o755))?;
        }
        zip.start_file(format!("{folder}{name}"), options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
