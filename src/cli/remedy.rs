//! The remedies that take more than a fixed sentence: commands to type, and flags that fit the input.

use crate::error::Error;
use crate::error::wording::{byte_count, shell_word};
use crate::files::TableChoice;
use crate::oracle::HardCase;
use crate::problem::Problem;
use crate::puzzle::Puzzle;
use crate::solver::{NotStarted, Submission};
use crate::table::patterns::Partition;
use crate::table::{Damage, Layout, TableFault, TableSpec};
use crate::text::{Hint, InputError, board_text};

/// The error with its remedy, as both commands print it.
pub(crate) fn explained(error: Error) -> String {
    if let Some(fault) = error.detail() {
        return error.for_command() + &input_hints(fault);
    }
    let remedy = if let Some(fault) = error.detail() {
        error.position().path.as_ref().map(|path| rebuilding(fault, &shell_word(path.as_ref())))
    } else if let Some(HardCase { table: Some(spec), .. }) = error.detail() {
        let size = byte_count(spec.file_bytes().into());
        Some(format!("a table of {size} answers it, and `{}` makes one", build_command(spec)))
    } else if let Some(NotStarted { program, .. }) = error.detail() {
        Some(String::from(match Submission::source(program) {
            Some(_) => "to have a source compiled and run, leave out the --",
            None => {
                "after --, give an executable and its arguments as separate words, as in `-- ./solver` or `-- python3 solver.py`"
            }
        }))
    } else {
        None
    };
    remedy.into_iter().fold(error, Error::with_command_remedy).for_command()
}

/// The flags under which an input may be right.
fn input_hints(error: &InputError) -> String {
    let hints = error.hints.iter().map(|hint| match hint {
        Hint::CountLine(line) => {
            format!(" (if line {line} is the number of cases, pass --counted)")
        }
        Hint::NoCountLine => ", or leave out --counted".into(),
        Hint::Size => ", or check --size".into(),
        Hint::Pairs => ", or pass --pairs if it is a target".into(),
        Hint::Start => ", or pass --pairs to give each case a start".into(),
        Hint::FlipGame => " (for Flip Game, pass --puzzle flip)".into(),
        Hint::Puzzle => " (for another puzzle, pass --puzzle or --problem)".into(),
        Hint::Scrambles => " (if these are moves, pass --scrambles)".into(),
        Hint::Crlf => ", or pass --crlf".into(),
        Hint::Columns => ", or choose the columns of the boards with --columns".into(),
        Hint::Positions => ", or choose the boards' columns by position with --columns".into(),
        Hint::Skip(lines) => format!(" (if it is a title, pass --skip {lines})"),
        Hint::HeaderOrCase if error.line > 1 => {
            format!("; pass --skip {}, and --header or --no-header", error.line - 1)
        }
        Hint::HeaderOrCase => "; pass --header or --no-header".into(),
        Hint::Goal => " (if each board is a case, name the goal with --goal)".into(),
        Hint::GoalOrPairs => {
            "; pass --goal with the board to reach, or --pairs if each start is followed by its target".into()
        }
        Hint::SizeOf(size) => format!(" (if the boards are {size}, pass --size {size})"),
    });
    hints.collect()
}

/// How to get a sound table at the path `out`.
fn rebuilding(TableFault { damage, expected }: &TableFault, out: &str) -> String {
    let (advice, force) = match damage {
        Damage::Missing => ("build it with", ""),
        Damage::Unreadable(_) => ("check the path and its permissions, or build it with", ""),
        Damage::NotATable => ("name a table, or overwrite this file with", " --force"),
        Damage::NewerFormat { .. } => ("upgrade fewest, or rebuild it with", ""),
        Damage::Changed => ("ask again, and replace a table only by renaming, as does", ""),
        _ => ("rebuild it with", ""),
    };
    let (command, caveat) = match expected {
        Some(spec) => (build_command(spec), ""),
        None => {
            ("fewest build".into(), " (add the puzzle's options, unless it is the default one)")
        }
    };
    format!("{advice} `{command} --out {out}{force}`{caveat}")
}

/// The command that builds this table in the table folder.
pub(crate) fn build_command(spec: &TableSpec) -> String {
    let puzzle = spec.puzzle();
    let mut command = String::from("fewest build");
    let goals = Vec::from_iter(puzzle.goals().iter().map(|&goal| board_text(puzzle, goal)));
    let (named, size) = (Puzzle::built_in(puzzle.name()), Some(puzzle.size()));
    let flags = TableChoice { puzzle: named, size, goals, ..TableChoice::default() };
    let differs_in_goals_alone = flags.described_puzzle().is_ok_and(|found| {
        found == *puzzle
            || spec.has_patterns()
                && found.moves_like(puzzle)
                && found.alphabet() == puzzle.alphabet()
                && puzzle.clone().with_pairs().is_built_in()
    });
    let named = flags.puzzle.filter(|_| puzzle.is_built_in() || differs_in_goals_alone);
    let has_goals = named.as_ref().is_some_and(|named| !named.goals().is_empty());
    let patterns = spec.kind().patterns().map(|patterns| {
        let (first, sliding) = (&patterns.partitions[0], &patterns.sliding);
        match *first == Partition::usual(sliding, first.blank) {
            true => " --patterns".into(),
            false => format!(" --patterns {}", shell_word(first.text(puzzle, sliding).as_ref())),
        }
    });
    let problem =
        Problem::all_built_in().find(|problem| !puzzle.is_built_in() && problem.puzzle == *puzzle);
    if let Some(name) = problem.and_then(|problem| problem.name) {
        return format!("{command} --problem {name}{}", patterns.unwrap_or_default());
    }
    match &named {
        None => command += " --puzzle ITS-PUZZLE-FILE.toml",
        Some(named) if *named != Puzzle::default() => {
            command += &format!(" --puzzle {}", puzzle.name());
        }
        Some(_) => {}
    }
    if named.is_none_or(|named| named.size() != puzzle.size()) {
        command += &format!(" --size {}", puzzle.size());
    }
    if let Some(pieces) =
        spec.pieces().filter(|_| Some(spec.pieces()) != puzzle.piece_count(None).ok())
    {
        command += &format!(" --pieces {pieces}");
    }
    if (spec.is_for_goals() || patterns.is_some()) && !puzzle.is_built_in() {
        command.extend(
            flags.goals.iter().map(|goal| format!(" --goal {}", shell_word(goal.as_ref()))),
        );
    }
    let is_pairs_table =
        (spec.matrix_rows() == spec.states() || patterns.is_some()) && puzzle.goals().is_empty();
    if is_pairs_table && has_goals {
        command += " --pairs";
    }
    if spec.layout() != Layout::default() {
        command += &format!(" --layout {}", spec.layout().name());
    }
    command + &patterns.unwrap_or_default()
}
