//! The commands of `fewest`. The first group of modules is what they share, and the second has one
//! module for each command.

mod against;

mod help;

pub(super) mod interrupt;
mod limits;
mod options;
mod output;
mod progress;
mod protocol;
mod submissions;

mod audit;
mod build;
mod cases;
mod check;
mod completions;
mod draw;
mod export;
mod grade;
mod info;
mod package;
mod pattern_info;
mod problems;
mod score;
mod stress;
mod validate;
mod verify;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::cli::failure::{Failure, survive_truncated_tables};

/// Ground truth for small board puzzles: build distance tables and judge other solvers
#[derive(Parser)]
#[command(name = "fewest", version, max_term_width = 100, args_override_self = true)]
#[command(after_help = "\
Exit codes: 0 done, 1 a solver, candidate or test set is wrong, 2 bad usage or input, 3 a table
or the system failed. `check` and `validate` use their protocol's codes.
`fewest-query` answers cases.

Examples:
  fewest build
  fewest stress --problem p1225 solver.cpp")]
enum Command {
    Build(build::BuildArgs),
    Verify(verify::VerifyArgs),
    Info(info::InfoArgs),
    Problems(problems::ProblemsArgs),
    Stress(stress::StressArgs),
    Grade(grade::GradeArgs),
    Score(score::ScoreArgs),
    Check(check::CheckArgs),
    Validate(validate::ValidateArgs),
    Cases(cases::CasesArgs),
    Audit(audit::AuditArgs),
    Draw(draw::DrawArgs),
    Export(export::ExportArgs),
    Package(package::PackageArgs),
    Completions(completions::CompletionsArgs),
}

/// Runs `fewest`.
pub fn main() {
    // `check` and `validate` must fail with their protocol's code even on bad usage. So the
    // command's name is looked for before parsing, wherever it stands.
    let mut commands = help::grouped(Command::command());
    let named = std::env::args_os().skip(1).find_map(|word| commands.find_subcommand(word));
    let called_by_judge =
        named.is_some_and(|command| matches!(command.get_name(), "check" | "validate"));
    if called_by_judge {
        protocol::fail_on_panic();
    }
    let matches = commands.try_get_matches_from_mut(std::env::args_os());
    let command = matches.and_then(|matches| Ok((Command::from_arg_matches(&matches)?, matches)));
    let (command, matches) = command.unwrap_or_else(|error| {
        if called_by_judge && error.use_stderr() {
            protocol::fail(error.to_string().trim_start_matches("error: ").trim_end());
        }
        error.exit()
    });
    let typed = matches.subcommand().map_or(&matches, |(_, typed)| typed);
    interrupt::survive_file_size_limit();
    survive_truncated_tables(called_by_judge);
    let outcome = match command {
        Command::Build(build) => build.run(),
        Command::Verify(verify) => verify.run(),
        Command::Info(info) => info.run(),
        Command::Problems(problems) => problems.run(),
        Command::Stress(stress) => stress.run(typed),
        Command::Grade(grade) => grade.run(typed),
        Command::Score(score) => score.run(),
        Command::Check(check) => protocol::conclude(check.run()),
        Command::Validate(validate) => protocol::conclude(validate.run()),
        Command::Cases(cases) => cases.run(),
        Command::Audit(audit) => audit.run(),
        Command::Draw(draw) => draw.run(),
        Command::Export(export) => export.run(),
        Command::Package(package) => package.run(),
        Command::Completions(completions) => completions.run(Command::command()),
    };
    interrupt::die_if_signalled();
    outcome.unwrap_or_else(Failure::exit);
}
