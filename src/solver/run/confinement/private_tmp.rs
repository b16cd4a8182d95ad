//! A mount namespace in which `/tmp` and `/dev/shm` are folders of a solver's own.
//!
//! glibc's `tmpfile` and `sem_open` use those two paths whatever `TMPDIR` says, and the real ones hold
//! other people's files. What the solver needs of the real ones, such as its program, is mounted again
//! at its old place. To make a namespace takes as long as a short run, so many runs join the same one.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_int};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use rustix::mount::{MountPropagationFlags, mount_bind_recursive, mount_change};
use rustix::process::{chdir, chroot, fchdir, getegid, geteuid};
use rustix::thread::move_into_link_name_space;
use tempfile::TempDir;

use super::{c_path, checked};
use crate::solver::run::folder::temporary_folder;
use crate::solver::run::vfork;

/// Each folder that is replaced, and the name of its replacement in the scratch folder.
const REPLACED: [(&str, &str); 2] = [("/tmp", "tmp"), ("/dev/shm", "shm")];

/// The namespaces that this process can make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Namespaces {
    /// Root needs no user namespace, in which it could not read other users' files.
    Mount,
    UserAndMount,
}

impl Namespaces {
    /// The first kind that works. Ubuntu 24.04 and most containers allow neither.
    pub(super) fn probe() -> Option<Self> {
        let works = |&kind: &Self| {
            // SAFETY: the task makes only system calls.
            let enter = |tmp: PrivateTmp| unsafe { vfork::run_in_child(0, || tmp.enter()) };
            PrivateTmp::new(kind, &[], &[], &[]).and_then(enter).is_ok()
        };
        [Self::Mount, Self::UserAndMount].into_iter().find(works)
    }

    fn clone_flags(self) -> c_int {
        libc::CLONE_NEWNS | if self == Self::UserAndMount { libc::CLONE_NEWUSER } else { 0 }
    }
}

pub(super) struct PrivateTmp {
    handles: Handles,
    folders: Vec<PathBuf>,
    _scratch: TempDir,
}

/// The descriptors that keep a namespace alive without a process.
struct Handles {
    user: Option<OwnedFd>,
    mount: OwnedFd,
    /// This process's root folder. `setns` resets a process's root, which would undo a `chroot`.
    root: OwnedFd,
}

struct Bind {
    source: CString,
    target: CString,
    is_writable: bool,
}

impl PrivateTmp {
    /// Makes a namespace in which the `readable` and `writable` paths are mounted at their real places. The
    /// links and folders through which the `named` paths lead are made again, so that those still resolve.
    pub(super) fn new(
        kind: Namespaces,
        readable: &[&PathBuf],
        writable: &[PathBuf],
        named: &[&Path],
    ) -> io::Result<Self> {
        let scratch = temporary_folder()?;
        let paths = readable.iter().map(|&path| (path, false));
        let paths = paths.chain(writable.iter().map(|path| (path, true)));
        let real =
            |(path, is_writable): (&PathBuf, _)| Some((path.canonicalize().ok()?, is_writable));
        let mut kept = Vec::from_iter(paths.filter_map(real));
        let mut stops = BTreeSet::new();
        for path in named.iter().filter(|path| path.is_absolute()) {
            if path.canonicalize().is_ok_and(|real| real != *path) {
                add_stops(path, &mut stops);
            }
        }
        // A folder is mounted before what is in it.
        kept.sort();
        kept.dedup();
        let (mut binds, mut covers, mut folders) = (Vec::new(), Vec::new(), Vec::new());
        for (replaced, name) in REPLACED {
            let Ok(replaced) = Path::new(replaced).canonicalize() else { continue };
            let folder = scratch.path().join(name);
            fs::create_dir(&folder)?;
            for stop in &stops {
                let Ok(inner) = stop.strip_prefix(&replaced) else { continue };
                match stop.read_link() {
                    Ok(target) => std::os::unix::fs::symlink(target, folder.join(inner))?,
                    Err(_) if stop.is_dir() => fs::create_dir_all(folder.join(inner))?,
                    Err(_) => {}
                }
            }
            for (path, is_writable) in &kept {
                if let Ok(inner) = path.strip_prefix(&replaced) {
                    let target = mount_point(&folder.join(inner), path.is_dir())?;
                    binds.push(Bind { source: c_path(path)?, target, is_writable: *is_writable });
                }
            }
            // The source is relative, as the first of these mounts may cover the scratch folder.
            let (source, target) = (c_path(name.as_ref())?, c_path(&replaced)?);
            covers.push(Bind { source, target, is_writable: true });
            folders.push(folder);
        }
        binds.extend(covers);
        let handles = Handles::new(kind, &c_path(scratch.path())?, &binds)?;
        Ok(Self { handles, folders, _scratch: scratch })
    }

