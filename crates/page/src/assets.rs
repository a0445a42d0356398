//! The files that the page loads, built into the program.

macro_rules! files {
    ($folder:literal as $kind:literal: $($name:literal),+) => {
        &[$(($name, $kind, include_bytes!(concat!("../assets/", $folder, "/", $name)))),+]
    };
}

type Files = &'static [(&'static str, &'static str, &'static [u8])];

macro_rules! style_sheet {
    ($($name:literal),+) => { concat!($(include_str!(concat!("../assets/styles/", $name, ".css"))),+) };
}

/// Every page has all the styles, so they are sent as one file. Later ones overrule earlier ones.
const STYLE_SHEET: &str = style_sheet! {
    "base", "prepare", "party", "bestiary", "encounter", "import", "author", "dungeons",
    "home", "table", "dock", "map", "stage", "dialogs", "desk", "odds", "coach", "learn"
};

const STYLES: Files = &[("styles.css", "text/css; charset=utf-8", STYLE_SHEET.as_bytes())];
const SCRIPTS: Files = files!("scripts" as "text/javascript; charset=utf-8":
    "aim.js", "animation.js", "camera.js", "desk.js", "dialogs.js", "dom.js", "forms.js", "growth.js", "home.js",
    "dungeons.js", "bestiary.js", "encounter.js", "encounter-replay.js", "encounter-roster.js", "monster-editor.js", "party.js",
    "author.js", "import.js", "morph.js", "prepare.js", "prepare-forms.js", "prepare-notices.js", "prepare-places.js",
    "coach.js", "glossary.js", "tutor.js", "words.js",
    "keys.js", "learn.js", "lesson.js", "log.js", "newcomer.js",
    "odds.js", "pointer.js", "preview.js", "regions.js", "requests.js", "server.js", "shelves.js", "table.js", "theme.js");
const IMAGES: Files = files!("images" as "image/svg+xml": "icon.svg");

/// The content type and the bytes of a file under `/assets/`.
pub fn asset(name: &str) -> Option<(&'static str, &'static [u8])> {
    let fonts = present::FONTS.iter().map(|font| (font.file, "font/woff2", font.bytes));
    let mut files = [STYLES, SCRIPTS, IMAGES].into_iter().flatten().copied().chain(fonts);
    files.find(|file| file.0 == name).map(|(_, kind, bytes)| (kind, bytes))
}

#[cfg(test)]
mod tests {
    use std::fs::{read_dir, read_to_string};

    use super::*;

    #[test]
    fn every_file_in_the_folder_is_served() {
        let folders = read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")).unwrap();
        let files = folders.flat_map(|folder| read_dir(folder.unwrap().path()).unwrap());
        for path in files.map(|file| file.unwrap().path()) {
            let is_served = match path.file_name().unwrap().to_str().unwrap() {
                name if name.ends_with(".css") => STYLE_SHEET.contains(&read_to_string(&path).unwrap()),
                name => asset(name).is_some(),
            };
            assert!(is_served, "{}", path.display());
        }
    }
}
