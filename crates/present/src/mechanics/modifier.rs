//! What a trait or a status changes for as long as it is had.

use enumset::EnumSet;
use rules::{DamageType, Defenses, DiceExpression, Gift, Limit, Modifier, Senses, Test};

use super::provided;
use crate::words::{all_of, body, capitalized, counted, face_range, joined, one_of};

/// Phrases that can follow "has" or stand alone: "advantage on attacks; +2 AC".
pub fn describe_modifiers(modifiers: &[Modifier]) -> String {
    joined(modifiers.iter().map(describe), "; ")
}

fn describe(modifier: &Modifier) -> String {
    match modifier {
        Modifier::Advantage { on, when } => format!("advantage on {}{}", rolls(*on), provided(*when)),
        Modifier::Disadvantage { on, when } => format!("disadvantage on {}{}", rolls(*on), provided(*when)),
        Modifier::RollBonus { on, dice } => {
            format!("{}{dice} to {}", if dice.mean() < 0.0 { "" } else { "+" }, rolls(*on))
        }
        Modifier::ArmorClass(bonus) => format!("{bonus:+} AC"),
        Modifier::LeastArmorClass(least) => format!("an AC of at least {least}"),
        Modifier::BaseArmorClass(base) => format!("an AC of {base} plus its Dexterity modifier"),
        Modifier::Speed(feet) => format!("{feet:+} ft of speed"),
        Modifier::Hedges { feet, types, except_types } => {
            let only = if types.is_empty() { String::new() } else { format!("{} ", all_of(types.iter())) };
            let but = if except_types.is_empty() {
                String::new()
            } else {
                format!(" but {} ones", all_of(except_types.iter()))
            };
            format!("a barrier that keeps {only}foes{but} from coming within {feet} ft")
        }
        Modifier::SlowsFoesWithin(feet) => format!("half speed for foes within {feet} ft"),
        Modifier::ExtraDamage { dice, kind, when, once_per_turn } => format!(
            "{} on {}{}",
            extra(dice, *kind),
            if *once_per_turn { "one hit a turn" } else { "a hit" },
            provided(*when),
        ),
        Modifier::CriticalFrom(face) => format!("critical hits with weapons on a roll of {face} or more"),
        Modifier::RerollDamage { up_to, when } => {
            format!("one reroll of each damage die that shows {up_to} or less{}", provided(*when))
        }
        Modifier::LeastDamageDie { face, when } => format!("at least {face} on each damage die{}", provided(*when)),
        Modifier::RollsDamageTwice => "the better of two rolls of a weapon's damage dice".into(),
        Modifier::SpellDc(more) => format!("{more} more on the DC of its spells"),
        Modifier::Retry { on, bonus } => {
            format!("a second try, at {bonus:+}, at one of its failed {}", one_of(on.iter().map(roll)))
        }
        Modifier::Rallies(hit_points) => format!("{hit_points} hit points whenever it would be left at 1 instead of 0"),
        Modifier::ToppedUp(uses) => format!("at least {uses} left whenever a fight begins"),
        Modifier::ReduceDamage(amount) => format!("{amount} less damage from everything"),
        Modifier::Evasion => "no damage when it makes a Dexterity save for half, and half when it fails".into(),
        Modifier::BlocksMissiles => "no damage from magic missiles".into(),
        Modifier::BonusActions(maneuvers) => format!("{} as a bonus action", one_of(maneuvers.iter().map(capitalized))),
        Modifier::Elusive => "movement that provokes no opportunity attacks".into(),
        Modifier::NoReactions => "no reactions".into(),
        Modifier::Turned => "no choice but to run away".into(),
        Modifier::Swarm => "room in its space for other creatures, and no way to regain hit points".into(),
        Modifier::NoHealing => "no way to regain hit points".into(),
        Modifier::MaximumHealing => "the most that any healing can give it".into(),
        Modifier::HealingBonus(bonus) => {
            format!("{bonus} more hit points, plus the slot's level, from its healing spells")
        }
        Modifier::SculptSpells(school) => {
            format!("safety from its {school} spells for as many allies as 1 plus the slot's level")
        }
        Modifier::SlotRecovery(levels) => format!("{} of spell slots back in a short rest", counted(levels, "level")),
        Modifier::Regeneration { amount, stopped_by, from_zero } => {
            let stopped = (!stopped_by.is_empty()).then(|| format!(", unless it took {} damage", one_of(*stopped_by)));
            let undying = if *from_zero { "; it dies only by starting a turn at 0 without them" } else { "" };
            format!("{amount} hit points back at the start of its turn{}{undying}", stopped.unwrap_or_default())
        }
        Modifier::Fortitude { except } => format!(
            "a Constitution save (DC 5 plus the damage) to drop to 1 hit point instead of 0, except against {}",
            one_of(except.iter().map(|kind| format!("{kind} damage")).chain(["a critical hit".into()])),
        ),
        Modifier::Relentless(9_999..) => "1 hit point left when it would drop to 0".into(),
        Modifier::Relentless(most) => format!("1 hit point left when {most} damage or less would drop it to 0"),
        Modifier::LegendaryResistance => "success on a save that it has failed".into(),
        Modifier::Aura { feet, modifiers } => {
            format!("for itself and allies within {feet} ft, {}", all_of(modifiers.iter().map(describe)))
        }
        Modifier::Defenses(more) => defenses(more),
        Modifier::Absorbs(kind) => format!("healing instead of harm from {kind} damage"),
        Modifier::ResistsSpells => "half damage from spells".into(),
        Modifier::SpellImmunity(level) => format!("immunity to foes' spells of level {level} or lower"),
        Modifier::MagicProof => "success on every save against magic, and spells' attacks miss it".into(),
        Modifier::Scapegoat => {
            "when it is attacked, a reaction to change places with a Small or Medium ally beside it, \
                                who takes the attack"
                .into()
        }
        Modifier::Reflects => {
            "immunity to missile, line and ranged attack spells, which turn on their caster on a d6 of 6".into()
        }
        Modifier::Steadfast(conditions) => format!("advantage on saves against being {}", one_of(*conditions)),
        Modifier::Boost { on, dice } => format!("{dice} to add to one of {} that would fail", own_rolls(*on)),
        Modifier::Reroll(on) => format!("a second try at one of {} that has failed", own_rolls(*on)),
        Modifier::RerollOnes => "one reroll of any d20 that shows 1".into(),
        Modifier::LeastRoll { on, face } => format!("at least {face} on the d20 for {}", rolls(*on)),
        Modifier::SureHit => "a hit in place of an attack that missed".into(),
        Modifier::Criticals(when) => format!("a critical hit whenever it hits{}", provided(*when)),
        Modifier::CriticalDice(1) => "one more of the weapon's dice on a melee critical hit".into(),
        Modifier::CriticalDice(dice) => format!("{dice} more of the weapon's dice on a melee critical hit"),
        Modifier::Untouchable => "no advantage for attacks against it, unless it is incapacitated".into(),
        Modifier::Marked { dice, kind, when } => {
            format!("{} from each hit on it{}", extra(dice, *kind), provided(*when))
        }
        Modifier::Enfeebled => "half damage with weapon attacks that use Strength".into(),
        Modifier::MagicWeapons => "weapon attacks that count as magical".into(),
        Modifier::ExtraAttacks(more) => format!("{} in each Attack action", counted(more, "more attack")),
        Modifier::Pace(0) => "a speed of 0".into(),
        Modifier::Pace(50) => "half speed".into(),
        Modifier::Pace(200) => "double speed".into(),
        Modifier::Pace(percent) => format!("{percent}% of its speed"),
        Modifier::Limits(limits) => all_of(limits.iter().map(limit)),
        Modifier::Senses(more) => all_of(senses(*more)),
        Modifier::Gifts(gifts) => all_of(gifts.iter().map(gift)),
        Modifier::Doubles(count) => {
            format!("{} (a hit rolls a d6 for each, and any 3 or more destroys one instead)", counted(count, "double"))
        }
        Modifier::Dampens { dice, kind } => format!("{dice} less {kind} damage once a turn"),
        Modifier::Decoys(count) => {
            format!("{}, each of which may take an attack in its place and vanish", counted(count, "false image"))
        }
        Modifier::Sanctuary => "a ward, so that whoever targets it must pass a Wisdom save or lose the attack".into(),
        Modifier::Bonded => "a bond, so that the user takes as much damage as it does".into(),
        Modifier::SharesDamage => "half of any damage passed on to a creature that it is grappling".into(),
        Modifier::Endures(dc) => {
            format!("a Constitution save (DC {dc}, and 5 more each time) to drop to 1 hit point instead of 0")
        }
        Modifier::Heads { count, severed_by } => format!(
            "{count} heads, each with an attack and an opportunity attack; {severed_by} damage in one turn takes a \
             head, and two grow back for it, with 10 hit points apiece, unless it took fire damage"
        ),
        Modifier::Ambush(dc) => format!("surprise over anyone whose passive Perception is below {dc}"),
        Modifier::Dominated => "no choice but to fight for the user".into(),
        Modifier::Berserk => "no choice but to attack friend and foe alike".into(),
        Modifier::Lured => "no choice but to walk to the user".into(),
        &Modifier::Confused { wanders, idles, lashes_out, acts } => confusion([wanders, idles, lashes_out, acts]),
        Modifier::Away => "gone from the fight, to come back where it was".into(),
        Modifier::Swallowed { expelled_by: None, .. } => "held inside the user, where nobody else can touch it".into(),
        Modifier::Swallowed { expelled_by: Some(damage), dc } => format!(
            "held inside the user, where nobody else can touch it; after {damage} damage from inside in one turn, the user \
             must pass a DC {dc} Constitution save or spit it out"
        ),
        Modifier::Clinging => "the user clinging to it".into(),
        Modifier::Form(form) => format!("the form of {}, until that body's hit points are gone", body(form)),
        Modifier::PactMagic { level, count } => {
            format!("{} back in a short rest", counted(count, &format!("level-{level} slot")))
        }
        Modifier::Refreshed(uses) => format!("{uses} back in a short rest"),
        Modifier::SecondBreath(uses) => format!("{uses} back when a fight begins with none left"),
        Modifier::Restful(dice) => format!("{dice} more hit points for allies who spend hit dice in a short rest"),
    }
}

