//! Pattern tables, IDA*, and the tables that an oracle makes in memory.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use fewest::judge::{Domain, Pieces};
use fewest::text::read_board;
use fewest::{Board, Builder, Case, Distance, ErrorKind, Layout, Oracle, Puzzle, Table, TableSpec};

use crate::support::table_bytes::{crc32, word};
use crate::support::*;

const FIFTEEN: &str = "--puzzle slide --size 4x4 --goal 123456789abcdef0";

/// One of the 17 boards that take 80 moves to that goal.
const HARDEST: &str = "0c9dfbae37254861";

fn with_patterns(puzzle: &Puzzle, groups: Option<&str>) -> Oracle {
    let table =
        Builder::new(TableSpec::patterns(puzzle.clone(), groups).unwrap()).in_memory().unwrap();
    table.verify(|_, _| {}).unwrap();
    Oracle::with_table(table)
}

fn any_board(puzzle: &Puzzle, rng: &mut Lcg) -> Board {
    puzzle.board(&shuffled(&Vec::from_iter(0..puzzle.size().cells() as u8), rng)).unwrap()
}

fn scrambled(puzzle: &Puzzle, board: Board, tries: usize, rng: &mut Lcg) -> Board {
    (0..tries).fold(board, |board, _| puzzle.moves()[rng.below(puzzle.moves().len())].apply(board))
}

fn custom(size: &str, keys: &str, symbols: &str) -> Puzzle {
    let text = format!(
        "name = 'g'\nrule = 'swap'\nsize = '{size}'\nsymbols = '{symbols}'\nblank = '.'\n{keys}"
    );
    Puzzle::from_toml(&text).unwrap()
}

#[test]
fn patterns_give_the_distances_and_paths_of_the_full_tables() {
    let rng = &mut Lcg(1);
    let slide = puzzle("slide", "3x3");
    let goals = [any_board(&slide, rng), any_board(&slide, rng), any_board(&slide, rng)];
    for (puzzle, groups) in [
        (slide.clone(), None),
        (slide.clone(), Some("1,2,3,4,5,6,7,8")),
        (slide.clone(), Some("1/8,2/3,7,5/4,6")),
        (slide.with_goals(&goals).unwrap(), None),
        (slide.with_goals(&goals[..1]).unwrap(), Some("1,2,3,4/5,6,7,8")),
        (puzzle("slide", "2x5"), None),
        (puzzle("slide", "2x2"), None),
        (custom("3x3", "offsets = [[0, 1], [1, 0]]\nwrap = true", "abcd.efgh"), None),
        (custom("2x4", "offsets = [[0, 1], [1, 0], [1, 1], [1, -1]]", "abcdefg."), None),
        (custom("1x6", "offsets = [[0, 1]]\nedges = [[1, 1, 1, 4]]", "ab.cde"), Some("a,b/c,d,e")),
    ] {
        let spec = TableSpec::new(puzzle.clone(), None, Layout::Full).unwrap();
        let full = Oracle::with_table(Builder::new(spec).in_memory().unwrap());
        let patterns = with_patterns(&puzzle, groups);
        let cases = Vec::from_iter((0..120).map(|_| Case {
            start: any_board(&puzzle, rng),
            target: puzzle.goals().is_empty().then(|| any_board(&puzzle, rng)),
        }));
        let (truths, mut estimates) = (distances(&full, &cases), Vec::new());
        assert_eq!(distances(&patterns, &cases), truths, "{puzzle} {groups:?}");
        patterns.pattern_estimates(&cases, &mut estimates).unwrap();
        assert!(estimates.iter().zip(&truths).all(|(estimate, truth)| estimate <= truth));
        patterns
            .paths(&cases, |case, path| assert_eq!(path, full.path(case).unwrap().as_deref()))
            .unwrap();
    }
}

