//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Error;

pub struct OutFile<'a> {
    typed: &'a Path,
    /// The same with its links followed, so that a link is not replaced by a file.
    path: PathBuf,
}

impl<'a> OutFile<'a> {
    /// Begun before slow work, it finds out at once if the file cannot be written, and leaves nothing behind.
    pub fn begin(typed: &'a Path) -> Result<Self, Error> {
        // A link may lead to a file that is yet to be made.
        let ahead = || fs::read_link(typed).map_or_else(|_| typed.to_owned(), |to| typed.with_file_name(to));
        let file = Self { typed, path: typed.canonicalize().unwrap_or_else(|_| ahead()) };
        let name = file.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.starts_with("undercroft.db") || name.starts_with("undercroft.format-") {
            return Err(file.would_replace("the name of the database or of its backup"));
        }
        file.draft().map_err(|cause| file.unwritable(cause))?;
        Ok(file)
    }

    /// Refuses to take the place of a file that it is made from. What names no file is passed over.
    pub fn apart_from(self, sources: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        match sources.into_iter().flat_map(fs::canonicalize).any(|source| source == self.path) {
            true => Err(self.would_replace("a file that is being read")),
            false => Ok(self),
        }
    }

    pub fn finish(self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let write = |mut draft: NamedTempFile| {
            draft.write_all(contents.as_ref())?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(&self.path).map(drop)?)
        };
        self.draft().and_then(write).map_err(|cause| self.unwritable(cause))
    }

    /// It has the permissions of the file that it replaces, or else the usual ones. A temporary file's are private.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let permissions = match fs::metadata(&self.path) {
            Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => return Err(io::ErrorKind::NotSeekable.into()),
            Ok(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            old => old.ok().map(|old| old.permissions()),
        };
        let folder = self.path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
        Ok(draft)
    }

    fn unwritable(&self, cause: io::Error) -> Error {
        Error::OutFile { file: self.typed.to_owned(), cause }
    }

    fn would_replace(&self, what: &'static str) -> Error {
        Error::OutWouldReplace { file: self.typed.to_owned(), what }
    }
}
