//! Small pieces of wording that messages share.

use std::ffi::OsStr;

/// `1 move`, `2 moves`.
pub fn plural(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// A size in decimal units, such as `165.7 MB`.
pub fn byte_count(bytes: u128) -> String {
    let units = ["kB", "MB", "GB", "TB", "PB", "EB"].into_iter().zip(1..);
    let fitting = units.map(|(name, power)| (name, 1000u128.pow(power)));
    match fitting.take_while(|&(_, unit)| unit <= bytes).last() {
        Some((_, unit)) if bytes / unit >= 1000 => format!("about 10^{} bytes", bytes.ilog10()),
        Some((name, unit)) => {
            let tenths = (bytes + unit / 20) / (unit / 10);
            format!("{}.{} {name}", tenths / 10, tenths % 10)
        }
        None => format!("{bytes} bytes"),
    }
}

/// The text as one word of this platform's shell, quoted if need be.
pub fn shell_word(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let plain =
        |c: char| c.is_alphanumeric() || "_-+./:,@".contains(c) || std::path::is_separator(c);
    if !word.is_empty() && word.chars().all(plain) {
        word.into_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
