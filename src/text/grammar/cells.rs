//! The cells in a line or in some fields, with how they are grouped.

use arrayvec::ArrayVec;

use crate::puzzle::Size;
use crate::text::alphabet::{Alphabet, CharClass, narrow};

/// The cells of two boards of the largest size, which no valid line exceeds.
pub(super) const MAX_CELLS: usize = 128;

/// The strongest separator before a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    /// A space, a comma or a quote.
    Narrow,
    /// Several of those.
    Wide,
    /// Any other separator, such as `/` or a tab.
    Mark,
    /// The end of a list inside a list.
    Nested,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct ScannedCell {
    symbol: u8,
    twist: Option<u8>,
    pub(super) gap: Gap,
    is_digit: bool,
    /// Where the cell is in its line, in bytes.
    pub(super) offset: u32,
}

#[derive(Debug, Default)]
pub(super) struct Cells {
    /// The one place past [`MAX_CELLS`] shows that there are too many.
    pub(super) list: ArrayVec<ScannedCell, { MAX_CELLS + 1 }>,
    /// The first character that is neither a cell nor a separator, with its offset.
    pub(super) stray: Option<(usize, char)>,
    /// Whether there is a list inside a list.
    pub(super) is_nested: bool,
}

impl Cells {
    /// Adds the cells of a text that begins at `start` in its line, up to the first stray character.
    pub(super) fn add(&mut self, alphabet: &Alphabet, start: usize, text: &str) {
        let (mut gap, mut depth, first) = (Gap::Narrow, 0u32, self.list.len());
        let (mut characters, mut quoted_from) = (text.char_indices(), None);
        let mut twist = None;
        while let Some((at, character)) = characters.next().filter(|_| self.stray.is_none()) {
            let symbol = match alphabet.class(character) {
                CharClass::Cell(symbol) => symbol,
                CharClass::Separator => {
                    let found = match narrow(character) {
                        '"' | '\'' if self.ends_spaced_string(&mut quoted_from) => Gap::Mark,
                        ' ' | ',' | '"' | '\'' if gap == Gap::None => Gap::Narrow,
                        ' ' | ',' | '"' | '\'' => Gap::Wide,
                        '(' | '[' | '{' => {
                            depth += 1;
                            self.is_nested |= depth > 1;
                            Gap::Mark
                        }
                        ')' | ']' | '}' => {
                            depth = depth.saturating_sub(1);
                            if depth > 0 { Gap::Nested } else { Gap::Mark }
                        }
                        _ => Gap::Mark,
                    };
                    // Whatever quotes it has, a field is only one step from the last.
                    if self.list.len() > first {
                        gap = gap.max(found);
                    }
                    continue;
                }
                CharClass::Other if gap != Gap::None && alphabet.is_turned_over(&text[at..]) => {
                    twist = Some(1);
                    continue;
                }
                CharClass::Other
                    if gap == Gap::None && self.twist_last(alphabet.twist_after(&text[at..])) =>
                {
                    characters.next();
                    continue;
                }
                CharClass::Other => match alphabet.blank_as_minus_one(&text[at..]) {
                    Some(blank) => {
                        characters.next();
                        blank
                    }
                    None => return self.stray = Some((start + at, character)),
                },
            };
            let (is_digit, offset) = (narrow(character).is_ascii_digit(), (start + at) as u32);
            if self
                .list
                .try_push(ScannedCell { symbol, twist: twist.take(), gap, is_digit, offset })
                .is_err()
            {
                return;
            }
            gap = Gap::None;
        }
    }

    /// Gives the last cell the twist if there is one, unless it has one already.
    fn twist_last(&mut self, twist: Option<u8>) -> bool {
        twist
            .zip(self.list.last_mut())
            .is_some_and(|(twist, last)| last.twist.replace(twist).is_none())
    }

    /// The value of each cell.
    pub(super) fn values(&self, alphabet: &Alphabet) -> impl Iterator<Item = u8> {
        self.list.iter().map(|cell| alphabet.value(cell.symbol, cell.twist.unwrap_or(0)))
    }

    /// Takes a quote, and tells whether it closes several words. `from` is the index of the first
    /// cell after an open quote. A quote around one word groups nothing, as in `[7, "x", 8]`.
    fn ends_spaced_string(&self, from: &mut Option<usize>) -> bool {
        let Some(first) = from.take() else {
            *from = Some(self.list.len());
            return false;
        };
        self.list[first..].iter().skip(1).any(|cell| cell.gap > Gap::None)
    }

    pub(super) fn count(&self) -> u32 {
        self.list.len() as u32
    }

    pub(super) fn is_blank(&self) -> bool {
        self.list.is_empty() && self.stray.is_none()
    }

    pub(super) fn offset(&self, index: u32) -> usize {
        self.list[index as usize].offset as usize
    }

    /// Whether these are evenly grouped cells, as many as one of `counts`, and nothing else.
    pub(super) fn fit(&self, counts: &[u32], size: Size) -> bool {
        self.stray.is_none() && counts.contains(&self.count()) && self.uneven(size).is_none()
    }

    /// The runs of cells with no separator inside them.
    fn words(&self) -> impl Iterator<Item = &[ScannedCell]> {
        self.list.chunk_by(|_, next| next.gap == Gap::None)
    }

    /// Reads each word as the number of one tile, if the cells fit `counts` only in that way.
    pub(super) fn join_digits(&mut self, alphabet: &Alphabet, size: Size, counts: &[u32]) {
        if !alphabet.has_numbers
            || self.fit(counts, size)
            || !counts.contains(&(self.words().count() as u32))
        {
            return;
        }
        let tile = |word: &[ScannedCell]| match *word {
            [cell] => Some(cell),
            // A mark such as `+1` between two digits parts them.
            [tens, ones] if tens.twist.is_some() && ones.offset > tens.offset + 2 => None,
            [tens, ones] if ones.is_digit => Some(ScannedCell {
                symbol: alphabet.tile(tens.symbol, ones.symbol)?,
                twist: tens.twist.or(ones.twist),
                ..tens
            }),
            _ => None,
        };
        if let Some(tiles) = self.words().map(tile).collect() {
            self.list = tiles;
        }
    }

    /// The offset at which the cells stop being grouped as single cells, rows or boards. Uneven
    /// groups are a sign of another shape, or of lost and extra cells that happen to add up.
    pub(super) fn uneven(&self, size: Size) -> Option<usize> {
        let (row, board) = (size.columns() as usize, size.cells() as usize);
        let strongest = self.list.iter().skip(1).map(|cell| cell.gap).max()?;
        let uneven_at = |cells: &[ScannedCell], level: Gap| {
            let group = 1 + cells[1..].iter().position(|cell| cell.gap >= level)?;
            if group != row && (group > 1 || level == Gap::Nested) {
                return Some(cells[group]);
            }
            let begins_group = (0..group).map(|index| index == 0).cycle();
            let mut rest = cells.iter().zip(begins_group).skip(1);
            rest.find(|(cell, begins)| (cell.gap >= level) != *begins).map(|(cell, _)| *cell)
        };
        let levels = [Gap::Narrow, Gap::Mark, Gap::Nested].into_iter();
        let uneven = levels.take_while(|&level| level <= strongest).find_map(|level| {
            self.list.chunks(board).find_map(|cells| match cells[0].gap {
                Gap::None => Some(cells[0]),
                _ => uneven_at(cells, level),
            })
        });
        uneven.map(|cell| cell.offset as usize)
    }
}
