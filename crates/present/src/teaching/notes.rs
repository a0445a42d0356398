//! The rules that some events show at work, each with the numbers at hand.

use combat::{Adjustment, Attempt, Event as InFight, Purpose, Reason, Roll, Timing, Why};
use crawl::Event;
use rules::{Hero, Mastery, Ruleset, Skill, Target, Wrestling, base_and_variant};
use trainer::Concept;

use crate::log::dice::{cause, cover, reason, roll_name};
use crate::words::{all_of, counted, printable};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub concept: Concept,
    /// How the rule has just come up.
    pub here: String,
    pub rule: &'static str,
}

struct Notes {
    ruleset: Ruleset,
    found: Vec<Note>,
}

/// One for each rule, from where it first comes up in what the party saw. They are in the glossary's order.
pub fn notes(events: &[Event], heroes: &[Hero], ruleset: Ruleset) -> Vec<Note> {
    let mut notes = Notes { ruleset, found: Vec::new() };
    for event in &crawl::as_seen(events) {
        match event {
            Event::Combat(event) => notes.fight(event, heroes),
            Event::NoiseCarried => notes.add("noise", "The party has made enough noise to be heard next door.".into()),
            Event::ExperienceGained { each, total } => {
                notes.add("experience", format!("Those monsters were worth {total}, which is {each} for each hero."));
            }
            Event::ShortRest { left } => {
                notes.add("short-rest", format!("The party rests for an hour, and has {left} more of these today."));
            }
            Event::LongRest => notes.add("long-rest", "The party sleeps for the night.".into()),
            Event::LevelGained { hero, level } => notes.add("level", format!("{hero} is now level {level}.")),
            Event::RunningForTheEntrance | Event::Fled => notes.add("retreat", "The party is getting out.".into()),
            _ => {}
        }
    }
    notes.found.sort_by_key(|note| note.concept);
    notes.found
}

/// "rolled 12 and added 5, for 17".
pub(super) fn sum(roll: &Roll) -> String {
    match roll.total - i16::from(roll.d20) {
        0 => format!("rolled {}", roll.d20),
        added @ 1.. => format!("rolled {} and added {added}, for {}", roll.d20, roll.total),
        taken => format!("rolled {} and took off {}, for {}", roll.d20, -taken, roll.total),
    }
}

fn wrestling(attempt: Attempt) -> &'static str {
    if attempt == Attempt::Shove { "shove" } else { "grapple" }
}

impl Notes {
    fn add(&mut self, id: &str, here: String) {
        self.add_on(Concept::named(id), &here, self.ruleset);
    }

    fn add_on(&mut self, concept: Concept, here: &str, edition: Ruleset) {
        if self.found.iter().all(|note| note.concept != concept) {
            self.found.push(Note { concept, here: printable(here), rule: concept.entry().text(edition) });
        }
    }

    /// For a feature that has an entry of its own. A hero of the other edition keeps their own.
    fn feature(&mut self, name: &str, here: &str, hero: Option<&Hero>) {
        // A weapon's mastery is told of when it comes into play, and Slow is a spell too.
        let name = Some(base_and_variant(name).0).filter(|name| Mastery::from_word(name).is_none());
        if let Some(concept) = name.and_then(Concept::called) {
            self.add_on(concept, here, hero.map_or(self.ruleset, |hero| hero.creature.ruleset));
        }
    }

