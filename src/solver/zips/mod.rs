//! Zips of solvers, which are unpacked one student at a time so that a large class needs no more
//! disk than a small one.
//!
//! A [`Parcel`] is a zip or a part of one, and is [`Unpacked`] whenever its files are needed. `split`
//! cuts the zip of a class into parcels, and `names` decides where an entry may land.
//!
//! Users see a file in a zip under a path such as `class.zip/ann.zip/main.cpp`, as if each zip were a
//! folder. That is called its shown path.

mod names;
mod parcel;
mod split;

pub(super) use names::is_hidden;
pub(super) use parcel::{Parcel, Unpacked};
pub(super) use split::{Item, split};
