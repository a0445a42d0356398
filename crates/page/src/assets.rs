//! The files that the page loads, built into the program.

macro_rules! files {
    ($folder:literal as $kind:literal: $($name:literal),+) => {
        &[$(($name, $kind, include_bytes!(concat!("../assets/", $folder, "/", $name)))),+]
    };
}

type Files = &'static [(&'static str, &'static str, &'static [u8])];

const STYLES: Files = files!("styles" as "text/css; charset=utf-8":
    "base.css", "prepare.css", "party.css", "bestiary.css", "encounter.css", "import.css", "author.css", "dungeons.css",
    "home.css", "table.css", "dock.css", "map.css", "stage.css", "dialogs.css", "desk.css", "odds.css", "coach.css", "learn.css");
const SCRIPTS: Files = files!("scripts" as "text/javascript; charset=utf-8":
    "aim.js", "animation.js", "camera.js", "desk.js", "dialogs.js", "dom.js", "forms.js", "growth.js", "home.js",
    "dungeons.js", "bestiary.js", "encounter.js", "encounter-replay.js", "encounter-roster.js", "monster-editor.js", "party.js",
    "author.js", "import.js", "morph.js", "prepare.js", "prepare-forms.js", "prepare-notices.js", "prepare-requests.js",
    "coach.js", "glossary.js", "tutor.js", "words.js",
    "keys.js", "learn.js", "lesson.js", "log.js", "newcomer.js",
    "odds.js", "pointer.js", "preview.js", "regions.js", "server.js", "shelves.js", "table.js", "theme.js");
const IMAGES: Files = files!("images" as "image/svg+xml": "icon.svg");

/// The content type and the bytes of a file under `/assets/`.
pub fn asset(name: &str) -> Option<(&'static str, &'static [u8])> {
    let fonts = present::FONTS.iter().map(|font| (font.file, "font/woff2", font.bytes));
    let mut files = [STYLES, SCRIPTS, IMAGES].into_iter().flatten().copied().chain(fonts);
    files.find(|file| file.0 == name).map(|(_, kind, bytes)| (kind, bytes))
}

pub(crate) fn style_sheets() -> impl Iterator<Item = &'static str> {
    STYLES.iter().map(|file| file.0)
}

#[cfg(test)]
mod tests {
    use std::fs::read_dir;

    use super::*;

    #[test]
    fn every_file_in_the_folder_is_served() {
        let folders = read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")).unwrap();
        let files = folders.flat_map(|folder| read_dir(folder.unwrap().path()).unwrap());
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        assert_eq!(names.filter(|name| asset(name).is_none()).collect::<Vec<_>>(), [""; 0]);
    }
}
