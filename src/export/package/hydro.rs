//! A problem as Hydro imports it. It tells a language by its extension, and C++ is `.cc`.

use super::blueprint::Blueprint;
use super::files::PackageFiles;
use super::markup::{Markup, yaml};
use super::statement;

/// The folder inside the zip, as Hydro wants one for each problem.
pub(super) const ZIP_FOLDER: &str = "problem/";

pub(super) fn files(blueprint: &Blueprint) -> PackageFiles {
    let mut files = PackageFiles::default();
    files.add("problem.yaml", format!("title: {}\n", yaml(blueprint.title())));
    let text = statement::body(blueprint, Markup::Markdown) + &statement::samples(blueprint);
    files.add("problem_en.md", text);
    files.add("testdata/checker.cc", &blueprint.checker);
    files.add("testdata/validator.cc", &blueprint.validator);
    if let Ok(solution) = &blueprint.solution {
        files.add("std/solution.cc", solution);
    }
    let (time, memory) = (blueprint.time_limit.as_millis(), blueprint.memory_mib);
    let mut config = format!(
        "type: default\ntime: {time}ms\nmemory: {memory}m\nchecker_type: testlib\n\
         checker: checker.cc\nvalidator: validator.cc\nsubtasks:\n"
    );
    for (id, subtask) in (1..).zip(&blueprint.subtasks) {
        config +=
            &format!("  - id: {id}\n    score: {}\n    type: min\n    cases:\n", subtask.points);
        for test in &subtask.tests {
            files.add_test("testdata/", test, "out");
            config += &format!("      - input: {0}.in\n        output: {0}.out\n", test.name);
        }
    }
    files.add("testdata/config.yaml", config);
    files
}
