//! The formats of packages, and what a setter can choose about one.

use std::time::Duration;

use crate::problem::Allowed;

/// A judge's layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Kattis's legacy format, which DOMjudge reads too.
    Kattis,
    /// Version 2025-09 of that format.
    Kattis2025,
    /// Luogu's flat archive.
    Luogu,
    /// What Hydro imports.
    Hydro,
    /// A DMOJ judge's folder.
    Dmoj,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Kattis, Self::Kattis2025, Self::Luogu, Self::Hydro, Self::Dmoj];

    /// The format as the commands spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kattis => "kattis",
            Self::Kattis2025 => "kattis-2025",
            Self::Luogu => "luogu",
            Self::Hydro => "hydro",
            Self::Dmoj => "dmoj",
        }
    }

    /// The most tests that the judge takes in its default configuration, if it has a limit.
    pub(super) fn most_tests(self, time_limit: Duration) -> Option<u64> {
        match self {
            // Luogu shares 100 whole points among the tests. With more tests some would be worth
            // none, and a solver could fail those for free.
            Self::Luogu => Some(100),
            // Hydro refuses more than 100 tests, or time limits that add up to more than 60 s.
            Self::Hydro => Some((60_000 / time_limit.as_millis().max(1)).clamp(1, 100) as u64),
            Self::Kattis | Self::Kattis2025 | Self::Dmoj => None,
        }
    }
}

/// The choices that shape a package.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The layout.
    pub format: Format,
    /// The distances of each subtask, which must not overlap. Impossible cases that are in none of
    /// them form one more subtask. If the list is empty, the problem is passed or failed as a
    /// whole.
    pub subtasks: Vec<Allowed>,
    /// How many tests to draw; by default enough for 200 cases, within the judge's limit.
    pub tests: Option<u64>,
    /// The seed from which the tests are drawn. The same seed gives the same package.
    pub seed: u64,
}

impl Options {
    /// No subtasks, the default tests and seed 0.
    pub fn new(format: Format) -> Self {
        Self { format, subtasks: Vec::new(), tests: None, seed: 0 }
    }
}
