//! `fewest problems`: lists the built-in problems, as text or as JSON.

use clap::Args;
use fewest::problem::Problem;
use serde_json::{Value, json};

use crate::shared::failure::{Failure, print};

/// List the built-in problems, which --problem names
#[derive(Args)]
#[command(after_help = "\
Examples:
  fewest problems
  fewest stress --problem p1225 -- ./my-solver")]
pub(crate) struct Problems {
    /// Print one JSON array
    #[arg(long)]
    json: bool,
}

impl Problems {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let problems = Problem::all_built_in();
        if self.json {
            return print(format!("{}\n", problems.map(as_json).collect::<Value>()));
        }
        let row = |[name, puzzle, cases, answer, title]: [&str; 5]| {
            format!("{name:<22}{puzzle:<19}{cases:<11}{answer:<8}{title}\n")
        };
        let rows = problems.map(|problem| {
            let names =
                Vec::from_iter(problem.name.iter().chain(&problem.aliases).map(String::as_str));
            let title = problem.title.as_deref().unwrap_or_default();
            row([
                &names.join(", "),
                &problem.puzzle.to_string(),
                cases(&problem),
                problem.output.form.name(),
                title,
            ])
        });
        print(row(["name", "puzzle", "cases", "answer", "title"]) + &rows.collect::<String>())
    }
}

fn cases(problem: &Problem) -> &'static str {
    match problem.input.cases.end() {
        _ if problem.input.counted => "counted",
        1 => "one",
        _ => "until-end",
    }
}

fn as_json(problem: Problem) -> Value {
    json!({
        "name": problem.name,
        "aliases": problem.aliases,
        "title": problem.title,
        "puzzle": problem.puzzle.name(),
        "size": problem.puzzle.size().to_string(),
        "cases": cases(&problem),
        "answer": problem.output.form.name(),
        "time_limit": problem.time_limit.map(|limit| limit.as_secs_f64()),
        "memory_limit": problem.memory_limit,
    })
}