#[test]
fn patterns_agree_with_the_search_from_both_ends_on_shallow_4x4_cases() {
    let (slide, rng) = (puzzle("slide", "4x4"), &mut Lcg(2));
    let patterns = with_patterns(&slide, Some("1,2,3,6/4,5,8,9/7,10,11/12,13,14,15"));
    // So little memory holds no pattern table.
    let both_ends = Oracle::without_tables(slide.clone()).with_search_limit(8 << 20);
    let mut longest = 0;
    for _ in 0..60 {
        let target = any_board(&slide, rng);
        let case = Case::pair(scrambled(&slide, target, 250, rng), target);
        let path = patterns.path(case).unwrap();
        assert_eq!(path, both_ends.path(case).unwrap());
        longest = path.unwrap().len().max(longest);
    }
    assert!(longest >= 18, "{longest}");
}

/// The fewest moves of a group's tiles from every way in which they and the blank can lie on a 2×3
/// board. A way is the cell of each tile, and then that of the blank.
fn plain_pattern(homes: &[usize], blank: usize) -> HashMap<Vec<usize>, u8> {
    let (mut known, mut queue) =
        (HashMap::new(), VecDeque::from([([homes, &[blank]].concat(), 0)]));
    while let Some((cells, moves)) = queue.pop_front() {
        if *known.entry(cells.clone()).or_insert(u8::MAX) <= moves {
            continue;
        }
        known.insert(cells.clone(), moves);
        let blank = cells[homes.len()];
        for to in (0..6usize)
            .filter(|to| (to / 3).abs_diff(blank / 3) + (to % 3).abs_diff(blank % 3) == 1)
        {
            let exchanged = |&cell| {
                if cell == to {
                    blank
                } else if cell == blank {
                    to
                } else {
                    cell
                }
            };
            queue.push_back((
                cells.iter().map(exchanged).collect(),
                moves + u8::from(cells.contains(&to)),
            ));
        }
    }
    known
}

/// The file in `tests/data/patterns` stands for those that users have, so it must never be rebuilt.
#[test]
fn the_frozen_file_is_built_again_byte_for_byte_and_reads_as_the_manual_says() {
    let (dir, frozen) =
        (TestDir::new(), std::fs::read("tests/data/patterns/slide-2x3-patterns-0.fewest").unwrap());
    dir.fewest("build --puzzle slide --size 2x3 --goal 012345 --patterns 1,2/3,4,5").ok();
    assert!(dir.read("tables/slide-2x3-patterns-0.fewest") == frozen);
    let mut entries = Vec::new();
    for homes in [&[1, 2][..], &[3, 4, 5]] {
        let known = plain_pattern(homes, 0);
        for taken in (0..64u32).filter(|set| set.count_ones() as usize == homes.len()) {
            let cells = Vec::from_iter((0..6).filter(|cell| taken >> cell & 1 == 1));
            let count = homes.len();
            let digits = |n: usize| {
                Vec::from_iter((0..count as u32).rev().map(|place| n / count.pow(place) % count))
            };
            let orders = (0..count.pow(count as u32)).map(digits);
            let orders =
                Vec::from_iter(orders.filter(|order| (0..count).all(|tile| order.contains(&tile))));
            let free = Vec::from_iter((0..6usize).filter(|cell| !cells.contains(cell)));
            for &blank in &free {
                let touch =
                    |a: usize, b: usize| (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3) <= 1;
                let grown = |region: Vec<usize>, _| {
                    Vec::from_iter(
                        free.iter().copied().filter(|&a| region.iter().any(|&b| touch(a, b))),
                    )
                };
                if (0..4).fold(vec![blank], grown)[0] == blank {
                    entries.extend(orders.iter().map(|order| {
                        let cell_of =
                            |tile| cells[order.iter().position(|&other| other == tile).unwrap()];
                        *known
                            .get(&Vec::from_iter((0..count).map(cell_of).chain([blank])))
                            .unwrap_or(&255)
                    }));
                }
            }
        }
    }
    assert_eq!(entries, frozen[4096..frozen.len() - 4]);
}