fn extra(dice: &DiceExpression, kind: Option<DamageType>) -> String {
    let kind = kind.map_or(String::new(), |kind| format!(" {kind}"));
    match dice.to_string().strip_prefix('-') {
        Some(less) => format!("{less} less{kind} damage"),
        None => format!("an extra {dice}{kind} damage"),
    }
}

/// Damage of any source, then that which is held off only when it is not magical.
pub(crate) fn damage_kinds(defenses: &Defenses, any: EnumSet<DamageType>, nonmagical: EnumSet<DamageType>) -> String {
    let bypass = one_of(["magical"].into_iter().chain(defenses.bypassed_by.iter().map(|way| way.word())));
    let any = match (!any).len() {
        0 => Some("all damage".to_owned()),
        1 | 2 => Some(format!("all but {}", all_of(!any))),
        _ => (!any.is_empty()).then(|| all_of(any)),
    };
    let mundane = (!nonmagical.is_empty()).then(|| format!("{} that is not {bypass}", all_of(nonmagical)));
    joined(any.into_iter().chain(mundane), ", and from ")
}

fn defenses(more: &Defenses) -> String {
    let shares = [
        ("double", damage_kinds(more, more.vulnerabilities, EnumSet::empty())),
        ("half", damage_kinds(more, more.resistances, more.nonmagical_resistances)),
        ("no", damage_kinds(more, more.immunities, more.nonmagical_immunities)),
    ];
    let shares = shares.into_iter().filter(|(_, kinds)| !kinds.is_empty());
    let conditions = more.condition_immunities;
    let conditions = (!conditions.is_empty()).then(|| format!("immunity to being {}", one_of(conditions)));
    joined(shares.map(|(share, kinds)| format!("{share} damage from {kinds}")).chain(conditions), "; ")
}

