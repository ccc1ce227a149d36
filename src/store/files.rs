//! Files that appear whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, Result};
use crate::text::table::Table;
use crate::verify::Claims;

/// A file's new contents, safely on disk but not yet under any name.
pub(super) struct Draft<'a> {
    path: &'a Path,
    file: AtomicWriteFile,
}

impl<'a> Draft<'a> {
    /// A draft that will replace the file at `path`, whose folder is created.
    pub fn new(path: &'a Path, contents: &[u8]) -> Result<Self> {
        Self::named(path, contents, Path::to_owned)
    }

    /// Like [`Draft::new`], but it will get the name that `name` makes of the file's.
    pub fn named(path: &'a Path, contents: &[u8], name: fn(&Path) -> PathBuf) -> Result<Self> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        }
        let write = || {
            let target = follow_links(path);
            let permissions = replaceable(&target)?;
            let mut file = AtomicWriteFile::open(name(&target))?;
            // Some file systems have no permissions to keep.
            let _ = permissions.map(|permissions| file.set_permissions(permissions));
            file.write_all(contents)?;
            file.sync_all()?;
            Ok(Self { path, file })
        };
        write().map_err(Error::writing(path))
    }

    pub fn commit(self) -> Result<()> {
        self.file.commit().map_err(Error::writing(self.path))
    }
}

/// The permissions of the file, if there is one. It is replaced by renaming, which needs no right
/// to the file itself, so this refuses what writing into it would refuse.
fn replaceable(target: &Path) -> io::Result<Option<fs::Permissions>> {
    let found = match target.metadata() {
        Err(why) if why.kind() == ErrorKind::NotFound => return Ok(None),
        found => found?,
    };
    if !found.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if found.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    match File::options().write(true).open(target) {
        Err(why) if why.kind() != ErrorKind::NotFound => Err(why),
        _ => Ok(Some(found.permissions())),
    }
}

/// Where a path's symbolic links lead, even if no file is there yet. That is the file to replace.
pub(super) fn follow_links(path: &Path) -> PathBuf {
    /// More than any system follows. A path that is still a link then fails when it is opened.
    const MOST_LINKS: usize = 64;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let steps = std::iter::successors(Some(path.to_owned()), next);
    steps.take(MOST_LINKS).last().expect("the path itself is the first")
}

/// `.NAME.ending`, in the folder of the file `NAME`.
pub(super) fn hidden_beside(file: &Path, ending: &str) -> PathBuf {
    let parts = [".".as_ref(), file.file_name().unwrap_or_default(), ".".as_ref(), ending.as_ref()];
    file.with_file_name(OsString::from_iter(parts))
}

/// Makes sure that a file could be written, creating its folder, so that no long job is wasted.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    Draft::new(path, &[]).map(drop)
}

pub(super) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    Draft::new(path, contents)?.commit()
}

/// Replaces some files, each of which stands alone. None is touched until all of the new ones are
/// safely on disk.
#[cfg(feature = "draw")]
pub(crate) fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let drafts = files.iter().map(|(path, contents)| Draft::new(path, contents));
    drafts.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Draft::commit)
}

pub(super) fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(why) if why.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(Error::reading(path)),
    }
}

pub(super) fn remove_if_there(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(why) if why.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// The table in a file's bytes.
pub(super) fn table(path: &Path, bytes: &[u8]) -> Table {
    Table::new(&path.display().to_string(), &encoding_rs::UTF_8.decode(bytes).0)
}

pub(super) fn table_if_there(path: &Path) -> Result<Option<Table>> {
    Ok(read_if_there(path)?.map(|bytes| table(path, &bytes)))
}

impl Claims {
    /// A table of one's own, with the same columns.
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self(table(path, &fs::read(path).map_err(Error::reading(path))?)))
    }
}