    fn fight(&mut self, event: &InFight, heroes: &[Hero]) {
        let hero = |name: &str| heroes.iter().find(|hero| hero.name() == name);
        match event {
            InFight::Initiative { creatures, roll } if let [creature] = &creatures[..] => {
                self.add("initiative", format!("{creature} {}.", sum(roll)));
            }
            InFight::Surprised { creature, passive_perception, keeps_turn } => {
                let cause =
                    format!("notices a Stealth check of {passive_perception} or less, and every foe rolled higher");
                let price = if *keeps_turn { " That is disadvantage on initiative." } else { "" };
                self.add("surprise", format!("{creature} {cause}.{price}"));
            }
            InFight::Mastered { creature, target, mastery } => {
                self.add("weapon-mastery", format!("{creature} has mastered a weapon with {}.", mastery.name()));
                self.add(mastery.word(), format!("{creature} used {} against {target}.", mastery.name()));
            }
            InFight::Wrestled { creature, target, attempt, .. } => {
                self.add(
                    wrestling(*attempt),
                    format!("{creature} tried to {attempt} {target}, who had to make a save."),
                );
            }
            InFight::RoundStarted { round: 2 } => {
                self.add("round", "Everyone has had a turn, so round 2 begins.".into());
            }
            InFight::TurnStarted { creature, .. } if let Some(hero) = hero(creature) => {
                self.add(
                    "turn",
                    format!("It is {creature}'s turn, with a speed of {} feet.", hero.creature.speed.over_land()),
                );
            }
            InFight::Moved { creature, path, feet, .. } if hero(creature).is_some() => {
                self.add(
                    "movement",
                    format!("{creature} went {}, which took {feet} feet.", counted(path.len(), "square")),
                );
            }
            InFight::Maneuvered { creature, maneuver, bonus_action } => {
                let part = if *bonus_action { "bonus action" } else { "action" };
                self.add(maneuver.word(), format!("{creature} used the {part} to {maneuver}."));
            }
            InFight::Helped { creature, against } => self.add("help", format!("{creature} is distracting {against}.")),
            InFight::Readied { creature, .. } => {
                self.add("ready", format!("{creature} is waiting for a foe to come in range."));
            }
            InFight::Used { creature, .. } => self.usage(event, hero(creature)),
            InFight::Attack { .. } => self.attack(event),
            InFight::Tested { creature, purpose, roll: Some(roll), dc, success } => {
                self.test(creature, *purpose, roll, *dc, *success);
            }
            InFight::Contest { creature, target, attempt, won } => {
                let outcome = match (self.ruleset.rules().wrestling, won) {
                    (Wrestling::Contest, true) => "won the contest with",
                    (Wrestling::Contest, false) => "did not win the contest with",
                    _ if *attempt != Attempt::Escape => return,
                    (Wrestling::UnarmedStrike, true) => "broke free of",
                    (Wrestling::UnarmedStrike, false) => "did not break free of",
                };
                self.add(wrestling(*attempt), format!("{creature} {outcome} {target}."));
            }
            InFight::DeathSave { creature, roll, successes, failures } => {
                self.add(
                    "death-save",
                    format!("{creature} {}, and so far has made {successes} and failed {failures}.", sum(roll)),
                );
            }
            InFight::Rolled {
                creature, purpose: Purpose::Damage, source, dice, doubled: false, faces, total, ..
            } if !faces.is_empty() => {
                let here =
                    format!("{creature}'s {source} deals {dice}. That rolled {}, for {total} damage.", all_of(faces));
                self.add("damage", here.clone());
                self.feature(source, &here, hero(creature));
            }
            InFight::Damaged { creature, amount, adjustments, hit_points, maximum, .. } => {
                self.add(
                    "hit-points",
                    format!("{creature} took {amount} damage, and has {hit_points} of {maximum} left."),
                );
                if Concept::named("bloodied").is_in(self.ruleset) && (1..=maximum / 2).contains(hit_points) {
                    self.add("bloodied", format!("{creature} is down to {hit_points} of {maximum} hit points."));
                }
                for adjustment in *adjustments {
                    let (id, here) = match adjustment {
                        Adjustment::Resisted => ("resistance", format!("resists that damage, so took only {amount}")),
                        Adjustment::Vulnerable => {
                            ("vulnerability", format!("is vulnerable to that damage, so took {amount}"))
                        }
                        Adjustment::Immune => ("immunity", "is immune to damage of that type".into()),
                        Adjustment::Absorbed | Adjustment::Halved | Adjustment::Reduced => continue,
                    };
                    self.add(id, format!("{creature} {here}."));
                }
            }
            InFight::Healed { creature, amount, hit_points, maximum, .. } => {
                self.add("healing", format!("{creature} got back {amount}, and now has {hit_points} of {maximum}."));
            }
            InFight::TemporaryHitPoints { creature, amount } => {
                self.add("temporary-hit-points", format!("{creature} now has {amount}."));
            }
            InFight::Recharge { creature, action, d6, needs } => {
                self.add("recharge", format!("{creature} rolled {d6} for {action}, and needed {needs}."));
            }
            InFight::KnockedProne { creature } => self.add("prone", format!("{creature} is on the floor.")),
            InFight::StatusGained { creature, status, conditions } => {
                conditions.iter().for_each(|it| self.add(it.word(), format!("{creature} is {it}, from {status}.")));
            }
            InFight::Dropped { creature } if hero(creature).is_some() => {
                self.add("dying", format!("{creature} is down to 0 hit points."));
            }
            InFight::Stabilized { creature } => self.add("stable", format!("{creature} is no longer dying.")),
            _ => {}
        }
    }

