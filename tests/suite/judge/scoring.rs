//! `fewest score` against a plain replay and search on boards of text.

use std::collections::{HashMap, VecDeque};

use serde_json::{Value, json};

use crate::support::reading::utf16;
use crate::support::*;

type Board = Vec<u8>;
/// A move by its words gives the board after it, unless it is illegal.
type Play = fn(&Board, &str) -> Option<Board>;

struct Model {
    flags: &'static str,
    sorted: &'static str,
    /// The goals, if the cases have no targets.
    goals: &'static [&'static str],
    /// Every move, and some that are never legal.
    moves: Vec<String>,
    play: Play,
    /// The ways in which a candidate is written.
    forms: Vec<fn(&[String]) -> Value>,
}

fn cell(words: &[i32], rows: i32, columns: i32) -> Option<usize> {
    let inside = (1..=rows).contains(&words[0]) && (1..=columns).contains(&words[1]);
    inside.then(|| ((words[0] - 1) * columns + words[1] - 1) as usize)
}

fn numbers(words: &str) -> Vec<i32> {
    words.split(' ').map(|word| word.parse().unwrap()).collect()
}

fn swapped(board: &Board, a: usize, b: usize) -> Option<Board> {
    let mut after = board.clone();
    after.swap(a, b);
    Some(after)
}

fn swap(board: &Board, words: &str) -> Option<Board> {
    let at = numbers(words);
    ((at[0] - at[2]).abs() + (at[1] - at[3]).abs() == 1).then_some(())?;
    swapped(board, cell(&at, 2, 3)?, cell(&at[2..], 2, 3)?)
}

fn flip(board: &Board, words: &str) -> Option<Board> {
    let (at, mut after) = (numbers(words), board.clone());
    cell(&at, 2, 3)?;
    for [down, right] in [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]] {
        if let Some(place) = cell(&[at[0] + down, at[1] + right], 2, 3) {
            after[place] ^= b'b' ^ b'w';
        }
    }
    Some(after)
}

fn blank_goes(board: &Board, letter: &str) -> Option<Board> {
    let blank = board.iter().position(|&tile| tile == b'0').unwrap();
    let [down, right] = [[-1, 0], [1, 0], [0, -1], [0, 1]]["UDLR".find(letter).unwrap()];
    swapped(board, blank, cell(&[blank as i32 / 3 + 1 + down, blank as i32 % 3 + 1 + right], 2, 3)?)
}

fn tile_goes(board: &Board, letter: &str) -> Option<Board> {
    blank_goes(board, ["D", "U", "R", "L"]["UDLR".find(letter).unwrap()])
}

fn tile_slides(board: &Board, number: &str) -> Option<Board> {
    let blank = board.iter().position(|&tile| tile == b'0').unwrap();
    let mut after = ["U", "D", "L", "R"].into_iter().filter_map(|way| blank_goes(board, way));
    after.find(|after| [after[blank]] == number.as_bytes())
}

fn one_way(board: &Board, name: &str) -> Option<Board> {
    let mut after = board.clone();
    after[..if name == "A" { 5 } else { 3 }].rotate_left(1);
    Some(after)
}

const ONE_WAY: &str = "name = 'cycles'\nrule = 'permute'\nsize = '1x5'\nsymbols = '12345'\n\
    moves = [{ name = 'A', rotate = 1 }, { name = \"B'\", first = 3, rotate = 1 }]";

