//! A file that keeps the best magic square of each order.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, Result, refuse};
use crate::read::{Entry, Layout, Reader};
use crate::square::check::classes;
use crate::square::class::Class;
use crate::square::grid::Grid;
use crate::store::files;
use crate::water::Water;

/// A file of magic squares, one a line in the contest's format.
///
/// It is read again before every change, so several searches can share it. A change replaces or
/// adds one line, and leaves the rest of the text as it was.
///
/// ```
/// use magicwater::{Collection, Grid};
///
/// let folder = tempfile::tempdir()?;
/// let collection = Collection::open(&folder.path().join("best.txt"))?;
/// let lo_shu = Grid::from_rows(&[[2, 7, 6], [9, 5, 1], [4, 3, 8]])?;
/// assert!(collection.offer(&lo_shu)?);
/// assert!(!collection.offer(&lo_shu)?);
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collection {
    class: Class,
    path: PathBuf,
    /// The square that this collection saved last.
    saved: Arc<Mutex<Option<Grid>>>,
}

impl Collection {
    /// Opens a file for magic squares: see [`Collection::open_for`].
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_for(Class::Magic, path)
    }

    /// Opens a file for squares of a class. Makes sure that it can be written, and that if it
    /// exists it holds only squares of the numbers 1 to n², of whatever class.
    pub fn open_for(class: Class, path: &Path) -> Result<Self> {
        files::check_writable(path)?;
        let collection = Self { class, path: path.to_owned(), saved: Arc::default() };
        collection.read()?;
        Ok(collection)
    }

    /// Saves a square unless the file has one of its order and class that holds as much, and says
    /// which. It replaces a square only if it belongs to every class that the other does.
    pub fn offer(&self, square: &Grid) -> Result<bool> {
        if let Some(fault) = self.class.faults(square).next() {
            refuse!("only {} squares are kept, and in this one {fault}", self.class);
        }
        let mut saved = self.saved.lock().unwrap_or_else(PoisonError::into_inner);
        let _turn = self.take_turn();
        let (text, entries) = self.read()?;
        let rivals = entries.iter().filter(|entry| entry.grid.columns() == square.columns());
        let rivals = rivals.filter(|entry| self.class.faults(&entry.grid).next().is_none());
        let rivals: Vec<_> = rivals.map(|it| (Water::on(&it.grid).capacity(), it)).collect();
        let capacity = Water::on(square).capacity();
        if rivals.iter().any(|&(held, _)| held >= capacity) {
            return Ok(false);
        }
        let own_classes = classes(square);
        let outdone = |grid: &Grid| {
            saved.as_ref() == Some(grid) || classes(grid).iter().all(|it| own_classes.contains(it))
        };
        let rival = rivals.into_iter().filter(|it| outdone(&it.1.grid)).max_by_key(|it| it.0);
        *saved = Some(square.clone());
        let (mut lines, new): (Vec<_>, _) = (text.lines().collect(), square.to_string());
        let is_alone = |entry: &Entry| {
            let line = lines.get(entry.line as usize - 1).unwrap_or(&"");
            line.starts_with('(')
                && Reader::new("", line.as_bytes(), Layout::Entries)
                    .only()
                    .is_ok_and(|only| only.grid == entry.grid)
        };
        match rival.filter(|(_, entry)| is_alone(entry)) {
            Some((_, entry)) => lines[entry.line as usize - 1] = &new,
            None => lines.push(&new),
        }
        files::write_together(&[(self.path.clone(), (lines.join("\n") + "\n").into_bytes())])?;
        Ok(true)
    }

    /// Waits for other processes, on systems that can lock a folder. The file itself gets replaced,
    /// so a lock on it would not hold.
    fn take_turn(&self) -> Option<File> {
        let path = self.path.canonicalize().or_else(|_| std::path::absolute(&self.path)).ok()?;
        File::open(path.parent()?).ok().filter(|folder| folder.lock().is_ok())
    }

    fn read(&self) -> Result<(String, Vec<Entry>)> {
        let bytes = match std::fs::read(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            bytes => bytes.map_err(Error::reading(&self.path))?,
        };
        let (name, (text, _, damaged)) =
            (self.path.display().to_string(), encoding_rs::UTF_8.decode(&bytes));
        let left_alone = |why: String| Error::Invalid(format!("{why}; the file is left as it is"));
        if damaged {
            return Err(left_alone(format!("{name} is not Unicode text")));
        }
        if text.trim().is_empty() {
            return Ok(Default::default());
        }
        let entries =
            Reader::new(&name, text.as_bytes(), Layout::Entries).collect::<Result<Vec<_>>>();
        let entries = entries.map_err(|error| left_alone(error.to_string()))?;
        if let Some((line, fault)) = entries
            .iter()
            .find_map(|entry| Some((entry.line, Class::Number.faults(&entry.grid).next()?)))
        {
            return Err(left_alone(format!("{name}: line {line} is not a magic square: {fault}")));
        }
        Ok((text.into_owned(), entries))
    }
}
