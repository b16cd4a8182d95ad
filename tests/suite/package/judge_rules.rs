//! A package keeps to what its judge demands, as that judge's source has it.

use crate::support::c_solvers::ZERO;
use crate::support::packages::with_problem;
use crate::support::packages::{SMALL, tests, tree};
use crate::support::*;

fn submissions(dir: &TestDir) -> Vec<String> {
    tree(dir, "p/submissions").into_keys().filter(|path| !path.starts_with("accepted")).collect()
}

#[test]
fn hydro_gets_no_hacks_and_has_room_for_java() {
    for (seconds, expected) in [(0.1, 48), (1.0, 30), (1.3, 23), (2.0, 15)] {
        let dir = with_problem(&format!("time_limit = {seconds}"));
        dir.write("zero.c", ZERO);
        dir.fewest("package --problem x.toml --format hydro --no-sandbox --against zero.c --out p")
            .ok();
        let files = tree(&dir, "p/testdata");
        let count = tests(&files, "").len();
        // An input of the wrong solver may be among the drawn ones already.
        assert!((expected - 4..=expected).contains(&count), "{count} tests at {seconds} s");
        assert!(files.len() < 100 && 2.0 * seconds * count as f64 <= 60.0);
        assert!(!files["config.yaml"].lines().any(|line| line.starts_with("validator")));
    }
    let more = "package --problem ybt1451 --format hydro --count 31 --out p";
    TestDir::new().fewest(more).notes(&["at most 30"]);
    let slow = with_problem("time_limit = 31");
    slow.fewest("package --problem x.toml --format hydro --out p")
        .fails(2, &["lower `time_limit`", "--count"]);
    assert!(!slow.path("p").exists());
    slow.fewest("package --problem x.toml --format hydro --count 3 --out p")
        .notes(&["set up for more"]);
}

#[test]
fn a_memory_limit_that_the_judge_cannot_take_is_changed_with_a_note() {
    for (format, asked, file, line, reason) in [
        ("hydro", 1024, "testdata/config.yaml", "memory: 512m", Some("Hydro refuses")),
        ("hydro", 512, "testdata/config.yaml", "memory: 512m", None),
        ("kattis", 128, "problem.yaml", "memory: 256", Some("Java")),
        ("kattis", 1024, "problem.yaml", "memory: 1024", None),
        ("kattis-2025", 64, "problem.yaml", "memory: 64", None),
    ] {
        let dir = with_problem(&format!("memory_limit = {asked}"));
        let words = format!("package --problem x.toml --count 2 --format {format} --out p");
        let made = dir.fewest(&words).succeeds();
        reason.inspect(|reason| assert_contains(&made.stderr, &[reason]));
        assert_eq!(made.stderr.contains("memory limit"), reason.is_some());
        assert_contains(&dir.text(&format!("p/{file}")), &[&format!("{line}\n")]);
    }
}

#[test]
fn domjudge_gets_a_statement_and_its_setter_hears_of_lost_subtasks() {
    let dir = TestDir::new();
    let words = "package --problem p1225 --format kattis --count 4 --subtasks 0-4,5- --out p";
    dir.fewest(words).notes(&["DOMjudge ignores subtasks"]);
    let sample = format!(">{}</code>", dir.text("p/data/sample/auto1.in"));
    let parts =
        ["<h1>Luogu P1225, 黑白棋游戏</h1>", "Memory limit: 256 MiB", "<h2>Input</h2>", &sample];
    assert_contains(&dir.text("p/problem.html"), &parts);
}

#[test]
fn a_fractional_time_limit_is_a_multiple_of_its_resolution() {
    for (seconds, resolution) in [("1.5", Some("1.5")), ("0.25", Some("0.25")), ("3", None)] {
        let dir = with_problem(&format!("time_limit = {seconds}"));
        dir.fewest("package --problem x.toml --count 2 --format kattis-2025 --out p").ok();
        let config = dir.text("p/problem.yaml");
        assert_eq!(
            config.lines().find_map(|line| line.strip_prefix("  time_resolution: ")),
            resolution
        );
    }
}

#[test]
fn luogus_checker_calls_a_bad_format_a_wrong_answer() {
    let dir = TestDir::new();
    dir.fewest(&format!("{SMALL} --format luogu --count 2 --out p")).ok();
    dir.write("words", "two\n");
    dir.compile("checker.cpp", "", &dir.text("p/checker.cpp"));
    dir.shell("./checker p/auto001.in p/auto001.out p/auto001.out").ok();
    let refused =
        dir.shell("./checker p/auto001.in words p/auto001.out").fails(1, &["expected a count"]);
    assert!(refused.stderr.starts_with("wrong answer expected a count"), "{refused:?}");
}

