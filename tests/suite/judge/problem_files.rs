//! Problems that users describe.

use crate::support::*;

#[test]
fn a_wrong_value_gets_its_line_key_and_cause() {
    let dir = TestDir::new();
    for (setting, cause) in [
        ("name = ''", "1 to 200 bytes"),
        ("title = 3", "expected text"),
        ("aliases = 'a'", "expected a list"),
        ("puzzle = 'none.toml'", "no built-in puzzle"),
        ("rule = 'slip'", "not a rule"),
        ("size = 4", "expected text"),
        ("offsets = [1]", "pairs of whole numbers"),
        ("wrap = 1", "true or false"),
        ("symbols = 1", "expected text"),
        ("goals = 1", "remove the key"),
        ("pairs = 'yes'", "true or false"),
        ("pieces = 17", "17"),
        ("cell_separator = 'x'", "spaces, tabs"),
        ("row_separator = \" \\n\"", "blank line"),
        ("board_separator = ' '", "blank line"),
        ("cases = 'many'", "until-end"),
        ("min_cases = 0", "from 1 to"),
        ("max_cases = 1000001", "to 1000000"),
        ("after_count = ' '", "blank line"),
        ("case_separator = ''", "blank line"),
        ("solvable_only = 1", "true or false"),
        ("unsolved_only = 1", "true or false"),
        ("distance = '9-3'", "a range"),
        ("answer = 'grid'", "only presses"),
        ("impossible = '0'", "no count"),
        ("impossible_above = -1", "from 0 to"),
        ("heading = 'Case {}:'", "end it with"),
        ("answer_separator = ' '", "blank line"),
        ("time_limit = 0", "seconds"),
        ("memory_limit = 0.5", "whole number"),
        ("colour = 1", "unknown"),
    ] {
        let key = setting.split(' ').next().unwrap();
        let others = ["name = 'mine'", "puzzle = 'swap'", "cases = 'counted'"];
        let others = Vec::from_iter(others.into_iter().filter(|line| !line.starts_with(key)));
        dir.write("mine.toml", format!("# Mine\n{setting}\n{}\n", others.join("\n")));
        let place = format!("mine.toml: line 2: key `{key}`");
        dir.query("--problem mine.toml", "").fails(2, &[&place, cause]);
    }
}

#[test]
fn a_users_problem_finds_its_puzzle_beside_it() {
    let dir = TestDir::new();
    dir.write("own/ring.toml", "name = 'ring'\nrule = 'swap'\nsize = '1x10'\noffsets = [[0, 1]]\nwrap = true\nsymbols = '.x'\n");
    dir.write("own/task.toml", "name = 'task'\npuzzle = 'ring.toml'\npieces = 2\nrow_separator = ''\nboard_separator = ' '\n\
        cases = 'until-end'\nmin_cases = 2\nmax_cases = 30\nunsolved_only = true\n\
        heading = 'Case {}: '\nimpossible = '-1'\nimpossible_above = 3\n");
    let run = |words: &str, input: &str| {
        dir.fewest_with(&format!("{words} --problem own/task.toml"), input)
    };
    let input = "xx........ x........x\nxx........ .....xx...\n";
    assert_eq!(dir.query("--problem own/task.toml", input).ok(), "Case 1: 2\nCase 2: -1\n");
    run("validate", input).ok();
    run("validate", &input[..22]).fails(3, &["expected case 2 of 2 to 30"]);
    run("validate", &input.repeat(16)).fails(3, &["31:1: expected the end"]);

    run("cases --count 1 --out set", "").ok();
    run("validate", &dir.text("set/01.in")).ok();
    run("audit set", "").ok();
    let answers = dir.query("--puzzle own/ring.toml set/01.in", "").ok();
    let answers = Vec::from_iter(answers.lines());
    let share = |distance| answers.iter().filter(|&&own| own == distance).count();
    assert!(answers.len() == 30 && !answers.is_sorted() && share("0") == 0);
    assert!(share("3").min(share("4")) > share("2").max(share("5")), "{answers:?}");
}

#[test]
fn a_count_that_looks_like_a_row_is_read_back() {
    let dir = TestDir::new();
    assert_eq!(dir.query("--problem zoj2050", "0011\n0001\n0000\n0000\n").ok(), "1\n");
    for (puzzle, size, most) in [
        ("lights-out", "4x4", 1000),
        ("lights-out", "2x5", 10000),
        ("swap", "2x2", 10),
        ("flip", "1x1", 1),
    ] {
        dir.write("task.toml", format!("name = 'task'\npuzzle = '{puzzle}'\nsize = '{size}'\ncases = 'counted'\nmax_cases = {most}\n"));
        dir.fewest("cases --problem task.toml --count 2 --out set --force").ok();
        assert!(dir.text("set/02.in").starts_with(&format!("{most}\n")));
        dir.fewest("audit --problem task.toml set").ok();
        assert_eq!(dir.query("--problem task.toml set/02.in", "").ok(), dir.text("set/02.ans"));
    }
}

#[test]
fn a_problem_that_two_judges_pose_has_the_time_limit_of_each() {
    for (name, seconds) in [("poj1753", 1), ("timus1060", 2), ("knightsfen", 1), ("uva10422", 10)] {
        let limit = fewest::problem::Problem::built_in(name).unwrap().time_limit;
        assert_eq!(limit, Some(std::time::Duration::from_secs(seconds)), "{name}");
    }
}

#[test]
fn a_built_in_problem_may_be_named_in_capitals() {
    assert_eq!(TestDir::new().query("--problem P1379", "283104765").ok(), "4\n");
}
