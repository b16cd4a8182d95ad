//! Every student of an exported class has one row, and no unrelated file changes it.

use serde_json::{Value, json};

use crate::support::c_solvers::in_c;
use crate::support::c_solvers::{right, wrong};
use crate::support::grading::columns;
use crate::support::grading::grade;
use crate::support::zips::zip_of;
use crate::support::*;

fn class_of(files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    files.iter().for_each(|(name, text)| dir.write(&format!("class/{name}"), text));
    dir
}

fn report(dir: &TestDir) -> Value {
    grade(dir, "--json class").json()
}

fn kinds(report: &Value) -> Value {
    columns(report, &["name", "kind"])
}

fn reason(report: &Value, row: usize) -> &str {
    report["solvers"][row]["first_failure"]["reason"].as_str().unwrap()
}

#[test]
fn a_canvas_export_has_a_row_for_each_student_as_a_folder_and_as_a_zip() {
    let (right, wrong) = (right(), wrong());
    let calling = in_c("#include \"flip.h\"", "d = keep(d);");
    let zipped = zip_of(&[("flip/main.c", right.as_bytes())]);
    let files: [(&str, &[u8]); 8] = [
        ("adamsann_101_9001_main.cpp", right.as_bytes()),
        ("bellbo_LATE_102_9002_main-1.c", wrong.as_bytes()),
        ("graygus_107_9008_flip-1.h", b"int keep(int d) { return d; }"),
        ("graygus_107_9009_main.cpp", calling.as_bytes()),
        ("index.html", b""),
        ("itoida_109_9012_report.pdf", b"%PDF"),
        ("kimkai_111_9014_flip.zip", &zipped),
        ("kimkai_112_9015_main.c", wrong.as_bytes()),
    ];
    let dir = TestDir::new();
    files.iter().for_each(|(name, bytes)| dir.write(&format!("class/{name}"), bytes));
    dir.write("class.zip", zip_of(&files));
    for class in ["class", "class.zip"] {
        let report = grade(&dir, &format!("--json {class}")).fails(1, &["index.html"]).json();
        let expected = json!([
            ["adamsann", null],
            ["bellbo", "wrong-answer"],
            ["graygus", null],
            ["itoida", "missing"],
            ["kimkai_111", null],
            ["kimkai_112", "wrong-answer"],
        ]);
        assert_eq!(kinds(&report), expected);
        assert_contains(reason(&report, 3), &["report.pdf"]);
    }
    assert_contains(&grade(&dir, "class").stdout, &["3 of 6 students passed"]);
}

#[test]
fn an_export_inside_a_class_is_opened_and_names_that_only_look_exported_stay_apart() {
    let right = right();
    let dir = class_of(&[
        ("cs_101_20231_ann/main.c", &right),
        ("cs_101_20232_bob/report.pdf", ""),
        ("hw_1_2_cy.c", &right),
        ("hw_1_2_dee.c", &wrong()),
        ("section/eve_101_9001_main.c", &in_c("#include \"flip-2.h\"", "")),
        ("section/eve_101_9002_flip-2.h", ""),
        ("section/fay_102_9003_report.pdf", ""),
    ]);
    let export = [("gus_103_9004_test.c", right.as_bytes()), ("hal_104_9005_work.rar", b"Rar!")];
    dir.write("class/submissions.zip", zip_of(&export));
    let expected = json!([
        ["cs_101_20231_ann", null],
        ["cs_101_20232_bob", "missing"],
        ["hw_1_2_cy.c", null],
        ["hw_1_2_dee.c", "wrong-answer"],
        ["eve", null],
        ["fay", "missing"],
        ["gus", null],
        ["hal", "missing"],
    ]);
    assert_eq!(kinds(&report(&dir)), expected);
}

#[test]
fn a_function_that_is_named_like_a_file_does_not_hide_it() {
    let dir = class_of(&[("ann/flip.py", "run()"), ("ann/brute.py", "from grid import flip")]);
    assert_eq!(kinds(&report(&dir)), json!([["ann", "ambiguous"]]));
}

