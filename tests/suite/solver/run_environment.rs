//! A solver meets what it would meet on a judge, and so does the command that repeats its failure.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fewest::Oracle;
use fewest::judge::{Domain, Plan};
use fewest::problem::Problem;
use fewest::solver::{Limits, Stress, Submission};
use rustix::process::{Resource, getrlimit};
use serde_json::{Value, json};

use crate::support::c_solvers::{ROW, in_c};
use crate::support::stress::one_distance;
use crate::support::*;

const POSIX: &str = "#include <sys/mman.h>\n#include <sys/resource.h>\n#include <sys/stat.h>\n\
    #include <unistd.h>";

#[track_caller]
fn first_failure(dir: &TestDir, options: &str, kind: &str) -> Value {
    dir.shell(&format!("fewest stress --json {options}")).rejects(&[kind]).json()["first_failure"]
        .take()
}

#[test]
fn stdin_can_be_measured_mapped_and_read_again() {
    let dir = TestDir::new();
    let checks = "struct stat file; char *map;
        if (fstat(0, &file) || !S_ISREG(file.st_mode) || file.st_size != 11) return 1;
        map = mmap(0, 11, PROT_READ, MAP_PRIVATE, 0, 0);
        if (map == MAP_FAILED || map[0] != a[0] || map[9] != b[3]) return 2;
        if (fseek(stdin, 0, SEEK_END) || ftell(stdin) != 11) return 3;
        if (write(0, a, 1) >= 0) return 4;";
    dir.write("a.c", in_c(POSIX, checks));
    dir.fewest(&format!("stress {ROW} a.c")).ok();
    dir.shell(&format!("cc a.c && fewest stress {ROW} -- ./a.out")).ok();
}

#[test]
fn one_read_takes_a_whole_batch() {
    let solver = "sh -c 'dd bs=8000000 count=1 2>/dev/null | fewest-query'";
    TestDir::new().shell(&format!("fewest stress --cases 20000 --batch 20000 -- {solver}")).ok();
}

#[test]
fn only_an_input_above_64_mib_is_a_pipe_and_it_is_repeated_as_one() {
    let dir = TestDir::new();
    // A case of the bulk form has 34 bytes.
    for (cases, stdin) in [((64 << 20) / 34, "file"), ((64 << 20) / 34 + 1, "pipe")] {
        // Only the first run fails, and no smaller one, so the whole batch is what gets saved.
        let solver = format!(
            "test -p /dev/stdin && kind=pipe || kind=file
            if mkdir first 2>/dev/null; then
                test $(wc -c) = {} && echo $kind; exit 1
            fi
            exec fewest-query --size 4x4",
            34 * cases
        );
        dir.script("solver", &solver);
        dir.shell("rm -rf first; fewest build").ok();
        let failure =
            first_failure(&dir, &format!("--all --batch {cases} --jobs 1 ./solver"), "crash");
        assert_eq!(
            json!([failure["cases"], failure["received"]]),
            json!([cases, format!("{stdin}\n")])
        );
        dir.shell("rmdir first").ok();
        dir.assert_repeats(&failure);
    }
}

#[test]
fn sources_and_found_solvers_never_see_the_users_folder_or_an_earlier_run() {
    let dir = TestDir::new();
    let habits = r#"if (fopen("input.txt", "r") || fopen("game.out", "r")) d = 99;
        if (d == 2) fclose(fopen("game.out", "w"));"#;
    dir.write("class/a.c", in_c("", habits));
    dir.write("input.txt", "stray");
    dir.write("game.out", "mine");
    dir.write("tmp/kept", "");
    let fewest = |words: &str| dir.shell(&format!("TMPDIR=tmp fewest {words}"));
    dir.shell("cc class/a.c -o class/b").ok();
    fewest(&format!("stress {ROW} class/a.c")).ok();
    assert_contains(
        &fewest(&format!("grade --no-sandbox {ROW} class")).ok(),
        &["2 of 2 solvers passed"],
    );
    let hunt = fewest("cases --size 1x4 --count 1 --out set --no-sandbox --against class");
    assert_eq!(hunt.stderr.matches("could not make this solver fail").count(), 2, "{hunt:?}");
    assert_eq!((dir.text("game.out"), dir.list("tmp")), ("mine".into(), vec!["kept".into()]));

    let command =
        first_failure(&dir, &format!("{} -- class/b", one_distance(&dir)), "wrong-answer");
    assert_eq!(command["received"], "99\n");
}