fn models() -> Vec<Model> {
    let words = |text: &str| Vec::from_iter(text.split(' ').map(String::from));
    let cells = Vec::from_iter((0..3).flat_map(|row| (1..5).map(move |at| format!("{row} {at}"))));
    let pairs = cells.iter().flat_map(|a| cells.iter().map(move |b| format!("{a} {b}")));
    let coordinates: Vec<fn(&[String]) -> Value> = vec![
        |moves| json!(Vec::from_iter(moves.iter().map(|words| numbers(words)))),
        |moves| json!(format!("{}\n{}\n", moves.len(), moves.join("\n"))),
        |moves| json!(format!("{}\r\n{}", moves.len(), moves.join("\r\n").replace(' ', ""))),
        |moves| json!(format!("[{}]", String::from_iter(moves.iter().map(|m| format!("({m}), "))))),
    ];
    let names: Vec<fn(&[String]) -> Value> = vec![
        |moves| json!(moves),
        |moves| json!(moves.join(" ")),
        |moves| json!(format!("{}\n{}\n", moves.len(), moves.join(" "))),
        |moves| json!(format!("[{}]", String::from_iter(moves.iter().map(|m| format!("'{m}', "))))),
    ];
    let mut letters = names.clone();
    letters.push(|moves| json!(moves.concat()));
    let mut ways = letters.clone();
    ways.push(|moves| json!(moves.join(",").to_lowercase()));
    let slide = |flags, moves, play, forms| Model {
        flags,
        sorted: "012345",
        goals: &[],
        moves,
        play,
        forms,
    };
    vec![
        Model {
            flags: "--size 2x3",
            sorted: "000111",
            goals: &[],
            moves: pairs.collect(),
            play: swap,
            forms: coordinates.clone(),
        },
        Model {
            flags: "--puzzle flip --size 2x3",
            sorted: "bbbbbbwwwwww",
            goals: &["bbbbbb", "wwwwww"],
            moves: cells,
            play: flip,
            forms: coordinates,
        },
        slide(
            "--puzzle slide --size 2x3 --notation blank",
            words("U D L R"),
            blank_goes,
            ways.clone(),
        ),
        slide("--puzzle slide --size 2x3 --notation tile", words("U D L R"), tile_goes, ways),
        slide(
            "--puzzle slide --size 2x3 --notation number",
            words("0 1 2 3 4 5 17"),
            tile_slides,
            names,
        ),
        Model {
            flags: "--puzzle cycles.toml",
            sorted: "12345",
            goals: &[],
            moves: words("A B'"),
            play: one_way,
            forms: letters,
        },
    ]
}

impl Model {
    fn distance(&self, start: &Board, ends: &[Board]) -> Option<usize> {
        let (mut seen, mut queue) =
            (HashMap::from([(start.clone(), 0)]), VecDeque::from([start.clone()]));
        while let Some(board) = queue.pop_front() {
            let moves = seen[&board];
            if ends.contains(&board) {
                return Some(moves);
            }
            for after in self.moves.iter().filter_map(|words| (self.play)(&board, words)) {
                seen.entry(after.clone()).or_insert_with(|| {
                    queue.push_back(after);
                    moves + 1
                });
            }
        }
        None
    }

    /// A shortest path, into which wrong moves and an early end may come.
    fn candidate(&self, mut board: Board, ends: &[Board], rng: &mut Lcg) -> Vec<String> {
        let (mut path, is_faulty) = (Vec::new(), rng.below(3) > 0);
        loop {
            let left = self.distance(&board, ends).unwrap_or(0);
            let gets_closer = |words: &&String| {
                (self.play)(&board, words)
                    .is_some_and(|after| self.distance(&after, ends) == Some(left - 1))
            };
            let is_legal = |words: &&String| (self.play)(&board, words).is_some();
            let all = self.moves.iter().cycle().skip(rng.below(self.moves.len()));
            let words = match rng.below(if is_faulty { 14 } else { 1 }) {
                1 if rng.below(2) == 0 => return path,
                2 if rng.below(2) == 0 => all.clone().next(),
                3..=5 if path.len() < 20 => all.clone().find(is_legal),
                _ if left == 0 => return path,
                _ => all.clone().find(gets_closer),
            };
            board = (self.play)(&board, words.unwrap()).unwrap_or(board.clone());
            path.extend(words.cloned());
        }
    }

