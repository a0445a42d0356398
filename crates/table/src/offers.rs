//! A menu's entries as the players are offered them: whom each can be aimed at, and why not.

use std::mem::discriminant;

use combat::{Aim, Choice, CreatureId, CreatureSet, Power, Refusal};
use crawl::{Command, Game};
use present::words::{capitalized, roll_call};
use present::{action_notes, attack_odds, describe_action, ends_concentration};
use rules::{Target, Whom};

use crate::menu::{Deed, Entry};
use crate::rights::owner;
use crate::{Aiming, Decision, Mark, Offer, Plan, commands, shelves};

/// A refusal as a sentence, without the fix that is meant for a command line.
pub(crate) fn excuse(refusal: impl ToString) -> String {
    format!("{}.", capitalized(refusal.to_string().lines().next().unwrap_or_default()))
}

pub(crate) fn offer(game: &Game, decision: Option<&Decision<'_>>, entry: Entry, advice: Option<&Command>) -> Offer {
    let Entry { id, group, label, family, variant, hero, mut notes, deed } = entry;
    let action = match (&deed, decision) {
        (&Deed::Use(action), Some(decision)) => Some(&decision.fight.power(decision.who, action).action),
        (Deed::Remedy { power, .. }, _) => Some(&power.action),
        _ => None,
    };
    notes.extend(action.into_iter().flat_map(action_notes));
    notes.extend(
        decision.zip(action).and_then(|(decision, action)| ends_concentration(&decision.fight, decision.who, action)),
    );
    let one_of = |marks: Vec<Mark>| Aiming::Creatures { count: 1, repeats: false, marks };
    let (refusal, aiming, loud) = match (&deed, decision) {
        (Deed::Command(command), _) => {
            (game.check(command).err().map(excuse), Aiming::None, matches!(command, Command::Force(_)))
        }
        (Deed::Choice(choice), Some(decision)) => (decision.fight.check(choice).err().map(excuse), Aiming::None, false),
        (&Deed::Use(action), Some(decision)) => {
            let power = decision.fight.power(decision.who, action);
            let refusal = why_not_use(decision, power);
            let aiming = if refusal.is_none() { aiming(decision, power) } else { Aiming::None };
            // What takes no aim has no marks to say why it cannot be done.
            let unaimed = || commands::plan(decision, &deed, &[], None).err().map(excuse);
            let refusal = refusal.map(excuse).or_else(|| (aiming == Aiming::None).then(unaimed).flatten());
            (refusal, aiming, is_loud(decision, power))
        }
        (&Deed::OnCreature { choice, foe }, Some(decision)) => {
            let marks = candidates(decision, !foe, foe).into_iter().filter(|&other| other != decision.who);
            (None, one_of(marks.map(|other| mark(decision, other, decision.plan(choice(other)))).collect()), false)
        }
        (Deed::OnHero(command), _) => {
            let marks = heroes(game, |hero| game.check(&command(hero)).err().map(excuse)).into_iter();
            (
                None,
                one_of(marks.map(|mark| Mark { hero: owner(&command(mark.target.into())), ..mark }).collect()),
                false,
            )
        }
        (Deed::Remedy { hero, power }, _) if power.action.target == Target::User => {
            (why_not_heal(game, *hero, power, *hero), Aiming::None, false)
        }
        (Deed::Remedy { hero, power }, _) => {
            (None, one_of(heroes(game, |patient| why_not_heal(game, *hero, power, patient))), false)
        }
        (Deed::Button { hero, action }, _) if action.target == Target::User => {
            (game.check_button(*hero, action).err().map(excuse), Aiming::None, false)
        }
        (Deed::Button { hero, action }, _) => {
            let count = if let Target::Creatures { count, .. } = action.target { count } else { 1 };
            let refusal = matches!(action.target, Target::Teleport(_)).then(|| excuse(crawl::Refusal::NoFight));
            let refusal = refusal.or_else(|| game.check_button(*hero, action).err().map(excuse));
            let marks =
                heroes(game, |other| game.progress.members[other].is_dead().then(|| excuse(Refusal::WrongTarget)));
            (refusal, Aiming::Creatures { count, repeats: false, marks }, false)
        }
        (Deed::Choice(_) | Deed::Use(_) | Deed::OnCreature { .. }, None) => {
            (Some(excuse(crawl::Refusal::NoFight)), Aiming::None, false)
        }
    };
    let nobody = match &aiming {
        Aiming::Creatures { marks, .. } if marks.iter().all(|mark| mark.unavailable.is_some()) => Some(
            marks
                .first()
                .and_then(|mark| mark.unavailable.clone())
                .unwrap_or_else(|| excuse("there is nobody in sight to use it on")),
        ),
        _ => None,
    };
    let suggested = advice.is_some_and(|advice| match (&deed, advice) {
        (Deed::Remedy { hero, power }, Command::Use { hero: healer, action, .. }) => {
            (hero, power.id) == (healer, *action)
        }
        // A player who has stopped sneaking is not told to start again.
        (Deed::Command(own), Command::Sneak(_)) => *own == Command::Explore,
        (Deed::Command(own), _) => discriminant(own) == discriminant(advice),
        _ => false,
    });
    let sheet = hero.and_then(|hero| game.party.heroes[hero].spec.imported.as_ref());
    let name = if let Deed::Button { action, .. } = &deed { &action.name } else { &label };
    let about = sheet.and_then(|sheet| sheet.text_of(name)).map(str::to_owned).or_else(|| action.map(describe_action));
    Offer {
        id,
        group,
        label,
        family,
        variant,
        slot: action.map(|action| action.slot).filter(|&slot| slot > 0),
        shelves: action.filter(|_| decision.is_some()).map(shelves).unwrap_or_default(),
        hero,
        notes,
        about: about.unwrap_or_default(),
        loud,
        suggested,
        unavailable: refusal.or(nobody),
        aiming,
    }
}

