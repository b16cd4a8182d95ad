//! Lists the built-in puzzle and problem files, and writes the rank look-ups as constants, so that
//! the query binary needs no files beside it and fills no tables at start-up.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo did not set OUT_DIR")?);
    fs::write(out.join("puzzles.rs"), named_texts("data/puzzles")?)?;
    fs::write(out.join("problems.rs"), named_texts("data/problems")?)?;
    fs::write(out.join("rank_tables.rs"), rank_tables())?;
    Ok(())
}

/// A slice with the name and the text of each TOML file in the folder, in the order of the names.
fn named_texts(folder: &str) -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let paths = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths = paths.collect::<Result<Vec<_>, _>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();

    let mut code = String::from("&[");
    for path in paths {
        let (name, text) = (path.file_stem().unwrap_or_default(), fs::read_to_string(&path)?);
        writeln!(code, "({name:?}, {text:?}),")?;
    }
    Ok(code + "]")
}

/// The layout of both tables is described in `src/puzzle/rank.rs`.
fn rank_tables() -> String {
    const SIDE: usize = u64::BITS as usize + 1;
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
