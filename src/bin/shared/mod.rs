//! What both binaries need: the `settings` that their flags mean, the `case_files` that they read,
//! and each `failure` with its `remedy`.

pub(crate) mod case_files;
pub(crate) mod failure;
pub(crate) mod remedy;
pub(crate) mod settings;
