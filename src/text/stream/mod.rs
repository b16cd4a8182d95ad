//! Answers a stream of cases in order, on as many cores as it can use.
//!
//! Each worker fetches a chunk of the `input` and reads its cases ahead by the template. It then
//! waits for its turn at the grammar, which confirms them and reads the ends of the chunk. It
//! answers the cases, and waits for its turn to deliver them. Only those two `turns` are taken one
//! at a time, and nothing is held back while the input pauses. `rows` does the same for a list of
//! candidates.

mod input;
mod rows;
mod turns;

use std::ops::ControlFlow;

pub use input::Input;
pub(crate) use rows::map_rows;
use turns::Turns;

use crate::error::Error;
use crate::oracle::Oracle;
use crate::problem::Problem;
use crate::puzzle::{Case, Distance};
use crate::table::system::jobs::on_every_core;
use crate::text::{AnswerForm, AnswerWriter, Batch, Buffer, Forecast, Guess, InputError, Parser};

/// More workers join once the input has proved this long.
const CASES_BEFORE_HELP: usize = 2048;

/// Long answers are delivered in parts of about this size.
const MAX_HELD_BYTES: usize = 1 << 20;

/// What [`answer_all`] delivers, in the order of the input.
#[derive(Debug)]
pub enum Event<'a> {
    /// The text of some answers, none of which is cut off.
    Text(&'a [u8]),
    /// A batch has been answered, with these distances.
    Answered(&'a Batch, &'a [Distance]),
    /// The last event, after the answers to the cases before the fault.
    Failed(Error),
}

struct Stream<'a, 'b, D> {
    oracle: &'a Oracle,
    writer: &'a AnswerWriter<'a>,
    input: Input<'b>,
    parser: Turns<Parser>,
    deliver: Turns<D>,
}

/// One worker's buffers.
#[derive(Default)]
struct Buffers {
    buffer: Buffer,
    forecast: Option<Forecast>,
    guess: Guess,
    batch: Batch,
    distances: Vec<Distance>,
    text: Vec<u8>,
}

/// Answers every case of `input`, as the problem's [`CaseReader`](crate::text::CaseReader) reads them, in
/// constant memory. Tables are checked for changes before any text is delivered.
///
/// `deliver` is called from any thread, one call at a time, until it breaks or gets
/// [`Event::Failed`]. The function returns when a read that is then under way has ended. If
/// `deliver` or the input's reader panics, every worker stops, and the panic reaches the caller.
pub fn answer_all(
    oracle: &Oracle,
    problem: &Problem,
    writer: &AnswerWriter<'_>,
    input: Input<'_>,
    deliver: impl FnMut(Event<'_>) -> ControlFlow<()> + Send,
) {
    let parser = Parser::new(problem);
    let stream =
        Stream { oracle, writer, input, parser: Turns::new(parser), deliver: Turns::new(deliver) };
    let (mut work, mut cases) = (Buffers::default(), 0);
    while cases < CASES_BEFORE_HELP {
        if !stream.answer_chunk(&mut work) {
            return;
        }
        cases += work.batch.cases().len();
    }
    let finish = |mut work: Buffers| {
        let _guards = (stream.parser.end_on_panic(), stream.deliver.end_on_panic());
        while stream.answer_chunk(&mut work) {}
    };
    on_every_core(|| finish(work), || finish(Buffers::default()));
}

impl<D: FnMut(Event<'_>) -> ControlFlow<()>> Stream<'_, '_, D> {
    /// Reads, answers and delivers one chunk. Returns `false` once the stream has ended or failed.
    fn answer_chunk(&self, work: &mut Buffers) -> bool {
        let Some((number, read)) = self.read_chunk(work) else { return false };
        let Buffers { batch, distances, text, .. } = work;
        let mut goes_on = read == Ok(true);
        let mut failure = read.err().map(Error::from);
        distances.clear();
        let shows_paths = self.writer.form() != AnswerForm::Count;
        if shows_paths && number == 0 {
            self.expect_paths(batch.cases());
        }
        let part = if shows_paths { 256 } else { usize::MAX };
        for cases in batch.cases().chunks(part) {
            let index = batch.cases_before() + distances.len() as u64;
            if let Err(error) =
                self.writer.write_answers(self.oracle, index, cases, distances, text)
            {
                failure = Some(error.for_case_on(batch.line_of(distances.len())));
                break;
            }
            let is_long = text.len() > MAX_HELD_BYTES;
            let keep_turn =
                |deliver: &mut D| self.deliver_text(deliver, text).map_continue(|()| number);
            if is_long && !self.deliver.take(number, keep_turn) {
                return false;
            }
        }
        let had_turn = self.deliver.take(number, |deliver| {
            let wanted = std::mem::take(&mut goes_on);
            deliver(Event::Answered(batch, distances))?;
            self.deliver_text(deliver, text)?;
            if let Some(error) = failure {
                return fail(deliver, error);
            }
            goes_on = wanted;
            ControlFlow::Continue(number + 1)
        });
        had_turn && goes_on
    }

    /// Lets the table prepare for all the paths of a file, of which `cases` are the first chunk. A
    /// table that cannot be opened is ignored here, because answering its case reports that.
    fn expect_paths(&self, cases: &[Case]) {
        if let (Some(chunks), Some(first)) = (self.input.chunks(), cases.first())
            && let Ok(Some(table)) = self.oracle.table_for(first.start)
        {
            table.expect_paths(cases, self.oracle.puzzle().goals(), chunks);
        }
    }

    /// Reads the cases of the next chunk into the worker's batch. Returns the chunk's number and
    /// whether more chunks follow, or `None` if the stream has already ended.
    fn read_chunk(&self, work: &mut Buffers) -> Option<(u64, Result<bool, InputError>)> {
        let Buffers { buffer, forecast, guess, batch, .. } = work;
        let input::Chunk { number, offset, bytes, is_last } = self.input.next(buffer)?;
        if let (Some(forecast), Ok(bytes)) = (&forecast, &bytes) {
            forecast.read_ahead(offset, bytes, guess);
        }
        let mut read = Ok(false);
        let had_turn = self.parser.take(number, |parser| {
            parser.begin(batch);
            read = bytes.map_err(|error| parser.unreadable(error)).and_then(|bytes| {
                parser.feed_guessed(bytes, guess, batch)?;
                *forecast = parser.forecast(offset + bytes.len() as u64);
                if is_last { parser.finish(batch).map(|()| false) } else { Ok(true) }
            });
            if read == Ok(true) {
                ControlFlow::Continue(number + 1)
            } else {
                ControlFlow::Break(())
            }
        });
        had_turn.then_some((number, read))
    }

    /// Delivers and empties `text`, unless a table has changed since its answers were found.
    fn deliver_text(&self, deliver: &mut D, text: &mut Vec<u8>) -> ControlFlow<()> {
        let flow = match (!text.is_empty()).then(|| self.oracle.check_unchanged()) {
            None => ControlFlow::Continue(()),
            Some(Ok(())) => deliver(Event::Text(text)),
            Some(Err(error)) => fail(deliver, error),
        };
        text.clear();
        flow
    }
}

fn fail<T>(
    deliver: &mut impl FnMut(Event<'_>) -> ControlFlow<()>,
    error: Error,
) -> ControlFlow<(), T> {
    deliver(Event::Failed(error))?;
    ControlFlow::Break(())
}
