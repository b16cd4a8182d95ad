//! Short texts that are made once and written millions of times: counts and moves.
//!
//! A [`Snippet`] is always copied whole and then cut to its length, because a branch on that length
//! could not be predicted.

use std::hint::select_unpredictable;

use crate::puzzle::{Distance, Move};

const ROOM: usize = 16;

/// A text of up to 15 bytes, with its length in the last byte.
#[derive(Debug, Clone, Copy)]
pub(super) struct Snippet([u8; ROOM]);

/// The lines for 0 to 99. All the others say `Impossible`.
static COUNTS: [Snippet; 128] = {
    let mut lines = [Snippet(*b"Impossible\n\0\0\0\0\x0b"); _];
    let mut count = 0;
    while count < 100 {
        let (line, tens, ones) =
            (&mut lines[count as usize].0, b'0' + count / 10, b'0' + count % 10);
        [line[0], line[1], line[2], line[ROOM - 1]] =
            if count < 10 { [ones, b'\n', 0, 2] } else { [tens, ones, b'\n', 3] };
        count += 1;
    }
    lines
};

impl Snippet {
    /// The move as the text `open`, its numbers with `between` between them, and the text `close`.
    /// The longest is `[64,64,64,64],`. A move that is written as a name has no numbers.
    pub(super) fn of_move(step: Move, [open, between, close]: [&str; 3]) -> Self {
        let (mut text, mut length) = ([0; ROOM], 0);
        let mut put = |byte: u8| (text[length], length) = (byte, length + 1);
        for (index, number) in step.notation().numbers().enumerate() {
            if index == 0 { open } else { between }.bytes().for_each(&mut put);
            if number >= 10 {
                put(b'0' + number / 10);
            }
            put(b'0' + number % 10);
        }
        close.bytes().for_each(put);
        debug_assert!(length < ROOM);
        text[ROOM - 1] = length as u8;
        Self(text)
    }
}

/// Appends the texts one after the other.
#[inline(always)]
pub(super) fn append<'a>(texts: impl ExactSizeIterator<Item = &'a Snippet>, out: &mut Vec<u8>) {
    out.reserve(texts.len() * ROOM);
    let (room, mut length) = (out.spare_capacity_mut(), 0);
    for Snippet(text) in texts {
        let place = &mut room[length..length + ROOM];
        // SAFETY: `place` has `ROOM` bytes as `text` does, and is borrowed exclusively.
        unsafe { std::ptr::copy_nonoverlapping(text.as_ptr(), place.as_mut_ptr().cast(), ROOM) };
        length += usize::from(text[ROOM - 1]) % ROOM;
    }
    // SAFETY: each text has filled `ROOM` bytes of the spare capacity from `length` on, and has then
    // added less than that to `length`. So the first `length` bytes of it are all filled.
    unsafe { out.set_len(out.len() + length) };
}

/// Appends the line of a distance.
#[inline(always)]
pub(super) fn write_count(distance: Distance, out: &mut Vec<u8>) {
    match distance {
        Distance::Moves(count @ 100..) => write_long_count(count, out),
        short => append([&COUNTS[short.moves().unwrap_or(100) as usize]].into_iter(), out),
    }
}

#[cold]
fn write_long_count(count: u32, out: &mut Vec<u8>) {
    out.extend_from_slice(format!("{count}\n").as_bytes());
}

/// Appends the line of each distance.
pub(super) fn write_counts(distances: &[Distance], out: &mut Vec<u8>) {
    // `append` reserves the most that its texts could take, which blocks keep small.
    for block in distances.chunks(1024) {
        let (before, mut are_short) = (out.len(), true);
        let line = |&distance: &Distance| {
            // Half of a slide's pairs are impossible, which no branch could predict.
            let is_impossible = distance == Distance::Impossible;
            let stand_in = select_unpredictable(is_impossible, Distance::Moves(100), distance);
            let count = stand_in.moves().unwrap_or(100);
            are_short &= is_impossible | (count < 100);
            &COUNTS[count as usize % COUNTS.len()]
        };
        append(block.iter().map(line), out);
        if !are_short {
            out.truncate(before);
            block.iter().for_each(|&distance| write_count(distance, out));
        }
    }
}