    fn score(&self, start: &Board, ends: &[Board], path: &[String]) -> Value {
        let (mut board, mut first_mistake, mut is_legal) = (start.clone(), None, true);
        for (words, number) in path.iter().zip(1..) {
            let Some(after) = (self.play)(&board, words) else {
                (first_mistake, is_legal) = (first_mistake.or(Some(number)), false);
                break;
            };
            if self.distance(&after, ends) >= self.distance(&board, ends) {
                first_mistake = first_mistake.or(Some(number));
            }
            board = after;
        }
        let (fewest, left) = (self.distance(start, ends), self.distance(&board, ends));
        let verdict = match left {
            _ if !is_legal => "illegal",
            Some(0) if fewest == Some(path.len()) => "optimal",
            Some(0) => "longer",
            _ => "unfinished",
        };
        json!({"verdict": verdict, "length": path.len(), "fewest": fewest, "first_mistake": first_mistake, "left": left})
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_column_agrees_with_a_plain_replay_and_search() {
    let (dir, mut rng) = (TestDir::new(), Lcg(39));
    dir.write("cycles.toml", ONE_WAY);
    for model in models() {
        let (mut objects, mut expected) = (String::new(), Vec::new());
        let mut table = String::from(if model.goals.is_empty() {
            "moves;Start;target\r\n"
        } else {
            "moves;Start\r\n"
        });
        for _ in 0..120 {
            let mut draw = || {
                shuffled(model.sorted.as_bytes(), &mut rng)[..model.sorted.len().min(6)].to_vec()
            };
            let (start, target) = (draw(), model.goals.is_empty().then(draw));
            let ends = Vec::from_iter(
                target.clone().into_iter().chain(model.goals.iter().map(|goal| Vec::from(*goal))),
            );
            let path = model.candidate(start.clone(), &ends, &mut rng);
            expected.push(model.score(&start, &ends, &path));
            let moves = model.forms[rng.below(model.forms.len())](&path);
            let field = moves.as_str().map_or(moves.to_string(), String::from).replace('"', "\"\"");
            let mut object = json!({"start": str::from_utf8(&start).unwrap(), "moves": moves});
            table += &format!("\"{field}\";{}", start.escape_ascii());
            if let Some(target) = target {
                object["target"] = json!(str::from_utf8(&target).unwrap());
                table += &format!(";{}", target.escape_ascii());
            }
            (objects, table) = (format!("{objects}{object}\n"), table + "\r\n");
        }
        let verdicts = if model.flags.contains("cycles") { 3 } else { 4 };
        for verdict in &["optimal", "longer", "unfinished", "illegal"][..verdicts] {
            assert!(
                expected.iter().any(|row| row["verdict"] == *verdict),
                "{}: {verdict}",
                model.flags
            );
        }
        for input in [objects, table] {
            let outcome = dir.fewest_with(&format!("score --json {}", model.flags), &input);
            let found = json_lines(&outcome.exits(1, &["mean excess"]).stdout);
            assert_eq!(found.len(), expected.len());
            for (index, (found, expected)) in found.iter().zip(&expected).enumerate() {
                assert_eq!(found, expected, "row {index} of {}:\n{input}", model.flags);
            }
        }
    }
}

#[test]
fn every_form_that_the_product_prints_is_optimal() {
    let dir = TestDir::new();
    for (flags, forms, cases) in [
        ("--size 2x3", "moves packed", &["110001 001110", "110001 110001", "110001 100000"][..]),
        (
            "--puzzle lights-out",
            "moves packed grid",
            &["1111111111111111111111111", "1000000000000000000000000"],
        ),
        (
            "--puzzle pancake --size 1x7",
            "moves packed names",
            &["3142765 1234567", "2134567 1234567", "1234567 1234567"],
        ),
        ("--problem poj1077", "names moves", &["23415x768", "12345678x", "21345678x"]),
        (
            "--puzzle slide --size 4x4 --goal 123456789abcdef0 --notation number",
            "names",
            &["123456789a0bdefc"],
        ),
    ] {
        let header = if cases[0].contains(' ') { "start,target,moves\n" } else { "start,moves\n" };
        for form in forms.split(' ') {
            let row = |case: &&str| {
                let answer = dir.query(&format!("{flags} --answer {form}"), case).stdout;
                format!("{},\"{answer}\"\n", case.replace(' ', ","))
            };
            let table = String::from(header) + &String::from_iter(cases.iter().map(row));
            let scores = dir.fewest_with(&format!("score {flags}"), &table).succeeds().stdout;
            assert_eq!(scores.matches("optimal").count(), cases.len(), "{table}");
        }
        let plain = flags.trim_end_matches(" --notation number");
        let objects = dir.query(&format!("{plain} --answer json"), cases.join("\n")).stdout;
        let scores = dir.fewest_with(&format!("score {flags}"), &objects).succeeds().stdout;
        assert_eq!(scores.matches("optimal").count(), cases.len(), "{objects}");
    }
}

const SLIDE: &str = "score --puzzle slide --size 2x3 --goal 123450 --notation blank";

#[test]
fn a_bad_row_gets_its_own_verdict_wherever_it_stands() {
    let long = "R".repeat(5 << 20);
    let tables = [
        ("1,12345,R", "1,unreadable,,,,"),
        ("1,123,", "1,unreadable,,,,"),
        ("1,113450,R", "1,unreadable,,,,"),
        ("1,#N/A,R", "1,unreadable,,,,"),
        ("1,123405,The answer is R.", "1,unreadable,,1,,"),
        ("1,123405,\"I would say\n2,123405,R\nis right\"", "1,unreadable,,1,,"),
        ("1,123405,\"R", "1,unreadable,,,,"),
        ("1,123405,\"R\"L", "1,unreadable,,,,"),
        ("1,123405,R,L", "1,unreadable,,,,"),
        ("1,123405", "1,unreadable,,1,,"),
        ("1,123405,2 R", "1,unreadable,,1,,"),
        ("1,123405,\0", "1,unreadable,,1,,"),
        ("1,123405,", "1,unfinished,0,1,,1"),
        ("1,123405,Impossible", "1,unfinished,0,1,,1"),
        ("1,213450,null", "1,optimal,0,,,"),
        ("1,213450,", "1,unfinished,0,,,"),
        (&format!("1,123405,{long}"), "1,unreadable,,,,"),
        (&format!("1,123405,\"{}\"", "a \"\"b\"\"\n".repeat(600_000)), "1,unreadable,,,,"),
    ];
    let objects = [
        (r#"{"id": 1, "start": "123405", "mov"#, ",unreadable,,,,"),
        (r#"{"id": 1, "start": "123405"}"#, "1,unreadable,,1,,"),
        (r#"{"id": 1, "moves": "R"}"#, "1,unreadable,,,,"),
        (r#"{"id": 1, "start": null, "moves": "R"}"#, "1,unreadable,,,,"),
        (r#"{"id": 1, "start": "123405", "moves": {"a": "R"}}"#, "1,unreadable,,1,,"),
        (r#"{"id": 1, "start": "123405", "moves": [[1, 2, 2], [2]]}"#, "1,unreadable,,1,,"),
        (r#"{"id": 1, "start": "123405", "moves": "R", "goal": "123405"}"#, "1,unreadable,,,,"),
        ("{}", ",unreadable,,,,"),
        ("null", ",unreadable,,,,"),
        ("Error: try again", ",unreadable,,,,"),
        (
            r#"{"id": "NaN", "start": "123405", "moves": ["\u0052\n"], "cost": NaN}"#,
            "NaN,optimal,1,1,,0",
        ),
        (r#"{"id": 1, "start": "213450", "distance": null, "moves": []}"#, "1,unfinished,0,,,"),
        (r#"{"moves": null, "start": "213450"}"#, ",optimal,0,,,"),
    ];
    let dir = TestDir::new();
    for (header, good, rows) in [
        ("id,start,moves\n", "7,123405,\"R\"", &tables[..]),
        ("", r#"{"id": 7, "start": "123405", "moves": "R"}"#, &objects),
    ] {
        for (bad, score) in rows {
            dir.write("list", format!("{header}{bad}\n{good}\n{bad}\n{good}"));
            let found = dir.fewest(&format!("{SLIDE} --keep id list"));
            let expected = format!("{score}\n7,optimal,1,1,,0\n").repeat(2);
            let rows = found.stdout.strip_prefix("id,verdict,length,fewest,first_mistake,left\n");
            assert_eq!(rows, Some(&expected[..]), "{:.80}: {}", bad, found.stderr);
        }
    }
}

#[test]
fn a_long_list_keeps_its_order_from_a_file_and_from_a_pipe() {
    let rows = ["123405,\"1\r\nR\"", "123045,\"\"\"R\"\"\"", "123450,U D"];
    let scores = ["optimal,1,1,,0", "unfinished,1,2,,1", "longer,2,0,1,0"];
    let lines = |texts: [&str; 3], end: &str| {
        String::from_iter((0..60_000).map(|id| format!("é{id},{}{end}", texts[id % 3])))
    };
    let (dir, list) =
        (TestDir::new(), format!("A title\r\nid,start,moves\r\n{}", lines(rows, "\r\n")));
    dir.write("list", &list);
    dir.write("wide", utf16(&list, u16::to_le_bytes));
    for input in ["list", "wide", "-"] {
        let found = dir.fewest_with(&format!("{SLIDE} --keep id {input}"), &list);
        assert!(found.stdout.split_once('\n').unwrap().1 == lines(scores, "\n"), "{input}");
        let summary = Vec::from_iter(found.stderr.split_whitespace()).join(" ");
        assert_contains(
            &summary,
            &[
                "0 20000 0.0% 100.0% 0.0% 0.0% 0.0% 0.0% 2.00",
                "2 20000 0.0% 0.0% 100.0% 0.0% 0.0% 0.0% -",
                "all 60000 33.3% 33.3% 33.3% 0.0% 0.0% 0.0% 1.00",
            ],
        );
    }
}

#[test]
fn kept_text_stays_text_and_json_keeps_its_types() {
    let dir = TestDir::new();
    let object = r#"{"a": "=1+1", "b": {"c": -2.50}, "d": "x,\"y\"\n", "e": ["\u00e9"], "start": "123405", "out": "R"}"#;
    let words = format!("{SLIDE} --moves out --keep a,b.c,d,e");
    let table = dir.fewest_with(&words, object).succeeds().stdout;
    assert!(
        table.ends_with("\n'=1+1,-2.50,\"x,\"\"y\"\"\n\",\"[\"\"\\u00e9\"\"]\",optimal,1,1,,0\n"),
        "{table}"
    );
    let row = dir.fewest_with(&format!("{words} --json"), object).succeeds().json();
    assert_eq!(
        json!([row["a"], row["b.c"], row["d"], row["e"]]),
        json!(["=1+1", -2.5, "x,\"y\"\n", ["é"]])
    );
    let by_position =
        dir.fewest_with(&format!("{SLIDE} --columns 2 --moves 3 --keep 1"), "@a\t123405\tR\n");
    assert!(by_position.succeeds().stdout.ends_with("\n'@a,optimal,1,1,,0\n"));
}

#[test]
fn a_list_that_cannot_be_scored_as_a_whole_is_refused_before_any_row() {
    let (dir, plain) = (TestDir::new(), SLIDE.trim_end_matches(" --notation blank"));
    for (words, input, cause) in [
        (plain, "start,moves\n123405,no idea\n123405,R\n", "--notation blank or --notation tile"),
        (plain, "start,moves\n123045,4 5\n", "--notation number"),
        (SLIDE, "start,answer\n123405,R\n", "give --moves one of \"start\", \"answer\""),
        (SLIDE, "{\"start\": \"123405\", \"answer\": \"R\"}\n", "give --moves one of"),
        (SLIDE, "scramble,moves\n123405,R\n", "--columns"),
        (SLIDE, "start,target,moves\n123405,012345,R\n", "--pairs"),
        (SLIDE, "123405\n", "no header"),
        (SLIDE, "start,moves\n", "no candidate"),
        (&format!("{SLIDE} --keep id"), "start,moves\n123405,R\n", "give --keep one of"),
        (&format!("{SLIDE} --keep length"), "start,moves,length\n123405,R,1\n", "two columns"),
        ("score --notation tile", "", "needs one blank"),
    ] {
        assert_eq!(dir.fewest_with(words, input).fails(2, &[cause]).stdout, "");
    }
}

#[test]
fn a_search_that_gives_up_is_a_verdict() {
    let rows = "start,moves\n0c9dfbae37254861,U\n123456789abcde0f,R\n";
    let words =
        "score --puzzle slide --size 4x4 --goal 123456789abcdef0 --notation blank --budget 1e-6";
    let found = TestDir::new().fewest_with(words, rows);
    assert!(found.stdout.ends_with("\ntoo-hard,1,,,\noptimal,1,1,,0\n"), "{}", found.stdout);
    found.exits(1, &["<stdin>:2:1: the search gave up"]);
}

#[test]
fn an_open_quote_far_above_the_end_spoils_one_row() {
    let rows = "123405,R\n".repeat(600_000);
    let found = TestDir::new().fewest_with(SLIDE, format!("start,moves\n123405,\"R\n{rows}"));
    assert_eq!(found.stdout.matches("\noptimal,").count(), 600_000);
}

#[test]
fn a_count_that_would_be_the_first_move_of_a_solution_is_unreadable() {
    let words = "score --puzzle slide --goal 123456780 --notation number";
    let doubtful = "unreadable,,3,,";
    for (start, moves, row) in [
        ("103426758", "2\n5\n8", doubtful),
        ("103426758", "3\n2\n5\n8", "optimal,3,3,,0"),
        ("103426758", "2\n2\n5", "unfinished,2,3,,1"),
        ("103426758", "3\n2 5 8", "optimal,3,3,,0"),
        ("103426758", "2\n5\n8\n8", "unfinished,4,3,4,1"),
        ("123456708", "1\n8", "optimal,1,1,,0"),
    ] {
        let found =
            TestDir::new().fewest_with(words, format!("start,moves\n{start},\"{moves}\"\n"));
        assert_eq!(found.stdout.lines().last(), Some(row), "{moves:?}");
        assert_eq!(found.stderr.contains("a move or the count"), row == doubtful, "{moves:?}");
    }
}

#[test]
fn one_of_several_inputs_may_be_empty() {
    let dir = TestDir::new();
    dir.write("none", "start,moves\n");
    dir.write("one", "start,moves\n123405,R\n");
    assert_eq!(dir.fewest(&format!("{SLIDE} none one none one")).ok().lines().count(), 3);
    dir.fewest(&format!("{SLIDE} none none")).fails(2, &["no candidate"]);
}

#[test]
fn a_missing_candidate_is_no_claim_that_the_case_is_impossible() {
    let row = |moves: &str| format!("{{\"start\": \"bwbwwwwwbbwbbwwb\", \"moves\": {moves}}}\n");
    let found = TestDir::new().fewest_with("score --puzzle flip", row("null") + &row("NaN")).stdout;
    assert!(found.ends_with("\noptimal,0,,,\nunreadable,,,,\n"), "{found}");
}

#[test]
fn the_boards_of_another_puzzle_get_a_hint_at_its_flag() {
    for list in ["id,start,moves\na,123456708,R\n", "start,target,moves\n123456708,123456780,R\n"] {
        assert_contains(&TestDir::new().fewest_with("score", list).stderr, &["pass --puzzle"]);
    }
}

#[test]
fn moves_that_may_go_on_in_the_next_field_are_unreadable() {
    for (row, options, verdict) in [
        ("123405 R L", "", "unreadable"),
        ("123405,R,L", "", "unreadable"),
        ("123405 \"R L\"", "", "unfinished"),
        ("123405,\"R\",\"L\"", "", "optimal"),
        ("123405,R,0.25", "", "optimal"),
        ("123405,R,L", "--keep 3", "optimal"),
    ] {
        let found =
            TestDir::new().fewest_with(&format!("{SLIDE} --columns 1 --moves 2 {options}"), row);
        assert_contains(&found.stdout, &[&format!("{verdict},")]);
        assert_eq!(found.stderr.contains("may go on"), verdict == "unreadable", "{row}");
    }
}

#[test]
fn a_setting_that_spoils_every_row_stops_the_run() {
    let (dir, eight) = (TestDir::new(), "score --puzzle slide --goal 123456780");
    dir.fewest_with(eight, "start,moves\n413025786,4 1 2 5\n").fails(2, &["--notation number"]);
    dir.fewest_with(&format!("{eight} --scrambles"), "scramble,moves\nL,R\n")
        .fails(2, &["notation"]);
    dir.write("wide.toml", "name = 'wide'\nrule = 'flip'\nsize = '8x8'\noffsets = [[0, 0], [0, 1], [0, 2], [0, 3]]\nwrap = true\ngoals = ['clear']");
    dir.fewest_with("score --puzzle wide.toml", format!("start,moves\n1{},0\n", "0".repeat(63)))
        .fails(2, &["null space"]);
}

#[test]
fn our_own_claim_of_impossible_survives_a_data_frame() {
    let row = r#"{"start":"213450","target":"123450","distance":NaN,"moves":[]}"#;
    assert!(TestDir::new().fewest_with(SLIDE, row).ok().ends_with("\noptimal,0,,,\n"));
}
