//! `fewest grade` on a class as it is handed in: folders, zips and names of any kind.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use serde_json::json;

use crate::support::c_solvers::in_c;
use crate::support::c_solvers::{right, wrong};
use crate::support::grading::columns;
use crate::support::grading::{grade, write_projects};
use crate::support::stress::one_distance;
use crate::support::zips::zip_of;
use crate::support::*;

const VERDICTS: &[&str] = &["student", "kind", "passed"];

#[test]
fn each_student_gets_one_row_whatever_else_was_handed_in() {
    let dir = TestDir::new();
    let ran = format!("touch '{}'", dir.path("ran").display());
    dir.write("class/ann/game.c", right());
    dir.write("class/ann/backup/game.c", right());
    dir.script("class/ann/clean.sh", &ran);
    dir.write("class/bob/game.c", right());
    dir.shell("cd class/bob && cc game.c -o game && mkdir ../cy && cp game ../cy").ok();
    dir.write("class/bob/game.c", wrong());
    fs::create_dir(dir.path("class/dee")).unwrap();
    dir.write("class/eve/game.pas", "begin end.");
    dir.script("class/eve/run.sh", &ran);
    dir.write("class/fay.zip", zip_of(&[("work/main.c", right().as_bytes())]));
    dir.write("class/gus/handed in.zip", zip_of(&[("main.c", wrong().as_bytes())]));
    dir.write("class/hal.zip", "this is no zip");
    dir.write("class/index.html", "");
    dir.write("class/.git/a.c", "");

    let report = grade(&dir, "--json class").fails(1, &["index.html"]).json();
    assert_eq!(
        columns(&report, VERDICTS),
        json!([
            ["ann", null, 36],
            ["bob", "wrong-answer", 34],
            ["cy", null, 36],
            ["dee", "missing", 0],
            ["eve", "missing", 0],
            ["fay", null, 36],
            ["gus", "wrong-answer", 34],
            ["hal", "missing", 0],
        ])
    );
    assert_eq!(report["solvers"][5]["path"], "class/fay.zip/work/main.c");
    assert!(!dir.path("ran").exists());

    grade(&dir, "class").rejects(&["game.pas", "hal.zip cannot be read", "3 of 8 students passed"]);
    let csv = grade(&dir, "--csv class").rejects(&["wrong-answer"]).stdout;
    let names = Vec::from_iter(csv.lines().map(|line| line.rsplit(',').next().unwrap()));
    assert_eq!(names, ["student", "ann", "bob", "cy", "dee", "eve", "fay", "gus", "hal"]);
}

#[test]
fn several_candidates_are_named_and_entry_chooses() {
    let dir = TestDir::new();
    dir.write("class/ann/game/game.c", right());
    dir.write("class/ann/tree/tree.c", wrong());
    dir.write("class/bob/tree.c", right());
    let report = grade(&dir, "--json class").rejects(&["ambiguous"]).json();
    assert_eq!(columns(&report, VERDICTS), json!([["ann", "ambiguous", 0], ["bob", null, 36]]));
    let reason = report["solvers"][0]["first_failure"]["reason"].as_str().unwrap();
    assert_contains(reason, &["--entry", "game/game.c", "tree/tree.c"]);

    for pattern in ["game.*", "game/*"] {
        let chosen = grade(&dir, &format!("--entry '{pattern}' --json class"));
        let rows = columns(&chosen.rejects(&["missing"]).json(), VERDICTS);
        assert_eq!(rows, json!([["ann", null, 36], ["bob", "missing", 0]]));
    }
    let by_file = grade(&dir, "--by-file --entry 'game.*' --json class").succeeds().json();
    assert_eq!(columns(&by_file, &["name"]), json!([["game.c"]]));
    assert!(by_file["solvers"][0].get("student").is_none());
    grade(&dir, "--by-file --entry 'Game.*' class").fails(2, &["--entry"]);
    assert_eq!(grade(&dir, "class/bob").succeeds().stderr, "");
}

