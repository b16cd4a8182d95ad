//! The exit code of each library error that both binaries meet, and what to do about it.

use std::io;

use fewest::problem::Problem;
use fewest::text::{InputFault, PackedError, board_text, byte_count, shell_word};
use fewest::{
    ChoiceError, Damage, Layout, OracleError, PiecesError, Puzzle, SpecError, TableChoice,
    TableError, TableSpec,
};

use crate::shared::failure::Failure;

/// What to do if the system has run out of something, which is no fault of the file at hand.
pub(crate) fn shortage(error: &io::Error) -> Option<&'static str> {
    match error.raw_os_error() {
        _ if error.kind() == io::ErrorKind::OutOfMemory => {
            Some("free some memory, or raise the limit on it (ulimit -v)")
        }
        #[cfg(unix)]
        Some(libc::EMFILE | libc::ENFILE) => Some("raise the limit on open files (ulimit -n)"),
        #[cfg(unix)]
        Some(libc::ENODEV) => {
            Some("this file system cannot map files, so keep the table on another")
        }
        _ => None,
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        let Some(path) = error.path() else { return Self::system(error) };
        let (advice, force) = match error.damage() {
            Damage::Missing => ("build it with", ""),
            Damage::Unreadable(cause) => match shortage(cause) {
                Some(remedy) => return Self::system(format!("{error}; {remedy}")),
                None => ("check the path and its permissions, or build it with", ""),
            },
            Damage::NotATable => ("name a table, or overwrite this file with", " --force"),
            Damage::NewerFormat { .. } => ("upgrade fewest, or rebuild it with", ""),
            Damage::Changed => ("ask again, and replace a table only by renaming, as does", ""),
            _ => ("rebuild it with", ""),
        };
        let (command, caveat) = match error.expected() {
            Some(spec) => (build_command(spec), ""),
            None => {
                ("fewest build".into(), " (add the puzzle's options, unless it is the default one)")
            }
        };
        let out = shell_word(path.as_os_str());
        Self::system(format!("{error}; {advice} `{command} --out {out}{force}`{caveat}"))
    }
}

impl From<OracleError> for Failure {
    fn from(error: OracleError) -> Self {
        match error {
            OracleError::Table(error) => error.into(),
            OracleError::NullSpace(_) => Self::usage(format!(
                "{error}; use a smaller board or other offsets, or a table if `fewest build` can make one"
            )),
            OracleError::SearchLimit { ref table, .. } => Self::usage(match table {
                Some(spec) => format!(
                    "{error}; a table of {} answers it, and `{}` makes one",
                    byte_count(spec.file_bytes().into()),
                    build_command(spec)
                ),
                None => format!(
                    "{error}, and no table can hold it; use a smaller board, or a case with fewer moves"
                ),
            }),
            other => Self::usage(other),
        }
    }
}

impl From<ChoiceError> for Failure {
    fn from(error: ChoiceError) -> Self {
        match error {
            ChoiceError::Table(error) => error.into(),
            ChoiceError::Spec(error) => error.into(),
            ChoiceError::Resize(_) => Self::usage(format!("{error}; leave out --size")),
            ChoiceError::Goal { ref source, .. } if source.fault != InputFault::Tiles => {
                Self::usage(format!("{error}, or check --size"))
            }
            ChoiceError::Goal { .. } => Self::usage(error),
            ChoiceError::TooManyGoals => Self::usage(format!("{error}; give --goal less often")),
            ChoiceError::NoFolder => {
                Self::usage(format!("{error}; set FEWEST_DIR, or name the table's file"))
            }
            _ => Self::usage(format!("{error}; leave them out, or name another table")),
        }
    }
}

impl From<SpecError> for Failure {
    fn from(error: SpecError) -> Self {
        const DIRECT: &str = "queries and judging give exact answers with no table at all (with more than two symbols or a permute rule, where a search reaches)";
        match error {
            SpecError::Pieces(error) => error.into(),
            SpecError::TooLarge { compact_bytes: Some(bytes), .. } => Self::usage(format!(
                "{error}; --layout compact takes {}, and {DIRECT}",
                byte_count(bytes.into())
            )),
            _ => Self::usage(format!(
                "{error}; no layout, compact included, is small enough, but {DIRECT}"
            )),
        }
    }
}

impl From<PiecesError> for Failure {
    fn from(error: PiecesError) -> Self {
        match error {
            PiecesError::TooMany(..) => Self::usage(error),
            _ => Self::usage(format!("{error}; leave out --pieces")),
        }
    }
}

impl From<PackedError> for Failure {
    fn from(error: PackedError) -> Self {
        Self::usage(format!("{error}; use --answer moves"))
    }
}

/// The command that builds this table in the table folder.
pub(crate) fn build_command(spec: &TableSpec) -> String {
    let puzzle = spec.puzzle();
    let mut command = String::from("fewest build");
    let goals = Vec::from_iter(puzzle.goals().iter().map(|&goal| board_text(puzzle, goal)));
    let mut flags = TableChoice::default();
    (flags.puzzle, flags.size, flags.goals) =
        (Puzzle::built_in(puzzle.name()), Some(puzzle.size()), goals);
    let differs_in_goals_alone = flags.described_puzzle().is_ok_and(|found| found == *puzzle);
    let named = flags.puzzle.filter(|_| puzzle.is_built_in() || differs_in_goals_alone);
    let has_goals = named.as_ref().is_some_and(|named| !named.goals().is_empty());
    let problem =
        Problem::all_built_in().find(|problem| !puzzle.is_built_in() && problem.puzzle == *puzzle);
    if let Some(name) = problem.and_then(|problem| problem.name) {
        return format!("{command} --problem {name}");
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
    if let Some(pieces) = spec.pieces().filter(|_| Ok(spec.pieces()) != puzzle.piece_count(None)) {
        command += &format!(" --pieces {pieces}");
    }
    if spec.is_for_goals() && !puzzle.is_built_in() {
        command.extend(
            flags.goals.iter().map(|goal| format!(" --goal {}", shell_word(goal.as_ref()))),
        );
    }
    let is_pairs_table = spec.matrix_rows() == spec.states() && puzzle.goals().is_empty();
    if is_pairs_table && has_goals {
        command += " --pairs";
    }
    if spec.layout() != Layout::default() {
        command += &format!(" --layout {}", spec.layout().name());
    }
    command
}