/// Whatever it might be aimed at.
fn why_not_use(decision: &Decision<'_>, power: &Power) -> Option<Refusal> {
    match decision.fight.check(&Choice::Use { action: power.id, aim: Aim::Here }) {
        _ if !decision.is_turn() => None,
        Err(refusal @ (Refusal::Stunned | Refusal::Turned)) => Some(refusal),
        _ => decision.fight.check_usable(power).err(),
    }
}

/// Noise is worth a mark only while the fight could still go unheard.
fn is_loud(decision: &Decision<'_>, power: &Power) -> bool {
    decision.fight.is_silent() && power.is_loud()
}

fn why_not_heal(game: &Game, hero: usize, remedy: &Power, patient: usize) -> Option<String> {
    let needless = || (!game.would_help(remedy, patient)).then(|| excuse("they have no need of it"));
    game.check_patient(hero, remedy, patient).err().map(excuse).or_else(needless)
}

fn heroes(game: &Game, why_not: impl Fn(usize) -> Option<String>) -> Vec<Mark> {
    let mark = |(index, hero): (usize, &rules::Hero)| Mark {
        target: index as u8,
        name: hero.name().to_owned(),
        hero: None,
        chance: None,
        notes: vec![present::health(&hero.creature, &game.progress.members[index].vitals)],
        unavailable: why_not(index),
    };
    game.party.heroes.iter().enumerate().map(mark).collect()
}

/// Foes in sight, nearest first, and friends in party order. The dead are among the friends, to be revived.
fn candidates(decision: &Decision<'_>, friends: bool, foes: bool) -> Vec<CreatureId> {
    decision.foes().into_iter().filter(|_| foes).chain(decision.friends().iter().filter(|_| friends)).collect()
}

fn aiming(decision: &Decision<'_>, power: &Power) -> Aiming {
    let marks = |whom: Whom| {
        let others = candidates(decision, whom != Whom::Foes, whom != Whom::Allies).into_iter();
        others.map(|other| mark(decision, other, decision.plan_at(power, other))).collect()
    };
    let is_area = matches!(power.action.target, Target::Area(_));
    match power.action.target {
        _ if (!decision.picks_targets() && !is_area)
            || decision.fight.aim_at(decision.who, power, decision.who) == Aim::Here =>
        {
            Aiming::None
        }
        Target::Teleport(_) => {
            let landing = |other| {
                let mark = mark(decision, other, decision.plan_at(power, other));
                let name =
                    if other == decision.who { "Away from foes".into() } else { format!("Beside {}", mark.name) };
                Mark { name, ..mark }
            };
            Aiming::Square { marks: [decision.who].into_iter().chain(decision.foes()).map(landing).collect() }
        }
        Target::Area(area) => {
            Aiming::Square { marks: marks(if area.whom == Whom::Allies { Whom::Allies } else { Whom::Foes }) }
        }
        Target::Creatures { count, whom, repeats, .. } => Aiming::Creatures { count, repeats, marks: marks(whom) },
        Target::One | Target::User => Aiming::Creatures { count: 1, repeats: false, marks: marks(Whom::Foes) },
    }
}

fn mark(decision: &Decision<'_>, other: CreatureId, plan: Result<Plan, Refusal>) -> Mark {
    let chance = plan.as_ref().ok().and_then(|plan| decision.prospect(plan)).map(|(_, prospect)| prospect.hit_chance());
    let notes = plan.as_ref().map(|plan| consequences(decision, plan)).unwrap_or_default();
    let name = decision.fight.name(other);
    Mark { target: other.0, name, hero: None, chance, notes, unavailable: plan.err().map(excuse) }
}

/// What a plan risks and how it stands, in a few words each.
pub(crate) fn consequences(decision: &Decision<'_>, plan: &[Choice]) -> Vec<String> {
    let (fight, who) = (&decision.fight, decision.who);
    let names =
        |creatures: CreatureSet| roll_call(&creatures.iter().map(|other| fight.name(other)).collect::<Vec<_>>());
    let mut notes = Vec::new();
    if let Some(Choice::Move(path)) = plan.first() {
        notes.push(match plan.len() {
            1 => format!("{} of {} ft", path.cost(), fight.movement_left()),
            _ => format!("walks {} ft first", path.cost()),
        });
    }
    let provoked = decision.provoked_by(plan);
    notes.extend((!provoked.is_empty()).then(|| format!("gives {} an opportunity attack", names(provoked))));
    let Some(&Choice::Use { action, aim }) = plan.last() else { return notes };
    let power = fight.power(who, action);
    if let Some((target, prospect)) = decision.prospect(plan) {
        notes.extend(attack_odds(fight, who, target, &prospect));
        notes.extend((fight.is_silent() && fight.rings_on_miss(power, target)).then(|| "loud if it misses".to_owned()));
    }
    if let Target::Area(area) = power.action.target {
        let caught = fight.caught(who, decision.space_after(plan), power, aim) & decision.visible();
        let spared = fight.spared(who, power, caught);
        let friends = (caught - spared) & fight.allies(who);
        let endangered = if area.whom == Whom::Everyone { friends } else { CreatureSet::EMPTY };
        notes.extend((!endangered.is_empty()).then(|| format!("endangers {}", names(endangered))));
        notes.push(match caught - spared - endangered {
            nobody if nobody.is_empty() => "catches no foe in sight".to_owned(),
            caught => format!("catches {}", names(caught)),
        });
        notes.extend((!spared.is_empty()).then(|| format!("spares {}", names(spared))));
    }
    notes.extend(is_loud(decision, power).then(|| "loud".to_owned()));
    notes
}
