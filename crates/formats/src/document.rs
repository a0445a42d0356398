//! One file, from its bytes to a checked value.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::de::DeserializeOwned;

use crate::node::{Node, Place};
use crate::syntax::Syntax;
use crate::{LoadError, MAX_FILE_BYTES, Problem};

/// A parsed file that can still say on which line anything is.
pub(crate) struct Document<'a> {
    path: &'a Path,
    syntax: Syntax,
    text: String,
    root: Node,
}

impl<'a> Document<'a> {
    pub fn open(path: &'a Path) -> Result<Self, LoadError> {
        let fail = |line, problem| LoadError { file: path.to_owned(), line, problem: Box::new(problem) };
        let text = read_text(path).map_err(|problem| fail(None, problem))?;
        let syntax = Syntax::of(path).ok_or_else(|| fail(None, Problem::UnknownFormat))?;
        if text.trim().is_empty() {
            return Err(fail(None, Problem::Empty));
        }
        let root = syntax.parse(&text).map_err(|error| fail(error.line, syntax.explain(&error, &text)))?;
        if root.is_empty() {
            return Err(fail(None, Problem::Empty));
        }
        Ok(Self { path, syntax, text, root })
    }

    pub fn decode<T: DeserializeOwned>(&self) -> Result<T, LoadError> {
        T::deserialize(&self.root).map_err(|fault| self.error_at(&fault.steps, *fault.problem))
    }

    pub fn root(&self) -> Place<'_> {
        Place::root(&self.root)
    }

    pub fn error_at(&self, steps: &[usize], problem: Problem) -> LoadError {
        let line = if steps.is_empty() { None } else { self.syntax.line_of(&self.text, steps) };
        LoadError { file: self.path.to_owned(), line, problem: Box::new(problem) }
    }
}

fn read_text(path: &Path) -> Result<String, Problem> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(Problem::Unreadable)?;
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Problem::Unreadable)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::TooLarge);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(&bytes);
    Ok(text.into_owned())
}
