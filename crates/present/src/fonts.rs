//! The typefaces of the page and of the printout.

/// One face, as a WOFF2 file of its Latin letters.
#[derive(Debug, Clone, Copy)]
pub struct Font {
    pub file: &'static str,
    pub bytes: &'static [u8],
    /// What a `@font-face` rule says of it.
    pub(crate) descriptors: &'static str,
}

macro_rules! font {
    ($file:literal, $descriptors:literal) => {
        Font { file: $file, bytes: include_bytes!(concat!("../fonts/", $file)), descriptors: $descriptors }
    };
}

pub static FONTS: [Font; 4] = [
    font!("alegreya-latin-400-italic.woff2", "font-family:Alegreya;font-style:italic"),
    font!("alegreya-latin-700-normal.woff2", "font-family:Alegreya;font-weight:700"),
    font!("source-sans-3-latin-400-normal.woff2", "font-family:'Source Sans 3'"),
    font!("source-sans-3-latin-700-normal.woff2", "font-family:'Source Sans 3';font-weight:700"),
];
