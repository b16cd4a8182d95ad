//! Finds the students in the folder or the zip of a class.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use super::choice::choose;
use super::export::Exported;
use super::kinds::{foreign_language, is_foreign_archive, is_project_folder, is_source_folder};
use crate::error::Result;
use crate::files::is_zip;
use crate::solver::compile::{Language, Submission, is_header};
use crate::solver::handed::{Absence, HandedFile, Item, Opener};
use crate::solver::run::absolute;

/// The most folders around a class that are looked through.
const MAX_WRAPPERS: usize = 4;

/// What one student has handed in: a folder, a zip, the files that share the prefix of an export from
/// Canvas, Moodle or Blackboard, or one loose file.
#[derive(Debug, Clone)]
pub struct Student {
    name: OsString,
    path: PathBuf,
    work: Work,
}

#[derive(Debug, Clone)]
enum Work {
    /// Files, folders and zips, among which the solver has to be found.
    Parts(Vec<HandedFile>),
    Loose(Box<Submission>),
}

impl Student {
    /// The students directly inside each of the paths, in the order of their files' names. A path is a
    /// folder, a zip or a loose file. `on_other` is told of each file that is no student's, unless it is
    /// hidden.
    ///
    /// # Errors
    ///
    /// It fails if a path cannot be read, or holds no student.
    pub fn find(paths: &[impl AsRef<Path>], mut on_other: impl FnMut(&Path)) -> Result<Vec<Self>> {
        let (mut found, mut exported) = (Vec::new(), Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let metadata = path.metadata().map_err(Absence::unreadable(path))?;
            if export_of(path).is_some() || metadata.is_file() && foreign_language(path).is_some() {
                exported.push(Item::at(path));
            } else if metadata.is_dir() || is_zip(path) {
                let students = Self::in_class(path, &mut on_other);
                let students = students.map_err(Absence::unreadable(path))?;
                if students.is_empty() {
                    return Err(Absence::NoSolver(Vec::new()).error(path));
                }
                found.extend(students);
            } else {
                found.extend(Submission::find(&[path], |_| ())?.into_iter().map(Self::loose));
            }
        }
        found.extend(Self::among(&exported, &mut on_other));
        let mut seen = HashSet::new();
        found.retain(|student| seen.insert(absolute(&student.path)));
        Ok(found)
    }

    /// The one student whose folder or zip this is, or to whom an export has given this file.
    pub(crate) fn at(path: impl Into<PathBuf>) -> Option<Self> {
        let path = path.into();
        let Some(Exported { key, .. }) = export_of(&path) else {
            return Some(Item::at(&path)).filter(is_folder_or_zip).as_ref().map(Self::whole);
        };
        let mut items = Item::at(&path.with_file_name(".")).inside().ok()?;
        items.retain(|item| export_of(&item.shown).is_some_and(|other| other.key == key));
        Self::among(&items, &mut |_| ()).pop()
    }

    fn in_class(class: &Path, on_other: &mut dyn FnMut(&Path)) -> io::Result<Vec<Self>> {
        let is_zip = !class.is_dir();
        let mut items =
            if is_zip { Opener::class_zip(&Item::at(class))? } else { Item::at(class) }.inside()?;
        for _ in 0..MAX_WRAPPERS {
            let [only] = &Self::among(&items, &mut |_| ())[..] else { break };
            let is_only = |item: &Item| item.shown == only.path && item.is_folder();
            let Some(place) = items.iter().position(is_only) else { break };
            let Ok(inside) = items[place].inside() else { break };
            let is_named_so = is_zip && only.path.file_name() == class.file_stem();
            if export_of(&only.path).is_some() || !is_named_so && !is_class(&inside, is_zip) {
                break;
            }
            items.remove(place);
            std::mem::replace(&mut items, inside).iter().for_each(|other| on_other(&other.shown));
        }
        let items = items.into_iter().flat_map(|item| export_inside(&item).unwrap_or(vec![item]));
        Ok(Self::among(&Vec::from_iter(items), on_other))
    }

