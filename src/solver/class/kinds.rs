//! What the name of a file or a folder says about it.

use std::ffi::OsStr;
use std::path::Path;

use crate::solver::compile::Language;

/// The extensions of the languages in which students write solvers, but which cannot be built here.
const FOREIGN: &[(&str, &str)] = &[
    ("cs", "C#"),
    ("dart", "Dart"),
    ("dpr", "Pascal"),
    ("f90", "Fortran"),
    ("go", "Go"),
    ("hs", "Haskell"),
    ("ipynb", "a Jupyter notebook"),
    ("jl", "Julia"),
    ("js", "JavaScript"),
    ("kt", "Kotlin"),
    ("lua", "Lua"),
    ("m", "MATLAB"),
    ("mjs", "JavaScript"),
    ("ml", "OCaml"),
    ("pas", "Pascal"),
    ("php", "PHP"),
    ("pp", "Pascal"),
    ("r", "R"),
    ("rb", "Ruby"),
    ("scala", "Scala"),
    ("swift", "Swift"),
    ("ts", "TypeScript"),
    ("vb", "Visual Basic"),
    ("zig", "Zig"),
];

const TOOLS_FOLDERS: &str = "venv site-packages node_modules cmakefiles";
/// A folder that holds this file was made by Cargo or a like tool.
pub(super) const CACHE_MARK: &str = "CACHEDIR.TAG";
/// A virtual environment of Python has these folders beside its mark. The student's own files may lie
/// there too.
pub(super) const ENVIRONMENT_MARK: &str = "pyvenv.cfg";
pub(super) const ENVIRONMENT_FOLDERS: &str = "bin include lib lib64 scripts share";

const TEST_FOLDERS: &str = "test tests testing doc docs html";
const BUILD_SCRIPTS: &str = "setup.py conftest.py build.py build.rs configure gradlew mvnw \
    build.sh clean.sh compile.sh make.sh run.sh";
const SOURCE_FOLDERS: &str = "src source include";
const PROJECT_FOLDERS: &str = "lib bin build data";

pub(super) fn is_among(name: Option<&OsStr>, known: &str) -> bool {
    name.is_some_and(|name| known.split(' ').any(|known| name.eq_ignore_ascii_case(known)))
}

/// The language of a source that cannot be built. One that was saved as `main.c.txt` counts too.
pub(super) fn foreign_language(path: &Path) -> Option<&'static str> {
    let is_renamed = is_among(path.extension(), "txt rtf doc docx pdf")
        && Language::of(path.file_stem()?.as_ref()).is_some();
    let known = FOREIGN.iter().find(|(extension, _)| is_among(path.extension(), extension));
    known.map(|(_, language)| *language).or(is_renamed.then_some("a source saved as a document"))
}

/// Whether a tool has made the folder, or the folder that this zip is named for.
pub(super) fn is_tools_folder(path: &Path) -> bool {
    is_among(path.file_stem(), TOOLS_FOLDERS)
}

/// Whether the file at this path in a student's work is a test, a document's part or a build script.
pub(super) fn is_auxiliary(name: &Path) -> bool {
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let is_named_test =
        stem.split(['_', '-', '.']).any(|word| is_among(Some(word.as_ref()), "test tests"))
            || stem.ends_with("Test")
            || stem.strip_prefix("Test").is_some_and(|rest| rest.starts_with(char::is_uppercase));
    let mut folders = name.ancestors().skip(1).map(Path::file_name);
    is_named_test
        || is_among(name.file_name(), BUILD_SCRIPTS)
        || folders.any(|folder| is_among(folder, TEST_FOLDERS))
}

/// Whether a folder of this name belongs to a project, and is not named for a student.
pub(super) fn is_project_folder(path: &Path) -> bool {
    [PROJECT_FOLDERS, TEST_FOLDERS, TOOLS_FOLDERS]
        .iter()
        .any(|known| is_among(path.file_name(), known))
}

pub(super) fn is_source_folder(path: &Path) -> bool {
    is_among(path.file_name(), SOURCE_FOLDERS)
}

/// Whether the file is an archive that cannot be opened here.
pub(super) fn is_foreign_archive(path: &Path) -> bool {
    is_among(path.extension(), "rar 7z tar gz tgz xz bz2")
}
