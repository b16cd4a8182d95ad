//! One subtask, as a setter asks for it.

use std::str::FromStr;

use super::{Allowed, AllowedError};

/// The distances of a subtask, and its points if they are given. It parses from `0-3+impossible:30`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SubtaskSpec {
    pub(crate) allowed: Allowed,
    pub(crate) points: Option<u32>,
}

impl FromStr for SubtaskSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (range, points) =
            text.split_once(':').map_or((text, None), |(range, points)| (range, Some(points)));
        let points = points.map(|points| {
            let number = points.trim().parse().ok().filter(|number| (1..=100).contains(number));
            number.ok_or("give 1 to 100 points after the colon, as in 0-3:30")
        });
        Ok(Self {
            allowed: range.trim().parse().map_err(|error: AllowedError| error.to_string())?,
            points: points.transpose()?,
        })
    }
}
