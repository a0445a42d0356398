//! Text without the HTML, links and dice buttons that other programs put in it.

use statblock::pattern;

/// Paragraphs are left on lines of their own, and HTML's headings become Markdown's. Emphasis in Markdown stays.
pub(crate) fn plain(text: &str) -> String {
    let mut text = text.trim().to_owned();
    if text.contains('<') {
        text = pattern!(r"(?i)<h([1-6])\b[^<>]*>")
            .rewrite(&text, |[level]| format!("\n{} ", "#".repeat(level.parse().unwrap_or(1))));
        text = pattern!(r"(?i)<br\b[^<>]*>|</?(?:p|div|li|ul|ol|tr|h[1-6]|section|hr|blockquote)\b[^<>]*>")
            .replace(&text, "\n");
        text = pattern!(r"(?i)</?t[dh]\b[^<>]*>").replace(&text, " ");
        text = pattern!(r"</?[A-Za-z][^<>]*>").replace(&text, "");
    }
    if text.contains('[') {
        text = pattern!(r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)").replace(&text, "");
        text = pattern!(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)")
            .replace(&text, "$1$2");
    }
    if text.contains("`dice") {
        // Obsidian's dice button shows the text that it is given, or is followed by the same in brackets.
        let button =
            pattern!(r"`dice:[^`]*\|text\(([^`()]*)\)[^`]*`|`dice: ?1?d20[^`]*` \(([^()]*)\)|`dice: ?([^`|]*)[^`]*`");
        text = button.replace(&text, "$1$2$3");
    }
    html_escape::decode_html_entities(text.trim()).into_owned()
}

/// With single spaces for its breaks and control characters.
pub(crate) fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
