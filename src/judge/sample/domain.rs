//! All the cases that a problem allows, and the ways to draw from them.

use std::ops::Range;

use super::counted::Counted;
use super::error::DomainError;
use super::explored;
use super::random::Random;
use super::request::{Drawn, Mix, Request};
use crate::oracle::Oracle;
use crate::problem::{Allowed, Pieces, Problem};
use crate::puzzle::{Case, Distance, Puzzle, Space};

/// The valid inputs of a problem: its piece counts, at its distances. No table on disk is needed.
///
/// A small domain is counted in full, from tables built in memory, and draws from it are uniform.
/// A large one is explored by seeded walks, which need not find its very hardest cases. Either
/// way, a seed gives the same cases on any platform.
///
/// ```
/// use fewest::judge::{Domain, Pieces};
/// use fewest::{Distance, Puzzle};
///
/// let domain = Domain::new(Puzzle::default().resized("2x3".parse()?)?, Pieces::Usual)?;
/// assert_eq!(domain.size(), Some(20 * 20));
/// for case in domain.at_distance(Distance::Moves(3), 5, 0)? {
///     assert_eq!(domain.oracle().distance(case)?, Distance::Moves(3));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Domain {
    oracle: Oracle,
    problem: Problem,
    /// The space of each piece count that the problem allows.
    spaces: Vec<Space>,
    /// The source of the cases if they could be counted. Otherwise they come from `explored`.
    counted: Option<Counted>,
}

impl Domain {
    /// The cases of a bare puzzle with these piece counts.
    ///
    /// # Errors
    ///
    /// It fails if the piece count does not suit the puzzle, or if the tables of a small domain
    /// cannot be built.
    pub fn new(puzzle: Puzzle, pieces: Pieces) -> Result<Self, DomainError> {
        let problem = Problem { pieces: Some(pieces), ..Problem::new(puzzle.clone()) };
        Self::for_problem(Oracle::new(puzzle), &problem)
    }

    /// The cases that the problem allows. The oracle must be one of its puzzle; its tables label
    /// the cases of a large domain.
    ///
    /// # Errors
    ///
    /// It fails as [`new`](Self::new) does, and if a counted domain has no case at the problem's
    /// distances.
    pub fn for_problem(oracle: Oracle, problem: &Problem) -> Result<Self, DomainError> {
        let mut domain = Self::explored(oracle, problem)?;
        domain.counted = Counted::new(&mut domain.oracle, &domain.spaces, &problem.allowed)?;
        if domain.size() == Some(0) { Err(domain.empty()) } else { Ok(domain) }
    }

    /// A domain that is explored even if it could be counted, which is quicker where only a few
    /// cases are wanted.
    pub(crate) fn uncounted(puzzle: Puzzle, pieces: Pieces) -> Result<Self, DomainError> {
        let problem = Problem { pieces: Some(pieces), ..Problem::new(puzzle.clone()) };
        Self::explored(Oracle::new(puzzle), &problem)
    }

    fn explored(oracle: Oracle, problem: &Problem) -> Result<Self, DomainError> {
        let problem = problem.clone().with_puzzle(oracle.puzzle().clone());
        let spaces = problem.pieces.unwrap_or_default().spaces(&problem.puzzle)?;
        Ok(Self { oracle, problem, spaces, counted: None })
    }

    /// The oracle that gives the distances of the cases.
    pub fn oracle(&self) -> &Oracle {
        &self.oracle
    }

    /// The number of inputs, if the domain is small enough to be counted.
    pub fn size(&self) -> Option<u64> {
        self.counted.as_ref().map(Counted::len)
    }

    /// Appends the inputs with these indices below [`size`](Self::size), in a fixed order.
    pub fn list(&self, indices: Range<u64>, out: &mut Vec<Case>) {
        if let Some(counted) = &self.counted {
            counted.list(&self.oracle, indices, out);
        }
    }

    /// The distances that occur, in order: all of them, or in a large domain those that walks find.
    ///
    /// # Errors
    ///
    /// It fails if a table that the walks use is damaged, or if the puzzle has no direct method.
    pub fn distances(&self) -> Result<Vec<Distance>, DomainError> {
        Ok(Vec::from_iter(match &self.counted {
            Some(counted) => counted.distances(),
            None => explored::distances(&self.oracle, self.request(Mix::Spread, 0, 0))?,
        }))
    }