#[test]
fn a_program_of_several_files_in_c_or_cpp_is_built_as_one() {
    let dir = TestDir::new();
    let calling = in_c("#include \"keep.h\"", "d = keep(d);");
    for (student, end, kept) in [("ann", "c", "d"), ("bob", "cpp", "d"), ("cy", "cpp", "7")] {
        dir.write(&format!("class/{student}/src/main.{end}"), &calling);
        dir.write(&format!("class/{student}/include/keep.h"), "int keep(int);");
        let helper = format!("// int main() is elsewhere.\nint keep(int d) {{ return {kept}; }}");
        dir.write(&format!("class/{student}/src/keep.{end}"), helper);
    }
    dir.write("class/dee/main.cpp", in_c("#include \"keep.cpp\"", "d = keep(d);"));
    dir.write("class/dee/keep.cpp", "int keep(int d) { return d; }");
    dir.write("class/eve/main.cpp", right());
    dir.write("class/eve/draft.cpp", "int unfinished(");
    let report = grade(&dir, "--json class").rejects(&["wrong-answer"]).json();
    assert_eq!(columns(&report, &["passed"]), json!([[36], [36], [0], [36], [36]]), "{report:#}");
    let failure = &report["solvers"][2]["first_failure"];
    assert_eq!(failure["received"], "7\n");
    dir.assert_repeats(failure);
}

/// Each student's files, where `@` stands for a main file that passes its answer through `keep`.
fn write_students(dir: &TestDir, students: &[(&str, &[(&str, &str)])]) {
    for (student, files) in students {
        for (name, text) in *files {
            let main = text.strip_suffix('@').map(|top| in_c(top, "d = keep(d);"));
            dir.write(&format!("class/{student}/{name}"), main.as_deref().unwrap_or(text));
        }
    }
}

const CALLING: &str = "#include \"keep.h\"@";
const DECLARED: &str = "int keep(int);";
const KEEPING: &str = "int keep(int d) { return d; }";
const STALE: &str = "int keep(int d) { return 7; }";

#[test]
fn a_c_helper_links_with_cpp_however_it_is_declared() {
    let dir = TestDir::new();
    for (student, header) in [("ann", "extern \"C\" int keep(int);"), ("bob", DECLARED)] {
        let main = in_c("#include \"keep.h\"", "d = keep(d);");
        dir.write(&format!("class/{student}/main.cpp"), main);
        dir.write(&format!("class/{student}/keep.h"), header);
        dir.write(&format!("class/{student}/keep.c"), KEEPING);
    }
    let report = grade(&dir, "--json class").json();
    assert_eq!(columns(&report, VERDICTS), json!([["ann", null, 36], ["bob", null, 36]]));
}

#[test]
fn backups_and_tests_beside_a_program_do_not_change_its_verdict() {
    let dir = TestDir::new();
    let (main, header, helper) = (("main.c", CALLING), ("keep.h", DECLARED), ("keep.c", KEEPING));
    let self_testing = format!("{KEEPING}\n#ifdef TEST\nint main() {{}}\n#endif");
    write_students(
        &dir,
        &[
            ("angles", &[("main.c", "#include <my/keep.h>@"), ("include/my/keep.h", KEEPING)]),
            ("backup", &[main, header, helper, ("backup/keep.c", STALE), ("keep (1).c", STALE)]),
            ("comment", &[("main.c", "/*\n#include \"keep.c\"\n*/ int keep(int);@"), helper]),
            ("copy", &[("main.c", "int keep(int);@"), helper, ("copy/keep.c", KEEPING)]),
            (
                "library",
                &[
                    ("app/main.c", CALLING),
                    ("lib/keep.h", DECLARED),
                    ("lib/keep.c", KEEPING),
                    ("lib/try.c", "int main() {}"),
                ],
            ),
            (
                "reader",
                &[
                    ("src/main.c", "int keep(int);@"),
                    ("io/in.c", &format!("int getchar(void); {KEEPING}")),
                ],
            ),
            ("self-test", &[main, header, ("keep.c", &self_testing)]),
            (
                "tasks",
                &[
                    ("a/src/main.c", CALLING),
                    ("a/keep.h", KEEPING),
                    ("b/tree.c", "int main() {}"),
                    ("b/keep.h", STALE),
                ],
            ),
            ("tests", &[main, header, helper, ("tests/all.c", "#include <no/such/framework.h>")]),
            ("venv", &[main, header, helper, ("pyvenv.cfg", ""), ("lib/main.py", "print(0)")]),
        ],
    );
    let report = grade(&dir, "--entry 'main.*' --json class").json();
    assert_eq!(columns(&report, &["passed"]), json!(vec![[36]; 10]), "{report:#}");
}

