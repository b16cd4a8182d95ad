//! `fewest info`: shows a table's header and its histogram, as text or as JSON.

use std::path::{Path, PathBuf};

use clap::Args;
use fewest::text::board_text;
use fewest::text::byte_count;
use fewest::{Distance, Histogram, Table};
use serde_json::json;

use crate::shared::failure::{Failure, print};
use crate::tool::options::TableOptions;

const LONGEST_BAR: u64 = 50;

/// Show a table's header and how often each distance occurs
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest info
  fewest info --puzzle flip --json")]
pub(crate) struct Info {
    /// The table [default: the puzzle's table in the table folder]
    file: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    table: TableOptions,
}

impl Info {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let table = self.table.open(self.file.as_deref())?;
        let histogram = table.histogram()?;
        let to_goal = table.goal_histogram()?;
        table.check_unchanged()?;
        print(match self.json {
            true => as_json(&table, &histogram, to_goal.as_ref()),
            false => as_text(&table, &histogram, to_goal.as_ref()),
        })
    }
}

fn hardest(table: &Table, histogram: &Histogram) -> Vec<String> {
    histogram.hardest.boards().map(|board| board_text(table.spec().puzzle(), board)).collect()
}

fn as_json(table: &Table, histogram: &Histogram, to_goal: Option<&Histogram>) -> String {
    let (spec, puzzle) = (table.spec(), table.spec().puzzle());
    let to_goal = to_goal.map(|game| {
        json!({
            "diameter": game.diameter(),
            "mean": game.mean(),
            "histogram": game.counts,
            "impossible": game.impossible,
            "hardest": { "start": hardest(table, game).first() },
        })
    });
    let hardest = hardest(table, histogram);
    let object = json!({
        "file": table.path().map(Path::to_string_lossy),
        "format_version": table.format_version(),
        "bytes": spec.file_bytes(),
        "puzzle": puzzle.name(),
        "rule": puzzle.rule().name(),
        "size": puzzle.size().to_string(),
        "pieces": spec.pieces(),
        "states": spec.states(),
        "layout": spec.layout().name(),
        "rows": spec.rows(),
        "diameter": histogram.diameter(),
        "mean": histogram.mean(),
        "histogram": histogram.counts,
        "impossible": histogram.impossible,
        "hardest": { "start": hardest.first(), "target": hardest.get(1) },
        "to_goal": to_goal,
    });
    format!("{object}\n")
}

fn as_text(table: &Table, histogram: &Histogram, to_goal: Option<&Histogram>) -> String {
    let (spec, puzzle) = (table.spec(), table.spec().puzzle());
    let fields = [
        ("file", table.path().unwrap_or(Path::new("")).display().to_string()),
        ("format", format!("version {}", table.format_version())),
        ("size", byte_count(spec.file_bytes().into())),
        ("puzzle", spec.to_string()),
        ("rule", puzzle.rule().name().into()),
        ("moves", puzzle.moves().len().to_string()),
        ("states", spec.states().to_string()),
        ("layout", spec.layout().name().into()),
        ("rows", spec.rows().to_string()),
    ];
    let counted = match spec.matrix_rows() == spec.states() {
        true => "ordered pairs",
        false if spec.is_for_goals() => "boards, to the nearest goal",
        false => "boards, from the all-clear one",
    };
    let mut text = listing(fields) + &figures(table, histogram, counted);
    if let Some(game) = to_goal.filter(|game| game.counts != histogram.counts) {
        text += "\nThe game itself ends at the nearest goal:\n";
        text += &figures(table, game, "boards, to the nearest goal");
    }
    text
}

fn listing<const N: usize>(fields: [(&str, String); N]) -> String {
    fields.map(|(name, value)| format!("{name:<10}{value}\n")).concat()
}

/// The diameter, the mean and the bars of a histogram. `Impossible` gets no bar, as it would dwarf
/// the others.
fn figures(table: &Table, histogram: &Histogram, counted: &str) -> String {
    let mut text = listing([
        ("diameter", histogram.diameter().to_string()),
        ("mean", format!("{:.3}", histogram.mean())),
        ("hardest", hardest(table, histogram).join(" ")),
    ]);
    let most = histogram.counts.iter().copied().max().unwrap_or(0).max(1);
    let width = most.max(histogram.impossible).to_string().len();
    text += &format!("\n  distance  {counted}\n");
    for (distance, count) in histogram.counts.iter().enumerate() {
        let bar = "█".repeat((count * LONGEST_BAR).div_ceil(most) as usize);
        text += &format!("{distance:>10}  {count:>width$}  {bar}\n");
    }
    if histogram.impossible > 0 {
        text += &format!("{:>10}  {:>width$}\n", Distance::Impossible, histogram.impossible);
    }
    text
}
