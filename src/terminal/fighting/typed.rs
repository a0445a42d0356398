//! Typed commands in a fight.

use combat::{Aim, Choice, CreatureId, Power, Readied, Refusal};
use crawl::Command;
use present::words::one_of;
use present::{read_square, token_labels};
use rules::{Maneuver, Target};

use super::{Decision, Plan};
use crate::terminal::Puzzled;
use crate::terminal::menu::{Intent, Menu};
use crate::terminal::names::Names;
use crate::terminal::order::FightVerb;

impl<'a> Decision<'a> {
    pub fn read(&self, verb: FightVerb, words: &[String]) -> Result<Intent, Puzzled> {
        let choice = match verb {
            FightVerb::Flee => return Ok(Command::Retreat.into()),
            FightVerb::Attack => return self.read_attack(words),
            FightVerb::Cast => return self.read_cast(words),
            FightVerb::Potion => return self.read_potion(words),
            FightVerb::Move => self.read_move(words)?,
            FightVerb::End if self.is_turn() => Choice::EndTurn,
            FightVerb::End => Choice::Decline,
            FightVerb::Yes => {
                let answer = self.fight.choices().into_iter().find(|choice| matches!(choice, Choice::Use { .. }));
                answer.filter(|_| !self.is_turn()).ok_or(Refusal::NotNow)?
            }
            FightVerb::Dash => self.maneuver(Maneuver::Dash),
            FightVerb::Disengage => self.maneuver(Maneuver::Disengage),
            FightVerb::Dodge => self.maneuver(Maneuver::Dodge),
            FightVerb::Hide => self.maneuver(Maneuver::Hide),
            FightVerb::Ready if words.is_empty() || words == ["attack"] => Choice::Ready(Readied::Attack),
            FightVerb::Ready => Choice::Ready(Readied::Action(self.read_power(&mut &words[..], None)?.id)),
            FightVerb::Distract => Choice::Help(self.read_foe(words)?),
            FightVerb::Grapple => Choice::Grapple(self.read_foe(words)?),
            FightVerb::Shove => Choice::Shove { target: self.read_foe(without(words, "prone"))?, prone: true },
            FightVerb::Push => Choice::Shove { target: self.read_foe(without(words, "away"))?, prone: false },
            FightVerb::Aid => {
                Choice::FirstAid(self.creatures().one(words.strip_prefix(&["aid".into()]).unwrap_or(words))?)
            }
            FightVerb::Wake => Choice::Wake(self.creatures().one(words)?),
            FightVerb::Drag => Choice::Drag(self.creatures().one(words)?),
            FightVerb::Escape => Choice::Escape,
            FightVerb::Release => Choice::Release,
            FightVerb::Stand => Choice::StandUp,
            FightVerb::Prone => Choice::DropProne,
            FightVerb::Search => Choice::Search,
            FightVerb::Knock => Choice::Mercy(true),
            FightVerb::Kill => Choice::Mercy(false),
            FightVerb::Leave => Choice::Leave,
        };
        Ok(self.with_warning(self.plan(choice)?))
    }

    /// A move that would provoke an attack is asked about first.
    fn with_warning(&self, plan: Plan) -> Intent {
        match self.provokes(&plan) {
            true => Intent::Ask(Menu::new("That is risky. Go on?", [self.entry(plan)])),
            false => self.entry(plan).intent,
        }
    }

    /// Those in sight, and the party's dead, by name and by their token on the map.
    pub fn creatures(&self) -> Names<CreatureId> {
        let known = self.visible() | (self.fight.allies(self.who) & self.fight.everyone());
        self.named("creature", known.iter().collect())
    }

    fn named(&self, noun: &'static str, among: Vec<CreatureId>) -> Names<CreatureId> {
        let tokens = token_labels(&self.view).into_iter().zip(self.view.tokens.iter().map(|token| token.id));
        let names = among.iter().map(|&who| (self.fight.name(who), who));
        Names::new(noun, names.chain(tokens.filter(|(_, who)| among.contains(who))))
    }

    fn foe_names(&self) -> Names<CreatureId> {
        self.named("foe", (self.fight.foes(self.who) & self.visible()).iter().collect())
    }

    fn read_foe(&self, words: &[String]) -> Result<CreatureId, Puzzled> {
        match self.foes()[..] {
            [only] if words.is_empty() => Ok(only),
            _ => self.foe_names().one(words),
        }
    }

    fn read_move(&self, words: &[String]) -> Result<Choice, Puzzled> {
        let path = match (words, words.first().and_then(|word| read_square(word))) {
            ([], _) => return Err(Puzzled::new("that needs a place", "add a square such as `k12`, or a creature")),
            ([_], Some(square)) => self.fight.path_to(square),
            _ => self.approach(self.creatures().one(words)?),
        };
        Ok(Choice::Move(if self.is_turn() { path? } else { return Err(Refusal::NotNow.into()) }))
    }

