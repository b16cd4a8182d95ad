//! One puzzle's oracle, on masks.

use std::convert::identity;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use fewest::internal::{TableChoice, picture};
use fewest::judge::Domain;
use fewest::problem::Problem;
use fewest::text::read_board;
use fewest::{BigUint, Board, Builder, Case, Distance, Error, ErrorKind, Oracle, Table, TableSpec};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};

use crate::arrays::{Array, CaseArrays, Masks, answer_each, arrays_of, cases_of};
use crate::errors::{at_index, bad_input, exception};
use crate::moves::Moves;
use crate::settings::{self, PuzzleSource, State};
use crate::waiting::{interruptibly, watch_signals};
use crate::{boards, heuristic, matrix, scores};

#[pyclass(frozen, module = "fewest._native")]
pub(crate) struct Core {
    problem: Problem,
    choice: TableChoice,
    budget: f64,
    moves: Moves,
    /// The oracle, which a build replaces with one that has the new table.
    oracle: Mutex<Arc<Oracle>>,
    /// The domain of all cases and that of the solvable ones, each made when it is first needed.
    domains: Mutex<[Option<Arc<Domain>>; 2]>,
}

#[pymethods]
impl Core {
    #[new]
    fn new(state: State, budget: f64, notation: Option<&str>) -> PyResult<Self> {
        let wording = state.4.clone();
        let (mut problem, choice) = settings::restore(state)?;
        if let Some(name) = notation {
            problem = name.parse().and_then(|way| problem.with_notation(way)).map_err(exception)?;
        }
        let moves = Moves::new(&problem, &wording).map_err(exception)?;
        let oracle = Mutex::new(new_oracle(&choice, budget)?.into());
        Ok(Self { problem, choice, budget, moves, oracle, domains: Mutex::default() })
    }

    /// The state that the user's settings mean, which needs none of their files but the table.
    #[staticmethod]
    fn describe(
        puzzle: Option<PuzzleSource>,
        problem: Option<PathBuf>,
        size: Option<&str>,
        pairs: bool,
        goals: Vec<String>,
        pieces: Option<i64>,
        table: Option<PathBuf>,
    ) -> PyResult<State> {
        settings::describe(puzzle, problem, size, pairs, goals, pieces, table)
    }

    /// The name, the rows and columns, the symbols, the twists, the bits of a cell, and the goals.
    fn puzzle(&self) -> (&str, (u32, u32), String, u32, u32, Vec<u64>) {
        let (puzzle, size) = (&self.problem.puzzle, self.problem.puzzle.size());
        let goals = puzzle.goals().iter().map(|goal| goal.mask()).collect();
        (
            puzzle.name(),
            (size.rows(), size.columns()),
            puzzle.alphabet().iter().collect(),
            puzzle.twists(),
            puzzle.cell_bits(),
            goals,
        )
    }

