//! A compiled submission, which owns the files that were built for it.

use tempfile::TempDir;

use super::solver::Solver;
use crate::solver::handed::Staged;

/// A submission that is ready to run. Dropping it removes what was compiled.
#[derive(Debug)]
pub struct Program {
    pub(in crate::solver) solver: Solver,
    /// An executable has no folder, and neither has a program whose files were removed.
    pub(in crate::solver) folder: Option<TempDir>,
    /// The copies of a student's files.
    pub(in crate::solver) staged: Option<Staged>,
}

impl Program {
    /// The solver, to be given to [`Stress::run`](crate::solver::Stress::run).
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The standard, edition or encoding under which it compiled, unless the user's flags chose.
    pub fn standard(&self) -> Option<&'static str> {
        self.solver.recipe()?.dialect
    }

    /// The standard headers that a C++ source uses without including them, as older compilers
    /// allowed, or `bits/stdc++.h` if the compiler lacks that. They were supplied.
    pub fn added_headers(&self) -> &[&'static str] {
        self.solver.recipe().map_or(&[], |recipe| &recipe.headers)
    }

    /// Removes what was compiled. The program still tells how it was built, but cannot run.
    pub(in crate::solver) fn remove_files(&mut self) {
        (self.folder, self.staged) = (None, None);
    }
}