#[test]
fn luogus_tests_add_up_to_the_points_of_their_subtask() {
    let dir = TestDir::new();
    dir.write("zero.c", ZERO);
    let subtasks = "--subtasks 0:10,1-4:7,5-:83 --no-sandbox --against zero.c";
    dir.fewest(&format!("package --problem ybt1451 --format luogu {subtasks} --out p")).ok();
    let config = dir.text("p/config.yml");
    let values =
        |key| config.lines().filter_map(move |line| line.strip_prefix(key)?.parse::<usize>().ok());
    let mut sums = [0; 3];
    for (score, subtask) in values("  score: ").zip(values("  subtaskId: ")) {
        assert!(score > 0);
        sums[subtask - 1] += score;
    }
    assert_eq!(sums, [10, 7, 83]);
}

#[test]
fn a_verdict_holds_for_the_tests_after_a_time_out_too() {
    let dir = with_problem("time_limit = 0.1");
    // The second solver is slow only where the boards differ, as they do in the sample.
    let start =
        "#include <stdio.h>\n#include <string.h>\nint main(void) { char a[9], b[9], c[9], d[9];
        scanf(\"%s %s %s %s\", a, b, c, d); while (strcmp(a, c) || strcmp(b, d)) {}";
    dir.write("wrong/slow.c", format!("{start} puts(\"0\"); }}"));
    dir.write("wrong/both.c", format!("{start} puts(\"9\"); }}"));
    dir
        .fewest("package --problem x.toml --format kattis-2025 --count 6 --no-sandbox --against wrong --out p")
        .ok();
    assert_eq!(submissions(&dir), ["rejected/both.c", "time_limit_exceeded/slow.c"]);
}

#[test]
fn a_solver_is_placed_by_the_packages_limits_and_not_by_the_flags() {
    let dir = with_problem("time_limit = 20");
    let source = "#include <stdio.h>\n#include <time.h>\n\
        int main(void) { while (clock() < CLOCKS_PER_SEC / 5) {} puts(\"77\"); }";
    dir.write("a.c", source);
    let words =
        "package --problem x.toml --format kattis --count 2 --no-sandbox --against a.c --out p";
    dir.fewest(&format!("{words} --cpu-limit 0.05 --time-scale 2"))
        .notes(&["--time-scale changes nothing"]);
    assert_eq!(submissions(&dir), ["wrong_answer/a.c"]);
}

#[test]
fn a_solver_that_prints_for_ever_is_only_called_rejected() {
    let dir = TestDir::new();
    dir.write("flood.c", "#include <stdio.h>\nint main(void) { for (;;) puts(\"0\"); }");
    let package =
        format!("{SMALL} --count 2 --no-sandbox --against flood.c --force --out p --format");
    dir.fewest(&format!("{package} kattis")).notes(&["prints too much"]);
    assert_eq!(submissions(&dir), [""; 0]);
    dir.fewest(&format!("{package} kattis-2025")).ok();
    assert_eq!(submissions(&dir), ["rejected/flood.c"]);
}

#[test]
fn a_packaged_solver_compiles_without_our_help() {
    let dir = TestDir::new();
    dir.write("wrong/a/bare.CPP", "\u{feff}int main() { puts(\"0\"); }\n");
    dir.write("wrong/b/bare.cpp", "int main() { return 1 - 1; }\n");
    dir.write("wrong/old.cpp", "void f() throw(int) {}\nint main() {}\n");
    dir.write("wrong/parts.cpp", "#include \"main.h\"\n");
    dir.write("wrong/main.h", "int main() {}\n");
    let words = format!("{SMALL} --format kattis --count 2 --no-sandbox --against wrong --out");
    dir.fewest(&format!("{words} p")).notes(&[
        "<cstdio> added",
        "old.cpp: ",
        "old standard gnu++14",
        "without the files beside it",
    ]);
    assert_eq!(submissions(&dir), ["wrong_answer/bare.cpp", "wrong_answer/solver2/bare.cpp"]);
    assert_eq!(dir.shell("c++ p/submissions/wrong_answer/bare.cpp && ./a.out").ok(), "0\n");

    dir.fewest(&format!("{words} p.zip")).ok();
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(dir.read("p.zip"))).unwrap();
    assert!(zip.by_name("submissions/wrong_answer/solver2/").unwrap().is_dir());
}

#[test]
fn no_answer_fills_the_subtasks_of_luogu() {
    let dir = TestDir::new();
    let subtasks = "0-3+impossible:30,4-6+impossible:70";
    dir.fewest(&format!("package --problem poj1753 --format luogu --subtasks {subtasks} --out p"))
        .ok();
    let tests = tests(&tree(&dir, "p"), "");
    let impossible = tests.iter().filter(|test| test.1.trim() == "Impossible").count();
    assert!(tests.len() > 90 && (2..=30).contains(&impossible), "{impossible} of {}", tests.len());
}
