//! The choices that a hero's race and classes offer, and what the hero has picked.

use enumset::EnumSet;
use serde::Deserialize;

use super::HeroError;
use super::career::{Calling, Career, Gained};
use super::catalog::find;
use super::equipment::Weapon;
use super::feat::Category;
use super::kit::Kit;
use super::mastery::Armory;
use super::repertoire::{self, Room};
use super::template::Column;
use crate::{Scores, Skill, UnknownName, same_name};

/// The choices that a spec has fields of their own for.
pub(super) const FIGHTING_STYLE: &str = "Fighting Style";
pub(super) const EXPERTISE: &str = "Expertise";

/// Its options are the features that name it, unless it has `styles`, `feats`, `skills`, `weapons` or `spells`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Choice {
    name: String,
    about: String,
    count: Column<usize>,
    /// How many picks a new level may replace.
    swaps: usize,
    /// It comes only with this feature.
    needs: Option<String>,
    /// The most wanted first.
    suggested: Vec<String>,
    styles: Vec<String>,
    feats: Option<Category>,
    /// It picks kinds of weapon to master.
    weapons: Option<Armory>,
    /// It picks skills, whose proficiency is doubled.
    skills: bool,
    spells: Option<Room>,
}

pub(super) enum Options {
    Weapons(Vec<&'static Weapon>),
    Features(Vec<Gained>),
    Skills,
    Spells(Box<Room>),
}

/// A choice as one hero has it. Those with the same name from several classes are one.
pub(super) struct Offer {
    pub name: String,
    pub about: String,
    pub from: Option<Calling>,
    pub capacity: usize,
    pub swaps: usize,
    pub options: Options,
    /// What a hero who does not choose would take, the most wanted first.
    pub wanted: Vec<&'static str>,
    pub picks: Vec<&'static str>,
    /// The picks come from the spec.
    pub given: bool,
}

impl Offer {
    /// Adds what is wanted to some picks, as far as there is room.
    pub fn filled(&self, mut picks: Vec<&'static str>) -> Vec<&'static str> {
        for &wanted in &self.wanted {
            if picks.len() < self.capacity && !picks.contains(&wanted) && self.lacked_by(wanted, &picks).is_none() {
                picks.push(wanted);
            }
        }
        picks
    }

    /// Another of its options that this one needs, and that is not among the picks.
    fn lacked_by(&self, option: &str, picks: &[&str]) -> Option<&'static str> {
        let Options::Features(options) = &self.options else { return None };
        let named = |name: &str| options.iter().map(|own| own.feature).find(|feature| feature.name == name);
        let needed = named(named(option)?.needs.as_ref()?)?.name.as_str();
        (!picks.contains(&needed)).then_some(needed)
    }

    /// Takes the picks that the spec gives, by their proper names.
    pub fn give(&mut self, picks: impl IntoIterator<Item = &'static str>) -> Result<(), HeroError> {
        self.given = true;
        for pick in picks {
            if !self.picks.contains(&pick) {
                self.picks.push(pick);
            }
        }
        let found = self.picks.iter().filter(|pick| self.takes_room(pick)).count();
        if found > self.capacity {
            let wanted = format!("at most {}", self.capacity);
            return Err(HeroError::Picks { choice: self.name.clone(), found, wanted });
        }
        Ok(())
    }

    /// A spell that changes nothing in play is not counted.
    pub fn takes_room(&self, pick: &str) -> bool {
        self.room().is_none_or(|room| room.spellbook().level_of(pick).is_some())
    }
}

/// Everything that a hero has chosen.
#[derive(Default)]
pub(super) struct Picks {
    pub offers: Vec<Offer>,
    /// The features of the race and the classes, chosen or not.
    pub features: Vec<Gained>,
    /// Listed spells that there is no room for.
    pub surplus: Vec<&'static str>,
}

impl Picks {
    pub fn new(career: &Career<'_>, kit: &Kit<'_>, scores: Scores) -> Result<Self, HeroError> {
        let mut picks = Self::default();
        for is_opened_by_a_pick in [false, true] {
            let first = picks.offers.len();
            let is_due = |choice: &Choice| choice.spells.is_none() && choice.needs.is_some() == is_opened_by_a_pick;
            picks.open_all(career, is_due);
            for index in first..picks.offers.len() {
                picks.settle(index, career, kit)?;
            }
        }
        picks.features = career.reached().filter(|own| own.feature.choice.is_none() && picks.allows(own)).collect();
        let chosen: Vec<Gained> = picks.chosen().collect();
        picks.features.extend(chosen);

        let first_of_spells = picks.offers.len();
        picks
            .offers
            .extend(career.castings().flat_map(|(calling, casting)| repertoire::of(career, calling, casting, scores)));
        picks.make_room(first_of_spells, career);
        picks.open_all(career, |choice| choice.spells.is_some());
        picks.choose_spells(career)?;
        picks.check_all_are_offered(career)?;
        Ok(picks)
    }