    /// The students whose work the items of one folder are.
    fn among(items: &[Item], on_other: &mut dyn FnMut(&Path)) -> Vec<Self> {
        let (mut groups, mut places) = (Vec::<Vec<&Item>>::new(), HashMap::new());
        let lookalikes = lookalike_keys(items);
        let is_real = |export: &Exported<'_>| !lookalikes.contains(&export.key);
        let mut namesakes = HashMap::<&str, usize>::new();
        for item in items {
            let export = export_of(&item.shown).filter(is_real);
            let place =
                export.as_ref().map(|e| *places.entry(e.key.clone()).or_insert(groups.len()));
            match place.and_then(|place| groups.get_mut(place)) {
                Some(group) => group.push(item),
                None => {
                    groups.push(vec![item]);
                    export.iter().for_each(|e| *namesakes.entry(e.student).or_default() += 1);
                }
            }
        }
        let files = items.iter().filter(|item| !item.is_folder()).map(named_file);
        let loose = Submission::among(&Vec::from_iter(files), &mut Opener::new());
        let mut loose =
            HashMap::<_, _>::from_iter(loose.into_iter().map(|one| (one.path.clone(), one)));
        let student = |group: Vec<&Item>| {
            let (item, path) = (group[0], group[0].shown.clone());
            let (name, parts) = match export_of(&item.shown).filter(is_real) {
                Some(export) if namesakes[export.student] > 1 => {
                    (export.key.into(), originals(&group))
                }
                Some(export) => (export.student.into(), originals(&group)),
                None if is_folder_or_zip(item) => return Some(Self::whole(item)),
                None if foreign_language(&path).is_some()
                    || is_foreign_archive(&path)
                    || item.files[0].is_repeated && loose.contains_key(&path) =>
                {
                    (path.file_name()?.into(), vec![named_file(item)])
                }
                None => {
                    return loose.remove(&path).map(Self::loose).or_else(|| {
                        on_other(&path);
                        None
                    });
                }
            };
            Some(Self { name, path, work: Work::Parts(parts) })
        };
        groups.into_iter().filter_map(student).collect()
    }

    fn whole(item: &Item) -> Self {
        let path = item.shown.clone();
        let name = if item.is_folder() { path.file_name() } else { path.file_stem() };
        Self { name: name.unwrap_or_default().into(), path, work: Work::Parts(item.files.clone()) }
    }

    fn loose(solver: Submission) -> Self {
        let (name, path) =
            (solver.path.file_name().unwrap_or_default().into(), solver.path.clone());
        Self { name, path, work: Work::Loose(solver.into()) }
    }

    /// The name of the folder or the loose file, that of the zip without its extension, or that which
    /// an export gives the student.
    pub fn name(&self) -> &OsStr {
        &self.name
    }

    /// Where the folder, the zip or the first file is. Inside a zip it is a path such as `class.zip/ann`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the work is one loose source or executable, which is then the solver.
    pub(crate) fn is_loose(&self) -> bool {
        matches!(self.work, Work::Loose(_))
    }

    /// The student's one solver, together with the other files of its program. If `is_entry` is
    /// given, only a file whose path it accepts can be the one in which the program starts.
    ///
    /// # Errors
    ///
    /// It fails with [`ErrorKind::InvalidInput`](crate::ErrorKind::InvalidInput) if the work cannot be read, or
    /// has no solver, or several, or one in a language that cannot be built.
    /// An error of any other kind is the machine's.
    pub fn solver(&self, is_entry: Option<&dyn Fn(&Path) -> bool>) -> Result<Submission> {
        match &self.work {
            Work::Parts(parts) => choose(&self.path, parts, is_entry),
            Work::Loose(solver) => Ok((**solver).clone()),
        }
    }
}