#[test]
fn verify_finds_any_wrong_entry_under_right_checksums() {
    let frozen = std::fs::read("tests/data/patterns/slide-2x3-patterns-0.fewest").unwrap();
    let end = frozen.len() - 4;
    for (place, change) in (4096..end).flat_map(|place| [(place, 1), (place, 2), (place, 255)]) {
        let mut bytes = frozen.clone();
        bytes[place] = bytes[place].wrapping_add(change);
        let checksum = crc32(word(&bytes, 4092), &bytes[4096..end]);
        bytes[end..].copy_from_slice(&checksum.to_le_bytes());
        let error = Table::from_bytes(bytes).unwrap().verify(|_, _| {}).unwrap_err();
        assert!(is_error(&error, ErrorKind::BadTable, "the table is wrong"), "{error}");
    }
}

#[test]
fn the_commands_find_describe_and_check_the_folders_pattern_tables() {
    let (dir, case) = (TestDir::new(), "5f1a9b2c0d36e874");
    let without =
        dir.query(&format!("{FIFTEEN} --answer moves"), format!("{case}\nf51a9b2c0d36e874")).ok();
    assert!(without.lines().count() > 40 && without.contains("Impossible"), "{without}");
    dir.fewest(&format!("verify {FIFTEEN}")).fails(3, &["no such table", "--patterns"]);
    dir.fewest(&format!("build {FIFTEEN} --patterns 1,2,3,5,6/4,7,8,B,12/9,10,13,14,15")).ok();
    assert_eq!(
        dir.query(&format!("{FIFTEEN} --answer moves"), format!("{case}\nf51a9b2c0d36e874")).ok(),
        without
    );
    dir.fewest("verify --problem alds1_13_c").prints(0, &["are proved"]);
    let info = dir.fewest(&format!("info --json {FIFTEEN}")).json();
    assert_eq!(
        (&info["groups"][1]["tiles"], &info["serves_every_target"]),
        (&"4,7,8,b,c".into(), &false.into())
    );

    let (name, both) = ("tables/slide-4x4-patterns-0.fewest", format!("{case}\nf51a9b2c0d36e874"));
    dir.fewest(&format!("export npy --table {name} --out m.npy")).fails(2, &["lower bounds"]);
    let mut bytes = dir.read(name);
    bytes[100_000] ^= 1;
    dir.write(name, bytes);
    dir.query(FIFTEEN, both).fails(3, &["checksum", "--patterns 1,2,3,5,6/4,7,8,b,c/9,a,d,e,f"]);
}

#[test]
fn bad_groups_and_other_puzzles_are_refused() {
    let dir = TestDir::new();
    for (options, words) in [
        ("slide --patterns 1,2,3/4,5,6,7", "leave out the tile 8"),
        ("slide --patterns 1,2,3/3,4,5,6,7,8", "the tile 3 twice"),
        ("slide --patterns 0,1,2,3/4,5,6,7,8", "name the blank"),
        ("slide --patterns 1,2,3,4/5,6,7,8,9", "\"9\", which is no tile"),
        ("slide --patterns 1,2,3,4//5,6,7,8", "a group of 0 tiles"),
        ("slide --size 2x5 --patterns 1,2,3,4,5,6,7,8,9", "a group of 9 tiles"),
        ("tiles --patterns", "has no pattern tables"),
        ("knight-slide --patterns", "has no pattern tables"),
        ("slide --size 4x4", "--patterns"),
    ] {
        dir.fewest(&format!("build --puzzle {options}")).fails(2, &[words]);
    }
}

#[test]
fn a_case_past_the_budget_is_refused_with_its_line_and_a_true_lower_bound() {
    let input = format!("123456789abcde0f\n{HARDEST}\n");
    let outcome = TestDir::new().query(&format!("{FIFTEEN} --budget 0.005"), input);
    let outcome = outcome.fails(2, &[":2", "5000000 nodes", "--budget 0.05"]);
    let least = outcome.stderr.split("at least ").nth(1).unwrap()[..2].parse::<u32>().unwrap();
    assert!((60..=80).contains(&least) && outcome.stdout == "1\n", "{least}");
    for budget in ["0", "-1", "inf", "much"] {
        TestDir::new().query(&format!("--budget={budget}"), "").fails(2, &["above 0"]);
    }
}