    pub fn offer(&self, name: &str) -> Option<&Offer> {
        self.offers.iter().find(|offer| same_name(&offer.name, name))
    }

    pub fn expertise(&self) -> EnumSet<Skill> {
        let picks = self.offer(EXPERTISE).into_iter().flat_map(|offer| &offer.picks);
        picks.filter_map(|pick| Skill::from_word(pick)).collect()
    }

    fn open_all(&mut self, career: &Career<'_>, is_due: impl Fn(&Choice) -> bool) {
        let first = self.offers.len();
        for (from, _, choices) in career.sources() {
            choices.iter().filter(|choice| is_due(choice)).for_each(|choice| self.open(career, from, choice));
        }
        self.make_room(first, career);
    }

    /// An imported hero's sheet may hold more picks than these rules give, or fewer.
    fn make_room(&mut self, first: usize, career: &Career<'_>) {
        for offer in &mut self.offers[first..] {
            let more = career.spec.imported.as_ref().and_then(|imported| imported.room.get(&offer.name));
            offer.capacity = offer.capacity.saturating_add_signed(more.map_or(0, |&more| more.into()));
        }
    }

    fn chosen(&self) -> impl Iterator<Item = Gained> {
        self.offers.iter().flat_map(|offer| {
            let options = if let Options::Features(options) = &offer.options { &options[..] } else { &[] };
            options.iter().copied().filter(|option| offer.picks.contains(&option.feature.name.as_str()))
        })
    }

    fn has(&self, needed: Option<&String>) -> bool {
        needed.is_none_or(|needed| self.offers.iter().any(|offer| offer.picks.contains(&needed.as_str())))
    }

    fn allows(&self, gained: &Gained) -> bool {
        self.has(gained.feature.needs.as_ref())
    }

    fn open(&mut self, career: &Career<'_>, from: Option<Calling>, choice: &'static Choice) {
        let capacity = choice.count.count(career.level_in(from));
        let comes_with_a_feat = || career.all_feats().any(|feat| Some(&feat.name) == choice.needs.as_ref());
        if capacity == 0
            || !(self.has(choice.needs.as_ref()) || comes_with_a_feat())
            || !career.spec.keeps(&choice.name)
        {
            return;
        }
        let styles = career.shared().styles.iter().filter(|style| choice.styles.contains(&style.name));
        let feats =
            career.shared().feats.iter().filter(|feat| Some(feat.category) == choice.feats && !career.has_feat(feat));
        let feats = feats.filter(|feat| !self.has(Some(&feat.name))).map(|feature| Gained { feature, from: None });
        let feats: Vec<Gained> = feats.collect();
        let weapons = choice.weapons.map(|armory| armory.weapons(career));
        let own = career.reached().filter(|own| own.feature.choice.as_ref() == Some(&choice.name));
        let features = styles.map(|feature| Gained { feature, from }).chain(feats).chain(own);
        let mut wanted: Vec<&str> = choice.suggested.iter().map(String::as_str).collect();
        if let Some(earlier) = self.offers.iter_mut().find(|offer| offer.name == choice.name) {
            earlier.capacity += capacity;
            earlier.wanted.extend(wanted);
            if let (Options::Weapons(options), Some(mut more)) = (&mut earlier.options, weapons) {
                more.retain(|weapon| !options.contains(weapon));
                options.extend(more);
            }
            if let Options::Features(options) = &mut earlier.options {
                for gained in features {
                    if options.iter().all(|option| option.feature.name != gained.feature.name) {
                        options.push(gained);
                    }
                }
            }
            return;
        }
        let options = match &choice.spells {
            Some(room) => Options::Spells(Box::new(room.of(career, from))),
            None if let Some(weapons) = weapons => Options::Weapons(weapons),
            None if choice.skills => {
                let ready_made = career.callings.iter().flat_map(|calling| &calling.class.ready_made.skills);
                let skills = career.spec.skills.clone().unwrap_or_else(|| ready_made.copied().collect());
                wanted = skills.into_iter().map(Skill::word).collect();
                Options::Skills
            }
            None => Options::Features(features.collect()),
        };
        let (name, about, swaps) = (choice.name.clone(), choice.about.clone(), choice.swaps);
        self.offers.push(Offer { name, about, from, capacity, swaps, options, wanted, picks: vec![], given: false });
    }

