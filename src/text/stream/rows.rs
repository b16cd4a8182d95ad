//! Works through a list of candidates on every core, and delivers the results in order.

use std::ops::ControlFlow;

use super::input::{Chunk, Input};
use super::turns::Turns;
use crate::error::Result;
use crate::table::system::jobs::on_every_core;
use crate::text::{Buffer, RowBlock, RowCutter};

/// Gives `deliver` what `work` makes of each block of rows, or the error that ends the input.
pub(crate) fn map_rows<T>(
    cutter: RowCutter,
    input: Input<'_>,
    work: impl Fn(&RowBlock) -> Result<T> + Sync,
    deliver: impl FnMut(Result<T>) -> ControlFlow<()> + Send,
) {
    let (cutter, deliver) = (Turns::new(cutter), Turns::new(deliver));
    let take_chunk = |buffer: &mut Buffer| {
        let Chunk { number, bytes, is_last, .. } = input.next(buffer)?;
        let next = |goes_on: bool| {
            if goes_on { ControlFlow::Continue(number + 1) } else { ControlFlow::Break(()) }
        };
        let mut block = None;
        cutter.take(number, |cutter| {
            let cut = bytes.map_err(|error| cutter.unreadable(error));
            next(
                block.insert(cut.and_then(|bytes| cutter.feed(bytes, is_last))).is_ok() && !is_last,
            )
        });
        let result = block?.map_err(Into::into).and_then(|block| work(&block));
        let mut goes_on = result.is_ok() && !is_last;
        let had_turn = deliver.take(number, |deliver| {
            goes_on &= deliver(result).is_continue();
            next(goes_on)
        });
        (had_turn && goes_on).then_some(())
    };
    let finish = || {
        let (_guards, mut buffer) =
            ((cutter.end_on_panic(), deliver.end_on_panic()), Buffer::default());
        while take_chunk(&mut buffer).is_some() {}
    };
    on_every_core(finish, finish);
}
