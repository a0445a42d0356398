//! "Your first hour": a lesson made from what is on one hero's sheet.
//!
//! Each weapon, spell and feature suggests a few scenes in which it might be used. The first whose intended play
//! passes becomes a drill, so nothing here need know when a feature can be used: the engine says.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use balance::Party;
use combat::{Power, Sheet};
use dungeon::Sources;
use rules::{
    Action, Cost, Effect, Hero, HeroSpec, Maneuver, Modifier, Property, Recovery, Ruleset, Target, Trait, Uses, Whom,
    base_and_variant, capitalized,
};

use super::cue::{ANY_FOE, ANY_HERO};
use super::set::DUMMY;
use super::{Cue, Detail, Foe, Lesson, LessonError, Move, Part, Set, Sign, Step};
use crate::Concept;

const MOST_FEATURES: usize = 5;
const MOST_SPELLS: usize = 6;
/// The dice that a scene must pass with, to be kept.
const SEEDS: u64 = 2;
/// In squares.
const FURTHEST: u16 = 6;
const FRIEND: &str = "Friend";
/// What a drill is tried on, in order: something that stands still, a living foe who fights back, and an undead one.
const OPPONENTS: [&str; 3] = ["dummy", "bandit", "skeleton"];

/// How a scene leads up to the use of a power.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum LeadIn {
    None,
    Attack,
    /// The hero ends their turn, and is hit.
    BeHit,
}

struct Driller<'a> {
    hero: &'a Hero,
    party: Party,
    sources: Sources<'a>,
    /// The hero's first weapon for close quarters.
    weapon: Option<&'a Power>,
    describe: &'a dyn Fn(&Action) -> String,
}

/// The drills are played by the rules of `ruleset`, whichever edition the hero is of. `describe` says
/// what an action does, in sentences.
pub fn first_hour(
    hero: &Hero,
    ruleset: Ruleset,
    sources: Sources<'_>,
    describe: &dyn Fn(&Action) -> String,
) -> Result<Lesson, LessonError> {
    let named = |name: &str, spec: &HeroSpec| HeroSpec { name: Some(name.to_owned()), ..spec.clone() };
    let own = HeroSpec { ruleset: Some(hero.spec.edition()), ..hero.spec.clone() };
    let mut lesson = Lesson {
        id: "first-hour".to_owned(),
        title: format!("Your first hour with {}", hero.name()),
        about: "Short drills, made from what is on this hero's sheet.".to_owned(),
        ruleset: ruleset.edition(),
        heroes: vec![named(hero.name(), &own), named(FRIEND, &HeroSpec::new("fighter", hero.level))],
        parts: Vec::new(),
        recap: vec![
            "On your turn you can move, take one action, and take one bonus action if you have a use for it."
                .to_owned(),
            "When in doubt, attack with your first weapon or cantrip. It costs nothing.".to_owned(),
            "The card on this hero's page lists all the rest. Print it, and keep it beside you.".to_owned(),
        ],
    };
    let sheet = Sheet::new(hero.creature.clone()).map_err(crawl::Refusal::from)?;
    let weapon = sheet.powers().iter().find(|power| power.is_attack() && power.reach().is_some());
    lesson.parts = Driller { hero, party: lesson.party()?, sources, weapon, describe }.drills(&sheet);
    Ok(lesson)
}

