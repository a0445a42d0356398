//! Multiattack, spelled out as every routine that its wording allows.

use rules::{Action, Cost, Creature, KnownSpell};

use crate::entry::{Entry, Section};
use crate::gaps::Gaps;
use crate::layout::Layout;
use crate::wording::{count, mentions, pattern, same_word, sentences, words};

type Routine<'a> = Vec<&'a str>;

/// Far more than any printed Multiattack allows.
const MAX_ROUTINES: usize = 32;

pub fn read(entry: &Entry, layout: &Layout, creature: &mut Creature) {
    let names = layout.section(Section::Actions).map(|entry| entry.name.as_str()).collect();
    let spells = creature.spellcasting.as_ref().map_or(&[][..], |casting| &casting.innate);
    let repertoire = Repertoire { names, actions: &creature.actions, spells };
    let (mut routines, mut openers, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    let mut drops_spell = false;
    let text = as_books_put_it(&entry.text);
    for sentence in sentences(&text) {
        let mut spell = None;
        let understood = if let Some(more) = repertoire.substitutions(sentence, &routines) {
            spell = repertoire.spell(sentence).filter(|spell| more.iter().any(|routine| routine.contains(spell)));
            routines.extend(more);
            true
        } else if let Some([opener]) = pattern!(r"^{me} (?:can use|uses) (.*)").find(sentence)
            && routines.is_empty()
            && !opener.contains("make")
        {
            openers.extend(repertoire.named(opener));
            !openers.is_empty()
        } else if let Some([condition, more]) =
            pattern!(r"^(if [^,]*, )?{me} can (?:also )?((?:make|use) .*)").find(sentence)
            && (sentence.contains(" also ") || !condition.is_empty())
        {
            routines = joined(&routines, &repertoire.routines(more));
            // A drawn weapon is taken for granted, and what needs a grapple checks for one itself.
            condition.is_empty() || pattern!("drawn|grappling").is_in(condition)
        } else {
            let more = repertoire.routines(sentence);
            let total = pattern!(r"makes? {word} attacks:").find(sentence).and_then(|[total]| count(total));
            let understood = more.iter().any(|routine| routine.len() >= total.unwrap_or(0).into())
                && !pattern!(r"\b(?:if|while|when|unless|casts?|form|(?:two|three) of which)\b").is_in(sentence);
            routines.extend(more);
            understood
        };
        unread.extend((!understood).then_some(sentence));
        drops_spell |= understood && spell.is_none() && pattern!(r"spellcasting|\bcasts?\b|cantrip").is_in(sentence);
        routines.truncate(MAX_ROUTINES);
    }

    let mut playable: Vec<Vec<String>> = Vec::new();
    let mut dropped = Vec::new();
    for routine in routines {
        let is_played = |name: &&str| repertoire.action(name).is_some() || repertoire.is_spell(name);
        let (names, others): (Vec<_>, Vec<_>) = openers.iter().copied().chain(routine).partition(is_played);
        // An action that is left out whole is listed already.
        let is_listed = |name: &str| creature.unmodelled.iter().chain(&creature.no_effect_in_play).any(|it| it == name);
        dropped.extend(others.into_iter().filter(|name| !is_listed(name)).map(str::to_owned));
        let routine: Vec<String> = names.into_iter().map(str::to_owned).collect();
        let is_part_of = |part: &[String], whole: &[String]| {
            let times = |routine: &[String], name| routine.iter().filter(|&other| other == name).count();
            part.iter().all(|name| times(part, name) <= times(whole, name))
        };
        if (2..=Creature::MAX_PICKS).contains(&routine.len()) && !playable.iter().any(|it| is_part_of(&routine, it)) {
            playable.push(routine);
        }
    }
    if playable.is_empty() {
        creature.unmodelled.push(entry.name.clone());
        return;
    }
    if !unread.is_empty() {
        creature.leave_out_part(&entry.name, "some of its terms");
    }
    if drops_spell && dropped.is_empty() {
        creature.leave_out_part(&entry.name, "its spell");
    }
    dropped.iter().for_each(|name| creature.leave_out_part(&entry.name, &format!("its use of {name}")));
    creature.multiattack.extend(playable);
}

/// "attacks twice, once with its bite" becomes "makes two attacks: makes one attack with its bite".
fn as_books_put_it(text: &str) -> String {
    let mut text = text.to_owned();
    if pattern!(r"\battacks (?:once|twice|[a-z]+ times)\b").is_in(&text) && !text.contains("make") {
        text = pattern!(r"(?:attacks )?\b(once|twice|[a-z]+ times)\b").rewrite(&text, |[times]| match times {
            "once" => "makes one attack".to_owned(),
            "twice" => "makes two attacks".to_owned(),
            _ => format!("makes {} attacks", times.trim_end_matches(" times")),
        });
    }
    let parts = pattern!(
        r"(makes? [a-z0-9]+ (?:melee |ranged )?(?:weapon )?attacks)( ?[,;.(] ?)",
        r"((?:makes )?(?:one|two|three|four|[0-9]) ([a-z]+))"
    );
    parts.rewrite(&text, |[total, mark, first, next]| {
        let is_a_part = !["of", "melee", "ranged", "spell"].contains(&next);
        format!("{total}{}{first}", if is_a_part { ": " } else { mark })
    })
}

/// Each of the first routines followed by each of the second, if there are any.
fn joined<'a>(firsts: &[Routine<'a>], seconds: &[Routine<'a>]) -> Vec<Routine<'a>> {
    if seconds.is_empty() {
        return firsts.to_vec();
    }
    let pairs = firsts.iter().flat_map(|first| seconds.iter().map(move |second| [&first[..], second].concat()));
    pairs.take(MAX_ROUTINES).collect()
}

struct Repertoire<'a> {
    /// Every printed action, playable or not.
    names: Vec<&'a str>,
    actions: &'a [Action],
    spells: &'a [KnownSpell],
}