    /// Each move as its name, or else as the tuple of its coordinates.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.moves.written(py)
    }

    /// The mask of each item that is the text of a board, and the indices of all others.
    fn masks<'py>(&self, items: &Bound<'py, PyList>) -> (Array<'py, u64>, Vec<usize>) {
        boards::masks(&self.problem.puzzle, items)
    }

    fn mask(&self, text: &str) -> PyResult<u64> {
        read_board(&self.problem.puzzle, text).map(Board::mask).map_err(exception)
    }

    fn scrambles<'py>(&self, py: Python<'py>, texts: Vec<String>) -> PyResult<Array<'py, u64>> {
        boards::scrambles(py, &self.moves.scorer.scramble_reader(), &texts)
    }

    fn texts(&self, masks: Masks<'_>) -> PyResult<Vec<String>> {
        boards::texts(&self.problem.puzzle, &masks)
    }

    /// In a puzzle of distinct tiles, the index of the first mask that repeats one.
    fn first_with_repeated_tile(&self, masks: Masks<'_>) -> Option<usize> {
        boards::first_with_repeated_tile(&self.problem.puzzle, &masks)
    }

    fn build(&self, py: Python<'_>, patterns: bool, groups: Option<&str>) -> PyResult<PathBuf> {
        // A build writes over the named file, which must not become a table of another kind.
        let has_patterns = |file| Table::open(file).is_ok_and(|table| table.spec().has_patterns());
        if self.choice.file.as_ref().is_some_and(|file| patterns || has_patterns(file)) {
            return Err(bad_input(
                "pattern tables are built in the table folder; leave out table=",
            ));
        }
        let spec = match patterns {
            true => TableSpec::patterns(self.problem.puzzle.clone(), groups).map_err(exception)?,
            false => self.spec()?,
        };
        let in_folder = || TableChoice::folder().map(|folder| folder.path_of(&spec));
        let path = self.choice.file.clone().map_or_else(in_folder, Ok).map_err(exception)?;
        // A file in the table folder is never a user's own, so it is replaced however it is
        // damaged.
        let builder = || Builder::new(spec.clone()).force(self.choice.file.is_none());
        interruptibly(py, |stop| {
            builder().on_progress(|_, _| stop.flow()).write(&path).map_err(exception)
        })?;
        let oracle = new_oracle(&self.choice, self.budget)?;
        *self.oracle.lock().unwrap_or_else(PoisonError::into_inner) = oracle.into();
        *self.domains.lock().unwrap_or_else(PoisonError::into_inner) = [None, None];
        Ok(path)
    }

    fn distances(
        &self,
        starts: Masks<'_>,
        targets: Option<Masks<'_>>,
        out: PyReadwriteArray1<'_, i32>,
    ) -> PyResult<()> {
        self.fill_numbers((&starts, targets.as_ref()), out, Oracle::distances)
    }

    fn pattern_estimates(
        &self,
        starts: Masks<'_>,
        targets: Option<Masks<'_>>,
        out: PyReadwriteArray1<'_, i32>,
    ) -> PyResult<()> {
        self.fill_numbers((&starts, targets.as_ref()), out, Oracle::pattern_estimates)
    }

    fn best_moves(
        &self,
        starts: Masks<'_>,
        targets: Option<Masks<'_>>,
        mut out: PyReadwriteArray1<'_, bool>,
    ) -> PyResult<()> {
        let (cases, out) = ((&starts, targets.as_ref()), (out.as_slice_mut()?, self.moves.len));
        self.asking(|oracle| {
            answer_each(
                oracle,
                cases,
                out,
                |_, cases, found| self.moves.best(oracle, cases, found),
                identity,
            )
        })
    }

    fn legal_moves(&self, boards: Masks<'_>, mut out: PyReadwriteArray1<'_, bool>) -> PyResult<()> {
        let out = (out.as_slice_mut()?, self.moves.len);
        self.asking(|oracle| {
            answer_each(
                oracle,
                (&boards, None),
                out,
                |_, cases, found| self.moves.legal(cases, found),
                identity,
            )
        })
    }

    /// Each board after the move of its index, or unchanged if that is illegal.
    fn step(
        &self,
        boards: Masks<'_>,
        indices: PyReadonlyArray1<'_, u16>,
        mut out: PyReadwriteArray1<'_, u64>,
    ) -> PyResult<()> {
        let (indices, out) = (indices.as_array(), (out.as_slice_mut()?, 1));
        let step = |first: usize, cases: &[Case], found: &mut Vec<Board>| {
            (first..).zip(cases).try_for_each(|(place, &Case { start, .. })| {
                self.problem.puzzle.check(Case::pair(start, start))?;
                found.push(
                    self.moves
                        .on(indices[place].into(), start)
                        .map_or(start, |step| step.apply(start)),
                );
                Ok(())
            })
        };
        self.asking(|oracle| answer_each(oracle, (&boards, None), out, step, Board::mask))
    }

    /// The indices of a shortest path.
    fn path(
        &self,
        py: Python<'_>,
        start: u64,
        target: Option<u64>,
    ) -> PyResult<Option<Vec<usize>>> {
        let mut found = Vec::new();
        self.asking(|oracle| {
            py.detach(|| self.add_paths(oracle, &[case(start, target)], &mut found))
                .map_err(exception)
        })?;
        found.pop().flatten().transpose()
    }

    fn paths(
        &self,
        starts: Masks<'_>,
        targets: Option<Masks<'_>>,
    ) -> PyResult<Vec<Option<Vec<usize>>>> {
        let mut paths = Vec::from_iter(starts.as_array().iter().map(|_| None));
        self.asking(|oracle| {
            let answer = |_, cases: &[Case], found: &mut _| self.add_paths(oracle, cases, found);
            answer_each(oracle, (&starts, targets.as_ref()), (&mut paths, 1), answer, identity)
        })?;
        paths.into_iter().map(Option::transpose).collect()
    }

    /// Fills `out` with each candidate's verdict and its four numbers, of which a missing one is -1.
    fn score(
        &self,
        cases: (Masks<'_>, Option<Masks<'_>>),
        is_unreadable: PyReadonlyArray1<'_, bool>,
        candidates: &Bound<'_, PyAny>,
        mut out: PyReadwriteArray1<'_, i32>,
    ) -> PyResult<()> {
        let (cases, rows) = ((&cases.0, cases.1.as_ref()), out.as_slice_mut()?.as_chunks_mut().0);
        self.asking(|oracle| {
            scores::fill(
                oracle,
                &self.moves.scorer,
                cases,
                is_unreadable.as_array(),
                candidates,
                rows,
            )
        })
    }

    fn picture(&self, start: u64, target: Option<u64>, indices: Vec<usize>) -> String {
        let case = case(start, target);
        picture(&self.problem, case, Some(&self.moves.path(case.start, &indices)))
    }

    fn path_counts<'py>(
        &self,
        starts: Masks<'py>,
        targets: Option<Masks<'py>>,
        is_array: bool,
    ) -> PyResult<Vec<Bound<'py, PyInt>>> {
        let (cases, mut counts) = (cases_of(&starts, targets.as_ref()), Vec::new());
        self.asking(|oracle| {
            interruptibly(starts.py(), |stop| {
                let outcome = oracle.count_paths_of_each(&cases, &mut counts, || stop.flow());
                outcome.map_err(|error| match is_array {
                    false => exception(error),
                    true => at_index(counts.len(), error),
                })
            })
        })?;
        // Converting a big integer takes several calls into Python, which most counts can avoid.
        let convert = |count: &BigUint| match u64::try_from(count) {
            Ok(small) => Ok(PyInt::new(starts.py(), small)),
            Err(_) => count.into_pyobject(starts.py()),
        };
        counts.iter().map(convert).collect()
    }

    /// Draws seeded cases with their distances. A `distance` of -1 asks for impossible cases.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        count: u64,
        distance: Option<i64>,
        seed: u64,
        uniform: bool,
        solvable: bool,
    ) -> PyResult<(CaseArrays<'py>, Array<'py, i32>)> {
        let distance =
            distance.map(|moves| moves.try_into().map_or(Distance::Impossible, Distance::Moves));
        let domain = self.domain(py, solvable)?;
        let draw = if uniform { Domain::uniform_sample } else { Domain::sample };
        let sample = interruptibly(py, |_| {
            draw(&domain, count, distance, seed).map_err(|error| match error.kind() {
                ErrorKind::TooLarge => bad_input(format!("{error}; leave out uniform=True")),
                _ => exception(error),
            })
        })?;
        let (cases, distances): (Vec<Case>, Vec<i32>) =
            sample.iter().map(|(case, distance)| (*case, number(*distance))).unzip();
        Ok((arrays_of(py, &cases), PyArray1::from_vec(py, distances)))
    }

    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u64>> {
        let spec = self.spec()?;
        let boards = interruptibly(py, |stop| {
            Ok(spec.boards().take_while(|_| stop.flow().is_continue()).map(Board::mask).collect())
        })?;
        Ok(PyArray1::from_vec(py, boards))
    }

    /// Each edge's two indices and the number of its move, side by side.
    fn graph<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        matrix::graph(py, self.spec()?, &self.moves)
    }

    /// The entries, and how many rows they are.
    fn matrix<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, u8>, usize)> {
        matrix::matrix(py, &self.choice)
    }

    /// The number of cases at each distance.
    fn histogram(&self, py: Python<'_>) -> PyResult<Vec<u64>> {
        matrix::histogram(py, &self.choice)
    }

    /// Checks a heuristic, which is called with arrays of starts and targets and returns an array
    /// of float64.
    fn check_heuristic(
        &self,
        py: Python<'_>,
        heuristic: Py<PyAny>,
        seed: u64,
    ) -> PyResult<heuristic::Report> {
        heuristic::check(py, &*self.domain(py, false)?, &heuristic, seed)
    }
}

