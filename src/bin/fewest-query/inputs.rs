//! The named inputs, one after another, as numbered batches.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use fewest::Puzzle;
use fewest::text::{Batch, CaseReader};

use crate::failure::{Failure, note};
use crate::options::Options;

/// A batch's place in the output, and the input that it came from.
#[derive(Clone, Copy)]
pub(crate) struct Ticket<'a> {
    pub(crate) batch: u64,
    pub(crate) input: &'a Path,
}

type Reader = CaseReader<Box<dyn Read + Send>>;

pub(crate) struct Inputs<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options,
    /// The index of the input being read; past the last after a failure.
    current: usize,
    reader: Option<Reader>,
    batches: u64,
}

impl<'a> Inputs<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, options: &'a Options) -> Self {
        Self { puzzle, options, current: 0, reader: None, batches: 0 }
    }

    /// Fills the batch, or returns `None` when all inputs have ended.
    pub(crate) fn read(&mut self, batch: &mut Batch) -> Option<(Ticket<'a>, Result<(), Failure>)> {
        let path = self.options.inputs.get(self.current)?;
        let is_stdin = path.as_os_str() == "-";
        let ticket = Ticket {
            batch: self.batches,
            input: if is_stdin { Path::new("<stdin>") } else { path },
        };
        self.batches += 1;

        let name = ticket.input.display();
        let reader = self.reader.take().map_or_else(|| self.open(path, is_stdin), Ok);
        let outcome = reader.and_then(|mut reader| {
            match reader
                .read_batch(batch)
                .map_err(|error| Failure::usage(format!("{name}:{error}")))?
            {
                true => self.reader = Some(reader),
                false => self.current += 1,
            }
            Ok(())
        });
        if outcome.is_err() {
            *batch = Batch::default();
            self.current = self.options.inputs.len();
        }
        Some((ticket, outcome))
    }

    fn open(&self, path: &Path, is_stdin: bool) -> Result<Reader, Failure> {
        let input: Box<dyn Read + Send> = if is_stdin {
            if io::stdin().is_terminal() {
                note(format!("type cases of {}, or see fewest-query --help", self.puzzle));
            }
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).map_err(|error| {
                Failure::usage(format!(
                    "{}: the input cannot be opened: {error}; check the path",
                    path.display()
                ))
            })?)
        };
        Ok(CaseReader::new(self.puzzle, input).counted(self.options.counted))
    }
}
