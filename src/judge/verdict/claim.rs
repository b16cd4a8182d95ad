//! Reads how an answer begins: with a count, which may stand in a sentence, or with the problem's
//! words for an impossible case.

use std::io::{self, BufRead};

use super::judge::{Judge, PLAIN};
use super::{Fault, Output};
use crate::problem::AnswerForm;

pub(super) enum Claim {
    /// A count, or the first cell of a grid.
    Count(i64),
    /// A lower bound that is no whole number, with its text.
    Decimal(f64, String),
    Impossible,
}

/// What was read, or else the fault in the output's form.
pub(super) type Reading<T> = io::Result<Result<T, Fault>>;

impl Judge<'_> {
    #[inline]
    pub(super) fn read_claim(&self, output: &mut Output<impl BufRead>) -> Reading<Claim> {
        let impossible = &self.format.impossible;
        if let Some(text) =
            self.format.count_text.as_ref().filter(|_| self.form != AnswerForm::Grid)
        {
            return self.read_sentence(text, output);
        }
        let word = output.word()?;
        let is_impossible = || word.is_some() && word == impossible.split_whitespace().next();
        Ok(match word.and_then(|word| self.number(word)) {
            Some(Claim::Count(..0)) | None if is_impossible() => {
                expect_words(impossible, 1, output)?.map_or(Ok(Claim::Impossible), Err)
            }
            Some(claim) => Ok(claim),
            None => Err(self.no_answer(word)),
        })
    }

    #[inline]
    fn number(&self, word: &str) -> Option<Claim> {
        let bound = || Some(Claim::Decimal(decimal(word)?, word.into()));
        integer(word).map(Claim::Count).or_else(|| self.lower_bound.then(bound)?)
    }

    /// Reads the sentence around a count, or the words for an impossible case. Both may begin alike,
    /// and the first word in which they differ decides.
    fn read_sentence(&self, text: &str, output: &mut Output<impl BufRead>) -> Reading<Claim> {
        let (impossible, mut claim) = (&self.format.impossible, None);
        let mut rival = Some(impossible.split_whitespace());
        for (done, expected) in (1..).zip(text.split_whitespace()) {
            let (found, other) = (output.word()?, rival.as_mut().and_then(Iterator::next));
            if other != Some(expected) {
                if found.is_some() && found == other {
                    return Ok(
                        expect_words(impossible, done, output)?.map_or(Ok(Claim::Impossible), Err)
                    );
                }
                rival = None;
            }
            let fits = match expected.split_once("{}") {
                Some((before, after)) => {
                    let middle =
                        found.and_then(|word| word.strip_prefix(before)?.strip_suffix(after));
                    claim = middle.and_then(|middle| self.number(middle));
                    claim.is_some()
                }
                None => found == Some(expected),
            };
            if !fits {
                return Ok(Err(self.no_answer(found)));
            }
        }
        Ok(claim.ok_or_else(|| self.no_answer(None)))
    }

    /// The fault of a word that does not belong to the start of an answer.
    #[cold]
    fn no_answer(&self, found: Option<&str>) -> Fault {
        let impossible = &self.format.impossible;
        let answer = match (self.form, &self.format.count_text) {
            (AnswerForm::Grid, _) => "a grid".into(),
            (_, Some(text)) => format!("`{}`", text.replace("{}", "N").replace('\n', " ")),
            _ if *impossible == PLAIN.impossible => {
                return Fault::bad_format("a count or `Impossible`", found);
            }
            _ => "a count".into(),
        };
        let expected = format!("{answer} or `{impossible}`");
        Fault::Wording { expected, found: found.map(str::to_owned) }
    }
}

/// Reads the words of `text` from the output, apart from the first `done` of them, and returns the
/// fault if another word comes.
pub(super) fn expect_words(
    text: &str,
    done: usize,
    output: &mut Output<impl BufRead>,
) -> io::Result<Option<Fault>> {
    for expected in text.split_whitespace().skip(done) {
        let found = output.word()?;
        if found != Some(expected) {
            let expected = format!("`{}`", Vec::from_iter(text.split_whitespace()).join(" "));
            return Ok(Some(Fault::Wording { expected, found: found.map(str::to_owned) }));
        }
    }
    Ok(None)
}

/// Reads a number from 0 up that has a point or an exponent, as programs print them.
fn decimal(word: &str) -> Option<f64> {
    let is_decimal =
        word.starts_with(|first: char| first.is_ascii_digit()) && word.contains(['.', 'e', 'E']);
    word.parse().ok().filter(|bound: &f64| is_decimal && bound.is_finite())
}

/// Reads a whole number in its plain spelling, which has no plus sign and no leading zero.
#[inline]
pub(super) fn integer(word: &str) -> Option<i64> {
    match word.as_bytes() {
        [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] => word.parse().ok(),
        _ => None,
    }
}
