//! Reading the README and the pages of the manual.

use std::fs;
use std::path::{Path, PathBuf};

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Page {
    pub path: PathBuf,
    text: String,
}

impl Page {
    pub fn read(path: PathBuf) -> Self {
        Self { text: fs::read_to_string(&path).unwrap(), path }
    }

    pub fn all() -> Vec<Self> {
        let files = [Path::new(PROJECT), &Path::new(PROJECT).join("docs")].map(|folder| fs::read_dir(folder).unwrap());
        let paths = files.into_iter().flatten().map(|file| file.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).map(Self::read).collect()
    }

    /// What is outside the fences.
    pub fn prose(&self) -> String {
        self.text.split("\n```").step_by(2).collect()
    }

    pub fn listings(&self, language: &str) -> Vec<&str> {
        let fenced = self.text.split("\n```").skip(1).step_by(2).filter_map(|listing| listing.split_once('\n'));
        fenced.filter(|(own, _)| *own == language).map(|(_, listing)| listing).collect()
    }

    /// The lines of its shell listings, and what is between backticks in its prose.
    pub fn code(&self) -> Vec<String> {
        let inline: Vec<String> = self.prose().split('`').skip(1).step_by(2).map(str::to_owned).collect();
        self.listings("sh").into_iter().flat_map(str::lines).map(str::to_owned).chain(inline).collect()
    }

    pub fn links(&self) -> Vec<String> {
        self.prose().split("](").skip(1).map(|rest| rest.split(')').next().unwrap().to_owned()).collect()
    }

    /// As GitHub makes them from the headings.
    pub fn anchors(&self) -> Vec<String> {
        let anchor = |heading: &str| {
            let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
            words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
        };
        self.prose().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
    }
}