#[test]
fn no_file_is_picked_in_silence_where_another_could_be_meant() {
    let dir = TestDir::new();
    let (right, misspelt) = (right(), wrong().replace("main", "mian"));
    let solver = "def solve():\n    return 0\nprint(solve())\n";
    write_students(
        &dir,
        &[
            ("checked", &[("game.py", solver), ("check.py", "from game import solve")]),
            (
                "headers",
                &[("src/main.c", CALLING), ("include/keep.h", KEEPING), ("backup/keep.h", STALE)],
            ),
            (
                "java",
                &[
                    ("Main.java", "class Main { void main() {} }"),
                    ("a/Keep.java", "class Keep {}"),
                    ("b/Keep.java", "class Keep { }"),
                ],
            ),
            ("misspelt", &[("game.c", &misspelt), ("old/sample.c", &right)]),
            ("pascal", &[("game.pas", "begin end."), ("sample.c", &right)]),
            (
                "sources",
                &[
                    ("app/main.c", CALLING),
                    ("app/keep.h", DECLARED),
                    ("a/keep.c", STALE),
                    ("b/keep.c", KEEPING),
                ],
            ),
            ("wide", &[("sample.c", &right)]),
        ],
    );
    let wide =
        Vec::from_iter(format!("\u{feff}{}", wrong()).encode_utf16().flat_map(u16::to_le_bytes));
    dir.write("class/wide/game.c", wide);
    let report = grade(&dir, "--json class").rejects(&["ambiguous"]).json();
    assert_eq!(columns(&report, &["kind"]), json!(vec![["ambiguous"]; 7]), "{report:#}");
    let reason = report["solvers"][1]["first_failure"]["reason"].as_str().unwrap();
    assert_contains(reason, &["remove", "backup/keep.h, include/keep.h"]);
}

#[test]
fn whatever_could_be_a_lost_student_is_named() {
    let dir = TestDir::new();
    let source = right();
    let loose = Vec::from_iter((1..=7).map(|number| format!("week/loose{number}.c")));
    let names = loose.iter().map(|name| &**name).chain(["week/ann/a.c", "week/bob/a.c"]);
    let mut entries = Vec::from_iter(names.map(|name| (name, source.as_bytes())));
    entries.push(("week/bob/more.zip", b"damaged"));
    dir.write("class.zip", zip_of(&entries));
    let report = grade(&dir, "class.zip").notes(&["more.zip"]);
    assert_contains(&report.stdout, &["loose1.c", "loose7.c", "9 of 9 students passed"]);
    dir.write("class/week/ann/a.c", &source);
    dir.write("class/week/bob/a.c", &source);
    let others = Vec::from_iter((1..=12).map(|number| format!("class/week/work{number}.pdf")));
    others.iter().for_each(|name| dir.write(name, ""));
    let named = Vec::from_iter(others.iter().map(|name| &**name));
    assert_contains(&grade(&dir, "class").notes(&named).stdout, &["2 of 2 students"]);
}