#[test]
fn weak_tables_in_the_folder_cost_no_answer() {
    let (dir, case) = (TestDir::new(), "5f1a9b2c0d36e874");
    dir.fewest(&format!("build {FIFTEEN} --patterns 1/2/3/4/5/6/7/8/9/a/b/c/d/e/f")).ok();
    dir.fewest("verify --puzzle slide --size 4x4").ok();
    let line = format!("{FIFTEEN} --budget 0.0001");
    dir.query(&format!("{line} --table tables/slide-4x4-patterns-0.fewest"), case)
        .fails(2, &["too hard"]);
    assert_eq!(dir.query(&line, case).ok(), "44\n");
}

#[test]
fn a_watcher_stops_a_search() {
    let slide = puzzle("slide", "4x4");
    let [start, target] =
        [HARDEST, "123456789abcdef0"].map(|text| read_board(&slide, text).unwrap());
    let oracle = Oracle::new(slide).watched_by(|_, _| ControlFlow::Break(()));
    assert_eq!(oracle.distance(Case::pair(start, target)).unwrap_err().kind(), ErrorKind::Stopped);
}

#[test]
fn a_table_is_made_in_memory_only_once_searches_have_paid_for_it() {
    for name in ["slide", "tiles"] {
        let (puzzle, rng) = (puzzle(name, "3x3"), &mut Lcg(3));
        let (oracle, witness) =
            (Oracle::new(puzzle.clone()), Oracle::without_tables(puzzle.clone()));
        let cases = Vec::from_iter(
            (0..600).map(|_| Case::pair(any_board(&puzzle, rng), any_board(&puzzle, rng))),
        );
        let has_table = |oracle: &Oracle| oracle.table_for(cases[0].start).unwrap().is_some();
        let near = scrambled(&puzzle, cases[0].start, 4, rng);
        oracle.distance(Case::pair(cases[0].start, near)).unwrap();
        assert!(!has_table(&oracle));
        assert_eq!(distances(&oracle, &cases)[500..], distances(&witness, &cases[500..]));
        assert!(has_table(&oracle) && !has_table(&witness));
    }
}

#[test]
fn samples_of_the_15_puzzle_reach_the_depth_of_random_boards() {
    let domain = Domain::new(puzzle("slide", "4x4"), Pieces::Usual).unwrap();
    let found = distances(domain.oracle(), &domain.covering(60, 0).unwrap());
    assert!((0..=54).all(|moves| found.contains(&Distance::Moves(moves))), "{found:?}");
    let deep = domain.at_distance(Distance::Moves(44), 5, 0).unwrap();
    assert_eq!(distances(domain.oracle(), &deep), [Distance::Moves(44); 5]);
}

#[test]
fn a_result_says_how_far_its_cases_reach_if_harder_ones_are_allowed() {
    let dir = TestDir::new();
    dir.fewest("cases --puzzle pancake --size 1x14 --count 5 --out a")
        .notes(&["the cases reach distance"]);
    assert_eq!(dir.fewest("cases --problem alds1_13_c --count 5 --out b").succeeds().stderr, "");
    assert_eq!(dir.text("b/05.ans"), "45\n");
}

#[test]
fn the_exported_solutions_of_the_15_puzzle_problems_are_right() {
    let dir = TestDir::new();

    for name in ["alds1_13_c", "uva10181"] {
        dir.fewest(&format!("export solution --problem {name} --out {name}.cpp")).ok();
        let stress = format!("stress --problem {name} --cases 12 --cpu-limit 60 {name}.cpp");
        dir.fewest(&stress).prints(0, &["pass"]);
    }
}

#[test]
fn a_named_file_must_serve_the_goal() {
    let dir = TestDir::new();
    dir.fewest("build --puzzle slide --goal 123456780 --patterns --out p").ok();
    assert_eq!(dir.query("--table p --goal 012345678", "102345678").ok(), "1\n");
    dir.query("--table p --goal 123405678", "123450678").fails(2, &["goals"]);
}
