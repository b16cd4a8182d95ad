//! A problem's folder on a DMOJ judge.

use super::blueprint::Blueprint;
use super::files::PackageFiles;
use super::statement;

pub(super) fn files(blueprint: &Blueprint) -> PackageFiles {
    let mut files = PackageFiles::default();
    files.add("statement.md", statement::standalone(blueprint));
    files.add("checker.cpp", &blueprint.checker);
    files.add("validator.cpp", &blueprint.validator);
    if let Ok(solution) = &blueprint.solution {
        files.add("solution.cpp", solution);
    }
    let (seconds, memory) = (blueprint.time_limit.as_secs_f64(), blueprint.memory_mib);
    let mut config = format!(
        "# Set the limits on the site: {seconds} s and {memory} MiB.\nchecker:\n  name: bridged\n  \
         args:\n    files: checker.cpp\n    lang: CPP17\n    type: testlib\ntest_cases:\n"
    );
    for sample in &blueprint.samples {
        files.add_test("", sample, "out");
        // A scored problem does not run its samples, because DMOJ stops at a failed test that is
        // worth no points. That would cost a solver the subtasks that it passes.
        if !blueprint.is_scored {
            config += &format!("  - {{in: {0}.in, out: {0}.out, points: 0}}\n", sample.name);
        }
    }
    for subtask in &blueprint.subtasks {
        config += &format!("  - points: {}\n    batched:\n", subtask.points);
        for test in &subtask.tests {
            files.add_test("", test, "out");
            config += &format!("      - {{in: {0}.in, out: {0}.out}}\n", test.name);
        }
    }
    files.add("init.yml", config);
    files
}
