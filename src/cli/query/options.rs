//! The command line of `fewest-query`. It is parsed with lexopt, which is far smaller than clap and
//! so starts sooner.

use std::path::PathBuf;

use crate::cli::failure::{Failure, print};
use crate::cli::searches::Budget;
use crate::cli::settings::Flags;
use crate::problem::Dialect;
use crate::puzzle::SlideNotation;
use crate::text::AnswerForm;
use lexopt::prelude::*;

const HELP: &str = "\
Answer board puzzles exactly: the fewest moves, and the moves themselves

Usage: fewest-query [OPTIONS] [INPUT]...

Reads any number of cases from the files, or from stdin, and answers each in order. A line holds
one row, one board or one whole case; CSV and JSON Lines are read too. Tables from `fewest build`
are used where they exist; any other case is computed directly and gets the same answer.

Options:
      --problem <NAME>  Read and answer as this problem does; see `fewest problems`, or name a file
      --puzzle <NAME>   swap (default), flip, lights-out, slide, tiles, knight-slide, pancake,
                        topspin, loopover, magic-squares, cube, cube-quarter, burnt-pancake, clocks,
                        or a file
      --size <RxC>      Board size, 64 cells at most
      --pairs           Each case is a start and its target, on one line or several
      --goal <BOARD>    Each case is one board, to be brought to this one; repeat it for several
      --answer <FORM>   count (default), moves, packed, grid, names, boards or json
      --notation <NAME> Name slides UDLR by the way of the `blank` or the `tile`, or by `number`
      --scrambles       Each case is a line of named moves, to be made on the puzzle's one goal
      --counted         The first line of each input gives its number of cases
      --columns <LIST>  The columns of the start, then of the target: from,to or 2-17, or a.b in JSON
      --header          The first line of each input is a header, even if it looks like a board
      --no-header       The first line of each input is a case, even if it looks like a header
      --skip <N>        Drop the first N lines of each input unread
      --table <FILE>    Use this table and its puzzle, not the table folder ($FEWEST_DIR)
      --direct          Use no table of distances, and no file of pattern tables
      --budget <X>      Let the search of a case spend X times the default
  -h, --help            Print help
  -V, --version         Print version

Exit codes: 0 done, 2 bad usage or input, 3 a table or the system failed

Examples:
  echo 1111000011100010 1010010110100101 | fewest-query --answer moves
  echo bwwb bbwb bwwb bwww | fewest-query --puzzle flip --answer boards
  echo 4 1 3 0 2 5 7 8 6 | fewest-query --puzzle slide --goal 123456780
  echo R U2 F | fewest-query --puzzle cube --scrambles --answer names
";

const VERSION: &str = concat!("fewest-query ", env!("CARGO_PKG_VERSION"), "\n");

#[derive(Default)]
pub(crate) struct QueryArgs {
    pub(crate) flags: Flags,
    pub(crate) dialect: Dialect,
    pub(crate) notation: Option<SlideNotation>,
    pub(crate) direct: bool,
    pub(crate) budget: Budget,
    /// The files to read, of which there is at least one. `-` is stdin.
    pub(crate) inputs: Vec<PathBuf>,
}

impl QueryArgs {
    /// Parses the command line. The result is `None` if it asked only for help or the version,
    /// which has then been printed.
    pub(crate) fn from_arguments() -> Result<Option<Self>, Failure> {
        let mut options = Self::default();
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("problem") => options.flags.problem = Some(parser.value()?.into()),
                Long("puzzle") => options.flags.puzzle = Some(parser.value()?.into()),
                Long("size") => {
                    options.flags.size =
                        Some(parser.value()?.string()?.parse().map_err(Failure::usage)?)
                }
                Long("pairs") => (options.flags.pairs, options.dialect.pairs) = (true, true),
                Long("goal") => options.flags.goals.push(parser.value()?.string()?),
                Long("answer") => {
                    options.flags.answer = Some(answer_form(&parser.value()?.string()?)?)
                }
                Long("notation") => {
                    options.notation = Some(parser.value()?.string()?.parse::<SlideNotation>()?)
                }
                Long("counted") => options.flags.counted = true,
                Long("columns") => {
                    let columns = parser.value()?.string()?.parse();
                    let worded = |error| Failure::usage(format!("--columns: {error}"));
                    options.dialect.columns = Some(columns.map_err(worded)?);
                }
                Long("scrambles") => options.dialect.scrambles = true,
                Long("header") => options.dialect.header = Some(true),
                Long("no-header") => options.dialect.header = Some(false),
                Long("skip") => options.dialect.skip = parser.value()?.parse()?,
                Long("table") => options.flags.table = Some(parser.value()?.into()),
                Long("budget") => options.budget = parser.value()?.parse()?,
                Long("direct") => options.direct = true,
                Long("pieces") => {
                    return Err(Failure::usage(
                        "each case shows its own piece count; leave out --pieces",
                    ));
                }
                Short('h') | Long("help") => return print(HELP).map(|()| None),
                Short('V') | Long("version") => return print(VERSION).map(|()| None),
                Value(input) => options.inputs.push(input.into()),
                _ => return Err(argument.unexpected().into()),
            }
        }
        if options.direct && options.flags.table.is_some() {
            return Err(Failure::usage("--direct uses no table; leave out --direct or --table"));
        }
        if options.notation.is_some()
            && !options.dialect.scrambles
            && options.flags.answer.is_some_and(|form| form != AnswerForm::Names)
        {
            return Err(Failure::usage(
                "--notation names the moves; pass --answer names, or leave it out",
            ));
        }
        if options.inputs.is_empty() {
            options.inputs.push("-".into());
        }
        Ok(Some(options))
    }
}

impl From<lexopt::Error> for Failure {
    fn from(error: lexopt::Error) -> Self {
        Self::usage(format!("{error}; see fewest-query --help"))
    }
}

fn answer_form(name: &str) -> Result<AnswerForm, Failure> {
    let forms = || AnswerForm::ALL.iter().copied();
    forms().find(|form| form.name() == name).ok_or_else(|| {
        let names = forms().map(AnswerForm::name).collect::<Vec<_>>().join(", ");
        Failure::usage(format!("{name:?} is not an answer form; choose one of {names}"))
    })
}
