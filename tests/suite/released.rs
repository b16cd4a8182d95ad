//! What release 0720716 did, and every later release must still do. The files and digests here were
//! made by that release, and are never to be made anew.

use std::collections::BTreeMap;
use std::path::Path;

use fewest::text::board_text;
use fewest::{Case, Oracle, Table};

use crate::labelled::Game;
use crate::support::*;

/// The entries of a command's help, by their flags. `<N>` and the like read as `VALUE`.
fn help_entries(command: &str) -> BTreeMap<String, String> {
    let sandbox = Sandbox::new();
    let help = match command.strip_prefix("fewest-query") {
        Some(_) => sandbox.query("-h", ""),
        None => sandbox.fewest(&format!("{} -h", &command["fewest".len()..])),
    };
    let (mut entries, mut flags) = (BTreeMap::<String, String>::new(), String::new());
    for line in help.ok().lines() {
        let text = line.trim_start();
        if line.len() - text.len() <= 6 {
            let head = text.split("  ").next().unwrap();
            flags = match head.split_once(" <") {
                _ if head.starts_with(['<', '[']) => "ARGUMENT".into(),
                Some((flags, _)) => format!("{flags} VALUE"),
                None => head.into(),
            };
        }
        *entries.entry(flags.clone()).or_default() += &format!(" {text}");
    }
    entries
}

/// Each line of the snapshot is `command: flags`, and may go on with the default and the choices.
#[test]
fn every_released_flag_keeps_its_default_and_its_choices() {
    let mut helps = BTreeMap::new();
    for line in include_str!("../data/released-flags.txt").lines() {
        let mut parts = line.split(": ");
        let (command, flags) = (parts.next().unwrap(), parts.next().unwrap());
        let entries = helps.entry(command).or_insert_with(|| help_entries(command));
        let entry = entries.get(flags).unwrap_or_else(|| panic!("{line} is gone"));
        let choices = entry.split_once("[possible values: ").map_or("", |(_, list)| list);
        for fact in parts.flat_map(str::split_whitespace) {
            let holds = match fact.strip_prefix("default=") {
                Some(default) => entry.contains(&format!("[default: {default}]")),
                None => choices.split([',', ' ', ']']).any(|choice| choice == fact),
            };
            assert!(holds, "{fact} of {line} is not in:\n{entry}");
        }
    }
    assert_eq!(helps.len(), 16);
}

#[test]
fn format_2_tables_are_found_answer_rightly_and_are_built_again_byte_for_byte() {
    let folder = Path::new("tests/data/format-2").canonicalize().unwrap();
    let line = Game { edges: vec![(0, 2)], ..Game::on_grid((1, 5)) };
    let slide = Game { blank: Some(b'0'), ..Game::on_grid((2, 3)) };
    let goals = vec![b"123450".to_vec(), b"012345".to_vec()];
    for (name, options, game) in [
        ("lollipop-1x5-3cd8f3ff", "lollipop.toml", Game { blank: Some(b'.'), ..line.clone() }),
        ("triangle-1x5-2-d7ac493a", "triangle.toml", line),
        ("six-2x3-goals-7512fc84", "six.toml", Game { goals, ..slide.clone() }),
        ("slide-2x3", "slide --size 2x3", slide),
        ("tiles-2x2", "tiles --size 2x2", Game::on_grid((2, 2))),
    ] {
        let (sandbox, name) = (Sandbox::new(), format!("{name}.fewest"));
        let in_folder = |command: &str, tables: &Path| {
            let mut command = sandbox.command(FEWEST, &format!("{command} --puzzle {options}"));
            run(command.current_dir(&folder).env("FEWEST_DIR", tables), b"").ok()
        };
        in_folder("verify", &folder);
        in_folder("build", &sandbox.path("new"));
        let released = std::fs::read(folder.join(&name)).unwrap();
        assert!(sandbox.read(&format!("new/{name}")) == released, "{name}");

        let table = Table::open(folder.join(&name)).unwrap();
        let boards = Vec::from_iter(table.spec().boards());
        let oracle = Oracle::with_table(table);
        let text = |board| board_text(oracle.puzzle(), board).into_bytes();
        let targets = match game.goals[..] {
            [] => Vec::from_iter(boards.iter().copied().map(Some)),
            _ => vec![None],
        };
        for target in targets {
            let truth = game.search(&target.map_or(game.goals.clone(), |own| vec![text(own)]));
            for &start in &boards {
                let case = target.map_or(Case::to_goal(start), |own| Case::pair(start, own));
                let found = oracle.distance(case).unwrap().moves();
                assert_eq!(found, truth.get(&text(start)).copied(), "{name}");
            }
        }
    }
}

#[test]
fn seeded_sets_of_tiles_and_of_several_cases_keep_their_bytes() {
    for (options, digest) in [
        ("--problem p1379", "2da4d9106923642c"),
        ("--problem cses1670 --seed 3", "73154c33c95fb06b"),
        ("--puzzle slide --size 2x3 --answer moves", "d9ede0a4781bbb67"),
        ("--puzzle slide --size 4x4", "f25220bc670b3ac6"),
        ("--problem zoj2050", "2836db956dccf4f8"),
        ("--problem poj1222 --seed 5", "1407f9925b2be4d1"),
        ("--counted --size 3x3 --pieces any", "c4c4ace1aa55d302"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.fewest(&format!("cases --out set --count 6 {options}")).ok();
        let files = sandbox.list("set").into_iter();
        let bytes = Vec::from_iter(files.flat_map(|name| sandbox.read(&format!("set/{name}"))));
        assert_eq!(&sha256(&bytes)[..16], digest, "{options}");
    }
}

#[test]
fn seeded_bulk_cases_keep_their_bytes() {
    for (options, digest) in [
        ("", "1359767cd16a61ec"),
        ("--puzzle flip --seed 2", "abbedb7c7e9f1015"),
        ("--puzzle slide --counted", "812e5ef9add0e1c9"),
        ("--size 6x6 --distance 5-12", "d3983ce693c53c7f"),
    ] {
        let cases = Sandbox::new().fewest(&format!("cases --bulk --count 5000 {options}")).ok();
        assert_eq!(&sha256(cases.as_bytes())[..16], digest, "{options}");
    }
}
