//! Filling in an attack or a challenge rating that a stat block lacks, from what is usual among the built-in monsters.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rules::{
    Action, Attack, Bestiary, ByEdition, Challenge, Creature, Damage, DamageType, DiceExpression, Impact, Monster,
    Ruleset,
};

use crate::entry::Section;
use crate::field::Field;
use crate::layout::Layout;
use crate::wording::{pattern, signed};
use crate::{Mark, ParseError};

/// What a monster with a stand-in attack lists as unmodelled.
const STAND_IN: &str = "Its own attacks: a plain stand-in is played";
const MOST_DAMAGE: f64 = 2_000.0;

/// A stat block that has figures in place of actions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figures {
    /// The damage per round, if that is one of them.
    pub dpr: Option<f64>,
    /// Whether the challenge rating is one of them.
    pub rated: bool,
}

pub fn has_stand_in(monster: &Monster) -> bool {
    monster.creature.unmodelled.iter().any(|gap| gap == STAND_IN)
}

/// The middle figures of an edition's built-in monsters of one rating.
#[derive(Debug, Clone, Copy)]
struct Usual {
    rating: Challenge,
    hit_points: f64,
    dpr: f64,
    attack_bonus: i8,
}

impl Usual {
    /// The one that is least far off.
    fn nearest(ruleset: Ruleset, distance: impl Fn(&Self) -> f64) -> Self {
        static USUAL: ByEdition<OnceLock<Vec<Usual>>> = ByEdition::unread();
        let usual = USUAL[ruleset].get_or_init(|| {
            let mut by_rating: BTreeMap<_, Vec<&Monster>> = BTreeMap::new();
            for monster in Bestiary::of(ruleset).all().iter().filter(|monster| monster.dpr > 0.0) {
                by_rating.entry(monster.cr).or_default().push(monster);
            }
            by_rating.into_iter().map(|(rating, monsters)| Usual::among(rating, &monsters)).collect()
        });
        *usual.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("there are built-in monsters")
    }

    fn among(rating: Challenge, monsters: &[&Monster]) -> Self {
        let median = |figure: fn(&Monster) -> f64| {
            let mut figures: Vec<f64> = monsters.iter().map(|&monster| figure(monster)).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Self {
            rating,
            hit_points: median(|monster| monster.creature.hit_points.into()),
            dpr: median(|monster| monster.dpr).round(),
            attack_bonus: median(|monster| monster.primary_attack_bonus.into()) as i8,
        }
    }

    fn of(ruleset: Ruleset, rating: Challenge) -> Self {
        Self::nearest(ruleset, |usual| (usual.rating.value() - rating.value()).abs())
    }
}

/// Gives a creature with no actions a stand-in attack, unless it is meant to be harmless.
pub fn stand_in(
    layout: &Layout,
    creature: &mut Creature,
    doubts: &mut Vec<Mark>,
) -> Result<Option<Figures>, ParseError> {
    let is_armed = creature.spellcasting.is_some() || creature.actions.iter().any(|action| action.attack.is_some());
    if is_armed || layout.section(Section::Actions).next().is_some() {
        return Ok(None);
    }
    let given = layout.read(Field::DamagePerRound, "Damage per Round 12", damage_per_round)?;
    let bonus = layout.read(Field::AttackBonus, "Attack Bonus +4", signed)?;
    let figures = Figures { dpr: given, rated: creature.challenge.is_some() };
    let rating = match (creature.challenge, given) {
        (Some(rating), None) if rating == Challenge::default() && layout.lines_of(Field::Scores).is_some() => {
            return Ok(None);
        }
        (Some(rating), _) => rating,
        (None, Some(dpr)) => rate(creature, dpr, doubts),
        (None, None) => return Err(ParseError::NoMeasure),
    };
    let usual = Usual::of(creature.ruleset, rating);
    let (dpr, bonus) = (given.unwrap_or(usual.dpr), bonus.unwrap_or(usual.attack_bonus));
    if dpr > 0.0 {
        arm(creature, dpr, bonus);
        let basis = if given.is_some() { String::new() } else { format!(", as is usual at challenge {rating}") };
        let message = format!("It has no actions, so a plain stand-in attack deals {dpr} damage a round{basis}.");
        doubts.push(layout.mark(Field::DamagePerRound, message));
    }
    Ok(Some(figures))
}

/// One number, which words or a note in brackets may follow. A sum such as "2 x 10" is not worked out.
fn damage_per_round(text: &str) -> Option<f64> {
    let (number, rest) = text.split_once(' ').unwrap_or((text, ""));
    let has_more = pattern!(r"\([^)]*\)|\[[^\]]*\]").replace(rest, "").contains(char::is_numeric);
    number.parse().ok().filter(|dpr| !has_more && (0.0..=MOST_DAMAGE).contains(dpr))
}

/// Up to three melee attacks that average `dpr` between them, to the nearest half point.
fn arm(creature: &mut Creature, dpr: f64, bonus: i8) {
    const MOST_IN_ONE_BLOW: f64 = 14.0;
    let blow = |name: &str, damage| Action {
        name: name.to_owned(),
        attack: Some(Attack { bonus: Some(bonus), reach: Some(5), ..Attack::default() }),
        impacts: vec![Impact {
            damage: vec![Damage::new(DiceExpression::averaging(damage), DamageType::Bludgeoning)],
            ..Impact::default()
        }],
        ..Action::default()
    };
    let blows = (dpr / MOST_IN_ONE_BLOW).ceil().clamp(1.0, 3.0);
    let each = (dpr / blows * 2.0).round() / 2.0;
    let (usual, last) = (blow("Stand-in Attack", each), blow("Stand-in Last Attack", dpr - each * (blows - 1.0)));
    let mut routine = vec![usual.name.clone(); blows as usize];
    if last.impacts != usual.impacts {
        routine[blows as usize - 1].clone_from(&last.name);
        creature.actions.push(last);
    }
    creature.actions.insert(0, usual);
    creature.multiattack.extend((routine.len() > 1).then_some(routine));
    creature.unmodelled.push(STAND_IN.to_owned());
}

/// Gives a creature the rating at which hit points times damage is usually nearest to its own.
pub fn rate(creature: &mut Creature, dpr: f64, doubts: &mut Vec<Mark>) -> Challenge {
    let might = f64::from(creature.hit_points) * dpr.max(1.0);
    let rating = Usual::nearest(creature.ruleset, |usual| (usual.hit_points * usual.dpr / might).ln().abs()).rating;
    let message = format!("It has no challenge rating, so {rating} is estimated from its hit points and damage.");
    doubts.push(Mark { lines: Default::default(), message });
    *creature.challenge.insert(rating)
}

/// Whether it deals far less than its rating promises, while one of its actions is not played at all.
pub fn lacks_main_threat(layout: &Layout, monster: &Monster) -> bool {
    layout.section(Section::Actions).any(|entry| monster.creature.unmodelled.contains(&entry.name))
        && monster.dpr < Usual::of(monster.creature.ruleset, monster.cr).dpr / 4.0
}
