//! What is wrong with the machine is no verdict on a solver, and switches off no limit.

use std::os::unix::process::CommandExt;

use crate::compiling::{ROW, in_c};
use crate::support::*;

#[test]
fn a_compiler_that_cannot_write_is_the_systems_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("small.c", in_c("", ""));
    // An empty program fits the second limit, and so does the room that any compile error demands.
    sandbox.write("large.c", in_c("int table[8 << 20] = {1};", "d += table[d + 1];"));
    for (blocks, source) in [(4, "small.c"), (20_000, "large.c")] {
        for command in ["stress", "grade"] {
            let outcome =
                sandbox.shell(&format!("ulimit -f {blocks}; fewest {command} {ROW} {source}"));
            assert_eq!(outcome.fails(3, &["TMPDIR"]).stdout, "");
        }
    }
}

#[test]
fn a_source_cannot_pass_its_error_off_as_a_full_disk() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "#error No space left on device\n");
    assert_contains(&sandbox.fewest("grade a.c").fails(1, &[]).stdout, &["compile-error"]);
}

#[test]
fn a_runtime_that_cannot_start_is_no_crash() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", in_c("", ""));
    let without_loader = "CFLAGS=-Wl,--dynamic-linker=/absent fewest grade a.c";
    sandbox.shell(without_loader).fails(2, &["was compiled, but", "cannot be started"]);
}

#[test]
fn an_inherited_ignored_sigchld_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.c", in_c("", "if (d == 4) return 5;"));
    for (words, code, text) in [
        (format!("stress {ROW} a.c"), 1, "exit status: 5"),
        (format!("grade {ROW} a.c"), 1, "exit status: 5"),
        (format!("stress {ROW} -- {QUERY} --size 1x4"), 0, "pass"),
        ("cases --size 1x4 --count 1 --out set --against a.c".into(), 0, "wrote"),
    ] {
        let mut command = sandbox.command(FEWEST, &words);
        let ignore = || {
            // SAFETY: the action is no function.
            unsafe { libc::signal(libc::SIGCHLD, libc::SIG_IGN) };
            Ok(())
        };
        // SAFETY: `signal` may be called between fork and exec.
        unsafe { command.pre_exec(ignore) };
        assert_contains(&run(&mut command, b"").fails(code, &[]).stdout, &[text]);
    }
}

mod needs_tools {
    use super::*;

    const GREEDY: &str = "{ volatile char *bytes = malloc(80 << 20);
        for (i = 0; i < 80 << 20; i += 4096) bytes[i] = 1; }";

    /// Runs the script with a temporary disk of so many KiB, which no other process sees.
    fn on_small_disk(sandbox: &Sandbox, kib: u32, script: &str) -> Outcome {
        let mount = format!("mkdir -p disk && mount -t tmpfs -o size={kib}k none disk");
        sandbox.write("script", format!("{mount} && export TMPDIR=$PWD/disk && {script}"));
        sandbox.shell("unshare --mount sh script")
    }

    #[test]
    #[ignore = "needs root, to mount a small disk"]
    fn no_amount_of_free_space_gives_a_right_solver_a_verdict_against_it() {
        let sandbox = Sandbox::new();
        sandbox.write("class/a.cpp", in_c("#include <iostream>", ""));
        sandbox.write("class/b.c", in_c("int table[2 << 20] = {1};", "d += table[d + 1];"));
        sandbox.write("class/c.rs", "fn main() { println!(\"1\"); }");
        sandbox.write("p.toml", "name = 'p'\npuzzle = 'swap'\nsize = '1x4'\ndistance = 1");
        let grade = "fewest grade --problem p.toml --cases 2 class";
        let sizes = [4, 16, 64, 256, 2000, 6000, 12_000, 60_000];
        let codes = sizes.map(|kib| on_small_disk(&sandbox, kib, grade).code.unwrap());
        assert!(codes.iter().all(|code| [0, 3].contains(code)), "{codes:?}");
        assert_eq!([codes[0], codes[7]], [3, 0]);

        sandbox.write("wrong.c", "int main( {");
        on_small_disk(&sandbox, 12_000, "fewest grade wrong.c").fails(1, &[]);
    }

    #[test]
    #[ignore = "needs root, to mount a small disk"]
    fn an_output_file_that_finds_no_room_is_no_wrong_answer() {
        let solver = "sh -c 'fewest-query --size 1x4 < a > b; true'";
        let stress = format!("fewest stress {ROW} --jobs 1 --files a,b -- {solver}");
        on_small_disk(&Sandbox::new(), 4, &stress).fails(3, &["TMPDIR"]);
        on_small_disk(&Sandbox::new(), 8, &stress).ok();
    }

    #[test]
    #[ignore = "needs root, to join groups"]
    fn the_memory_limit_holds_for_a_user_in_many_groups() {
        let sandbox = Sandbox::new();
        sandbox.write("a.c", in_c("#include <unistd.h>", &format!("{GREEDY} sleep(2);")));
        let mut command = sandbox.command(FEWEST, &format!("stress {ROW} --memory-limit 40 a.c"));
        let groups = Vec::from_iter(1_000_000_000..1_000_000_400);
        // SAFETY: the pointer is to so many groups.
        let join = move || match unsafe { libc::setgroups(groups.len(), groups.as_ptr()) } {
            0 => Ok(()),
            _ => Err(std::io::Error::last_os_error()),
        };
        // SAFETY: `setgroups` may be called between fork and exec.
        unsafe { command.pre_exec(join) };
        assert_contains(&run(&mut command, b"").fails(1, &[]).stdout, &["memory-limit"]);
    }

    #[test]
    #[ignore = "needs root, to hide /proc from one process"]
    fn the_memory_limit_holds_without_proc() {
        let sandbox = Sandbox::new();
        sandbox.write("a.c", in_c("", GREEDY));
        let stress =
            format!("mount -t tmpfs none /proc && fewest stress {ROW} --memory-limit 40 a.c");
        assert_contains(
            &on_small_disk(&sandbox, 9000, &stress).fails(1, &[]).stdout,
            &["memory-limit"],
        );
    }
}
