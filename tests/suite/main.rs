//! The product's behaviour, through its binaries and public API, against an independent search.

mod reference;
mod support;

// Compiled by the stress tests as a program of its own; listed so that it is linted too.
#[allow(dead_code)]
mod solver;

#[cfg(target_os = "linux")]
mod as_a_judge;
mod bounded;
mod bulk;
mod check;
#[cfg(unix)]
mod class;
mod columns;
#[cfg(unix)]
mod compiling;
#[cfg(target_os = "linux")]
mod confinement;
mod damage;
mod direct;
#[cfg(unix)]
mod edits;
#[cfg(unix)]
mod explanations;
mod export;
#[cfg(unix)]
mod exported;
#[cfg(unix)]
mod exported_support;
#[cfg(unix)]
mod exports;
#[cfg(unix)]
mod extra_cases;
mod fast_reader;
#[cfg(unix)]
mod files;
mod format;
mod format_2;
mod goals;
#[cfg(unix)]
mod grade;
mod input;
mod judge_calls;
mod labelled;
mod large;
mod lists;
#[cfg(target_os = "linux")]
mod machine_faults;
#[cfg(unix)]
mod manual;
mod named_answers;
mod never_misread;
#[cfg(unix)]
mod package;
#[cfg(unix)]
mod package_judges;
#[cfg(unix)]
mod package_setter;
#[cfg(unix)]
mod package_statement;
#[cfg(target_os = "linux")]
mod package_tools;
mod permute;
mod permute_support;
mod problems;
mod problems_files;
mod publication;
mod puzzle_files;
mod query;
mod sources;
mod stress;
mod stress_batches;
#[cfg(target_os = "linux")]
mod stress_limits;
#[cfg(unix)]
mod stress_processes;
#[cfg(unix)]
mod stress_wording;
mod table;
mod test_layouts;
mod test_sets;
mod tile_paths;
mod tiles;
