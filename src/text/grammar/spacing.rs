//! Watches where blank lines fall among the rows of boards. A block of rows between blank lines
//! shows how high the writer's boards are, so a wrong size can get a note.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Spacing {
    /// The number of rows in the present block.
    rows: u64,
    /// The number of blocks that have ended.
    blocks: u64,
    /// The number of blank lines since the last row.
    blanks: u64,
    /// The number of blank lines between the first two rows. It takes more than these to end a
    /// block, so that double-spaced text has blocks too.
    leading: Option<u64>,
}

impl Spacing {
    pub(super) fn row(&mut self) {
        if self.rows > 0 {
            self.leading.get_or_insert(self.blanks);
        }
        (self.rows, self.blanks) = (self.rows + 1, 0);
    }

    /// A line with a whole board is no part of a block.
    pub(super) fn whole_board(&mut self) {
        (self.rows, self.blanks, self.blocks) = (0, 0, self.blocks + 1);
    }

    /// The height of the block that this blank line ends, if it ends one.
    pub(super) fn blank(&mut self) -> Option<u64> {
        self.blanks = (self.blanks + 1).min(u8::MAX.into());
        (self.blanks > self.leading?).then(|| {
            self.blocks += 1;
            std::mem::take(&mut self.rows)
        })
    }

    /// Whether the lines that changed the state `from` into the state `to` would have the same
    /// effect on this one.
    pub(super) fn can_repeat(self, from: Self, to: Self) -> bool {
        let gaps = |spacing: Self| (spacing.blanks, spacing.leading);
        gaps(self) == gaps(from) && (from.blocks == to.blocks || self.rows == from.rows)
    }

    /// Applies that effect so many `times`.
    pub(super) fn repeat(&mut self, from: Self, to: Self, times: u64) {
        self.rows += times * (to.rows - from.rows);
    }
}