impl Driller<'_> {
    fn drills(&self, sheet: &Sheet) -> Vec<Part> {
        let mut powers: Vec<&Power> = sheet.powers().iter().filter(|power| is_chosen_in_a_fight(power)).collect();
        powers.sort_by_key(|power| (power.action.name != power.action.base_name(), power.action.slot));
        let (spells, others): (Vec<_>, Vec<_>) = powers.into_iter().partition(|power| power.action.spell.is_some());
        let (attacks, features): (Vec<_>, Vec<_>) = others.into_iter().partition(|power| power.is_attack());
        let shot = attacks.iter().copied().filter(|power| power.action.attack.is_some_and(|own| own.range.is_some()));
        let shot = shot
            .min_by_key(|power| power.reach().is_some())
            .filter(|shot| Some(shot.id) != self.weapon.map(|own| own.id));

        let mut drills: Vec<Part> =
            self.weapon.into_iter().chain(shot).filter_map(|power| self.of_power(power)).collect();
        drills.extend(self.of_extra_attack());
        drills.extend(self.hero.creature.traits.iter().filter_map(|own| self.of_trait(own)).take(MOST_FEATURES));
        let mut names = BTreeSet::new();
        let features = features.into_iter().filter(|power| names.insert(power.action.base_name()));
        drills.extend(features.filter_map(|power| self.of_power(power)).take(MOST_FEATURES));
        drills.extend(self.of_spells(&spells));
        let mut titles = BTreeSet::new();
        drills.retain(|drill| titles.insert(drill.title.clone()));
        drills
    }

    /// Each has something to teach that those before it had not, and the last is the hero's mightiest.
    fn of_spells(&self, spells: &[&Power]) -> Vec<Part> {
        let (mut drills, mut taught) = (Vec::new(), Vec::new());
        // A cantrip that only lends a hand is seldom worth an action in a fight.
        let is_slight =
            |action: &Action| action.spell_level() == Some(0) && action.helps() && action.cost == Cost::Action;
        for power in spells.iter().filter(|power| !is_slight(&power.action)) {
            let is_news = concepts(&power.action).iter().any(|concept| !taught.contains(concept));
            if let Some(drill) = (is_news && drills.len() < MOST_SPELLS).then(|| self.of_power(power)).flatten() {
                taught.extend_from_slice(&drill.concepts);
                drills.push(drill);
            }
        }
        // No scene has anyone to cure.
        let only_cures = |action: &Action| !heals(action) && action.effects().any(|it| matches!(it, Effect::Cure(_)));
        let mut by_might: Vec<&Power> = spells.iter().copied().filter(|power| !only_cures(&power.action)).collect();
        by_might.sort_by_key(|power| {
            let action = &power.action;
            let harms = action.deals_damage();
            Reverse((action.spell.as_ref().map(|spell| spell.level), harms))
        });
        drills.extend(by_might.into_iter().find_map(|power| self.of_power(power)));
        drills
    }

    fn of_power(&self, power: &Power) -> Option<Part> {
        let lead_ins = [LeadIn::None, LeadIn::Attack, LeadIn::BeHit];
        // An action that gives another makes sense only after the first is spent.
        let repeats = power.action.effects().any(|effect| *effect == Effect::ExtraAction);
        let lead_ins = lead_ins.into_iter().skip(usize::from(repeats || power.action.trigger.is_some()));
        let scenes = lead_ins.flat_map(|lead_in| OPPONENTS.map(|opponent| (lead_in, opponent)));
        scenes.filter_map(|(lead_in, opponent)| self.scene_for(power, lead_in, opponent)).find(|part| self.passes(part))
    }

    fn scene_for(&self, power: &Power, lead_in: LeadIn, opponent: &str) -> Option<Part> {
        let (action, is_reaction) = (&power.action, power.action.trigger.is_some());
        let foe = self.sources.bestiary.find(opponent).map_or(&*DUMMY, |monster| monster);
        if !action.helps() && action.impacts.first().is_some_and(|impact| !impact.only.admits(&foe.creature)) {
            return None;
        }
        let with_friend =
            action.helps() && matches!(action.target, Target::Creatures { whom: Whom::Allies | Whom::Everyone, .. });
        let (target, aiming) = match action.target {
            Target::User => (ANY_HERO, String::new()),
            _ if is_reaction => (ANY_FOE, String::new()),
            Target::Teleport(_) => ("x", ", and point at an empty square nearby".to_owned()),
            _ if with_friend => (self.party.heroes[1].name(), format!(" on {}", self.party.heroes[1].name())),
            _ if action.helps() => (ANY_HERO, String::new()),
            _ => (ANY_FOE, format!(" on the {}", foe.name())),
        };
        let sign = if action.attack.is_some() && action.spell.is_none() { Sign::Attacks } else { Sign::Uses };
        let verb = if action.spell.is_some() { "Cast" } else { "Use" };
        // A spell's ways and a second weapon are drills apart from the plain ones; a feature's ways are not.
        let is_off_hand = action.properties.contains(Property::OffHand);
        let title = if is_off_hand || action.spell.is_some() { &action.name } else { action.base_name() };
        let button = match base_and_variant(title) {
            (base, Some(way)) if !is_off_hand => format!("[{base}] ({way})"),
            _ => format!("[{title}]"),
        };
        let last = Step {
            say: format!("*{title}*. {}\n\n{}", self.explain(action), price(action)),
            task: format!("{verb} {button}{aiming}."),
            goal: vec![Cue { with: Some(title.to_owned()), ..Cue::new(sign, ANY_HERO) }],
            tip: format!(
                "The buttons are under the map. If [{}] is not in sight, type its name in the box marked Find, or open [More actions]. If it asks you to, press [Confirm].",
                action.base_name()
            ),
            never: vec![missing(ANY_HERO)],
            play: vec![Move { what: action.name.clone(), targets: vec![target.to_owned()] }],
            ..Step::default()
        };
        let first = match lead_in {
            LeadIn::None => None,
            LeadIn::Attack => Some(self.attack(format!("{title} comes after an attack."), is_reaction)?),
            LeadIn::BeHit => Some(be_hit(action.base_name())),
        };
        let is_close =
            lead_in != LeadIn::None || (power.reach().is_some() && Some(power.id) == self.weapon.map(|own| own.id));
        let distance = if is_close { 1 } else { (power.normal_range() / 5).clamp(1, FURTHEST) };
        let mut part = self.scene(title, opponent, distance, with_friend);
        if action.pool.is_some() {
            part.monsters[0].hit_points = Some(5);
        }
        if heals(action) {
            let heroes = self.party.heroes.iter().take(1 + usize::from(with_friend));
            part.hit_points =
                heroes.map(|hero| (hero.name().to_owned(), hero.creature.hit_points.div_ceil(4))).collect();
        }
        let after = format!("That is {title}. The log shows what it did.");
        Some(Part { concepts: concepts(action), steps: first.into_iter().chain([last]).collect(), after, ..part })
    }

    /// The glossary has plainer words for the best-known features.
    fn explain(&self, action: &Action) -> String {
        let entry =
            Concept::called(action.base_name()).filter(|entry| action.spell.is_none() && entry.topic == "Heroes");
        entry.map_or_else(|| (self.describe)(action), |entry| entry.text(self.hero.creature.ruleset).to_owned())
    }

    fn of_extra_attack(&self) -> Option<Part> {
        let attacks = Some(self.hero.creature.extra_attacks).filter(|&extra| extra > 0)? + 1;
        let say = format!("With *Extra Attack*, one action gives you {attacks} attacks. You can move between them.");
        let steps = vec![
            self.attack(say, false)?,
            self.attack("Your action is spent, but it has an attack left in it.".to_owned(), false)?,
        ];
        let after = "Each attack has its own roll, and may have its own target.".to_owned();
        let part = Part {
            concepts: known(&["extra-attack"]),
            steps,
            after,
            ..self.scene("Extra Attack", OPPONENTS[0], 1, false)
        };
        self.passes(&part).then_some(part)
    }

    fn of_trait(&self, Trait { name, modifiers, .. }: &Trait) -> Option<Part> {
        let (step, after, with_friend) = modifiers.iter().find_map(|modifier| match modifier {
            Modifier::BonusActions(maneuvers) => {
                Some((quickly(name, maneuvers.iter().next()?), "Your action is still there to use.", false))
            }
            Modifier::ExtraDamage { dice, when, .. } if !dice.terms().is_empty() => {
                let needs_an_opening = when.all.contains(rules::Circumstance::Opening);
                let how =
                    if needs_an_opening { " It needs advantage, or a friend beside your target, as here." } else { "" };
                let step =
                    self.attack(format!("*{name}* adds {dice} damage to a hit, with no button to press.{how}"), false)?;
                let goal = vec![Cue { with: Some(name.clone()), ..Cue::new(Sign::Rolls, ANY_HERO) }];
                Some((Step { goal, ..step }, "The log shows the extra dice.", needs_an_opening))
            }
            _ => None,
        })?;
        let scene = self.scene(name, OPPONENTS[0], 1, with_friend);
        let part = Part { concepts: known(&[name]), steps: vec![step], after: after.to_owned(), ..scene };
        self.passes(&part).then_some(part)
    }

    /// A step in which the first weapon hits. With `offers_more`, the hero is then asked what to add to the hit.
    fn attack(&self, say: String, offers_more: bool) -> Option<Step> {
        let weapon = &self.weapon?.action.name;
        Some(Step {
            say,
            task: format!("Attack with [{weapon}]."),
            goal: vec![Cue::new(if offers_more { Sign::MayReact } else { Sign::Attacks }, ANY_HERO)],
            tip: format!("Press [{weapon}] under the map, and then your target's name."),
            never: vec![missing(ANY_HERO)],
            play: vec![Move { what: weapon.clone(), targets: vec![ANY_FOE.to_owned()] }],
            ..Step::default()
        })
    }

    /// The opponent is `distance` squares from the hero, and lasts. The friend stands beside the hero.
    fn scene(&self, title: &str, opponent: &str, distance: u16, with_friend: bool) -> Part {
        let (open, gap) = (".".repeat(usize::from(distance) + 6), ".".repeat(usize::from(distance) - 1));
        let friend = if with_friend { '2' } else { '.' };
        let map = format!("{open}\nx..{friend}{gap}...\n..1{gap}d...\n{open}\n{open}");
        let hit_points = Some(30 + 15 * u16::from(self.hero.level));
        let monsters = vec![Foe { mark: "d".to_owned(), kind: opponent.to_owned(), hit_points, ..Foe::default() }];
        Part { title: title.to_owned(), map, monsters, ..Part::default() }
    }

    fn passes(&self, part: &Part) -> bool {
        Set::new(part, &self.party, self.sources).is_ok_and(|set| (0..SEEDS).all(|seed| set.rehearse(seed).is_ok()))
    }
}