#[test]
fn the_repeated_run_has_the_same_folder_stack_and_files() {
    let dir = TestDir::new();
    let case = one_distance(&dir);
    dir.write("game.in", "mine");
    dir.write("game.out", "mine");
    let print_stack = r#"struct rlimit stack; getrlimit(RLIMIT_STACK, &stack);
        d = fopen("game.out", "r") ? 0 : stack.rlim_cur >> 20;"#;
    dir.write("stack.c", in_c(POSIX, print_stack));
    let failure = first_failure(&dir, &format!("{case} --memory-limit 48 stack.c"), "wrong-answer");
    assert_eq!(failure["received"], "48\n");
    dir.assert_repeats(&failure);

    dir.script("files", "wc -l < game.in | tr -d ' ' >> game.out; exit 4");
    let failure =
        first_failure(&dir, &format!("{case} --files game.in,game.out -- sh files"), "crash");
    assert_eq!(failure["received"], "3\n");
    dir.assert_repeats(&failure);

    dir.script("lists", "ls -A | wc -l | tr 0 7 | tr -d ' '");
    let report = dir.fewest(&format!("grade --no-sandbox {case} --json lists")).json();
    assert_eq!(report["solvers"][0]["first_failure"]["received"], "7\n");
    dir.assert_repeats(&report["solvers"][0]["first_failure"]);
    assert_eq!([dir.text("game.in"), dir.text("game.out")], ["mine", "mine"]);
}

#[test]
fn the_repeated_run_fails_at_the_limit_that_was_passed() {
    let dir = TestDir::new();
    let greed = "{ volatile char *bytes = malloc(80 << 20);
        for (i = 0; i < 80 << 20; i += 4096) bytes[i] = 1; }";
    let spin = "while (clock() < 1.5 * CLOCKS_PER_SEC) {}";
    for (limit, habit, kind) in
        [("--memory-limit 40", greed, "memory-limit"), ("--cpu-limit 0.2", spin, "time-limit")]
    {
        dir.write("a.c", in_c("#include <time.h>", habit));
        let failure = first_failure(&dir, &format!("{} {limit} a.c", one_distance(&dir)), kind);
        dir.shell(failure["repeat"].as_str().unwrap()).rejects(&[&format!("{kind} on case 1")]);
    }
}

#[test]
fn a_saved_input_is_run_once_as_it_is() {
    let dir = TestDir::new();
    dir.script("logs", "tee -a log | fewest-query --problem zoj2050");
    let input = "2\r\n\r\nbwwb\r\nbbwb\r\nbwwb\r\nbwww\r\n\r\nbwbw\r\nwwww\r\nbbwb\r\nbwwb";
    dir.write("a.in", input);
    let stress = |more: &str| dir.shell(&format!("fewest stress --problem zoj2050 {more}"));
    let report = stress("--input a.in ./logs").ok();
    assert_eq!(report, "pass: 2 cases of flip 4x4, at distances 4, Impossible\n");
    assert_eq!(dir.text("log"), input);

    stress("--input a.in -- echo 4")
        .rejects(&["its case 2", "--input a.in --problem zoj2050 -- echo 4\n"]);
    assert_eq!(dir.list(""), ["a.in", "log", "logs"]);
    dir.write("bad.in", "1\nbwwb");
    stress("--input bad.in ./logs").fails(2, &["bad.in"]);
    stress("--input absent.in ./logs").fails(2, &["absent.in"]);
    stress("--input a.in --cases 3 ./logs").fails(2, &["--cases"]);
}

#[test]
fn a_repeat_keeps_the_options_that_bear_on_one_run() {
    let dir = TestDir::new();
    dir.write("p.toml", "name = 'p'\npuzzle = 'swap'\nsize = '1x4'");
    for (options, kind) in [
        ("--problem p.toml --batch 5 --cases 5", "wrong-answer"),
        ("--puzzle slide --size 2x2 --cases 3", "wrong-answer"),
        ("--puzzle slide --size 2x3 --goal 123450 --goal 012345 --cases 3", "wrong-answer"),
        ("--puzzle flip --pairs --counted --answer moves --cases 3", "bad-format"),
        (
            "--size 2x3 --pieces any --expect lower-bound --time-scale 2 --seed 4 --jobs 1",
            "wrong-answer",
        ),
    ] {
        let failure = first_failure(&dir, &format!("{options} -- echo 77"), kind);
        let repeat = failure["repeat"].as_str().unwrap();
        assert!(
            ["--cases", "--seed", "--jobs", "--json"].iter().all(|flag| !repeat.contains(flag))
        );
        dir.assert_repeats(&failure);
    }
    dir.write("set/1.in", "id,to,from\n1,0011,1100\n");
    dir.script("-ann", "echo 77");
    let grade = "grade --no-sandbox --size 1x4 --tests set --columns from,to --json -- -ann";
    dir.assert_repeats(&dir.fewest(grade).json()["solvers"][0]["first_failure"]);
}

fn row_stress() -> Stress<'static> {
    let problem = Problem::new(puzzle("swap", "1x4"));
    let domain = Domain::for_problem(Oracle::new(problem.puzzle.clone()), &problem).unwrap();
    let mut limits = Limits::default();
    limits.no_sandbox = true;
    Stress::new(problem, Plan::all(domain.into(), 0).unwrap()).limits(limits)
}

