//! Names as players shorten them: `gob 2`, `gob2`, `MM` and `mag mis` all find what they should.

use present::words::one_of;
use rules::UnknownName;

use super::Puzzled;
use super::order::FILLERS;

/// With more names than this, a mistyped one gets the nearest instead of them all.
const MOST_LISTED: usize = 16;

/// Things that can be named. One thing may be listed under several names.
pub struct Names<T> {
    noun: &'static str,
    known: Vec<(String, T)>,
}

/// How well typed words fit a name. The best fit wins, so a whole name is never ambiguous.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Loose,
    Start,
    Whole,
}

impl<T: Copy + PartialEq> Names<T> {
    pub fn new(noun: &'static str, known: impl IntoIterator<Item = (impl Into<String>, T)>) -> Self {
        Self { noun, known: known.into_iter().map(|(name, thing)| (name.into(), thing)).collect() }
    }

    /// Takes as many words from the front as make one name.
    pub fn take(&self, words: &mut &[String]) -> Result<T, Puzzled> {
        let longest = (1..=words.len()).rev().map(|count| (count, self.best(&words[..count])));
        let Some((count, found)) = longest.into_iter().find(|(_, found)| !found.is_empty()) else {
            return Err(self.unknown(words));
        };
        if let [(_, thing)] = found[..] {
            *words = &words[count..];
            return Ok(*thing);
        }
        let names = one_of(found.iter().map(|(name, _)| name));
        Err(Puzzled::new(format!("`{}` could be {names}", words[..count].join(" ")), "type more of the name"))
    }

    /// Reads all the words as one name.
    pub fn one(&self, mut words: &[String]) -> Result<T, Puzzled> {
        let all = words;
        let thing = self.take(&mut words)?;
        if words.is_empty() { Ok(thing) } else { Err(self.unknown(all)) }
    }

    /// Reads all the words as names.
    pub fn all(&self, mut words: &[String]) -> Result<Vec<T>, Puzzled> {
        std::iter::from_fn(|| (!words.is_empty()).then(|| self.take(&mut words))).collect()
    }

    fn best(&self, words: &[String]) -> Vec<&(String, T)> {
        let best = self.known.iter().filter_map(|(name, _)| fit(words, name)).max();
        self.distinct(|name| best.is_some() && fit(words, name) == best)
    }

    fn distinct(&self, keep: impl Fn(&str) -> bool) -> Vec<&(String, T)> {
        let mut found: Vec<&(String, T)> = Vec::new();
        for entry in self.known.iter().filter(|(name, _)| keep(name)) {
            if found.iter().all(|(_, thing)| *thing != entry.1) {
                found.push(entry);
            }
        }
        found
    }

    fn unknown(&self, words: &[String]) -> Puzzled {
        let known = self.distinct(|_| true);
        if known.len() > MOST_LISTED {
            let UnknownName { name, fix, .. } =
                UnknownName::among(self.noun, &words.join(" "), known.iter().map(|it| &*it.0));
            return Puzzled::new(format!("no {} here is called `{name}`", self.noun), fix);
        }
        let names = one_of(known.into_iter().map(|(name, _)| name));
        match (words, names.is_empty()) {
            (_, true) => Puzzled::new(format!("there is no {} to choose", self.noun), "pick a number from the menu"),
            ([], _) => Puzzled::new(format!("that needs the name of the {}", self.noun), format!("add {names}")),
            _ => {
                Puzzled::new(format!("no {} here is called `{}`", self.noun, words.join(" ")), format!("name {names}"))
            }
        }
    }
}

fn fit(typed: &[String], name: &str) -> Option<Fit> {
    let typed: Vec<String> = typed.iter().flat_map(|word| parts(word)).collect();
    let name = parts(name);
    // A number is never short for a longer one.
    let begins = |word: &String, start: &String| {
        if start.starts_with(char::is_numeric) { word == start } else { word.starts_with(start.as_str()) }
    };
    let mut rest = name.iter();
    let in_order = typed.iter().all(|start| rest.any(|word| begins(word, start)));
    let initials: String = name.iter().filter_map(|word| word.chars().next()).collect();
    let without_fillers = || name.iter().map(String::as_str).filter(|word| !FILLERS.contains(word)).collect::<String>();
    match typed.as_slice() {
        [] => None,
        _ if typed.concat() == name.concat() || typed.concat() == without_fillers() => Some(Fit::Whole),
        [first, ..] if in_order => Some(if begins(&name[0], first) { Fit::Start } else { Fit::Loose }),
        [only] if *only == initials => Some(Fit::Loose),
        _ => None,
    }
}

/// Runs of letters and runs of digits, in lower case.
fn parts(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.to_lowercase().replace('\'', "").chars().collect();
    let runs = letters.chunk_by(|a, b| (a.is_alphabetic(), a.is_numeric()) == (b.is_alphabetic(), b.is_numeric()));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: [&str; 7] =
        ["Goblin 1", "Goblin 2", "Goblin 12", "Giant Rat", "Magic Missile", "Shield", "Shield of Faith"];

    fn find(typed: &str) -> Result<Vec<&'static str>, String> {
        let words: Vec<String> = typed.split(' ').map(str::to_owned).collect();
        Names::new("thing", KNOWN.map(|name| (name, name))).all(&words).map_err(|puzzled| puzzled.to_string())
    }

    #[test]
    fn a_name_can_be_shortened_in_any_case() {
        for (typed, name) in [
            ("GOB 2", "Goblin 2"),
            ("gob1", "Goblin 1"),
            ("rat", "Giant Rat"),
            ("mm", "Magic Missile"),
            ("magicmissile", "Magic Missile"),
            ("shield", "Shield"),
            ("sh faith", "Shield of Faith"),
        ] {
            assert_eq!(find(typed), Ok(vec![name]), "{typed}");
        }
    }

    #[test]
    fn a_monster_that_was_first_seen_alone_is_told_from_its_numbered_fellows() {
        let names = Names::new("foe", [("Goblin", 1), ("Goblin 2", 2)]);
        let words = ["goblin", "goblin", "2", "gob2"].map(str::to_owned);
        assert_eq!(names.all(&words).ok(), Some(vec![1, 2, 2]));
    }

    #[test]
    fn several_names_need_nothing_between_them() {
        assert_eq!(find("gob 1 gob 1 rat g12"), Ok(vec!["Goblin 1", "Goblin 1", "Giant Rat", "Goblin 12"]));
    }

    #[test]
    fn a_name_that_fits_several_or_none_lists_the_choices() {
        assert!(find("gob").unwrap_err().contains("could be Goblin 1, Goblin 2 or Goblin 12"));
        assert!(find("orc").unwrap_err().contains("no thing here is called `orc`\n  fix: name Goblin 1, "));
    }
}
