//! Makes a template of the bytes of one accepted case.

use super::{Block, MAX_FIXED_BYTES, MAX_STRETCHES, NO_TILE, Template, Tiles, WIDTH};
use crate::text::grammar::{Grammar, Role, Stride};

/// An index that gathers zero.
const NOTHING: u8 = 0x80;

impl Template {
    /// `text` runs from the end of one case to the end of the next, which the grammar has just read.
    pub(in crate::text) fn learn(grammar: &Grammar, text: &str, stride: Stride) -> Option<Self> {
        if text.len() > MAX_FIXED_BYTES {
            return None;
        }
        let roles = grammar.roles(text)?;
        let is_cell = |role: &Role| matches!(role, Role::Cell { .. });
        let cells =
            || roles.iter().filter(|(_, role)| is_cell(role)).map(|&(byte, _)| char::from(byte));
        let fits = |own: &&Vec<char>| {
            own.iter().all(char::is_ascii) && cells().all(|cell| own.contains(&cell))
        };
        let spelling = grammar.alphabet.spellings.iter().find(fits)?;
        let symbols = [spelling[0] as u8, spelling[1] as u8];
        let tiles = (spelling.len() > 2).then(|| {
            let mut by_byte = [NO_TILE; 256];
            // The first wins, as in the grammar.
            spelling
                .iter()
                .zip(0..spelling.len() as u32)
                .rev()
                .for_each(|(&symbol, tile)| by_byte[symbol as usize] = 1 << (tile + 4) | tile);
            let needed = if grammar.has_distinct_tiles { (1 << spelling.len()) - 1 } else { 0 };
            let cells = grammar.size.cells() as usize;
            let are_nine_digits = (cells, needed) == (9, 0x1ff)
                && spelling.windows(2).all(|pair| pair[0] as u32 + 1 == pair[1] as u32)
                && cfg!(target_endian = "little");
            (Box::new(by_byte), Tiles { bits: grammar.bits, cells, needed, are_nine_digits })
        });

        let (boards, per_board) = (grammar.boards_per_case as usize, grammar.size.cells() as usize);
        let words = per_board.div_ceil(WIDTH);
        let place = |role: Role| match role {
            Role::Cell { board, cell } => {
                let bit = per_board - 1 - cell;
                Some((board * words + words - 1 - bit / WIDTH, bit % WIDTH))
            }
            _ => None,
        };
        let stretches: Vec<_> =
            roles.split(|(_, role)| matches!(role, Role::Field { .. })).collect();
        let mut by_word: Vec<Vec<Block>> = vec![Vec::new(); boards * words];
        let mut without_cells = Vec::new();
        for (stretch, bytes) in stretches.iter().enumerate() {
            let mut offset = 0;
            while offset < bytes.len() {
                let (mut block, mut word) = (Block::blank(stretch, offset), None);
                for (index, &(byte, role)) in bytes[offset..].iter().take(WIDTH).enumerate() {
                    match place(role) {
                        Some((own, _)) if *word.get_or_insert(own) != own => break,
                        Some((_, bit)) => block.gather[bit] = index as u8,
                        None => (block.expected[index], block.is_fixed[index]) = (byte, u8::MAX),
                    }
                    offset += 1;
                }
                word.map_or(&mut without_cells, |word| &mut by_word[word]).push(block);
            }
        }
        for block in without_cells {
            by_word.iter_mut().min_by_key(|blocks| blocks.len())?.push(block);
        }
        let most = by_word.iter().map(Vec::len).max()?.max(2);
        for (word, blocks) in by_word.iter_mut().enumerate() {
            blocks.resize(most, Block::blank(0, 0));
            if word % words == 0 {
                blocks[0].padding[per_board - (words - 1) * WIDTH..].fill(symbols[0]);
            }
        }
        let fields = roles.iter().filter_map(|(_, role)| match *role {
            Role::Field { end } => Some(field_rule(end)),
            _ => None,
        });
        (stretches.len() <= MAX_STRETCHES).then(|| Self {
            stride,
            stretches: stretches.iter().map(|bytes| bytes.len()).collect(),
            fields: fields.collect(),
            blocks: by_word.concat(),
            words,
            boards,
            symbols,
            tiles,
        })
    }
}

impl Block {
    fn blank(stretch: usize, offset: usize) -> Self {
        let zeros = [0; WIDTH];
        Self {
            stretch,
            offset,
            expected: zeros,
            is_fixed: zeros,
            gather: [NOTHING; WIDTH],
            padding: zeros,
        }
    }
}

/// A field ends at whatever could mean something to the grammar: a quote, a comment sign in either
/// width, a control character, and between spaces anything that could be one.
fn field_rule(end: u8) -> ([bool; 256], usize) {
    let ends = std::array::from_fn(|byte| match byte as u8 {
        b'"' | b'#' | 0xef | ..b' ' => true,
        byte => byte == end || (end == b' ' && !byte.is_ascii()),
    });
    (ends, usize::from(end == b' '))
}