impl Core {
    fn spec(&self) -> PyResult<TableSpec> {
        self.choice.spec().map_err(exception)
    }

    fn fill_numbers(
        &self,
        cases: (&Masks<'_>, Option<&Masks<'_>>),
        mut out: PyReadwriteArray1<'_, i32>,
        ask: impl Fn(&Oracle, &[Case], &mut Vec<Distance>) -> Result<(), Error> + Sync,
    ) -> PyResult<()> {
        let out = (out.as_slice_mut()?, 1);
        self.asking(|oracle| {
            answer_each(oracle, cases, out, |_, cases, found| ask(oracle, cases, found), number)
        })
    }

    fn add_paths(
        &self,
        oracle: &Oracle,
        cases: &[Case],
        out: &mut Vec<Option<PyResult<Vec<usize>>>>,
    ) -> Result<(), Error> {
        self.problem.numbered_paths(oracle, cases, |case, numbers| {
            out.push(numbers.map(|numbers| self.moves.indices(case.start, numbers)));
        })
    }

    /// Calls `ask` between two checks of the tables. One that was cut short must not be read, and
    /// one that changed meanwhile must not be believed.
    fn asking<T>(&self, ask: impl FnOnce(&Oracle) -> PyResult<T>) -> PyResult<T> {
        let oracle = self.oracle.lock().unwrap_or_else(PoisonError::into_inner).clone();
        oracle.check_unchanged().map_err(exception)?;
        let answer = ask(&oracle);
        oracle.check_unchanged().map_err(exception)?;
        answer
    }

    fn domain(&self, py: Python<'_>, only_solvable: bool) -> PyResult<Arc<Domain>> {
        let kept = || self.domains.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept()[usize::from(only_solvable)].clone();
        let domain = known.map_or_else(
            || {
                interruptibly(py, |_| {
                    let oracle = new_oracle(&self.choice, self.budget)?;
                    let mut problem = self.problem.clone();
                    problem.allowed.impossible &= !only_solvable;
                    Domain::for_problem(oracle, &problem).map(Arc::new).map_err(exception)
                })
            },
            Ok,
        )?;
        domain.oracle().check_unchanged().map_err(exception)?;
        Ok(kept()[usize::from(only_solvable)].insert(domain).clone())
    }
}

fn new_oracle(choice: &TableChoice, budget: f64) -> PyResult<Oracle> {
    let oracle = choice.oracle().and_then(|oracle| oracle.with_budget(budget));
    Ok(oracle.map_err(exception)?.watched_by(|_, _| watch_signals()))
}

fn case(start: u64, target: Option<u64>) -> Case {
    Case { start: Board::from_mask(start), target: target.map(Board::from_mask) }
}

fn number(distance: Distance) -> i32 {
    distance.moves().map_or(-1, u32::cast_signed)
}