    /// The folders that stand in for the real ones, by their real paths.
    pub(super) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Moves the calling process into the namespace, and to its root. It makes only system calls.
    pub(super) fn enter(&self) -> io::Result<()> {
        let Handles { user, mount, root } = &self.handles;
        for namespace in user.iter().chain([mount]) {
            move_into_link_name_space(namespace.as_fd(), None)?;
        }
        fchdir(root)?;
        Ok(chroot(c".")?)
    }
}

impl Handles {
    /// Has a child make the namespace, mount the `binds` in it from `folder`, and leave its handles here.
    fn new(kind: Namespaces, folder: &CStr, binds: &[Bind]) -> io::Result<Self> {
        let has_user = kind == Namespaces::UserAndMount;
        let same = |id: u32| format!("{id} {id} 1");
        let identity = [
            (c"/proc/self/setgroups", "deny".into()),
            (c"/proc/self/gid_map", same(getegid().as_raw())),
            (c"/proc/self/uid_map", same(geteuid().as_raw())),
        ];
        let open =
            |path: &CStr, flags| rustix::fs::open(path, flags | OFlags::CLOEXEC, Mode::empty());
        let mut handles = None;
        let make = || {
            for (file, text) in identity.iter().filter(|_| has_user) {
                rustix::io::write(open(file, OFlags::WRONLY)?, text.as_bytes())?;
            }
            // Without this the mounts would appear outside too, and be emptied with the scratch folder.
            mount_change(c"/", MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC)?;
            chdir(folder)?;
            binds.iter().try_for_each(Bind::mount)?;
            handles = Some(Self {
                user: has_user.then(|| open(c"/proc/self/ns/user", OFlags::RDONLY)).transpose()?,
                mount: open(c"/proc/self/ns/mnt", OFlags::RDONLY)?,
                root: open(c"/", OFlags::PATH)?,
            });
            Ok(())
        };
        // SAFETY: the task makes only system calls, and its descriptors are this process's too.
        unsafe { vfork::run_in_child(kind.clone_flags() | libc::CLONE_FILES, make) }?;
        handles.ok_or(io::ErrorKind::Interrupted.into())
    }
}

impl Bind {
    fn mount(&self) -> io::Result<()> {
        mount_bind_recursive(&*self.source, &*self.target)?;
        if self.is_writable {
            return Ok(());
        }
        // Landlock lets the solver write to all that lies below its `/tmp`, so the mount must forbid it.
        // This is a `struct mount_attr` that sets one attribute.
        let attributes = [libc::MOUNT_ATTR_RDONLY, 0, 0, 0];
        // SAFETY: the pointers are to a C string and to so many bytes, which outlive the call.
        checked(unsafe {
            libc::syscall(
                libc::SYS_mount_setattr,
                libc::AT_FDCWD,
                self.target.as_ptr(),
                libc::AT_RECURSIVE,
                attributes.as_ptr(),
                size_of_val(&attributes),
            )
        })
        .map(drop)
    }
}

/// Adds the real place of each folder and link that the system passes when it follows this path.
fn add_stops(path: &Path, stops: &mut BTreeSet<PathBuf>) {
    let place = |step: &Path| Some(step.parent()?.canonicalize().ok()?.join(step.file_name()?));
    for stop in path.ancestors().filter_map(place) {
        if stops.insert(stop.clone())
            && let Ok(target) = stop.read_link()
        {
            add_stops(&stop.with_file_name(target), stops);
        }
    }
}

/// Makes an empty folder or file to mount another on.
fn mount_point(path: &Path, is_folder: bool) -> io::Result<CString> {
    match path.parent() {
        Some(parent) if !is_folder => {
            fs::create_dir_all(parent).and(File::create(path).map(drop))?
        }
        _ => fs::create_dir_all(path)?,
    }
    c_path(path)
}
