//! The Kattis problem package format: the legacy version, and 2025-09.

use super::blueprint::Blueprint;
use super::files::PackageFiles;
use super::markup::{Markup, yaml};
use super::statement;
use super::wrong::WrongSolver;
use crate::solver::Cause;

/// The first line of a group's settings, which tells them from a user's own.
pub(super) const GROUP_MARK: &str = "# Generated with the tests.\n";

pub(super) fn legacy(blueprint: &Blueprint, solvers: &[WrongSolver]) -> PackageFiles {
    let mut files = common(blueprint, solvers, |solver| match solver.passes_a_subtask {
        true => "partially_accepted",
        false => verdict(&solver.causes[0]),
    });
    files.add("output_validators/checker/checker.cpp", &blueprint.checker);
    files.add("problem_statement/problem.en.tex", latex(blueprint));
    // Kattis derives the time limit from the accepted solutions, but DOMjudge reads it from this
    // file.
    let seconds = blueprint.time_limit.as_secs_f64();
    files.add("domjudge-problem.ini", format!("timelimit = {seconds}\n"));
    let mut config = format!("validation: custom\nlimits:\n  memory: {}\n", blueprint.memory_mib);
    if blueprint.is_scored {
        config += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
        let group = |on_reject: &str, points: usize, flags: &str| {
            format!(
                "{GROUP_MARK}on_reject: {on_reject}\nrange: 0 {points}\ngrader_flags: {flags}\n"
            )
        };
        files.add("data/testdata.yaml", group("continue", 100, "ignore_sample"));
        let sample = group("continue", 0, "first_error") + "accept_score: 0\n";
        files.add("data/sample/testdata.yaml", sample);
        let secret = group("continue", 100, "first_error accept_if_any_accepted");
        files.add("data/secret/testdata.yaml", secret);
        for (place, subtask) in blueprint.subtasks.iter().enumerate() {
            let (points, bounds) = (subtask.points, subtask.bounds());
            let keys =
                format!("accept_score: {points}\ninput_validator_flags: --distance {bounds}\n");
            files.add(
                folder(blueprint, place) + "testdata.yaml",
                group("break", points, "min") + &keys,
            );
        }
    }
    with_config(files, blueprint, &config)
}

pub(super) fn current(blueprint: &Blueprint, solvers: &[WrongSolver]) -> PackageFiles {
    let mut files = common(blueprint, solvers, |solver| {
        let first = verdict(&solver.causes[0]);
        if solver.causes.iter().all(|cause| verdict(cause) == first) { first } else { "rejected" }
    });
    files.add("output_validator/checker.cpp", &blueprint.checker);
    files.add("statement/problem.en.tex", latex(blueprint));
    let (seconds, memory) = (blueprint.time_limit.as_secs_f64(), blueprint.memory_mib);
    let mut config = format!(
        "problem_format_version: 2025-09\nlimits:\n  time_limit: {seconds:?}\n  memory: {memory}\n"
    );
    if blueprint.is_scored {
        config += "type: scoring\n";
        for (place, subtask) in blueprint.subtasks.iter().enumerate() {
            let (points, bounds) = (subtask.points, yaml(&subtask.bounds()));
            files.add(
                folder(blueprint, place) + "test_group.yaml",
                format!("{GROUP_MARK}max_score: {points}\ninput_validator_args: [\"--distance\", {bounds}]\n"),
            );
        }
    }
    with_config(files, blueprint, &config)
}

/// The files that both versions share. `verdict_of` names the folder for a wrong solver.
fn common(
    blueprint: &Blueprint,
    solvers: &[WrongSolver],
    verdict_of: impl Fn(&WrongSolver) -> &'static str,
) -> PackageFiles {
    let mut files = PackageFiles::default();
    blueprint.samples.iter().for_each(|sample| files.add_test("data/sample/", sample, "ans"));
    for (place, subtask) in blueprint.subtasks.iter().enumerate() {
        subtask
            .tests
            .iter()
            .for_each(|test| files.add_test(&folder(blueprint, place), test, "ans"));
    }
    files.add("input_validators/validator/validator.cpp", &blueprint.validator);
    if let Ok(solution) = &blueprint.solution {
        files.add("submissions/accepted/solution.cpp", solution);
    }
    for solver in solvers.iter().filter(|solver| !solver.causes.is_empty()) {
        let Some(source) = &solver.source else { continue };
        let (folder, name) = (format!("submissions/{}", verdict_of(solver)), file_name(solver));
        // A Java file cannot be renamed, so a second solver of the same name goes into a folder of
        // its own.
        let (mut path, mut copy) = (format!("{folder}/{name}"), 1);
        while files.0.keys().any(|taken| taken.eq_ignore_ascii_case(&path)) {
            copy += 1;
            path = format!("{folder}/solver{copy}/{name}");
        }
        files.add(path, source);
    }
    files
}

/// The statement in LaTeX. Version 2025-09 allows Markdown too, but BAPCtools does not read that.
fn latex(blueprint: &Blueprint) -> String {
    let plain = blueprint.title().replace(char::is_control, " ");
    let (name, body) = (Markup::Latex.text(&plain), statement::body(blueprint, Markup::Latex));
    format!("\\problemname{{{name}}}\n%% plainproblemname: {plain}\n\n{body}")
}

/// The folder of a subtask's tests. Groups run in the order of their names, so the numbers are
/// padded.
fn folder(blueprint: &Blueprint, subtask: usize) -> String {
    let digits = blueprint.subtasks.len().to_string().len();
    match blueprint.is_scored {
        true => format!("data/secret/subtask{:0digits$}/", subtask + 1),
        false => "data/secret/".into(),
    }
}

/// The folder under `submissions` for a solver that fails in this way.
fn verdict(cause: &Cause) -> &'static str {
    match cause {
        Cause::CpuLimit(_) | Cause::TimeLimit(_) => "time_limit_exceeded",
        Cause::Crash(_) | Cause::MemoryLimit(_) => "run_time_error",
        Cause::Rejected(_) | Cause::OutputLimit(_) => "wrong_answer",
    }
}

/// The solver's own name, in the characters that the format allows.
fn file_name(solver: &WrongSolver) -> String {
    let name = solver.path.file_name().unwrap_or_default().to_string_lossy();
    let name =
        name.replace(|sign: char| !sign.is_ascii_alphanumeric() && !".-".contains(sign), "_");
    if name.starts_with(|sign: char| sign.is_ascii_alphanumeric()) {
        name
    } else {
        format!("s{name}")
    }
}

fn with_config(mut files: PackageFiles, blueprint: &Blueprint, rest: &str) -> PackageFiles {
    let (name, uuid) = (yaml(blueprint.title()), uuid(&files));
    let config = format!("# Add your authorship and licence.\nname: {name}\nuuid: {uuid}\n{rest}");
    files.add("problem.yaml", config);
    files
}

/// A UUID of version 8, from the FNV-1a hash of the files, so that a seed gives the same bytes.
fn uuid(files: &PackageFiles) -> String {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    let bytes = files.0.iter().flat_map(|(path, bytes)| path.as_bytes().iter().chain(bytes));
    let hash = bytes.fold(BASIS, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME));
    let hex = format!("{hash:032x}");
    format!("{}-{}-8{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
}
