//! A file that appears whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::Error;

pub struct OutFile<'a> {
    path: &'a Path,
    draft: NamedTempFile,
}

impl<'a> OutFile<'a> {
    /// Begun before slow work, it finds out at once if the file cannot be written.
    pub fn begin(path: &'a Path) -> Result<Self, Error> {
        let draft = match path.parent() {
            // Made with the usual permissions, since a temporary file's are private.
            Some(folder) if !path.is_dir() => tempfile::Builder::new().make_in(folder, |path| File::create_new(path)),
            _ => Err(io::ErrorKind::IsADirectory.into()),
        };
        Ok(Self { path, draft: draft.map_err(|cause| Error::OutFile { file: path.to_owned(), cause })? })
    }

    pub fn finish(mut self, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let written = self.draft.write_all(contents.as_ref()).and_then(|()| self.draft.as_file().sync_all());
        let moved = written.and_then(|()| Ok(self.draft.persist(self.path)?));
        moved.map(drop).map_err(|cause| Error::OutFile { file: self.path.to_owned(), cause })
    }
}