    /// `count` distinct cases, or all there are, spread evenly over the distances and piece
    /// counts, easiest first. Fewer cases than distances still include the extremes. Where answers
    /// above a limit count as impossible, the limit and the distance after it get a larger share.
    ///
    /// # Errors
    ///
    /// It fails as [`distances`](Self::distances) does, and if walks find no case that the problem
    /// allows.
    pub fn spread(&self, count: u64, seed: u64) -> Result<Vec<Case>, DomainError> {
        Ok(self.draw(Mix::Spread, count, seed)?.cases)
    }

    /// As [`spread`](Self::spread), with more than `count` cases if it takes more to give each
    /// distance and each piece count one.
    ///
    /// # Errors
    ///
    /// It fails as [`spread`](Self::spread) does.
    pub fn covering(&self, count: u64, seed: u64) -> Result<Vec<Case>, DomainError> {
        Ok(self.draw(Mix::Covering, count, seed)?.cases)
    }

    /// `count` distinct cases at one distance, or as many as there are or walks find.
    ///
    /// # Errors
    ///
    /// It fails as [`distances`](Self::distances) does. To find no case is no error.
    pub fn at_distance(
        &self,
        distance: Distance,
        count: u64,
        seed: u64,
    ) -> Result<Vec<Case>, DomainError> {
        Ok(self.draw(Mix::At(distance), count, seed)?.cases)
    }

    /// Exactly `count` cases with their distances, in a mixed order: all at `distance`, or spread as
    /// [`spread`](Self::spread) does. They are distinct as far as there are enough, and then repeat.
    ///
    /// # Errors
    ///
    /// It fails as [`spread`](Self::spread) does, and if no case is found at `distance`.
    pub fn sample(
        &self,
        count: u64,
        distance: Option<Distance>,
        seed: u64,
    ) -> Result<Vec<(Case, Distance)>, DomainError> {
        let cases = self.draw(distance.map_or(Mix::Spread, Mix::At), count, seed)?.cases;
        self.labelled(cases, count, distance, seed)
    }

    /// As [`sample`](Self::sample), but every case is as likely as any other, so most are at the
    /// common distances.
    ///
    /// # Errors
    ///
    /// It fails as [`sample`](Self::sample) does, and with [`DomainError::NotUniform`] if random
    /// boards are too seldom allowed or too hard to search.
    pub fn uniform_sample(
        &self,
        count: u64,
        distance: Option<Distance>,
        seed: u64,
    ) -> Result<Vec<(Case, Distance)>, DomainError> {
        let cases = self.draw(Mix::Uniform(distance), count, seed)?.cases;
        self.labelled(cases, count, distance, seed)
    }

    /// The one way in which cases are drawn.
    pub(super) fn draw(&self, mix: Mix, count: u64, seed: u64) -> Result<Drawn, DomainError> {
        let request = self.request(mix, count, seed);
        match &self.counted {
            Some(counted) => counted.draw(&self.oracle, request),
            None => explored::draw(&self.oracle, request),
        }
    }

    fn request(&self, mix: Mix, count: u64, seed: u64) -> Request<'_> {
        Request::new(&self.problem, &self.spaces, mix, count, seed)
    }

    /// Gives the cases of a sample their distances, repeats them up to `count`, and mixes them.
    fn labelled(
        &self,
        cases: Vec<Case>,
        count: u64,
        distance: Option<Distance>,
        seed: u64,
    ) -> Result<Vec<(Case, Distance)>, DomainError> {
        if let Some(distance) = distance.filter(|_| cases.is_empty() && count > 0) {
            return Err(DomainError::Empty {
                allowed: Allowed::exactly(distance),
                is_certain: self.size().is_some(),
            });
        }
        let mut distances = Vec::new();
        self.oracle.distances(&cases, &mut distances)?;
        self.oracle.check_unchanged()?;
        let mut sample =
            Vec::from_iter(cases.into_iter().zip(distances).cycle().take(count as usize));
        Random::new(seed).shuffle(&mut sample);
        Ok(sample)
    }

    /// Whether the distances of its cases come from a search, which a bound ends early.
    pub(crate) fn is_searched(&self) -> bool {
        self.size().is_none() && self.spaces[0].needs_search()
    }

    pub(crate) fn spaces(&self) -> &[Space] {
        &self.spaces
    }

    /// The error for a domain in which no case was found.
    pub(super) fn empty(&self) -> DomainError {
        DomainError::Empty {
            allowed: self.problem.allowed.clone(),
            is_certain: self.size().is_some(),
        }
    }
}