#[test]
fn moodle_and_blackboard_prefixes_join_a_students_files() {
    let dir = class_of(&[
        ("Dee_113276_assignsubmission_file_/main.c", &right()),
        ("Dee_113276_assignsubmission_onlinetext_/onlinetext.html", "<p>Done</p>"),
        ("Eli Ek_113277_assignsubmission_file_main.c", &wrong()),
        ("Lab 1_fay_attempt_2026-01-02-03-04-05.txt", "Name: Fay"),
        ("Lab 1_fay_attempt_2026-01-02-03-04-05_main.c", &right()),
    ]);
    let expected = json!([["Dee", null], ["Eli Ek", "wrong-answer"], ["fay", null]]);
    assert_eq!(kinds(&report(&dir)), expected);
}

#[test]
fn a_folder_around_the_students_is_no_student() {
    let (dir, right) = (TestDir::new(), right());
    let entries =
        [("grades.csv", &b""[..]), ("Week1/ann/a.c", right.as_bytes()), ("Week1/bob/", b"")];
    dir.write("class.zip", zip_of(&entries));
    let report = grade(&dir, "--json class.zip").fails(1, &["grades.csv"]).json();
    assert_eq!(kinds(&report), json!([["ann", null], ["bob", "missing"]]));
    dir.write("class.zip", zip_of(&[("Week1/ann.c", right.as_bytes()), entries[2]]));
    let report = grade(&dir, "--json class.zip").rejects(&["missing"]).json();
    assert_eq!(kinds(&report), json!([["ann.c", null], ["bob", "missing"]]));
}

#[test]
fn tests_and_build_scripts_are_no_candidates_and_other_languages_are_named() {
    let right = right();
    let dir = class_of(&[
        ("ann/src/flip.ipynb", "{}"),
        ("ann/tests/brute.c", &right),
        ("bob/src/main.cpp", &right),
        ("bob/tests/test_flip.py", "print(0)"),
        ("bob/setup.py", "print(0)"),
        ("cy/solve.js", ""),
        ("cy/gen.py", "print(0)"),
        ("dee/main.c.txt", &right),
        ("dee/gen.py", "print(0)"),
        ("eve/main.go", "package main"),
        ("fay/main.pas", "begin end."),
    ]);
    let report = report(&dir);
    let expected =
        json!([["missing"], [null], ["ambiguous"], ["ambiguous"], ["missing"], ["missing"]]);
    assert_eq!(columns(&report, &["kind"]), expected);
    assert_contains(reason(&report, 0), &["flip.ipynb"]);
    assert_contains(reason(&report, 2), &["solve.js", "gen.py"]);
    assert_contains(reason(&report, 3), &["main.c.txt", "gen.py"]);
    assert_contains(reason(&report, 4), &["is Go", "executable"]);
    assert_contains(reason(&report, 5), &["is Pascal", "executable"]);
}

#[test]
fn an_unrelated_file_never_costs_a_pass() {
    let right = right();
    let noisy = "#include <cstdio>\nstruct Debug { Debug() { std::puts(\"debug\"); } } debug;";
    let reading = in_c("", "if (!fopen(\"table.txt\", \"r\")) return 1;");
    let dir = class_of(&[
        ("ann/main.cpp", &right),
        ("ann/debug.cpp", noisy),
        ("ava/main.cpp", &in_c("int keep(int);", "d = keep(d);")),
        ("ava/keep.cpp", "int keep(int d) { return d; }"),
        ("ava/debug.cpp", &format!("{noisy} int keep(int); int twice() {{ return keep(2); }}")),
        ("bob/main.c", &right),
        ("bob/old.zip", ""),
        ("cy/main.c", &right),
        ("dee/main.c", &reading),
        ("dee/table.txt", "1"),
    ]);
    let names = Vec::from_iter((0..10_001).map(|number| format!("venv/lib/{number}.py")));
    let environment = Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])));
    let main = [("main.c", right.as_bytes())];
    dir.write("class/cy/environment.zip", zip_of(&environment));
    dir.write("class/eve.zip", zip_of(&[&environment[..], &main].concat()));
    let long = "报".repeat(93) + ".pdf";
    dir.write("class/fay.zip", zip_of(&[main[0], (&long, b"%PDF")]));
    let report = report(&dir);
    assert_eq!(columns(&report, &["kind"]), json!(vec![[Value::Null]; 7]), "{report:#}");
}