pub(crate) fn senses(Senses { blindsight, darkvision, tremorsense, truesight, blind, by_ear }: Senses) -> Vec<String> {
    let named = [
        ("blindsight", blindsight),
        ("darkvision", darkvision),
        ("tremorsense", tremorsense),
        ("truesight", truesight),
    ];
    let had = named.into_iter().filter(|&(_, feet)| feet > 0).map(|(name, feet)| format!("{name} {feet} ft"));
    had.chain(by_ear.then(|| "no blindsight while deafened".to_owned()))
        .chain(blind.then(|| "blind beyond that".to_owned()))
        .collect()
}

fn confusion(faces: [u8; 4]) -> String {
    const DEEDS: [&str; 4] = ["wanders off", "does nothing", "strikes at anyone in reach", "acts as usual"];
    let mut last = 0_u16;
    let outcomes = faces.into_iter().zip(DEEDS).filter(|&(faces, _)| faces > 0).map(|(faces, deed)| {
        let first = last + 1;
        last += u16::from(faces);
        format!("{deed} on {}", face_range(first, last))
    });
    let outcomes = all_of(outcomes);
    format!("a d{last} to roll each turn, by which it {outcomes}")
}

const fn limit(limit: Limit) -> &'static str {
    match limit {
        Limit::Actions => "no action",
        Limit::BonusActions => "no bonus action",
        Limit::ActionOrBonus => "an action or a bonus action but not both",
        Limit::OneAttack => "at most one attack a turn",
        Limit::Attacks => "no attacks",
        Limit::Spells => "no spells",
        Limit::OpportunityAttacks => "no opportunity attacks",
    }
}

