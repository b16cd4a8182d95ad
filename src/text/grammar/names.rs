//! What the name of a column, or the key of a JSON object, says about its contents.

use crate::text::alphabet::narrow;

// The words that name each board. Of two names, the one whose word comes earlier wins. The vague
// words come last, and are also common in titles and in the names of other columns.
const START: &str = "start starting initial init begin source src from 初始 起始";
const VAGUE_START: &str = "board state input";
const TARGET: &str = "target goal destination dest dst 目标";
const VAGUE_TARGET: &str = "final ending end to";
/// This word keeps `solved_board` from being the start, but does not make it the target.
const SOLVED: &str = "solved";

/// The board that a name stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BoardRole {
    Start,
    Target,
}

/// The listed word in a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Keyword {
    pub(super) board: BoardRole,
    pub(super) is_vague: bool,
    /// The word's place among those of its board.
    place: usize,
}

/// The name of a column or the key of a JSON object, taken apart.
#[derive(Debug, Clone)]
pub(super) struct ColumnName {
    /// The name as it was written, without quotes.
    pub(super) text: String,
    /// The words, in lower case and in the singular.
    pub(super) words: Vec<String>,
    pub(super) numbers: Vec<u64>,
    pub(super) keyword: Option<Keyword>,
}

impl ColumnName {
    pub(super) fn new(field: &str) -> Self {
        let text = field.trim().trim_matches('"').trim().to_owned();
        let letters: Vec<char> = text.chars().map(narrow).collect();
        let digits = letters.split(|letter| !letter.is_ascii_digit());
        let numbers = digits.filter_map(|digits| String::from_iter(digits).parse().ok()).collect();
        let words = words_of(&letters);
        // A label with its value, such as `source: POJ`, is part of a title.
        let is_label = text.trim_end_matches(':').contains(':');
        Self { keyword: keyword_among(&words).filter(|_| !is_label), text, words, numbers }
    }

    pub(super) fn stands_for(&self, board: BoardRole) -> bool {
        self.keyword.is_some_and(|keyword| keyword.board == board)
    }

    pub(super) fn is_vague(&self) -> bool {
        self.keyword.is_some_and(|keyword| keyword.is_vague)
    }

    /// Whether the name rules its column out as the start.
    pub(super) fn is_never_start(&self) -> bool {
        self.stands_for(BoardRole::Target) || self.words.iter().any(|word| word == SOLVED)
    }

    /// Whether every word is listed, or the name is like `Solved board`.
    pub(super) fn has_only_known_words(&self) -> bool {
        self.other_words().is_empty() || self.other_words() == [SOLVED] && self.words.len() == 2
    }

    /// The words that are in none of the lists.
    pub(super) fn other_words(&self) -> Vec<&str> {
        let is_listed = |word: &str| {
            [START, VAGUE_START, TARGET, VAGUE_TARGET]
                .iter()
                .any(|list| list.split(' ').any(|listed| matches(word, listed)))
        };
        self.words.iter().map(String::as_str).filter(|word| !is_listed(word)).collect()
    }

    /// Orders the names of one board, the best first: a listed word alone or with `board` comes
    /// before one with another word, then the earlier word, then the shorter name.
    pub(super) fn precedence(&self) -> impl Ord + use<> {
        let has_other_word = self.words.len() > 1 && !self.words.iter().any(|word| word == "board");
        (has_other_word, self.keyword.map(|keyword| keyword.place), self.words.len())
    }
}

fn keyword_among(words: &[String]) -> Option<Keyword> {
    let find = |board: BoardRole, plain: &str, vague: &str| {
        let mut listed = plain.split(' ').chain(vague.split(' '));
        let place = listed.position(|listed| words.iter().any(|word| matches(word, listed)))?;
        Some(Keyword { board, is_vague: place >= plain.split(' ').count(), place })
    };
    let keyword = match (
        find(BoardRole::Start, START, VAGUE_START),
        find(BoardRole::Target, TARGET, VAGUE_TARGET),
    ) {
        (Some(start), Some(_)) if !start.is_vague => return None,
        (_, Some(target)) => target,
        (Some(start), None) if start.is_vague && words.contains(&SOLVED.into()) => return None,
        (start, None) => start?,
    };
    // A longer phrase is part of a title, but `start_r1c1` has three words.
    (words.len() <= if keyword.place == 0 { 3 } else { 2 }).then_some(keyword)
}

/// Chinese has no spaces, so there a listed word is the beginning of a longer one.
fn matches(word: &str, listed: &str) -> bool {
    word == listed || !listed.is_ascii() && word.starts_with(listed)
}

/// Parts a name at anything but a letter, at a capital inside a word, and before a closing `board`,
/// `state` or `input`.
fn words_of(letters: &[char]) -> Vec<String> {
    let joined = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(joined).filter(|word| word[0].is_alphabetic());
    let parts = words.flat_map(|word| {
        let word = String::from_iter(word).to_lowercase();
        let word = word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(&word);
        let stem = VAGUE_START.split(' ').find_map(|noun| word.strip_suffix(noun)).unwrap_or(word);
        [stem.to_owned(), word[stem.len()..].to_owned()]
    });
    parts.filter(|part| !part.is_empty()).collect()
}
