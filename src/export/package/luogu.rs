//! Luogu's test data: a flat archive that may hold nothing else.

use super::blueprint::Blueprint;
use super::files::PackageFiles;

pub(super) fn files(blueprint: &Blueprint) -> PackageFiles {
    let (mut files, mut config) = (PackageFiles::default(), String::new());
    let (time, memory) =
        (blueprint.time_limit.as_millis(), blueprint.memory_mib.saturating_mul(1024));
    for (number, subtask) in (1..).zip(&blueprint.subtasks) {
        let id = if blueprint.is_scored { number } else { 0 };
        // No key says how the scores within a subtask combine, so each test gets points that can be
        // added up.
        for (test, score) in subtask.scored_tests() {
            files.add_test("", test, "out");
            let name = &test.name;
            config += &format!(
                "{name}.in:\n  timeLimit: {time}\n  memoryLimit: {memory}\n  score: {score}\n  subtaskId: {id}\n"
            );
        }
    }
    files.add("config.yml", config);
    files.add("checker.cpp", &blueprint.checker);
    files.add("validator.cpp", &blueprint.validator);
    files
}
