//! What a game master would have asked a player, in the course of some events.

use combat::{Event as InFight, Purpose, Roll};
use crawl::Event;
use rules::{Ability, Action, DiceExpression, Hero, proficiency_bonus};
use trainer::quiz::Topic;

use super::notes::sum;
use crate::log::dice::{cover, roll_name};
use crate::words::{aside, capitalized};

const DICE: [&str; 6] = ["d4", "d6", "d8", "d10", "d12", "d20"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub topic: Topic,
    pub text: String,
    /// With none, the answer is a number.
    pub options: Vec<String>,
    /// What the player's sheet would tell them.
    pub hint: Option<String>,
    pub answer: String,
    why: String,
    /// Likely wrong answers, each with what is behind it.
    slips: Vec<(String, &'static str)>,
}

impl Question {
    fn new(topic: Topic, text: String, answer: impl ToString, why: String) -> Self {
        Self { topic, text, options: Vec::new(), hint: None, answer: answer.to_string(), why, slips: Vec::new() }
    }

    fn among(self, options: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { options: options.into_iter().map(|option| option.to_string()).collect(), ..self }
    }

    fn yes_or_no(topic: Topic, text: String, is_so: bool, why: String) -> Self {
        Self::new(topic, text, if is_so { "Yes" } else { "No" }, why).among(["Yes", "No"])
    }

    fn hinting(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }

    fn slip(mut self, answer: impl ToString, cause: &'static str) -> Self {
        self.slips.push((answer.to_string(), cause));
        self
    }

    pub fn is_answered_by(&self, given: &str) -> bool {
        plain(given) == plain(&self.answer)
    }

    /// The working, after what went wrong if that can be told.
    pub fn explanation(&self, given: &str) -> String {
        match self.slips.iter().find(|(slip, _)| plain(slip) == plain(given) && !self.is_answered_by(given)) {
            Some((_, cause)) => format!("{cause} {}", self.why),
            None => self.why.clone(),
        }
    }
}

/// An answer without its spaces, its letter case, and a leading plus sign or "DC".
fn plain(answer: &str) -> String {
    let answer: String = answer.to_lowercase().replace(['−', '–'], "-").split_whitespace().collect();
    answer.trim_start_matches("dc").trim_start_matches('+').to_owned()
}

/// For the player of these heroes, in the order that they come up. A question may give away the one before it.
pub fn questions(events: &[Event], heroes: &[&Hero]) -> Vec<Question> {
    let seen = crawl::as_seen(events);
    let fought: Vec<&InFight> =
        seen.iter().filter_map(|it| if let Event::Combat(it) = it { Some(it) } else { None }).collect();
    let own = |name: &String| heroes.iter().copied().find(|hero| hero.name() == name);
    let mut questions = Vec::new();
    for (place, &event) in fought.iter().enumerate() {
        let (before, after) = (&fought[..place], &fought[place + 1..]);
        match event {
            InFight::Attack { attacker, action, target, roll, .. } if let Some(hero) = own(attacker) => {
                let known = hero.creature.actions.iter().flat_map(Action::with_granted).find(|it| it.name == *action);
                questions.push(which_die(format!("{attacker} attacks {target} with {action}."), "An attack roll"));
                questions.extend(known.and_then(|known| attack_bonus(hero, known, roll)));
                questions.extend(two_dice(attacker, roll));
                questions.extend(does_it_hit(event, None));
                questions.extend(damage_dice(event, after));
            }
            InFight::Attack { target, .. } if let Some(hero) = own(target) => {
                questions.extend(does_it_hit(event, Some(hero)));
            }
            InFight::Tested { creature, purpose, roll: Some(roll), dc: Some(dc), success } => {
                match (own(creature), purpose) {
                    (Some(hero), &Purpose::Save(ability)) => {
                        questions.push(which_die(
                            format!("{creature} has to make a {}.", roll_name(*purpose)),
                            "A saving throw",
                        ));
                        questions.extend(save_bonus(hero, ability, roll));
                        questions.extend(does_it_save(creature, roll, *dc, *success));
                    }
                    (Some(_), Purpose::Concentration) => questions.extend(concentration_dc(creature, *dc, before)),
                    (None, Purpose::Save(_)) => {
                        let is_cause = |it: &&&InFight| {
                            matches!(it, InFight::Used { .. } | InFight::Attack { .. } | InFight::TurnStarted { .. })
                        };
                        if let Some(InFight::Used { creature: caster, action, spell: true, .. }) =
                            before.iter().rfind(is_cause)
                        {
                            let lead = format!(
                                "{caster} casts {action}, and {creature} has to make a {}.",
                                roll_name(*purpose)
                            );
                            questions.extend(own(caster).and_then(|hero| save_dc(hero, &lead, *dc)));
                        }
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
    questions
}

fn which_die(lead: String, roll: &str) -> Question {
    let why = format!("{roll} is always a d20. The smaller dice are for how much, such as damage or healing.");
    Question::new(Topic::WhichDie, format!("{lead} Which die do you roll?"), "d20", why).among(DICE)
}

fn attack_bonus(hero: &Hero, action: &Action, roll: &Roll) -> Option<Question> {
    let creature = &hero.creature;
    let ability = creature.attack_ability(action)?;
    let (name, modifier, proficiency) =
        (capitalized(ability), creature.modifier(ability), proficiency_bonus(hero.level));
    let more = match i16::from(roll.bonus) - i16::from(modifier) - i16::from(proficiency) {
        0 => String::new(),
        more @ 1.. => format!(", and {more:+} from magic or a feature"),
        _ => return None,
    };
    let text = format!("{} attacks with {}. What do you add to the d20?", hero.name(), action.name);
    let why = format!("It is {name} {modifier:+} and proficiency {proficiency:+}{more}, which makes {:+}.", roll.bonus);
    let hint = format!(
        "{} uses {name}, which gives {modifier:+}. The proficiency bonus is {proficiency:+}{more}.",
        action.name
    );
    let question = Question::new(Topic::AttackBonus, text, format!("{:+}", roll.bonus), why).hinting(hint);
    Some(
        question
            .slip(modifier, "That is the modifier alone: an attack roll adds the proficiency bonus too.")
            .slip(proficiency, "That is the proficiency bonus alone: an attack roll adds a modifier too.")
            .slip(creature.scores.score(ability), "That is the score, but what you add is its modifier."),
    )
}

fn two_dice(attacker: &str, roll: &Roll) -> Option<Question> {
    let other = roll.discarded.filter(|&other| other != roll.d20)?;
    let (edge, which) = if roll.advantage.is_empty() { ("disadvantage", "lower") } else { ("advantage", "higher") };
    let faces = [roll.d20.min(other), roll.d20.max(other)];
    let text =
        format!("{attacker} has {edge}, so rolls two d20s. They show {} and {}. Which counts?", faces[0], faces[1]);
    Some(Question::new(Topic::TwoDice, text, roll.d20, format!("With {edge}, you use the {which} die.")).among(faces))
}

/// A `defender` is expected to know their own Armor Class, unless something has changed it.
fn does_it_hit(attack: &InFight, defender: Option<&Hero>) -> Option<Question> {
    let &InFight::Attack { ref attacker, ref target, ref roll, armor_class, cover: screen, hit, .. } = attack else {
        return None;
    };
    let (total, needed) = (roll.total, i16::from(armor_class));
    let why = match roll.d20 {
        1 if !hit => "A 1 on the die always misses, whatever is added.".to_owned(),
        20 => "A 20 on the die always hits, and is a critical hit.".to_owned(),
        _ if hit != (total >= needed) => return None,
        _ if total == needed => format!("{total} equals the Armor Class, and a tie goes to the attacker."),
        _ if hit => format!("{total} is more than the Armor Class of {armor_class}, so it hits."),
        _ => format!("{total} is less than the Armor Class of {armor_class}, so it misses."),
    };
    let armor =
        format!("{target}'s Armor Class is {armor_class}{}.", aside(cover(screen).map(|name| format!("with {name}"))));
    let ask = |text: String| Question::yes_or_no(Topic::DoesItHit, format!("{text} Does {total} hit?"), hit, why);
    Some(match defender {
        Some(hero) if hero.creature.standing_armor_class() == armor_class => {
            ask(format!("{attacker} attacks {target}. It {}.", sum(roll))).hinting(armor)
        }
        _ => ask(format!("{attacker} {}. {armor}", sum(roll))),
    })
}

fn damage_dice(attack: &InFight, after: &[&InFight]) -> Option<Question> {
    let InFight::Attack { action, roll, hit: true, .. } = attack else { return None };
    let mut own = after.iter().take_while(|it| !matches!(it, InFight::Attack { .. } | InFight::TurnStarted { .. }));
    let (dice, doubled) = own.find_map(|event| match event {
        InFight::Rolled { purpose: Purpose::Damage, source, dice, doubled, .. } if source == action => {
            Some((dice, *doubled))
        }
        _ => None,
    })?;
    let (&[term], bonus) = (dice.terms(), dice.bonus()) else { return None };
    let written =
        |times: u8, bonus: i16| DiceExpression::new(term.count.saturating_mul(times), term.sides, bonus).to_string();
    let (lead, answer, why, slips) = match doubled {
        true => (
            format!("It is a critical hit, and {action} usually deals {dice}."),
            written(2, bonus),
            format!("A critical hit doubles the dice and nothing else, so {dice} becomes {}.", written(2, bonus)),
            [
                (written(1, bonus), "That is the damage of an ordinary hit."),
                (written(2, 2 * bonus), "That doubles the modifier too."),
            ],
        ),
        false => (
            format!("{action} hits."),
            written(1, bonus),
            format!("{action} deals {dice}. Damage has dice of its own, and the proficiency bonus is not added to it."),
            [
                (
                    DiceExpression::new(1, 20, roll.bonus.into()).to_string(),
                    "That is the attack roll, which only says whether you hit.",
                ),
                (written(1, roll.bonus.into()), "Those are the right dice, but with the bonus of the attack roll."),
            ],
        ),
    };
    let mut options: Vec<String> = slips.iter().map(|(slip, _)| slip.clone()).chain([answer.clone()]).collect();
    options.sort();
    options.dedup();
    let question = Question::new(Topic::DamageDice, format!("{lead} What do you roll for damage?"), answer, why);
    Some(Question { slips: slips.into(), ..question.among(options) })
}

fn save_bonus(hero: &Hero, ability: Ability, roll: &Roll) -> Option<Question> {
    let (name, modifier, proficiency) =
        (capitalized(ability), hero.creature.modifier(ability), proficiency_bonus(hero.level));
    let (training, working) = match i16::from(roll.bonus) - i16::from(modifier) {
        0 => ("is not trained in that save".to_owned(), format!("It is just the {name} modifier, {modifier:+}.")),
        more if more == i16::from(proficiency) => (
            format!("is trained in that save, with a proficiency bonus of {proficiency:+}"),
            format!("It is {name} {modifier:+} and proficiency {proficiency:+}, which makes {:+}.", roll.bonus),
        ),
        _ => return None,
    };
    let text = format!("{} makes a {name} save. What do you add to the d20?", hero.name());
    let question = Question::new(Topic::SaveBonus, text, format!("{:+}", roll.bonus), working);
    Some(
        question
            .hinting(format!("{name} gives {modifier:+}, and {} {training}.", hero.name()))
            .slip(modifier, "That leaves out the proficiency bonus.")
            .slip(modifier + proficiency, "The proficiency bonus goes only to the saves that a hero is trained in."),
    )
}

fn does_it_save(hero: &str, roll: &Roll, dc: u16, success: bool) -> Option<Question> {
    let text = format!("{hero} {}. The DC is {dc}. Does that make the save?", sum(roll));
    let why = format!(
        "A save has to equal the DC or beat it, and {} {}.",
        roll.total,
        if success { "does" } else { "does not" }
    );
    (success == (i32::from(roll.total) >= dc.into()))
        .then(|| Question::yes_or_no(Topic::DoesItSave, text, success, why))
}

fn save_dc(caster: &Hero, lead: &str, dc: u16) -> Option<Question> {
    let ability = caster.creature.spellcasting.as_ref()?.ability;
    let (name, modifier, proficiency) =
        (capitalized(ability), caster.creature.modifier(ability), proficiency_bonus(caster.level));
    let why = format!("It is 8, plus proficiency {proficiency:+}, plus {name} {modifier:+}, which makes {dc}.");
    let hint = format!(
        "Start from 8. The proficiency bonus is {proficiency:+}, and {} casts with {name}, which gives {modifier:+}.",
        caster.name()
    );
    let question = Question::new(Topic::SaveDc, format!("{lead} What is the save's DC?"), dc, why).hinting(hint);
    let added = i32::from(modifier) + i32::from(proficiency);
    (8 + added == i32::from(dc)).then(|| {
        question
            .slip(added, "That is the bonus of a spell attack: a DC is 8 more.")
            .slip(10 + added, "A DC starts from 8, and not from 10.")
    })
}

fn concentration_dc(hero: &String, dc: u16, before: &[&InFight]) -> Option<Question> {
    let amount = before.iter().rev().find_map(|event| match event {
        InFight::Damaged { creature, amount, .. } if creature == hero => Some(*amount),
        _ => None,
    })?;
    let text =
        format!("{hero} takes {amount} damage while concentrating. What is the DC of the save to keep the spell?");
    let why =
        format!("It is 10, or half the damage if that is more. Half of {amount} is {}, so it is {dc}.", amount / 2);
    (dc == (amount / 2).max(10)).then(|| Question::new(Topic::ConcentrationDc, text, dc, why))
}