#[test]
fn one_students_bad_archive_costs_only_that_row() {
    let (right, wrong) = (right(), wrong());
    let dir = class_of(&[("ann/main.c", &right), ("bob.zip", "Rar!\x1a\x07\0")]);
    dir.shell("mkfifo class/cy.zip").ok();
    let mut twice = zip_of(&[("main.cpp", wrong.as_bytes()), ("MAIN.CPP", right.as_bytes())]);
    while let Some(at) = twice.windows(8).position(|bytes| bytes == b"MAIN.CPP") {
        twice[at..][..8].copy_from_slice(b"main.cpp");
    }
    dir.write("class/dee.zip", twice);
    let expected =
        json!([["ann", null], ["bob", "missing"], ["cy", "missing"], ["dee", "ambiguous"]]);
    assert_eq!(kinds(&report(&dir)), expected);
}

#[test]
fn a_problem_that_demands_files_gives_no_stdin_and_reads_no_stdout() {
    let opening = |calls: &str| right().replace("    if (scanf", &format!("{calls} if (scanf"));
    let (input, output) =
        ("freopen(\"flip.in\", \"r\", stdin);", "freopen(\"flip.out\", \"w\", stdout);");
    let dir = class_of(&[
        ("ann/main.c", &opening(&format!("{input}{output}"))),
        ("bob/main.c", &right()),
        ("cy/main.c", &opening(input)),
        ("dee/main.c", &opening(output)),
    ]);
    dir.write("x.toml", "name = 'x'\npuzzle = 'swap'\nfiles = 'flip.in,flip.out'");
    let strict = grade(&dir, "--problem x.toml --json class").rejects(&["flip.in"]).json();
    assert_eq!(columns(&strict, &["passed"]), json!([[36], [0], [0], [0]]));
    for row in 1..4 {
        assert_contains(&strict["solvers"][row].to_string(), &["flip.in", "flip.out"]);
    }
    grade(&dir, "--files flip.in,flip.out class").ok();
}

#[test]
fn a_class_that_all_fails_is_told_the_problem_that_it_solves() {
    let dir = TestDir::new();
    dir.write("class/ann/main.cpp", include_str!("../../../examples/class/ann.cpp"));
    dir.fewest("grade --no-sandbox class").rejects(&["hint: nobody passes", "--puzzle flip"]);
}

mod needs_tools {
    use super::*;

    #[test]
    #[ignore = "needs python3 and Landlock"]
    fn python_opens_a_file_that_lies_beside_it() {
        let main = "import sys\nassert open('table.txt').read() == '1'\na, b = sys.stdin.read().split()\n\
            print(sum(abs(a[:i].count('1') - b[:i].count('1')) for i in range(4)))\n";
        let dir = class_of(&[("ann/main.py", main), ("ann/table.txt", "1")]);
        for confinement in ["--sandbox", "--no-sandbox"] {
            dir.fewest(&format!("grade --size 1x4 --cases 3 {confinement} class")).ok();
        }
    }
}

#[test]
fn a_failure_beside_an_unreadable_archive_is_ambiguous() {
    let (right, wrong) = (right(), wrong());
    let dir = class_of(&[
        ("ann/gen.c", &wrong),
        ("ann/work.rar", "Rar!"),
        ("bob/main.c", &right),
        ("bob/old.rar", "Rar!"),
        ("cyd/main.c", &wrong),
        ("cyd/empty.rar", ""),
    ]);
    let found = report(&dir);
    assert_eq!(
        kinds(&found),
        json!([["ann", "ambiguous"], ["bob", null], ["cyd", "wrong-answer"]])
    );
    assert_contains(reason(&found, 0), &["gen.c", "work.rar", "--entry"]);
    let named = grade(&dir, "class --entry *.c").stdout;
    assert!(!named.contains("ambiguous") && named.contains("1 of 3"), "{named}");
}

#[test]
fn a_loose_archive_is_a_student_and_saved_failures_are_none() {
    let right = right();
    let dir =
        class_of(&[("ann/main.c", &right), ("fewest-failures/1.in", "1"), ("ivy.rar", "Rar!")]);
    let found = report(&dir);
    assert_eq!(kinds(&found), json!([["ann", null], ["ivy.rar", "missing"]]));
    assert_contains(reason(&found, 1), &["only zips"]);
}