    fn read_attack(&self, mut words: &[String]) -> Result<Intent, Puzzled> {
        let mut weapons = self.powers().filter(|power| power.is_attack());
        let foe = match (words, &self.foes()[..]) {
            ([], &[nearest, ..]) => match self.attacks().or_only().filter(|_| self.foes().len() > 1) {
                Some(intent) => return Ok(intent),
                None => nearest,
            },
            _ => self.foe_names().take(&mut words)?,
        };
        let plan = if !words.is_empty() {
            self.plan_at(self.read_power(&mut words, None)?, foe)?
        } else if let Some((_, best)) = self.attacks_on(foe).into_iter().next() {
            best
        } else {
            // The first weapon's refusal says why there is no attack to make.
            self.plan_at(weapons.next().ok_or(Refusal::NoSuchAction)?, foe)?
        };
        Ok(self.with_warning(plan))
    }

    fn read_potion(&self, words: &[String]) -> Result<Intent, Puzzled> {
        let none = || Puzzled::new(format!("{} has no potion", self.fight.name(self.who)), "buy some in town");
        let potion = self.read_power(&mut &["potion".to_owned()][..], None).map_err(|_| none())?;
        let patient = if words.is_empty() { self.who } else { self.creatures().one(words)? };
        Ok(self.with_warning(self.plan_at(potion, patient)?))
    }

    fn read_cast(&self, words: &[String]) -> Result<Intent, Puzzled> {
        let (words, slot) = take_slot(words)?;
        let mut words = &words[..];
        if words.is_empty() {
            let nothing = || Puzzled::new("no spell or feature has a use now", "type `sheet` to see what is left");
            return self.abilities().under("").map(|entry| entry.intent).ok_or_else(nothing);
        }
        let power = self.read_power(&mut words, slot)?;
        let square = if let [only] = words { read_square(only) } else { None };
        let aim = match (power.action.target, square) {
            _ if words.is_empty() => return self.read_unaimed(power),
            // A token such as `g2` reads as a square too, and is far likelier to be meant as a creature.
            (Target::Area(_), Some(square)) if self.creatures().one(words).is_err() => Aim::Square(square),
            (Target::Teleport(_), Some(square)) => Aim::Square(square),
            _ => match self.creatures().all(words)?[..] {
                [only] => self.fight.aim_at(self.who, power, only),
                // Darts and rays that are not given a target go round the others again.
                ref several if matches!(power.action.target, Target::Creatures { repeats: true, .. }) => {
                    Aim::Creatures(
                        several.iter().copied().cycle().take(several.len().max(power.picks().into())).collect(),
                    )
                }
                ref several => Aim::Creatures(several.iter().copied().collect()),
            },
        };
        Ok(self.with_warning(self.plan(Choice::Use { action: power.id, aim })?))
    }

    fn read_unaimed(&self, power: &Power) -> Result<Intent, Puzzled> {
        let name = &power.action.name;
        if !self.is_turn() {
            let is_it = |choice: &Choice| matches!(choice, Choice::Use { action, .. } if *action == power.id);
            return Ok(Command::Choose(self.fight.choices().into_iter().find(is_it).ok_or(Refusal::NotNow)?).into());
        }
        self.fight.check_usable(power)?;
        match power.action.target {
            Target::User => Ok(self.with_warning(self.plan_at(power, self.who)?)),
            Target::Teleport(_) => Err(Puzzled::new(format!("{name} needs a square"), "add one such as `k12`")),
            _ => {
                let nobody = || Puzzled::new(format!("{name} has no good target"), "name one, or move closer");
                self.aims(power).under("").map(|entry| entry.intent).ok_or_else(nobody)
            }
        }
    }

    /// Takes a power's name from the front of the words. With no slot given, it is the lowest that is left.
    fn read_power(&self, words: &mut &[String], slot: Option<u8>) -> Result<&'a Power, Puzzled> {
        let names = self.powers().map(|power| (power.action.name.as_str(), power.action.name.as_str()));
        let name = Names::new("weapon, spell or feature", names).take(words)?;
        let named: Vec<&Power> = self.powers().filter(|power| power.action.name == name).collect();
        let mut fitting: Vec<&Power> =
            named.iter().copied().filter(|power| slot.is_none_or(|slot| slot == power.action.slot)).collect();
        // What a spell has granted is used before the spell is cast again.
        fitting.sort_by_key(|power| (self.fight.check_supply(self.who, power).is_err(), power.action.slot));
        fitting.first().copied().ok_or_else(|| {
            let slots = one_of(named.iter().map(|power| power.action.slot).filter(|&slot| slot > 0));
            let fix = if slots.is_empty() { "leave the slot out".to_owned() } else { format!("use slot {slots}") };
            Puzzled::new(format!("{name} cannot be used with that slot"), fix)
        })
    }
}

fn without<'w>(words: &'w [String], last: &str) -> &'w [String] {
    words.strip_suffix(&[last.to_owned()]).unwrap_or(words)
}

/// Takes `slot 2` or `level 2` out of the words, wherever it is.
fn take_slot(words: &[String]) -> Result<(Vec<String>, Option<u8>), Puzzled> {
    let Some(at) = words.iter().position(|word| word == "slot" || word == "level") else {
        return Ok((words.to_vec(), None));
    };
    let level = words.get(at + 1).and_then(|level| level.parse().ok());
    let level = level.ok_or_else(|| Puzzled::new("a slot needs its level", "write `slot 2`"))?;
    Ok(([&words[..at], &words[at + 2..]].concat(), Some(level)))
}