#[test]
fn the_callers_own_stack_limit_never_changes_and_its_graded_programs_still_run() {
    let dir = TestDir::new();
    dir.write("a.c", in_c("", ""));
    let submissions = [Submission::source(dir.path("a.c")).unwrap()];
    let (usual, is_done) = (getrlimit(Resource::Stack), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let grading = scope.spawn(|| {
            let grades = row_stress().grade(&submissions, None);
            is_done.store(true, Relaxed);
            grades.unwrap()
        });
        while !is_done.load(Relaxed) {
            assert_eq!(getrlimit(Resource::Stack), usual);
        }
        let grades = grading.join().unwrap();
        assert!(row_stress().run(grades[0].program.as_ref().unwrap().solver()).unwrap().passed());
    });
}

#[test]
fn grade_keeps_only_the_binary_that_it_is_testing() {
    let dir = TestDir::new();
    let count_binaries = r#"if (system("test $(ls \"$TMPDIR\"/*/solver | wc -l) -eq 1")) d = 9;"#;
    for name in ["a", "b", "c"] {
        dir.write(&format!("class/{name}.c"), in_c("", count_binaries));
    }
    dir.shell(
        "mkdir tmp; TMPDIR=$PWD/tmp fewest grade --no-sandbox --size 1x4 --cases 2 --jobs 1 class",
    )
    .ok();
}

#[test]
fn against_takes_the_limits_and_the_files() {
    let dir = TestDir::new();
    dir.script("files", "exec fewest-query --size 1x2 < a.in > a.out");
    let cases =
        |more: &str| dir.shell(&format!("fewest cases --size 1x2 --force --out set {more}"));
    assert_eq!(cases("--no-sandbox --against files").stderr, "");
    cases("--no-sandbox --against files --files a.in,a.out")
        .notes(&["could not make this solver fail"]);
    dir.script("naps", "sleep 0.2; exec fewest-query --size 1x2");
    cases("--no-sandbox --against naps").notes(&["could not make this solver fail"]);
    assert_eq!(cases("--no-sandbox --against naps --time-limit 0.05").stderr, "");
    cases("--cpu-limit 2").fails(2, &["--against"]);
}

mod needs_tools {
    use super::*;

    #[test]
    #[ignore = "needs a JDK"]
    fn a_full_java_heap_is_a_memory_limit_and_is_so_when_repeated() {
        let dir = TestDir::new();
        // A folder with the class's name must not be taken for a path among the arguments.
        dir.write("Main/kept", "");
        let source = "class Main { public static void main(String[] words) {
            System.out.println(new byte[300 << 20].length); } }";
        dir.write("a.java", source);
        let failure =
            first_failure(&dir, &format!("{ROW} --memory-limit 200 a.java"), "memory-limit");
        assert_contains(failure["reason"].as_str().unwrap(), &["java.lang.OutOfMemoryError"]);
        assert_eq!(failure["kind"], "memory-limit");
        dir.assert_repeats(&failure);

        // The JVM exits with success if only another thread dies of it.
        let threaded = "class Main { public static void main(String[] words) {
            new Thread(() -> System.out.println(new byte[300 << 20].length)).start(); } }";
        dir.write("a.java", threaded);
        let failure =
            first_failure(&dir, &format!("{ROW} --memory-limit 200 a.java"), "memory-limit");
        assert_eq!(failure["kind"], "memory-limit");
    }

    #[test]
    #[ignore = "needs a JDK"]
    fn the_heap_of_a_java_command_is_bound_by_the_memory_limit_unless_it_sets_one() {
        let dir = TestDir::new();
        let source = "class Main { public static void main(String[] words) {
            System.out.println(Runtime.getRuntime().maxMemory() >> 20); } }";
        dir.write("Main.java", source);
        dir.shell("javac Main.java").ok();
        for (option, heap) in
            [("", 130..=152), ("-Xmx64m", 50..=64), ("-XX:InitialHeapSize=256m", 240..=u64::MAX)]
        {
            let words = format!("{ROW} --memory-limit 200 -- java {option} Main");
            let failure = first_failure(&dir, &words, "wrong-answer");
            let found = failure["received"].as_str().unwrap().trim().parse().unwrap();
            assert!(heap.contains(&found), "{found} MiB");
        }
    }

    #[test]
    #[ignore = "needs python3"]
    fn python_is_the_one_that_the_users_folder_chooses() {
        let dir = TestDir::new();
        dir.script("shims/chooser", "test -f .python-version && exec python3 \"$@\"");
        dir.write(".python-version", "");
        dir.write("a.py", "print(4)");
        let stress = "PATH=shims:$PATH PYTHON=chooser fewest stress --size 1x4 --cases 1 a.py";
        dir.shell(stress).ok();
    }

    #[test]
    #[ignore = "needs python3"]
    fn an_interpreter_may_be_named_by_a_relative_path() {
        let dir = TestDir::new();
        dir.script("venv/python", "exec python3 \"$@\"");
        dir.write("a.py", "import os\nprint(os.fstat(0).st_size)\n");
        let stress =
            |python| dir.shell(&format!("PYTHON={python} fewest stress {ROW} --json a.py"));
        assert_eq!(stress("venv/python").json()["first_failure"]["received"], "11\n");
    }
}