#[test]
fn a_class_may_be_a_zip_with_zips_inside() {
    let dir = TestDir::new();
    let (right, wrong) = (right(), wrong());
    let bob = zip_of(&[("bob\\main.c", wrong.as_bytes()), ("__MACOSX/._main.c", b"?")]);
    for top in ["", "week 3/"] {
        let names = ["ann/main.c", "bob.zip", "cy/main.c"].map(|name| format!("{top}{name}"));
        let entries =
            [(&*names[0], right.as_bytes()), (&*names[1], &bob), (&*names[2], b"int main( {")];
        dir.write("class.zip", zip_of(&entries));
        let report =
            grade(&dir, "--json class.zip").rejects(&["wrong-answer", "compile-error"]).json();
        assert_eq!(
            columns(&report, VERDICTS),
            json!([["ann", null, 36], ["bob", "wrong-answer", 34], ["cy", "compile-error", 0]])
        );
        let errors = report["solvers"][2]["first_failure"]["stderr"].as_str().unwrap();
        assert_contains(errors, &[&format!("class.zip/{top}cy/main.c:1")]);
        let by_file = grade(&dir, "--by-file --json class.zip")
            .rejects(&["wrong-answer", "compile-error"])
            .json();
        assert_eq!(columns(&by_file, &["passed"]), json!([[36], [34], [0]]));
    }
}

