//! Compiles the built-in puzzles and the rank look-ups into constants, so that the query binary
//! neither parses TOML nor fills tables at start-up.

// The library's own parser reads the built-in puzzles; only a part of it is needed here.
#![allow(dead_code, unreachable_pub)]

#[path = "src/puzzle/definition.rs"]
mod definition;
#[path = "src/puzzle/file.rs"]
mod file;
#[path = "src/puzzle/size.rs"]
mod size;

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use size::MAX_CELLS;

const PUZZLE_FOLDER: &str = "data/puzzles";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={PUZZLE_FOLDER}");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    fs::write(out.join("built_in.rs"), built_in_puzzles()?)?;
    fs::write(out.join("rank_tables.rs"), rank_tables())?;
    Ok(())
}

fn built_in_puzzles() -> Result<String, Box<dyn Error>> {
    let mut paths = fs::read_dir(PUZZLE_FOLDER)?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<Vec<_>, _>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();

    let mut code = String::from("&[");
    for path in paths {
        let definition::Definition { name, rule, size, offsets, wrap, symbols, goals } =
            file::parse(&fs::read_to_string(&path)?)
                .map_err(|error| format!("{}: {error}", path.display()))?;
        writeln!(
            code,
            "Definition {{ name: Cow::Borrowed({name:?}), rule: Rule::{rule:?}, size: {size:?}, \
             offsets: Cow::Borrowed(&{offsets:?}), wrap: {wrap}, symbols: {symbols:?}, \
             goals: {goals:?} }},"
        )?;
    }
    Ok(code + "]")
}

/// The layout of both tables is described in `src/puzzle/rank.rs`.
fn rank_tables() -> String {
    const SIDE: usize = MAX_CELLS as usize + 1;
    let mut binomial = vec![[0u64; SIDE]; SIDE];
    for n in 0..SIDE {
        binomial[n][0] = 1;
        for k in 1..=n {
            binomial[n][k] = binomial[n - 1][k - 1] + binomial[n - 1][k];
        }
    }

    let share = |position: usize, pieces_below: usize, byte: usize| -> u64 {
        let bits = (0..8).filter(|bit| byte >> bit & 1 == 1);
        bits.zip(pieces_below + 1..)
            .map(|(bit, piece)| binomial[8 * position + bit][piece] + (1 << 24))
            .sum()
    };
    let triangle: Vec<u64> = (0..SIDE).flat_map(|n| &binomial[n][..=n]).copied().collect();
    let mut code = format!("static BINOMIAL: [u64; {}] = {triangle:?};\n", triangle.len());
    for (position, name) in ["LOW_BYTE", "MIDDLE_BYTE", "HIGH_BYTE"].iter().enumerate() {
        let rows: Vec<Vec<u64>> = (0..=8 * position)
            .map(|below| (0..256).map(|byte| share(position, below, byte)).collect())
            .collect();
        code += &format!("static {name}: [[u32; 256]; {}] = {rows:?};\n", rows.len());
    }
    code
}