const fn gift(gift: Gift) -> &'static str {
    match gift {
        Gift::Flight => "flight over obstacles and difficult ground",
        Gift::SureFooting => "full speed on difficult ground",
        Gift::Flowing => "movement through other creatures",
        Gift::Incorporeal => "movement through creatures and walls",
        Gift::SeesInvisible => "sight of the invisible",
        Gift::SeesInDarkness => "sight in magical darkness",
        Gift::Watchful => "immunity to surprise",
        Gift::Amorphous => "movement through any gap",
        Gift::Tunneling => "movement through walls",
        Gift::WebWalking => "immunity to being caught in webs",
        Gift::Immutable => "immunity to being given another form",
        Gift::CastsInAnyForm => "its spells that need no materials, in any form",
        Gift::DeftGrappling => "the use of Dexterity for the DC of its grapples and shoves",
        Gift::Hauling => "dragging whoever it grapples at no cost in movement",
        Gift::Heartened => "immunity to being frightened while it sees an ally within 30 ft",
        Gift::Unassuming => "can hide behind another creature",
        Gift::Reactive => "a reaction on every turn",
        Gift::Undiminished => "a hit point maximum that cannot be drained",
    }
}

/// "its attacks or saves".
fn own_rolls(tests: EnumSet<Test>) -> String {
    format!("its {}", one_of(tests.iter().map(roll)))
}

fn rolls(tests: EnumSet<Test>) -> String {
    all_of(tests.iter().map(|test| if test == Test::Attack { "its attacks".to_owned() } else { roll(test) }))
}

fn roll(test: Test) -> String {
    match test {
        Test::Attack | Test::AttackAgainst | Test::Save | Test::DeathSave | Test::Check | Test::Initiative => {
            test.to_string()
        }
        Test::Proficient => "checks with its skills".to_owned(),
        Test::Concentration => "saves to keep its concentration".to_owned(),
        Test::Escape => "checks to break free".to_owned(),
        Test::StrengthSave
        | Test::DexteritySave
        | Test::ConstitutionSave
        | Test::IntelligenceSave
        | Test::WisdomSave
        | Test::CharismaSave
        | Test::Perception
        | Test::Stealth
        | Test::StrengthCheck => capitalized(test),
    }
}
