//! Tells a setter what `fewest package --force` takes from the earlier package in a folder, and what it
//! leaves there that may be stale.

use std::fs;
use std::path::Path;

use fewest::export::package::Package;
use walkdir::WalkDir;

/// The keys of a `problem.yaml` that follow from the problem, and are expected to change with it.
/// Each has its indentation, because an author or a source can have a `name` too.
const SETTINGS: &[&str] = &[
    "name",
    "problem_format_version",
    "validation",
    "limits",
    "  time_limit",
    "  time_resolution",
    "  memory",
    "type",
    "grading",
    "  show_test_data_groups",
];

/// The notes on writing `made` into `folder`. They must be gathered before it is written.
pub(crate) fn notes(made: &Package, folder: &Path) -> Vec<String> {
    lost_lines(made, folder).into_iter().chain(stale_solvers(made, folder)).collect()
}

/// Quotes the lines that `problem.yaml` loses, such as credits that were typed into it, or the UUID
/// under which it was uploaded.
fn lost_lines(made: &Package, folder: &Path) -> Option<String> {
    let (name, new) = made.files().find(|&(name, _)| name == "problem.yaml")?;
    let old = fs::read(folder.join(name)).ok()?;
    let (old, new) = (String::from_utf8_lossy(&old), String::from_utf8_lossy(new));
    let is_lost = |&line: &&str| {
        let is_setting = line.split_once(':').is_some_and(|(key, _)| SETTINGS.contains(&key));
        let line = line.trim();
        let is_kept = new.lines().any(|kept| kept.trim() == line);
        !(line.is_empty() || line.starts_with('#') || is_setting || is_kept)
    };
    let lost = Vec::from_iter(old.lines().filter(is_lost).map(str::trim));
    (!lost.is_empty()).then(|| {
        let lines = lost.join("`, `");
        format!("problem.yaml no longer has `{lines}`; give in the problem file what should stay")
    })
}

/// Names each submission that stays in the folder while the package puts one of its name elsewhere.
fn stale_solvers(made: &Package, folder: &Path) -> Vec<String> {
    let solvers = made.files().filter(|(name, _)| name.starts_with("submissions/"));
    let solvers = Vec::from_iter(solvers.map(|(name, _)| folder.join(name)));
    let earlier =
        WalkDir::new(folder.join("submissions")).sort_by_file_name().into_iter().flatten();
    let stale = earlier.filter(|entry| !solvers.iter().any(|solver| solver == entry.path()));
    let notes = stale.filter_map(|entry| {
        let moved = solvers.iter().find(|solver| solver.file_name() == Some(entry.file_name()))?;
        let (old, new) = (entry.path().display(), moved.display());
        Some(format!(
            "{old}: the package has a solver of this name at {new}; remove this one if it is stale"
        ))
    });
    notes.collect()
}
