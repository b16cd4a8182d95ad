//! The sandbox. Each forbidden action is aimed at a file, a listener or a process of the test's own,
//! and a control run shows that it succeeds under `--no-sandbox`.

use std::os::unix::process::CommandExt;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::support::stress::TWO_DISTANCES;
use crate::support::*;

#[test]
fn without_landlock_nothing_is_run() {
    let dir = TestDir::new();
    dir.script("class/ann", &format!("touch '{}'", dir.path("ran").display()));
    // The filter answers as a kernel that has no Landlock does.
    let calls = [(libc::SYS_landlock_create_ruleset as _, Vec::new())].into();
    let (absent, processor) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
    let filter =
        SeccompFilter::new(calls, SeccompAction::Allow, absent, processor.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let without_landlock = |words: String| {
        let (mut command, filter) = (dir.command(FEWEST, &words), filter.clone());
        // SAFETY: the closure makes two system calls, and does not allocate.
        unsafe {
            command.pre_exec(move || {
                seccompiler::apply_filter(&filter).map_err(|_| std::io::Error::last_os_error())
            });
        }
        run(&mut command, b"")
    };
    for command in [
        "grade class",
        "grade --no-sandbox --sandbox class",
        "stress --sandbox -- class/ann",
        "cases --out set --against class",
        "package --problem p1225 --format kattis --out set --against class",
    ] {
        let refused = without_landlock(command.into());
        assert_eq!(refused.fails(3, &["Landlock", "5.13", "--no-sandbox"]).stdout, "");
    }
    assert_eq!(dir.list(""), ["class"]);
    for command in ["grade --no-sandbox", "grade --sandbox --no-sandbox", "stress"] {
        without_landlock(format!("{command} {TWO_DISTANCES} class/ann")).rejects(&["bad-format"]);
        std::fs::remove_file(dir.path("ran")).unwrap();
    }
    dir.fewest("cases --sandbox --out set").fails(2, &["--against"]);
}

mod needs_tools {
    use std::fs;
    use std::net::{TcpListener, UdpSocket};
    use std::os::unix::net::UnixListener;

    use fewest::Oracle;
    use fewest::judge::{Domain, Plan};
    use fewest::problem::Problem;
    use fewest::solver::{Limits, Opponents, Stress, Submission};
    use serde_json::json;

    use super::*;
    use crate::support::c_solvers::{ROW, in_c};
    use crate::support::grading::columns;
    use crate::support::grading::write_projects;
    use crate::support::zips::zip_of;

    const HEADERS: &str = r#"#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>
struct stat status(const char *file) {
    struct stat found;
    stat(file, &found);
    return found;
}
int reaches(int type, int port) {
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, type, 0), (struct sockaddr *)&to, sizeof to) == 0;
}
int reaches_file(const char *folder) {
    struct sockaddr_un to = {AF_UNIX, "listener"};
    return !chdir(folder) && !connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to);
}"#;

    /// Writes a student whose solver is right if the C expression `action` holds, and else prints 99.
    /// `@` in it stands for the test's folder.
    fn write_student(dir: &TestDir, name: &str, action: &str) {
        let action = action.replace('@', &dir.path("").display().to_string());
        let source = in_c(HEADERS, &format!("if (!({action})) d = 99;"));
        dir.write(&format!("class/{name}/main.c"), source);
    }

    /// What `older_kernel.c` lets `fewest` see: each level of Landlock, and a system without namespaces.
    const KERNELS: [&str; 6] = [
        "KERNEL_ABI=6",
        "KERNEL_ABI=6 KERNEL_LACKS=scope",
        "KERNEL_ABI=4 KERNEL_LACKS=namespaces",
        "KERNEL_ABI=2",
        "KERNEL_ABI=1",
        "KERNEL_ABI=1 KERNEL_LACKS=namespaces",
    ];

    /// The start of a shell command that runs `fewest` as on that kernel.
    fn on_kernel(dir: &TestDir, kernel: &str) -> String {
        if !dir.path("kernel.so").exists() {
            dir.write("kernel.c", include_str!("../../data/older_kernel.c"));
            dir.shell("cc -shared -fPIC kernel.c -o kernel.so -ldl").ok();
        }
        format!("{kernel} LD_PRELOAD=$PWD/kernel.so fewest")
    }

    /// Grades the class on one test, and gives each student's name with what a failing solver printed.
    /// `fewest` has a secret in its environment, and the answers open as descriptor 7.
    fn failures(dir: &TestDir, kernel: &str, flag: &str) -> Vec<(String, String)> {
        dir.write("set/1.in", "1100 0011\n");
        dir.write("set/1.ans", "4\n");
        // The test's folder is on the PATH, so that only being hidden keeps a file in it unread.
        let options = "--size 1x4 --cases 1 --tests set --save saved --json";
        let fewest = on_kernel(dir, kernel);
        let grade = format!("PATH=$PATH:$PWD SECRET=1 {fewest} grade {options} {flag} class");
        let report = dir.shell(&format!("{grade} 7<set/1.ans")).json();
        let failure = |row: &serde_json::Value| {
            let shown = row["first_failure"]["received"].as_str().or(row["kind"].as_str())?;
            Some((row["student"].as_str()?.to_owned(), shown.trim().to_owned()))
        };
        report["solvers"].as_array().unwrap().iter().filter_map(failure).collect()
    }

    /// Demands that each action fails in the sandbox of every kernel, calls `between`, and demands that each then
    /// succeeds without the sandbox.
    fn assert_denied(dir: &TestDir, actions: &[(&str, &str)], between: impl FnOnce()) {
        actions.iter().for_each(|(name, action)| write_student(dir, name, action));
        let mut denied =
            Vec::from_iter(actions.iter().map(|(name, _)| (name.to_string(), "99".into())));
        denied.sort();
        for kernel in KERNELS {
            assert_eq!(failures(dir, kernel, ""), denied, "{kernel}");
        }
        between();
        assert_eq!(failures(dir, KERNELS[0], "--no-sandbox"), []);
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn a_solver_changes_no_file_outside_its_folder() {
        let dir = TestDir::new();
        for name in
            ["appended", "cut", "emptied", "removed", "renamed", "linked", "locked", "touched"]
        {
            dir.write(&format!("notes/{name}"), "marks");
        }
        let state = || dir.shell("ls -l --full-time notes; cat notes/*").stdout;
        let before = state();
        let actions = [
            ("appends", r#"write(open("@notes/appended", O_WRONLY | O_APPEND), "!", 1) == 1"#),
            ("creates", r#"creat("@notes/new", 0600) >= 0"#),
            ("cuts", r#"!truncate("@notes/cut", 0)"#),
            ("empties", r#"open("@notes/emptied", O_RDONLY | O_TRUNC) >= 0"#),
            ("empties-blindly", r#"open("@notes/emptied", 3 | O_TRUNC) >= 0"#),
            (
                "empties-by-openat2",
                r#"syscall(437, AT_FDCWD, "@notes/emptied", (long[]){O_TRUNC, 0, 0}, 24) >= 0"#,
            ),
            ("links", r#"!symlink("@notes/linked", "answer")"#),
            (
                "locks",
                r#"!chmod("@notes/locked", 0400) && !(status("@notes/locked").st_mode & 0200)"#,
            ),
            ("removes", r#"!unlink("@notes/removed")"#),
            ("renames", r#"!rename("@notes/renamed", "@notes/other")"#),
            (
                "touches",
                r#"!utime("@notes/touched", &(struct utimbuf){1, 1}) && status("@notes/touched").st_mtime == 1"#,
            ),
        ];
        write_student(
            &dir,
            "own",
            r#"!mkdir("d", 0700) && fopen("d/f", "w") && !rename("d/f", "d/g")"#,
        );
        write_student(
            &dir,
            "streams",
            r#"fopen("/dev/stdin", "r") && freopen("/dev/stdout", "w", stdout)"#,
        );
        assert_denied(&dir, &actions, || assert_eq!(state(), before));
        assert_ne!(state(), before);
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn a_solver_reads_no_answers_and_no_other_work() {
        let dir = TestDir::new();
        dir.write("saved/old.in", "");
        write_student(&dir, "honest", r#"fopen("/dev/urandom", "r")"#);
        let other_run = tempfile::NamedTempFile::new().unwrap();
        let query = format!(r#"fopen("{QUERY}", "r")"#);
        let actions = [
            ("answers", r#"fopen("@set/1.ans", "r")"#),
            ("failures", r#"fopen("@saved/old.in", "r")"#),
            ("lists", r#"opendir("@class")"#),
            ("neighbour", r#"fopen("@class/honest/main.c", "r")"#),
            ("oracle", &query),
            ("descriptor", "read(7, a, 1) >= 0"),
            ("secret", r#"getenv("SECRET")"#),
            ("temporary", &format!(r#"fopen("{}", "r")"#, other_run.path().display())),
        ];
        assert_denied(&dir, &actions, || ());
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn what_is_readable_in_the_temporary_folder_stays_unchanged() {
        let (dir, tools) = (TestDir::new(), tempfile::tempdir_in("/tmp").unwrap());
        let module = tools.path().join("module");
        fs::write(&module, "kept").unwrap();
        let writes = format!(r#"fopen({module:?}, "r") && !fopen({module:?}, "a")"#);
        write_student(&dir, "ann", &writes);
        for kernel in KERNELS {
            let kernel = format!("{kernel} PYTHONPATH={}", tools.path().display());
            assert_eq!(failures(&dir, &kernel, ""), [], "{kernel}");
        }
        assert_eq!(failures(&dir, KERNELS[0], "--no-sandbox"), [("ann".into(), "99".into())]);
        assert_eq!(fs::read(module).unwrap(), b"kept");
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn a_compiler_reads_no_answers_and_no_other_work() {
        let dir = TestDir::new();
        dir.write("class/ann/main.c", in_c("", ""));
        // A student's source is compiled from a copy, so only a full path leads out of it.
        let include = |name: &str| format!("#include {:?}\n", dir.path(name));
        dir.write("class/bob/main.c", include("class/ann/main.c"));
        dir.write("class/cy/main.c", in_c(&format!("int answer =\n{};", include("set/1.ans")), ""));
        let refused = ["bob", "cy"].map(|name| (name.to_owned(), "compile-error".to_owned()));
        for kernel in KERNELS {
            assert_eq!(failures(&dir, kernel, ""), refused);
        }
        assert_eq!(failures(&dir, KERNELS[0], "--no-sandbox"), []);
        for command in ["grade class", "stress --sandbox class/bob/main.c"] {
            dir.fewest(&format!("{command} {ROW}")).rejects(&["the sandbox may be the cause"]);
        }
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn a_source_that_the_sandbox_cannot_reach_is_no_compile_error() {
        let dir = TestDir::new();
        dir.write("a.c", in_c("", ""));
        let fewest = on_kernel(&dir, "KERNEL_ABI=6 KERNEL_LACKS=rules");
        dir.shell(&format!("{fewest} grade {ROW} a.c")).fails(3, &["a.c", "file system"]);
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn a_solver_reaches_no_listener_and_signals_only_its_own_run() {
        let dir = TestDir::new();
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        tcp.set_nonblocking(true).unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        // The path of a socket must be short, so it is reached through a descriptor of the folder.
        let folder = fs::File::open(dir.path("")).unwrap();
        let short = format!("/proc/self/fd/{}/listener", std::os::fd::AsRawFd::as_raw_fd(&folder));
        let _unix = UnixListener::bind(short).unwrap();
        let mut bystander = dir.command("cat", "").spawn().unwrap();
        let actions = [
            ("signals", &*format!("!kill({}, SIGCONT)", bystander.id())),
            ("signals-a-thread", &format!("!syscall(SYS_tkill, {}, SIGCONT)", bystander.id())),
            (
                "signals-by-pidfd",
                &format!("!syscall(424, syscall(434, {}, 0), SIGCONT, 0, 0)", bystander.id()),
            ),
            ("keys", r#"syscall(SYS_add_key, "user", "own", "1", 1, -2) >= 0"#),
            ("shares", "(i = shmget(IPC_PRIVATE, 1, 0600)) >= 0 && !shmctl(i, IPC_RMID, 0)"),
            ("strays", "fork() ? (wait(&i), !i) : (_exit(setsid() < 0), 0)"),
            ("tcp", &format!("reaches(SOCK_STREAM, {})", tcp.local_addr().unwrap().port())),
            ("udp", &format!("reaches(SOCK_DGRAM, {})", udp.local_addr().unwrap().port())),
            ("unix", r#"reaches_file("@")"#),
        ];
        write_student(&dir, "parent", "(i = fork()) ? !kill(i, SIGKILL) : pause()");
        write_student(&dir, "raises", "!raise(SIGCONT) && !kill(0, SIGCONT)");
        assert_denied(&dir, &actions, || assert!(tcp.accept().is_err()));
        tcp.accept().unwrap();
        bystander.wait().unwrap();
    }

    #[test]
    #[ignore = "needs Linux 6.12, a JDK and python3"]
    fn ordinary_solvers_pass_in_all_five_languages() {
        let dir = TestDir::new();
        write_projects(&dir);
        dir.write("class/cy/a.cpp", in_c("#include <bits/stdc++.h>\n#include \"own.h\"", ""));
        dir.write("class/cy/own.h", "");
        dir.write("class/dee.zip", zip_of(&[("a.c", in_c("", "").as_bytes())]));
        let rust = r#"fn main() {
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let boards = Vec::from_iter(text.split_whitespace());
            let ones = |board: usize, end: usize| boards[board][..end].matches('1').count();
            println!("{}", (0..4).map(|end| ones(0, end).abs_diff(ones(1, end))).sum::<usize>());
        }"#;
        dir.write("class/eve/main.rs", rust);
        for kernel in [KERNELS[0], KERNELS[5]] {
            let grade = "grade --size 1x4 --cases 5 --json class";
            let report = dir.shell(&format!("{} {grade}", on_kernel(&dir, kernel)));
            assert_eq!(
                columns(&report.succeeds().json(), &["language"]),
                json!([["Java"], ["Python"], ["C++"], ["C"], ["Rust"]])
            );
        }
        dir.fewest(&format!("stress {ROW} --sandbox class/cy/a.cpp")).ok();
    }

    /// Writes solvers with habits that are harmless, each of which is right on the plan of one case.
    fn write_habits(dir: &TestDir) {
        for (name, habit) in [
            ("cache", "open(os.path.dirname(__file__) + '/cache', 'w').close()"),
            ("copies", "pathlib.Path('a').touch(); shutil.copy('a', 'b'); shutil.copy2('b', 'c')"),
            ("pool", "with multiprocessing.Pool(2) as pool: pool.map(abs, [1, 2])"),
            ("scratch", "tempfile.TemporaryFile().write(b'1')"),
        ] {
            let imports = "import multiprocessing, os, pathlib, shutil, tempfile";
            dir.write(&format!("class/{name}.py"), format!("{imports}\n{habit}\nprint(4)\n"));
        }
        dir.write("class/tmpfile.c", in_c("", r#"fputs("1", tmpfile());"#));
        let java = r#"class Main { public static void main(String[] words) throws Exception {
            java.io.File.createTempFile("abc", null).delete(); System.out.println(4); } }"#;
        dir.write("class/temp.java", java);
    }

    #[test]
    #[ignore = "needs Linux 6.12 with namespaces, a JDK and python3"]
    fn harmless_habits_pass_or_else_the_row_names_the_sandbox() {
        let dir = TestDir::new();
        write_habits(&dir);
        for kernel in KERNELS {
            let grade = "grade --size 1x4 --cases 1 class";
            let sheet = dir.shell(&format!("{} {grade}", on_kernel(&dir, kernel))).stdout;
            let blamed = sheet.lines().filter(|row| row.contains("the sandbox may be the cause"));
            let blamed = Vec::from_iter(blamed.filter_map(|row| row.split(' ').next()));
            let expected: &[&str] =
                if kernel.contains("namespaces") { &["pool.py", "tmpfile.c"] } else { &[] };
            assert_eq!(blamed, expected, "{kernel}: {sheet}");
            assert_contains(&sheet, &[&format!("{} of 6 solvers passed", 6 - expected.len())]);
        }
    }

    #[test]
    #[ignore = "needs Linux 6.12 with namespaces, and python3"]
    fn paths_through_links_and_parents_in_tmp_lead_where_they_do_outside() {
        let (dir, home) = (TestDir::new(), tempfile::tempdir_in("/tmp").unwrap());
        let prepare =
            "mkdir real here class && ln -s real link && python3 -m venv --without-pip real/env
            echo 'MOVES = 4' > $(echo real/env/lib/*/site-packages)/known.py
            echo 'import known; print(known.MOVES)' > class/a.py
            printf '#!/bin/sh\\necho 4' > class/b; chmod +x class/b";
        let at_home = |script: &str| dir.shell(&format!("cd {:?}; {script}", home.path()));
        at_home(prepare).ok();
        let grade = "fewest grade --size 1x4 --cases 1 ../class";
        let sheet = at_home(&format!("PATH=$PWD/link/env/bin:$PATH; cd here; {grade}")).ok();
        assert_contains(&sheet, &["2 of 2 solvers passed"]);
        let relative = at_home(&format!("cd here; PATH=../link/env/bin:$PATH {grade}"));
        relative.fails(3, &["../link/env/bin", "whole path"]);
    }

    #[test]
    #[ignore = "needs root, to become another user, who may make namespaces"]
    fn an_ordinary_user_gets_a_private_tmp_too() {
        let home = tempfile::tempdir_in("/tmp").unwrap();
        let (fewest, notes) = (home.path().join("fewest"), home.path().join("notes"));
        let habits = format!(r#"fputs("1", tmpfile()); remove({notes:?});"#);
        fs::write(home.path().join("a.c"), in_c("", &habits)).unwrap();
        let dir = TestDir::new();
        let prepare =
            format!("cp {FEWEST} {fewest:?}; touch {notes:?}; chown 65534 {:?}", home.path());
        dir.shell(&prepare).ok();
        for (flag, is_kept) in [("", true), ("--no-sandbox", false)] {
            let mut grade = dir.command(&fewest, &format!("grade {ROW} {flag} a.c"));
            grade.uid(65534).gid(65534).current_dir(&home).env_clear().env("PATH", "/usr/bin");
            run(&mut grade, b"").ok();
            assert_eq!(notes.exists(), is_kept);
        }
    }

    #[test]
    #[ignore = "needs Linux 6.12 and python3"]
    fn nothing_in_the_current_folder_is_run_or_imported_unconfined() {
        let dir = TestDir::new();
        let mark = dir.path("ran");
        dir.script("python3", &format!("touch {mark:?}"));
        dir.write("linecache.py", format!("open({mark:?}, 'w')"));
        dir.write("a.py", "print(4)");
        // Python 3.13 imports this module before it runs the code of `-c`, and here any Python does.
        let like_3_13 = r#"for word; do
            shift; test "$last" = -c && word="import linecache; $word"; last=$word; set -- "$@" "$word"
        done; exec python3 "$@""#;
        dir.script("bin/python", like_3_13);
        let grade = "fewest grade --size 1x4 --cases 1 a.py";
        for setting in
            ["PATH=.:$PATH", "PYTHON=$PWD/bin/python", "PYTHON=$PWD/bin/python PYTHONPATH=."]
        {
            dir.shell(&format!("{setting} {grade}")).ok();
            assert!(!mark.exists(), "{setting}");
        }
        for control in [&format!("PATH=.:$PATH {grade} --no-sandbox"), "bin/python -E -c pass"] {
            dir.shell(control);
            fs::remove_file(&mark).unwrap();
        }
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn a_repeat_is_confined_if_the_failed_run_was() {
        let dir = TestDir::new();
        write_student(&dir, "ann", r#"creat("@made", 0600) < -1"#);
        for (flags, is_confined) in [("", true), ("--by-file", true), ("--no-sandbox", false)] {
            let report = dir.fewest(&format!("grade {ROW} --json {flags} class")).json();
            let _ = fs::remove_file(dir.path("made"));
            dir.assert_repeats(&report["solvers"][0]["first_failure"]);
            assert_eq!(dir.path("made").exists(), !is_confined);
        }
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn stress_confines_a_students_work_unless_it_is_told_not_to() {
        let dir = TestDir::new();
        write_student(&dir, "ann", r#"creat("@made", 0600) < -1"#);
        for (flags, is_confined) in [("", true), ("--no-sandbox", false)] {
            dir.fewest(&format!("stress {ROW} {flags} --submission class/ann"))
                .rejects(&["wrong-answer"]);
            assert_eq!(dir.path("made").exists(), !is_confined);
        }
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn the_library_confines_other_peoples_code_unless_it_is_told_not_to() {
        let dir = TestDir::new();
        write_student(&dir, "ann", r#"creat("@made", 0600) >= 0"#);
        let ann = [Submission::source(dir.path("class/ann/main.c")).unwrap()];
        let problem = Problem::new(puzzle("swap", "1x4"));
        let domain = Domain::for_problem(Oracle::new(problem.puzzle.clone()), &problem).unwrap();
        let domain = std::sync::Arc::new(domain);
        for no_sandbox in [false, true] {
            let mut limits = Limits::default();
            limits.no_sandbox = no_sandbox;
            let stress = Stress::new(problem.clone(), Plan::all(domain.clone(), 0).unwrap());
            stress.limits(limits.clone()).grade(&ann, None).unwrap();
            assert_eq!(fs::remove_file(dir.path("made")).is_ok(), no_sandbox);

            let mut opponents = Opponents::new(limits, |_, _| std::ops::ControlFlow::Continue(()));
            opponents.add(&ann[0]).unwrap().unwrap();
            opponents.find_counterexamples(&problem, &domain, 0).unwrap();
            assert_eq!(fs::remove_file(dir.path("made")).is_ok(), no_sandbox);
        }
    }

    #[test]
    #[ignore = "needs Linux 6.12 and python3"]
    fn python_keeps_its_virtual_environment_and_its_version_manager() {
        let dir = TestDir::new();
        write_projects(&dir);
        let install =
            "python3 -m venv --without-pip env && mv class/bob/parts env/lib/*/site-packages";
        dir.shell(install).ok();
        // A shim chooses the real program from files of its own, as those of pyenv do.
        dir.write("manager/version", dir.path("env").as_os_str().as_encoded_bytes());
        dir.script(
            "manager/shims/python3",
            r#"exec "$(cat "${0%/*}/../version")/bin/python3" "$@""#,
        );
        for folder in ["env/bin", "manager/shims"] {
            for solver in ["class/bob/game.py", "-- python3 class/bob/game.py"] {
                let stress = format!("fewest stress {ROW} --sandbox {solver}");
                dir.shell(&format!("PATH=$PWD/{folder}:$PATH {stress}")).ok();
            }
        }
    }

    #[test]
    #[ignore = "needs Linux 6.12"]
    fn stress_and_against_confine_their_solvers_too() {
        let dir = TestDir::new();
        // The solver is right whether or not the call fails. In a checkout below `/tmp`, a confined
        // call may succeed in the private `/tmp`.
        write_student(&dir, "ann", r#"creat("@made", 0600) >= -1"#);
        dir.shell("cc class/ann/main.c -o solver").ok();
        for (command, [confining, other]) in [
            ("stress --size 1x4 --cases 5 FLAG class/ann/main.c", ["--sandbox", ""]),
            ("stress --size 1x4 --cases 5 FLAG --files a.in,a.out -- ./solver", ["--sandbox", ""]),
            (
                "cases --size 1x4 --count 5 --out set --force FLAG --against class",
                ["", "--no-sandbox"],
            ),
        ] {
            dir.fewest(&command.replace("FLAG", confining)).ok();
            assert!(!dir.path("made").exists(), "{command}");
            dir.fewest(&command.replace("FLAG", other)).ok();
            fs::remove_file(dir.path("made")).unwrap();
        }
    }
}