/// An imported feature that the engine does not know only counts its uses, so there is nothing in it to practise.
fn is_chosen_in_a_fight(Power { action, granted_by, .. }: &Power) -> bool {
    let does_something = !action.impacts.is_empty()
        || action.sustains.is_some()
        || action.pool.is_some()
        || matches!(action.target, Target::Teleport(_));
    matches!(action.cost, Cost::Attack | Cost::Action | Cost::BonusAction | Cost::Reaction | Cost::Free)
        && granted_by.is_none()
        && does_something
}

fn missing(who: &str) -> Cue {
    Cue { not: Detail::Hit.into(), ..Cue::new(Sign::Attacks, who) }
}

fn be_hit(name: &str) -> Step {
    Step {
        say: format!("{name} is a *reaction*: you use it outside your own turn, when the moment for it comes."),
        task: "Press [End turn], and let your foe attack you.".to_owned(),
        goal: vec![Cue::new(Sign::MayReact, ANY_HERO)],
        never: vec![missing(ANY_FOE)],
        play: vec![Move { what: "end".to_owned(), targets: Vec::new() }],
        ..Step::default()
    }
}

fn quickly(name: &str, maneuver: Maneuver) -> Step {
    let label = capitalized(maneuver);
    Step {
        say: format!("Anyone can {label} with their action. With *{name}*, it takes only your bonus action."),
        task: format!("Open [More actions], and press [{label}]."),
        goal: vec![Cue { is: Detail::BonusAction.into(), ..Cue::new(Sign::Takes, ANY_HERO) }],
        play: vec![Move { what: label, targets: Vec::new() }],
        ..Step::default()
    }
}

