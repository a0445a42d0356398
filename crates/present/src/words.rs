//! Small pieces of English.

use std::fmt::Display;

pub use rules::capitalized;

pub use balance::percent;

/// Users' text, with nothing in it that could steer a terminal or break an XML file.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), " ")
}

/// The same JSON, with escapes for the control characters that it lets through, since some terminals obey them.
pub fn printable_json(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for letter in json.chars() {
        match letter {
            '\u{7f}'..='\u{9f}' => text += &format!("\\u{:04x}", u32::from(letter)),
            _ => text.push(letter),
        }
    }
    text
}

/// The parts of a whole, rounded so that they add up to it. Those that rounding down costs most are rounded up.
pub fn percents<const N: usize>(shares: [f64; N]) -> [String; N] {
    let mut points = shares.map(|share| (100.0 * share).floor());
    let missing = (100.0 * shares.iter().sum::<f64>()).round() - points.iter().sum::<f64>();
    let mut by_loss: Vec<usize> = (0..N).collect();
    by_loss.sort_by(|&a, &b| (100.0 * shares[b]).fract().total_cmp(&(100.0 * shares[a]).fract()));
    by_loss.into_iter().take(missing as usize).for_each(|place| points[place] += 1.0);
    std::array::from_fn(|place| match points[place] {
        // Only what is impossible or certain is shown as such.
        0.0 => percent(shares[place].min(0.001)),
        100.0 => percent(shares[place].max(0.999)),
        points => format!("{points}%"),
    })
}

/// The two parts of one of our errors.
pub fn cause_and_fix(error: &str) -> (&str, Option<&str>) {
    error.split_once("\n  fix: ").map_or((error, None), |(cause, fix)| (cause, Some(fix)))
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// "a, b and c".
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    series(items, "and")
}

/// "a, b or c".
pub fn one_of(items: impl IntoIterator<Item = impl Display>) -> String {
    series(items, "or")
}

fn series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 potion", "2 potions".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "a Wolf", "an Ape".
pub fn with_article(noun: impl Display) -> String {
    let noun = noun.to_string();
    let vowel = noun.starts_with(|letter: char| "aeiou".contains(letter.to_ascii_lowercase()));
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// A form, which is named apart from the creature that it copies: "a Wolf" for "Wolf Shape".
pub(crate) fn body(form: &str) -> String {
    with_article(form.strip_suffix(" Shape").unwrap_or(form))
}

/// The faces of a die: "3", "2-6".
pub(crate) fn face_range(first: u16, last: u16) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// The words after a space, or nothing if there are none.
pub(crate) fn spaced(words: &str) -> String {
    if words.is_empty() { String::new() } else { format!(" {words}") }
}

/// The notes in brackets after a space, or nothing if there are none.
pub fn aside(notes: impl IntoIterator<Item = impl Display>) -> String {
    let notes = joined(notes, ", ");
    if notes.is_empty() { notes } else { format!(" ({notes})") }
}

/// Names with numbered runs shortened: "Ogre and Goblins 1-3".
pub fn roll_call(names: &[String]) -> String {
    fn numbered(name: &str) -> Option<(&str, u16)> {
        name.rsplit_once(' ').and_then(|(kind, number)| Some((kind, number.parse::<u8>().ok()?.into())))
    }
    let follows = |a: &String, b: &String| numbered(a).is_some_and(|(kind, at)| numbered(b) == Some((kind, at + 1)));
    all_of(names.chunk_by(follows).map(|run| match run.last().and_then(|last| numbered(last)) {
        Some((kind, last)) if run.len() > 1 => {
            format!("{} {}-{last}", rules::plural(kind), last + 1 - run.len() as u16)
        }
        _ => run[0].clone(),
    }))
}

/// To a tenth, which is left out if it is 0.
pub fn tenths(figure: f64) -> String {
    ((figure * 10.0).round() / 10.0).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_a_whole_add_up_to_it() {
        assert_eq!(percents([0.875, 0.125, 0.0]), ["88%", "12%", "0%"]);
        assert_eq!(percents([0.606, 0.297, 0.097]), ["60%", "30%", "10%"]);
        assert_eq!(percents([1.0 / 3.0; 3]), ["34%", "33%", "33%"]);
        assert_eq!(percents([0.998, 0.002, 0.0]), [">99%", "<1%", "0%"]);
        assert_eq!(percents([1.0, 0.0, 0.0]), ["100%", "0%", "0%"]);
    }
}
