//! A party as people type it: `fighter 5, 2 rogues 3, Wizard level 4, fighter 2/wizard 3`.

use super::catalog::class_names;
use super::{HeroError, HeroSpec};

impl HeroSpec {
    /// The most heroes in a list. It is far more than any table seats, so that a huge list is refused before it is built.
    pub const MOST_LISTED: usize = 64;

    /// Reads a list of ready-made heroes. Classes and levels are checked when the heroes are built.
    ///
    /// ```
    /// # use rules::HeroSpec;
    /// let party = HeroSpec::parse_list("Cleric level 4, 2 rogues 3")?;
    /// assert_eq!(party, [HeroSpec::new("cleric", 4), HeroSpec::new("rogue", 3), HeroSpec::new("rogue", 3)]);
    /// # Ok::<(), rules::HeroError>(())
    /// ```
    pub fn parse_list(list: &str) -> Result<Vec<Self>, HeroError> {
        let mut heroes = Vec::new();
        let list = list.to_lowercase();
        for entry in list.split([',', ';', '\n']).flat_map(|part| part.split(" and ")).map(str::trim) {
            if !entry.is_empty() {
                let (count, hero) = parse_entry(entry)?;
                if heroes.len() + count > Self::MOST_LISTED {
                    return Err(HeroError::LongList);
                }
                heroes.extend(std::iter::repeat_n(hero, count));
            }
        }
        if heroes.is_empty() { Err(HeroError::EmptyList) } else { Ok(heroes) }
    }
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Number(i64),
    /// The word "level", which tells a level from a count.
    Level,
    Word(&'a str),
}

/// One hero's classes, with `/` between them. A count goes before the first.
fn parse_entry(entry: &str) -> Result<(usize, HeroSpec), HeroError> {
    let (first, others) = entry.split_once('/').map_or((entry, None), |(first, others)| (first, Some(others)));
    let (count, mut hero) = parse_class(first, entry)?;
    for other in others.into_iter().flat_map(|others| others.split('/')) {
        let (1, HeroSpec { class, level, .. }) = parse_class(other, entry)? else {
            return Err(HeroError::Unreadable(echo(entry)));
        };
        if hero.multiclass.insert(class.clone(), level).is_some() {
            return Err(HeroError::ClassTwice(echo(&class)));
        }
    }
    Ok((count, hero))
}

fn echo(entry: &str) -> String {
    entry.chars().take(40).collect()
}

fn parse_class(part: &str, entry: &str) -> Result<(usize, HeroSpec), HeroError> {
    use Token::{Level, Number, Word};

    let (count, class, level) = match tokens(part)[..] {
        [Word(class), Number(level)] | [Word(class), Level, Number(level)] | [Level, Number(level), Word(class)] => {
            (1, class, level)
        }
        [Number(count), Word(class), Number(level)]
        | [Number(count), Word(class), Level, Number(level)]
        | [Number(count), Level, Number(level), Word(class)] => (count, class, level),
        _ => return Err(HeroError::Unreadable(echo(entry))),
    };
    let count = usize::try_from(count).ok().filter(|count| (1..=HeroSpec::MOST_LISTED).contains(count));
    let count = count.ok_or_else(|| HeroError::Count { entry: echo(entry), most: HeroSpec::MOST_LISTED })?;
    let level = u8::try_from(level).map_err(|_| HeroError::LevelOutOfRange(level))?;
    let singular = class.strip_suffix('s').filter(|singular| class_names().any(|known| known == *singular));
    Ok((count, HeroSpec::new(singular.unwrap_or(class), level)))
}

/// Splits at spaces and wherever letters meet digits, so that `2x rogue3` reads as `2 rogue 3`.
fn tokens(entry: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    for mut rest in entry.split(|letter: char| letter.is_whitespace() || "():".contains(letter)) {
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|letter: char| letter.is_alphabetic() != first.is_alphabetic());
            let piece;
            (piece, rest) = rest.split_at(end.unwrap_or(rest.len()));
            match piece {
                "x" | "×" => {}
                "level" | "lvl" | "lv" => tokens.push(Token::Level),
                _ => tokens.push(piece.trim_end_matches('×').parse().map_or(Token::Word(piece), Token::Number)),
            }
        }
    }
    tokens
}