#[test]
fn a_zip_stays_in_its_folder_and_past_a_limit_costs_only_its_own_row() {
    let dir = TestDir::new();
    let source = right();
    let main = ("main.c", source.as_bytes());
    let wrapped = |zip: Vec<u8>| zip_of(&[("inner.zip", &zip)]);
    let names = Vec::from_iter((0..100_000).map(|number| number.to_string()));
    let many = Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])).chain([main]));
    // A large file that the solver does not need is never unpacked. Its size is stated 24 bytes
    // into its record in the zip's directory.
    let mut large = zip_of(&[("data", b""), main]);
    let record = large.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    large[record + 24..][..4].copy_from_slice(&(257u32 << 20).to_le_bytes());
    let absolute = dir.path("escaped").display().to_string();
    let zips = [
        ("absolute", zip_of(&[(&absolute, b"x"), main]), None),
        ("climbs", zip_of(&[("../../escaped", b"x"), main]), None),
        ("deep", wrapped(wrapped(zip_of(&[main]))), None),
        ("deeper", wrapped(wrapped(wrapped(zip_of(&[main])))), Some("at most 3 deep")),
        ("large", large, None),
        ("many", zip_of(&many), Some("100000 entries")),
    ];
    for (name, zip, _) in &zips {
        dir.write(&format!("class/{name}.zip"), zip);
    }
    let report = grade(&dir, "--json class").rejects(&["missing"]).json();
    for (index, (name, _, refusal)) in zips.iter().enumerate() {
        let row = &report["solvers"][index];
        assert_eq!(
            (&row["student"], &row["kind"]),
            (&json!(name), &json!(refusal.map(|_| "missing")))
        );
        let reason = row["first_failure"]["reason"].as_str().unwrap_or_default();
        refusal.inspect(|cause| assert_contains(reason, &[cause]));
    }
    assert_eq!(dir.list(""), ["class", "tmp"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_stay_distinct_on_the_disk_and_in_a_zip() {
    let dir = TestDir::new();
    let source = right();
    let mut zip = zip_of(&[("AAAA/a.c", source.as_bytes()), ("BBBB/a.c", source.as_bytes())]);
    // These are two names in GBK.
    for (placeholder, name) in [(b"AAAA", b"\xc0\xee\xcb\xc4"), (b"BBBB", b"\xd5\xc5\xc8\xfd")] {
        let folder = dir.path("class").join(OsStr::from_bytes(name));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("a.c"), &source).unwrap();
        while let Some(at) = zip.windows(4).position(|bytes| bytes == placeholder) {
            zip[at..][..4].copy_from_slice(name);
        }
    }
    dir.write("class.zip", zip);
    let names = [r"\xc0\xee\xcb\xc4", r"\xd5\xc5\xc8\xfd"];
    for class in ["class", "class.zip"] {
        let report = grade(&dir, &format!("--json {class}")).succeeds().json();
        assert_eq!(columns(&report, &["student"]), json!(names.map(|name| [name])));
        assert_contains(&grade(&dir, class).ok(), &names);
    }
}

#[test]
fn wide_names_keep_the_columns_and_nothing_commands_the_terminal() {
    let dir = TestDir::new();
    let noisy = in_c("", r#"printf("\033[2J\302\233"); fputs("\033[2J\n", stderr);"#);
    dir.write("class/a\x1b[2J\u{202e}/a\x07.c", &noisy);
    dir.write("class/b/b.c", "#error \x1b[2J\n");
    dir.write("class/c/c\x1b[2J.txt", "");
    dir.write("class/d\x1b[2J.txt", "");
    // If nobody passed, each run would spend a second looking for a hint.
    dir.write("class/e/e.c", right());
    dir.write("noisy.c", noisy);
    let commands = ["class", "--csv class", "--json class", "--by-file class"];
    let stress = dir.fewest(&format!("stress {} noisy.c", one_distance(&dir)));
    for outcome in commands.map(|words| grade(&dir, words)).into_iter().chain([stress]) {
        let Outcome { stdout, stderr, .. } = outcome.rejects(&["[2J"]);
        let is_command = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
        assert!(
            !stdout.contains(is_command) && !stderr.contains(is_command),
            "{stdout:?} {stderr:?}"
        );
    }

    dir.write("wide/ann/a.c", right());
    dir.write("wide/欧阳小明/a.c", right());
    let table = grade(&dir, "wide").ok();
    assert_contains(&table, &["student   solver", "ann       a.c", "欧阳小明  a.c"]);
    let csv = |more| grade(&dir, &format!("--csv {more} wide")).ok();
    assert!(csv("").starts_with("name,"));
    assert!(csv("--bom").starts_with("\u{feff}name,"));
    assert_contains(&csv("--bom"), &["\n欧阳小明,pass"]);
}

mod needs_tools {
    use super::*;

    #[test]
    #[ignore = "needs a JDK and python3"]
    fn a_program_of_several_files_in_java_or_python_is_built_as_one() {
        let dir = TestDir::new();
        write_projects(&dir);
        // The stale copies come first in the order of names.
        let stale = "package club.parts; public class Gaps {
            public static int sum(String a, String b) { return 7; } }";
        dir.write("class/ann/src/club/parts/Gaps - Copy.java", stale);
        dir.write("class/ann/src/club/old/Gaps.java", stale);
        dir.write("class/cy/main.py", "import seven\nseven.show()\n");
        dir.write("class/cy/seven.py", "def show():\n    print(7)\n");
        let report = grade(&dir, "--json class").rejects(&["wrong-answer"]).json();
        assert_eq!(
            columns(&report, VERDICTS),
            json!([["ann", null, 36], ["bob", null, 36], ["cy", "wrong-answer", 0]])
        );
        let failure = &report["solvers"][2]["first_failure"];
        assert_eq!(failure["received"], "7\n");
        dir.assert_repeats(failure);
        assert_eq!(dir.list("class/cy"), ["main.py", "seven.py"]);
    }

    #[test]
    #[ignore = "needs python3"]
    fn python_finds_a_module_above_its_main_file() {
        let dir = TestDir::new();
        let main = "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/..')\n\
            import seven\nprint(seven.VALUE)\n";
        dir.write("class/ann/src/main.py", main);
        dir.write("class/ann/seven.py", "VALUE = 7\n");
        let report = grade(&dir, "--entry main.py --json class").json();
        let failure = &report["solvers"][0]["first_failure"];
        assert_eq!(failure["received"], "7\n");
        dir.assert_repeats(failure);
    }
}
