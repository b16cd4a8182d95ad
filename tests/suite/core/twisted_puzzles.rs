//! Pieces with a twist, against a plain search, a model of stickers and published values.

use fewest::Puzzle;
use serde_json::json;

use crate::support::stickers::Stickers;
use crate::support::twisted_reference::TwistedRules;
use crate::support::*;

#[test]
fn the_commands_follow_random_puzzle_files() {
    for seed in 0..60 {
        let (dir, rng) = (TestDir::new(), &mut Lcg(seed));
        let game = TwistedRules::random(rng);
        let puzzle = Puzzle::from_toml(&game.toml()).unwrap();
        assert_eq!(Puzzle::from_toml(&puzzle.to_toml()).unwrap(), puzzle);
        dir.write("game.toml", game.toml());
        let run = |words: &str| dir.fewest(&format!("{words} --puzzle game.toml")).ok();
        let boards = Vec::from_iter((0..12).map(|_| game.any_board(rng)));
        let input = String::from_iter(boards.iter().map(|board| game.text(board) + "\n"));
        let expected = String::from_iter(boards.iter().map(|one| game.answer(one, &game.goals)));
        let ask = || dir.query("--puzzle game.toml --answer moves", &input).ok();
        assert_eq!(ask(), expected, "{}{input}", game.toml());
        run("build");
        run("verify");
        assert_eq!(ask(), expected, "{}{input}", game.toml());
        run("cases --count 4 --answer names --out set");
        run("audit set --answer names");

        let pair = format!("{} {}", game.text(&boards[0]), game.text(&boards[1]));
        let answer = dir.query("--puzzle game.toml --pairs --answer moves", &pair).ok();
        assert_eq!(answer, game.answer(&boards[0], &boards[1..2]), "{}{pair}", game.toml());
    }
}

fn histogram(options: &str) -> Vec<u64> {
    let dir = TestDir::new();
    dir.fewest(&format!("build --puzzle {options} --out table")).ok();
    dir.fewest("verify table").ok();
    serde_json::from_value(dir.fewest("info table --json").json()["histogram"].take()).unwrap()
}

#[test]
fn the_cube_has_its_published_counts() {
    // These are the terms of OEIS A079761 and A079762.
    let half_turns = [1, 9, 54, 321, 1847, 9992, 50136, 227_536, 870_072, 1_887_748, 623_800, 2644];
    assert_eq!(histogram("cube"), half_turns);
    let quarter_turns = [
        1, 6, 27, 120, 534, 2256, 8969, 33058, 114_149, 360_508, 930_588, 1_350_852, 782_536,
        90280, 276,
    ];
    assert_eq!(histogram("cube-quarter"), quarter_turns);
}

#[test]
fn burnt_pancakes_and_clocks_have_their_published_counts() {
    let five = [1, 5, 20, 80, 280, 680, 1214, 1127, 389, 40, 4];
    assert_eq!(histogram("burnt-pancake --size 1x5"), five);
    assert_eq!(histogram("burnt-pancake").len() - 1, 14);
    let clocks = histogram("clocks");
    assert_eq!((clocks.iter().sum::<u64>(), clocks.len() - 1), (262_144, 27));
}

/// The file stands for those that users have, so it must never be rebuilt.
#[test]
fn a_frozen_twisted_table_answers_rightly_and_is_built_again_byte_for_byte() {
    let (dir, frozen) = (TestDir::new(), include_bytes!("../../data/twisted.fewest"));
    dir.write("frozen", frozen);
    dir.fewest("verify frozen").ok();
    assert_eq!(dir.query("--table frozen --answer names", "-2 -1 3").ok(), "1\n2\n");
    dir.fewest("build --puzzle burnt-pancake --size 1x3 --out new").ok();
    assert!(dir.read("new") == frozen);
}

#[test]
fn moves_in_place_of_a_board_get_a_hint_at_scrambles() {
    for list in ["R U2 F\n", "id,start\n1,R U2 F\n"] {
        TestDir::new().query("--puzzle cube", list).fails(2, &["pass --scrambles"]);
    }
}

#[test]
fn solutions_of_scrambles_solve_a_cube_of_stickers() {
    let (dir, rng) = (TestDir::new(), &mut Lcg(2));
    let mut turn = || format!("{}{} ", ["U", "R", "F"][rng.below(3)], ["", "2", "'"][rng.below(3)]);
    let scrambles =
        Vec::from_iter((1..=25).map(|length| String::from_iter((0..length).map(|_| turn()))));
    let boards = Vec::from_iter(scrambles.iter().map(|moves| Stickers::after(moves).board()));
    for puzzle in ["cube", "cube-quarter"] {
        let options = format!("--puzzle {puzzle} --answer names");
        let ask = || dir.query(&format!("{options} --scrambles"), scrambles.join("\n")).ok();
        let searched = ask();
        dir.fewest(&format!("build --puzzle {puzzle}")).ok();
        assert_eq!(ask(), searched);
        assert_eq!(dir.query(&options, boards.join("\n")).ok(), searched);
        let lines = Vec::from_iter(searched.lines());
        assert_eq!(lines.len(), 2 * scrambles.len());
        for (scramble, answer) in scrambles.iter().zip(lines.chunks(2)) {
            assert_eq!(Stickers::after(&format!("{scramble} {}", answer[1])), Stickers::after(""));
        }
    }
}