fn export_of(path: &Path) -> Option<Exported<'_>> {
    Exported::of(path.file_name()?.to_str()?)
}

fn is_folder_or_zip(item: &Item) -> bool {
    item.is_folder() || is_zip(&item.shown)
}

/// The keys of names that only look as Canvas's do, such as `hw_1_2_ann.c` and `hw_1_2_bob.c`. Canvas
/// gives each file a number of its own, and exports no folders, though a zip may have been unpacked.
fn lookalike_keys(items: &[Item]) -> HashSet<String> {
    let (mut stems, mut with_folder, mut keys) = (HashMap::new(), HashSet::new(), HashSet::new());
    for item in items {
        let Some(Exported { key, original, file_id: Some(id), .. }) = export_of(&item.shown) else {
            continue;
        };
        let stem = original.split('.').next();
        if *stems.entry((key.clone(), id)).or_insert(stem) != stem
            || item.is_folder() && !with_folder.insert(key.clone())
        {
            keys.insert(key);
        }
    }
    keys
}

/// The items of a folder or a zip that is itself an export of several students, such as one section.
fn export_inside(item: &Item) -> Option<Vec<Item>> {
    let inside = match item.is_folder() {
        _ if !is_folder_or_zip(item) || export_of(&item.shown).is_some() => return None,
        true => item.inside(),
        false => Opener::class_zip(item).and_then(|zip| zip.inside()),
    };
    inside.ok().filter(|inside| is_export(inside))
}

fn is_export(items: &[Item]) -> bool {
    let keys = items.iter().filter_map(|item| Some(export_of(&item.shown)?.key));
    HashSet::<_>::from_iter(keys).difference(&lookalike_keys(items)).count() > 1
}

/// Whether the only folder of a class is the class itself, going by the items `inside` it. It is if it
/// holds several students, and no sources of a project. On the disk, a loose source is a project's too.
fn is_class(inside: &[Item], is_zip: bool) -> bool {
    let is_of_project = |item: &Item| match item.is_folder() {
        true => is_source_folder(&item.shown),
        false => !is_zip && Language::of(&item.shown).is_some(),
    };
    let is_student = |item: &&Item| match is_folder_or_zip(item) {
        true => !is_project_folder(&item.shown),
        false => Language::of(&item.shown).is_some(),
    };
    is_export(inside)
        || inside.iter().filter(is_student).count() > 1 && !inside.iter().any(is_of_project)
}

/// The file that an item is, under its own name.
fn named_file(item: &Item) -> HandedFile {
    let mut file = item.files[0].clone();
    file.name = item.shown.file_name().unwrap_or_default().into();
    file
}

/// The files of one student's items in an export, under the names that the student gave them.
fn originals(items: &[&Item]) -> Vec<HandedFile> {
    let exports = Vec::from_iter(items.iter().filter_map(|item| export_of(&item.shown)));
    let plain = |export: &Exported<'_>| export.unnumbered.clone().unwrap_or(export.original.into());
    let plain_names = Vec::from_iter(exports.iter().map(plain));
    let mut files = Vec::new();
    for ((item, export), name) in items.iter().zip(&exports).zip(&plain_names) {
        // `part-1.c` and `part-2.c` are two files, and not two versions of `part.c`.
        let is_alone = plain_names.iter().filter(|other| *other == name).count() == 1;
        let mut names = vec![if is_alone { name.as_str() } else { export.original }];
        // The number may be the student's own, so a header or a table gets both names.
        let is_named_by_others = is_header(name.as_ref()) || name.ends_with(".txt");
        names.extend(Some(export.original).filter(|&own| own != names[0] && is_named_by_others));
        for name in names.into_iter().map(|name| Path::new(name).file_name()) {
            files.extend(item.files.iter().cloned().map(|mut file| {
                file.name = PathBuf::from_iter(name.into_iter().chain(&file.name));
                file
            }));
        }
    }
    files
}
