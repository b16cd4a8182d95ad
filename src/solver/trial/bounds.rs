//! Settles the limits of one run from the user's settings, the problem's limits and the defaults.

use std::time::Duration;

use super::settings::Trial;
use crate::direct::Method;
use crate::judge::{MAX_PATH_BYTES, Plan};
use crate::problem::{Acceptance, AnswerForm};
use crate::solver::run::Bounds;

/// The least wall-clock limit by default for an input of one case.
const CASE_WALL: Duration = Duration::from_secs(5);
/// The least wall-clock limit by default for an input of several cases.
const BATCH_WALL: Duration = Duration::from_secs(60);
/// The default wall-clock limit is this many times the CPU limit.
const WALL_PER_CPU: u32 = 3;
/// What a run may print beyond the longest right answers.
const EXTRA_OUTPUT_BYTES: u64 = 8 << 20;
/// No line of a right answer is longer than this, apart from the problem's own wording.
const LINE_BYTES: u64 = 16;

impl<'a> Trial<'a> {
    /// The limits of a run on these cases.
    pub(in crate::solver) fn bounds(&self, cases: &Plan) -> Bounds<'a> {
        let (cpu, memory_mib) = self.limits_of_problem();
        let cpu = self.limits.cpu.or(cpu);
        let room = cpu.unwrap_or_default().saturating_mul(WALL_PER_CPU);
        let least_wall = if cases.len() == 1 { CASE_WALL } else { BATCH_WALL };
        Bounds {
            wall: self.limits.wall.unwrap_or(room.max(least_wall)),
            cpu,
            memory_mib: self.limits.memory_mib.or(memory_mib).or(self.solver.default_memory_mib()),
            output_bytes: self.most_output_bytes(cases),
            files: self.files(),
            sandbox: self.limits.sandbox.as_ref(),
            allows_overtime: self.explains && !self.shared.has_hung(),
            unreported_mib: 0,
        }
    }

    /// The problem's limits on processor time and on memory, as they apply to this solver here.
    fn limits_of_problem(&self) -> (Option<Duration>, Option<u64>) {
        // They are meant for the problem's own inputs, and say nothing about a larger batch.
        if self.cases_per_input() > self.problem.input.most_cases_expected() {
            return (None, None);
        }
        let mut cpu = self.problem.time_limit.map(|cpu| self.limits.scaled(cpu));
        let mut memory_mib = self.problem.memory_limit;
        // Judges give slow languages about this much more.
        if self.solver.is_interpreted() {
            cpu = cpu.map(|cpu| cpu.saturating_mul(3).saturating_add(Duration::from_secs(2)));
            memory_mib = memory_mib.map(|mib| mib.saturating_mul(2).saturating_add(128));
        }
        (cpu, memory_mib)
    }

    fn most_output_bytes(&self, cases: &Plan) -> u64 {
        let (puzzle, output) = (cases.oracle().puzzle(), &self.problem.output);
        let cells = u64::from(puzzle.size().cells());
        let most_moves = match output.acceptance(output.form) {
            _ if output.form == AnswerForm::Count => 0,
            Acceptance::Any { most: None } => MAX_PATH_BYTES as u64 / LINE_BYTES,
            Acceptance::Any { most: Some(most) } => cells.pow(3).max(most.into()),
            // A sliding tile may have to go round and round.
            _ if Method::of(puzzle).is_search() => cells.pow(3),
            _ => cells.max(cells * cells / 4),
        };
        let sentence = output.count_text.as_ref().map_or(0, String::len);
        let words = (output.impossible.len() + output.answer_separator.len() + sentence) as u64;
        let wording =
            output.heading_of(cases.len()).len() as u64 + words.saturating_sub(LINE_BYTES);
        EXTRA_OUTPUT_BYTES + cases.len() * (LINE_BYTES * (1 + most_moves) + wording)
    }
}