#[test]
fn scrambles_are_read_as_cubers_write_them() {
    let dir = TestDir::new();
    for input in [
        "R U2 F'",
        "RU2F'\r\n",
        "\u{feff}\n  R  U2 F’ \t\n\n",
        "R, U2, F'",
        "{\"scramble\": [\"R\", \"U2\", \"F'\"]}",
        "1. R U2 F' // easy\n",
        "# Round 1\nR U2' F'\n",
        "No.,Scramble,Time\n1,R U2 F',3.51\n",
        "{\"scramble\": \"R U2 F'\"}\n",
    ] {
        let answer = dir.query("--puzzle cube --scrambles --answer names", input).ok();
        assert_eq!(answer, "3\nF U2 R'\n", "{input:?}");
    }
    dir.query("--puzzle cube --scrambles", "R U\nR D2\n")
        .fails(2, &["<stdin>:2:1", "\"D2\" is no move", "U U2 U' R R2 R' F F2 F'"]);
    dir.query("--puzzle pancake --scrambles", "2 3").fails(2, &["no single goal"]);
    assert_eq!(dir.query("--puzzle pancake --goal 12345678 --scrambles", "2 3 3 5").ok(), "2\n");
}

#[test]
fn what_may_be_more_than_a_scramble_is_refused() {
    let dir = TestDir::new();
    for (puzzle, input, cause) in [
        ("cube", "[R, U]\n", "commutator"),
        ("cube", "R U\nR U\tF U\n", "several columns"),
        ("cube", "start,target\nR,R\n", "--columns"),
        ("cube", "{\"start\": \"R\", \"target\": \"R\"}\n", "--columns"),
        ("burnt-pancake", "1,2 3\n2,3 4\n", "--columns"),
    ] {
        dir.query(&format!("--puzzle {puzzle} --scrambles"), input).fails(2, &[cause]);
    }
    let chosen = dir.query("--puzzle burnt-pancake --scrambles --columns 2", "1,2 3\n2,3 4\n");
    assert_eq!(chosen.ok(), "2\n2\n");
}

#[test]
fn a_twisted_piece_has_two_spellings() {
    let dir = TestDir::new();
    for board in ["-2 -1 3", "2+1 1+1 3+0", "-2,-1,3"] {
        let json = dir.query("--puzzle burnt-pancake --size 1x3 --answer json", board).json();
        assert_eq!(json["moves"], json!(["2"]), "{board}");
    }
    assert_eq!(dir.query("--puzzle burnt-pancake --size 1x1", "1\n-1\n").ok(), "0\n1\n");
    assert_eq!(dir.query("--puzzle cube", "1+1 2 3 4 5 6 7").ok(), "Impossible\n");
    for board in ["1+3 2 3 4 5 6 7", "-1 2 3 4 5 6 7"] {
        dir.query("--puzzle cube", board).fails(2, &["<stdin>:1:", "is not a cell"]);
    }
}

#[test]
fn candidates_for_the_cube_are_scored() {
    let dir = TestDir::new();
    dir.write("rows.csv", "scramble,moves\nR U,U' R'\nR U,U U2 R'\nR U,U'\n");
    let rows = dir.fewest("score --puzzle cube --scrambles rows.csv");
    assert_contains(&rows.stdout, &["optimal,2,2", "longer,3,2", "unfinished,1,2"]);
}

#[test]
fn no_scramble_is_cut_short_or_passed_over() {
    let ask = |options: &str, list: &str| {
        TestDir::new().query(&format!("--puzzle cube --scrambles {options}"), list)
    };
    for (column, list) in [(1, "R U F\n"), (1, "R,U,F\n"), (2, "id scramble\n1 R U F\n")] {
        ask(&format!("--columns {column}"), list).fails(2, &["may go on"]);
    }
    assert_eq!(ask("--columns 2", "1 \"R U F\" easy\n").ok(), "3\n");
    assert_eq!(ask("", "[]\nR\n\"\"\n\nR U\n").ok(), "0\n1\n0\n2\n");
}

#[test]
fn scrambles_of_slides_may_be_answered_with_a_count() {
    let options = "--puzzle slide --goal 123456780 --scrambles --notation blank --answer count";
    assert_eq!(TestDir::new().query(options, "U L D U\n").ok(), "2\n");
}

#[test]
fn a_mark_stands_outside_the_digits_of_a_tile() {
    let ask = |top: &str| {
        TestDir::new().query(
            "--puzzle burnt-pancake --size 1x10",
            format!("{top} -9 -8 -7 -6 -5 -4 -3 -2 -1"),
        )
    };
    assert_eq!([ask("-10").ok(), ask("10+1").ok()], ["1\n", "1\n"]);
    ask("1+10").fails(2, &["<stdin>:1:"]);
}

#[test]
fn a_start_beside_a_scramble_is_not_ignored() {
    let (dir, options) = (TestDir::new(), "--puzzle cube --scrambles");
    for list in ["start,scramble\nR,R U\n", "{\"scramble\": \"R U\", \"start\": \"R\"}\n"] {
        dir.query(options, list).fails(2, &["start", "--columns"]);
        assert_eq!(dir.query(&format!("{options} --columns scramble"), list).ok(), "2\n");
    }
}
