//! Files that appear whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::error::{Error, Result};

/// Makes sure that a file could be written, creating its folder, so that no long job is wasted.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    open(path)?.discard().map_err(Error::writing(path))
}

/// Replaces some files. None is touched until all of the new ones are safely on disk.
pub(crate) fn write_together(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let mut ready = Vec::new();
    for (path, contents) in files {
        let mut file = open(path)?;
        file.write_all(contents).and_then(|()| file.sync_all()).map_err(Error::writing(path))?;
        ready.push((path, file));
    }
    ready.into_iter().try_for_each(|(path, file)| file.commit().map_err(Error::writing(path)))
}

fn open(path: &Path) -> Result<AtomicWriteFile> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
    }
    // Write through a symbolic link, rather than replace it.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.exists() && !target.is_file() {
        return Err(Error::writing(path)(io::Error::other("it is not a regular file")));
    }
    AtomicWriteFile::open(target).map_err(Error::writing(path))
}