    fn usage(&mut self, event: &InFight, hero: Option<&Hero>) {
        let InFight::Used { creature, action, spell, slot, timing, targets } = event else { return };
        match timing {
            Timing::BonusAction => self.add("bonus-action", format!("{action} took only {creature}'s bonus action.")),
            Timing::Reaction => {
                self.add("reaction", format!("{creature} answered with {action}, and spent the reaction."));
            }
            Timing::Legendary => {
                self.add("legendary-action", format!("{creature} used {action} outside its own turn."));
            }
            Timing::Action | Timing::Free | Timing::Automatic => {}
        }
        if *slot > 0 {
            self.add("spell-slot", format!("{creature} spent a level-{slot} slot on {action}."));
        }
        let own = hero.and_then(|hero| hero.creature.actions.iter().find(|own| own.name == *action));
        let Some(own) = own else { return };
        if own.spell_level() == Some(0) {
            self.add("cantrip", format!("{creature} cast {action}, and spent no slot."));
        }
        if let Target::Area(area) = own.target {
            let caught = counted(targets.len(), "creature");
            self.add(
                "area-of-effect",
                format!("{action} fills a {}-foot {}, and caught {caught}.", area.size, area.shape),
            );
        }
        if own.concentration {
            self.add("concentration", format!("{creature} has to concentrate to keep {action} going."));
        }
        if !spell {
            self.feature(action, &format!("{creature} used {action}."), hero);
        }
    }

    fn attack(&mut self, event: &InFight) {
        let InFight::Attack { attacker, target, roll, armor_class, cover: screen, hit, critical, opportunity, .. } =
            event
        else {
            return;
        };
        let end = match (hit, roll.total >= i16::from(*armor_class)) {
            (true, true) => "so it hits",
            (false, false) => "so it misses",
            (true, false) => "but this roll hits whatever the total",
            (false, true) => "but a 1 always misses",
        };
        self.add("attack-roll", format!("{attacker} {}. {target}'s Armor Class is {armor_class}, {end}.", sum(roll)));
        if *critical {
            self.add("critical-hit", format!("{attacker} rolled {} on the die against {target}.", roll.d20));
        }
        if *opportunity {
            self.add("opportunity-attack", format!("{target} stepped out of {attacker}'s reach."));
        }
        if let Some(name) = cover(*screen) {
            let bare = armor_class.saturating_sub(screen.bonus());
            self.add("cover", format!("{target} has {name}, so an Armor Class of {bare} counts as {armor_class}."));
        }
        self.two_dice(attacker, roll);
        for why in [Reason::LongRange, Reason::FoeTooClose] {
            if roll.disadvantage.contains(&Why::Rule(why)) {
                self.add("range", format!("{attacker} has disadvantage for {}.", reason(why)));
            }
        }
    }

    fn test(&mut self, creature: &str, purpose: Purpose, roll: &Roll, dc: Option<u16>, success: bool) {
        let id = match purpose {
            Purpose::Save(_) => "saving-throw",
            Purpose::Concentration => "concentration",
            Purpose::Check(Some(Skill::Stealth)) => "stealth",
            _ => "ability-check",
        };
        let end =
            dc.map(|dc| format!(" It needed {dc}, so that {}.", if success { "is enough" } else { "falls short" }));
        self.add(id, format!("For the {}, {creature} {}.{}", roll_name(purpose), sum(roll), end.unwrap_or_default()));
        self.two_dice(creature, roll);
    }

    fn two_dice(&mut self, creature: &str, roll: &Roll) {
        let Some(other) = roll.discarded.filter(|&other| other != roll.d20) else { return };
        let (id, whys) = if roll.advantage.is_empty() {
            ("disadvantage", &roll.disadvantage)
        } else {
            ("advantage", &roll.advantage)
        };
        let whys = all_of(whys.iter().map(cause));
        self.add(
            id,
            format!("{creature} rolled {} and {other}, and used the {}. The reason: {whys}.", roll.d20, roll.d20),
        );
    }
}