fn heals(action: &Action) -> bool {
    action.heals() || matches!(action.pool, Some(rules::Pool::HealsToHalf(_)))
}

/// What it takes from the turn and from the day, in sentences.
fn price(action: &Action) -> String {
    let time = match action.cost_in_play() {
        Cost::BonusAction => "It takes your bonus action, so you keep your action.",
        Cost::Reaction => "It takes your reaction, which comes back as your next turn starts.",
        Cost::Free => "It takes no action.",
        _ => "It takes your action.",
    };
    let supply = match (action.slot, &action.uses) {
        (1.., _) => " It spends a spell slot: your hero's card shows how many are left.".to_owned(),
        (_, Some(uses @ Uses { recovery: Recovery::ShortRest | Recovery::LongRest, .. })) => {
            let counter = uses.shared.as_ref().map_or("its uses".to_owned(), |name| format!("your {name}"));
            let rest = if uses.recovery == Recovery::ShortRest { "short" } else { "long" };
            format!(" It draws on {counter}, which a {rest} rest brings back.")
        }
        _ => " It uses nothing up.".to_owned(),
    };
    let focus =
        if action.concentration { " It needs concentration, so you can keep up only one such spell." } else { "" };
    format!("{time}{supply}{focus}")
}

/// What using an action is practice in.
fn concepts(action: &Action) -> Vec<Concept> {
    let (is_spell, attack) = (action.spell.is_some(), action.attack);
    let ideas = [
        ("attack-roll", attack.is_some() && !is_spell),
        ("spell-attack", attack.is_some() && is_spell),
        ("range", attack.is_some_and(|attack| attack.range.is_some()) && !is_spell),
        ("two-weapon-fighting", action.properties.contains(Property::OffHand)),
        ("bonus-action", action.cost_in_play() == Cost::BonusAction),
        ("weapon-mastery", action.mastery.is_some()),
        ("reaction", action.cost == Cost::Reaction),
        ("cantrip", action.spell_level() == Some(0) && !action.helps()),
        ("spell-slot", action.slot > 0),
        ("saving-throw", action.impacts.iter().any(|impact| impact.save.is_some())),
        ("area-of-effect", matches!(action.target, Target::Area(_))),
        ("concentration", action.concentration),
        ("healing", heals(action)),
        // The glossary has an entry for the best-known features, of which Divine Smite is a spell in 2024.
        (action.base_name(), !is_spell || action.trigger.is_some()),
    ];
    known(&ideas.into_iter().filter_map(|(id, applies)| applies.then_some(id)).collect::<Vec<_>>())
}

fn known(ids: &[&str]) -> Vec<Concept> {
    ids.iter().filter_map(|id| Concept::find(id)).collect()
}