    /// Makes the picks of a choice of features or skills. Earlier choices may open or close its options.
    fn settle(&mut self, index: usize, career: &Career<'_>, kit: &Kit<'_>) -> Result<(), HeroError> {
        let (spec, offer) = (career.spec, &self.offers[index]);
        let given = spec.picks(&offer.name);
        if let Options::Weapons(options) = &offer.options {
            let options = options.clone();
            return self.offers[index].master(&options, given, kit);
        }
        let Options::Features(options) = &offer.options else {
            let typed = given.map(|names| names.iter().map(|name| name.parse()).collect::<Result<Vec<Skill>, _>>());
            let offer = &mut self.offers[index];
            match typed.transpose()?.or_else(|| spec.expertise.clone()) {
                Some(skills) => offer.give(skills.into_iter().map(Skill::word))?,
                None => offer.picks = offer.filled(Vec::new()),
            }
            return Ok(());
        };
        let needs_a_fellow =
            |option: &Gained| options.iter().any(|own| option.feature.needs.as_ref() == Some(&own.feature.name));
        let options: Vec<Gained> =
            options.iter().copied().filter(|option| self.allows(option) || needs_a_fellow(option)).collect();
        let offer = &mut self.offers[index];
        let names = || options.iter().map(|option| option.feature.name.as_str());
        let suits =
            |option: &&Gained| option.feature.suits.as_ref().is_some_and(|own| Some(own.grip) == kit.first_grip());
        let suited = options.iter().filter(suits).map(|option| option.feature.name.as_str());
        let suggested = offer.wanted.iter().copied().filter(|&wanted| names().any(|name| name == wanted));
        offer.wanted = suited.chain(suggested).chain(names()).collect();

        let style = spec.fighting_style.as_ref().filter(|_| offer.name == FIGHTING_STYLE).map(std::slice::from_ref);
        if let Some(typed) = given.or(style) {
            let named = typed.iter().map(|name| option_named(name, &options, &offer.name, career));
            let picks = named.collect::<Result<Vec<_>, _>>()?;
            offer.give(picks)?;
        }
        offer.options = Options::Features(options);
        if let Some((option, needed)) =
            offer.picks.iter().find_map(|own| Some((own, offer.lacked_by(own, &offer.picks)?)))
        {
            let (option, choice) = ((*option).to_owned(), offer.name.clone());
            return Err(HeroError::NotOpen { option, choice, fix: format!("pick {needed} too") });
        }
        offer.picks = offer.filled(offer.picks.clone());
        Ok(())
    }

    fn check_all_are_offered(&self, career: &Career<'_>) -> Result<(), HeroError> {
        let spec = career.spec;
        if spec.fighting_style.is_some() && self.offer(FIGHTING_STYLE).is_none() {
            return Err(career.lacks("fighting style", "fighting_style"));
        }
        if spec.expertise.as_ref().is_some_and(|skills| !skills.is_empty()) && self.offer(EXPERTISE).is_none() {
            return Err(career.lacks("expertise", "expertise"));
        }
        if !spec.choices.is_empty() && self.offers.is_empty() {
            return Err(career.lacks("choices to make", "choices"));
        }
        for name in spec.choices.keys() {
            find("choice of this hero", name, &self.offers, |offer| &offer.name)?;
        }
        Ok(())
    }
}

/// An option by its name, or by the first words of it where they tell it from the rest: `twinned`, `red`.
fn option_named(typed: &str, open: &[Gained], choice: &str, career: &Career<'_>) -> Result<&'static str, HeroError> {
    let names = || open.iter().map(|option| option.feature.name.as_str());
    let begins_so = |name: &&str| name.match_indices(' ').any(|(end, _)| same_name(&name[..end], typed));
    let short = if let [only] = names().filter(begins_so).collect::<Vec<_>>()[..] { Some(only) } else { None };
    if let Some(name) = names().find(|name| same_name(name, typed)).or(short) {
        return Ok(name);
    }
    let mut all = career.sources().flat_map(|(_, features, _)| features);
    match all.find(|feature| feature.choice.as_deref() == Some(choice) && same_name(&feature.name, typed)) {
        Some(closed) => {
            let with = closed.needs.as_ref().map_or(String::new(), |needs| format!(", with {needs}"));
            let fix = format!("pick another, or take it from level {}{with}", closed.level.max(1));
            Err(HeroError::NotOpen { option: closed.name.clone(), choice: choice.to_owned(), fix })
        }
        None => {
            let noun = if choice == FIGHTING_STYLE { "fighting style" } else { "option" };
            Err(UnknownName::among(noun, typed, names()).into())
        }
    }
}