impl<'a> Repertoire<'a> {
    fn action(&self, name: &str) -> Option<&'a Action> {
        self.actions.iter().find(|action| action.name == name)
    }

    /// Whether the name is that of a spell, and not of the entry that casts it.
    fn is_spell(&self, name: &str) -> bool {
        !self.names.contains(&name) && self.spells.iter().any(|known| known.name == name)
    }

    /// The one spell of "Spellcasting to cast Shatter (level 3 version)", if Spellcasting has it at that level.
    fn spell(&self, phrase: &str) -> Option<&'a str> {
        let [name, level] =
            pattern!(r"spellcasting to cast ([a-z/' ]+?)(?: \(level ([1-9]) version\))?(?:$| or \(b\))")
                .find(phrase)?;
        let fits = |known: &&KnownSpell| {
            known.name.eq_ignore_ascii_case(name) && known.cost.is_none() && known.level == level.parse().unwrap_or(0)
        };
        self.spells.iter().find(fits).map(|known| known.name.as_str()).filter(|name| self.is_spell(name))
    }

    /// The actions that a phrase names in full, or else by their last word: "the breath".
    fn named(&self, phrase: &str) -> Vec<&'a str> {
        let matching = |fits: &dyn Fn(&str) -> bool| self.names.iter().copied().filter(|name| fits(name)).collect();
        let in_full: Vec<_> = matching(&|name| mentions(phrase, name));
        if !in_full.is_empty() {
            // "uses Conjure Chain" is not about the Chain.
            let is_inside =
                |name: &str| in_full.iter().any(|other| other.len() > name.len() + 1 && mentions(other, name));
            return in_full.iter().copied().filter(|name| phrase.contains(" or ") || !is_inside(name)).collect();
        }
        let is_noun = |last: &str| !same_word(last, "attack") && !same_word(last, "weapon") && mentions(phrase, last);
        matching(&|name| words(name).next_back().is_some_and(is_noun))
    }

    /// The actions that a phrase names, or else the attacks that it describes: "two melee attacks".
    fn meant(&self, phrase: &str) -> Vec<&'a str> {
        let named = self.named(phrase);
        if !named.is_empty() || !pattern!(r"(?:^|melee |ranged |weapon |other |those )attacks?\b").is_in(phrase) {
            return named;
        }
        let fits = |action: &&Action| {
            action.cost == Cost::Attack
                && action.uses.is_none()
                && action.attack.is_some_and(|attack| {
                    (attack.reach.is_some() || !phrase.contains("melee"))
                        && (attack.range.is_some() || !phrase.contains("ranged"))
                })
        };
        self.actions.iter().filter(fits).map(|action| action.name.as_str()).collect()
    }

    /// "makes three attacks: one with its bite and two with its claws or three with its tail spikes"
    fn routines(&self, sentence: &str) -> Vec<Routine<'a>> {
        let Some([list]) = pattern!(r"\b((?:makes?|uses?) .*)").find(sentence) else { return Vec::new() };
        let with_a_limit = pattern!(r"^makes? {word} (.*), (?:only )?one of which (.*)");
        if let Some([times, phrase, limited]) = with_a_limit.find(list) {
            let (limited, times) = (self.named(limited), usize::from(count(times).unwrap_or(1)));
            let others = self.meant(phrase).into_iter().filter(|name| !limited.contains(name));
            let last = |name| std::iter::once(name).chain(limited.clone());
            return others
                .flat_map(|name| last(name).map(move |last| [vec![name; times - 1], vec![last]].concat()))
                .collect();
        }
        if let Some([phrase]) = pattern!(r"^makes? two (.*), each (?:one )?with a different weapon").find(list) {
            let names = self.meant(phrase);
            let pairs = (1..).zip(&names).flat_map(|(next, &a)| names[next..].iter().map(move |&b| vec![a, b]));
            return pairs.take(MAX_ROUTINES).collect();
        }
        // The total before a colon only sums up the parts after it.
        let list =
            pattern!(r"^makes? (?:either )?[a-z0-9]+ (?:[a-z]+ )?attacks ?(?::|--?)|, [a-z]+ of which.*|\([^)]*\)")
                .replace(list, " ");
        let list = pattern!(r"\bor (?:(?:it|he|she|they) )?(one|two|three|four|five|six|makes?|uses?)\b")
            .replace(&list, "|$1");
        // "two attacks, or three if it is wounded" is played as two.
        let is_sure =
            |&(position, choice): &(usize, &str)| position == 0 || !pattern!(r" (?:if|while|when) ").is_in(choice);
        list.split('|')
            .enumerate()
            .filter(is_sure)
            .flat_map(|(_, choice)| self.parts(choice))
            .take(MAX_ROUTINES)
            .collect()
    }

    /// "one with its bite and two with its claws or spear"
    fn parts(&self, list: &str) -> Vec<Routine<'a>> {
        let list = pattern!(r"\b(?:makes?|and) an? ").replace(list, "one ");
        let list =
            pattern!(r"\b(one|two|three|four|five|six|seven|eight|nine|ten|[0-9]+|uses?) ").replace(&list, "|$1 ");
        let mut routines = vec![Vec::new()];
        for (first, phrase) in list.split('|').skip(1).filter_map(|part| part.split_once(' ')) {
            let repeats = if phrase.contains("twice") { 2 } else { 1 };
            let times = usize::from(count(first).unwrap_or(repeats)).min(Creature::MAX_PICKS + 1);
            let options: Vec<_> = self.meant(phrase).into_iter().map(|name| vec![name; times]).collect();
            if options.is_empty() {
                return Vec::new();
            }
            routines = joined(&routines, &options);
        }
        routines.retain(|routine| !routine.is_empty());
        routines
    }

    /// "It can use its Life Drain in place of one longsword attack"
    fn substitutions(&self, sentence: &str, routines: &[Routine<'a>]) -> Option<Vec<Routine<'a>>> {
        let [new, old] = pattern!(r"can (?:use|make) (.*) (?:in place|instead) of (.*)")
            .find(sentence)
            .or_else(|| pattern!(r"can replace (.*) with (.*)").find(sentence).map(|[old, new]| [new, old]))?;
        let (mut options, spell) = (self.named(new), self.spell(new));
        options.retain(|name| spell.is_none() || !name.eq_ignore_ascii_case("spellcasting"));
        options.truncate(if new.contains(" or ") { MAX_ROUTINES } else { 1 });
        options.extend(spell);
        let each = options.iter().flat_map(|new| self.substituted(new, old, routines));
        (!options.is_empty()).then(|| each.take(MAX_ROUTINES).collect())
    }

    /// The routines with one action in place of those that the phrase `old` means.
    fn substituted(&self, new: &'a str, old: &str, routines: &[Routine<'a>]) -> Vec<Routine<'a>> {
        let at_once = words(old).find_map(count).map_or(1, usize::from).max(1);
        let most = if old.starts_with("any") { Creature::MAX_PICKS } else { at_once };
        let mut more = Vec::new();
        for routine in routines {
            for replaced in self.meant(old.trim_start_matches("one ").trim_start_matches("any ")) {
                let places: Vec<usize> = (0..routine.len()).rev().filter(|&at| routine[at] == replaced).collect();
                for times in at_once..=most.min(places.len()) {
                    let kept = (0..routine.len()).filter(|at| !places[..times].contains(at)).map(|at| routine[at]);
                    more.push(kept.chain(vec![new; times / at_once]).collect());
                }
            }
        }
        if old.starts_with("any") {
            more.extend(routines.iter().map(|routine| vec![new; routine.len()]));
        }
        more
    }
}
