//! What one hero can do on a turn, in few enough words to keep beside the dice.

use rules::{
    Ability, Action, Area, Attack, Cost, Creature, Hero, Hiding, Modifier, Range, Recovery, Rules, Target, Trait,
    Wrestling, base_and_variant,
};
use serde::Serialize;

use crate::mechanics::{
    action_notes, cost, describe_action, describe_modifiers, describe_uses, drawn_from, gist, occasion,
};
use crate::words::{capitalized, joined};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct TurnCard {
    pub name: String,
    /// Such as `Level 3 rogue`.
    pub about: String,
    pub figures: Vec<CardLine>,
    /// In the order that they are thought of.
    pub sections: Vec<CardSection>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct CardSection {
    pub heading: String,
    pub lines: Vec<CardLine>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct CardLine {
    pub name: String,
    pub text: String,
    /// How many boxes to tick off, for something that runs out.
    pub uses: u8,
}

fn line(name: impl ToString, text: impl ToString) -> CardLine {
    CardLine { name: name.to_string(), text: text.to_string(), uses: 0 }
}

/// `rules` are those of the game that the hero plays in.
pub fn turn_card(hero: &Hero, rules: &Rules) -> TurnCard {
    let creature = &hero.creature;
    let costing = |costs: &[Cost]| lines(creature, costs);
    let attack = match creature.extra_attacks {
        0 => "Action: one attack".to_owned(),
        extra => format!("Action: {} attacks", extra + 1),
    };
    let opportunity = line("Opportunity attack", "One melee attack on a foe that walks out of your reach.");
    let traits = |is_quick: bool| -> Vec<CardLine> {
        let gives_bonus_actions = |own: &Trait| own.modifiers.iter().any(|it| matches!(it, Modifier::BonusActions(_)));
        let own =
            creature.traits.iter().filter(|own| !own.modifiers.is_empty() && gives_bonus_actions(own) == is_quick);
        own.map(|own| line(&own.name, sentence(describe_modifiers(&own.modifiers)))).collect()
    };
    let sections = [
        (
            "Move".to_owned(),
            vec![line(format!("{} feet", creature.speed.walk), "Before your action, after it, or some of each.")],
        ),
        (attack, costing(&[Cost::Attack])),
        ("Or, as your action".to_owned(), costing(&[Cost::Action])),
        ("Or, as anyone can".to_owned(), open_to_all(creature, rules)),
        ("Bonus action: one a turn".to_owned(), [traits(true), costing(&[Cost::BonusAction])].concat()),
        ("No action needed".to_owned(), costing(&[Cost::Free])),
        ("Reaction: one between your turns".to_owned(), [vec![opportunity], costing(&[Cost::Reaction])].concat()),
        ("Always".to_owned(), traits(false)),
        ("What runs out".to_owned(), supplies(creature)),
        ("Look up on your own sheet".to_owned(), creature.unmodelled.iter().map(|name| line(name, "")).collect()),
    ];
    let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
    TurnCard {
        name: hero.name().to_owned(),
        about: if hero.spec.multiclass.is_empty() {
            format!("Level {} {}", hero.level, hero.class)
        } else {
            capitalized(hero.title())
        },
        figures: figures(creature),
        sections: sections.map(|(heading, lines)| CardSection { heading, lines }).collect(),
    }
}

/// The actions that need nothing on the sheet.
fn open_to_all(creature: &Creature, rules: &Rules) -> Vec<CardLine> {
    let hide = match rules.hiding {
        Hiding::Contest => "Roll Stealth, if you are out of clear view.".to_owned(),
        Hiding::Check(dc) => format!("Roll Stealth against DC {dc}, if you are out of every foe's sight."),
    };
    let wrestle = match rules.wrestling {
        Wrestling::Contest => "your Athletics against its Athletics or Acrobatics".to_owned(),
        Wrestling::UnarmedStrike => format!("it makes a DC {} Strength or Dexterity save", creature.wrestling_dc(0)),
    };
    vec![
        line("Dash", "Move as far again."),
        line("Disengage", "Your movement gives no opportunity attacks this turn."),
        line("Dodge", "Attackers that you can see have disadvantage until your next turn."),
        line("Help", "A friend's next attack on a foe beside you has advantage."),
        line("Hide", hide),
        line("Ready", "Name a moment, and act with your reaction when it comes."),
        line("Shove or grapple", format!("In place of an attack: {wrestle}.")),
    ]
}

fn figures(creature: &Creature) -> Vec<CardLine> {
    let save = |&ability: &Ability| {
        line(format!("{} save", capitalized(&ability.word()[..3])), format!("{:+}", creature.save_bonus(ability)))
    };
    let basics = [
        line("Armor Class", creature.standing_armor_class()),
        line("Hit points", creature.hit_points),
        line("Initiative", format!("{:+}", creature.initiative_bonus())),
    ];
    basics.into_iter().chain(Ability::ALL.iter().map(save)).collect()
}

/// One for each weapon, spell or feature that has one of these costs, which tells of the plainest way to use it.
fn lines(creature: &Creature, costs: &[Cost]) -> Vec<CardLine> {
    let mut actions: Vec<&Action> =
        creature.actions.iter().filter(|action| costs.contains(&action.cost_in_play())).collect();
    // An imported feature that is only a count of uses is listed with what runs out, and with what to look up.
    actions.retain(|action| !(creature.unmodelled.contains(&action.name) && gist(action).is_empty()));
    actions.sort_by_key(|action| {
        (action.spell.as_ref().map(|spell| spell.level), action.name != action.base_name(), action.slot)
    });
    let mut lines: Vec<CardLine> = Vec::new();
    for action in &actions {
        let (base, way) = base_and_variant(&action.name);
        let is_elsewhere = |other: &Action| other.name == base && !costs.contains(&other.cost);
        let own = match way {
            Some(way) if action.spell.is_some() && creature.actions.iter().any(is_elsewhere) => {
                line(format!("A spell, {way}"), drawn_from(action).unwrap_or_default())
            }
            _ => line(&action.name, summary(action, &actions)),
        };
        if lines.iter().all(|other| base_and_variant(&other.name).0 != base_and_variant(&own.name).0) {
            lines.push(own);
        }
    }
    lines
}

/// A feature that lasts is told in full, since its drawbacks matter. Its other ways are only named.
fn summary(action: &Action, all: &[&Action]) -> String {
    if action.spell.is_some() {
        return sentence(joined(notes(action), ", "));
    }
    let is_a_way = |other: &&&Action| other.base_name() == action.base_name() && other.name != action.name;
    let mut ways: Vec<&str> = all.iter().filter(is_a_way).filter_map(|it| base_and_variant(&it.name).1).collect();
    ways.dedup();
    let words = match action.sustains {
        Some(_) => {
            let told = describe_action(action).trim_end_matches('.').to_owned();
            joined([told].into_iter().chain(drawn_from(action)), ". ")
        }
        None => sentence(joined(notes(action), ", ")),
    };
    if ways.is_empty() { words } else { format!("{words}. Other choices: {}", joined(ways, ", ")) }
}

/// After the moment for it, the dice to roll come first.
fn notes(action: &Action) -> Vec<String> {
    let mut notes: Vec<String> = occasion(action).into_iter().collect();
    if let Some(Attack { bonus, range, .. }) = action.attack {
        notes.push(format!("d20{:+} to hit", bonus.unwrap_or(0)));
        notes.extend(range.map(|Range { normal, long }| match long > normal {
            true => format!("range {normal}/{long} ft"),
            false => format!("range {normal} ft"),
        }));
    }
    match action.target {
        Target::Creatures { range: 5, .. } if action.attack.is_none() => notes.push("touch".to_owned()),
        Target::Creatures { range: range @ 1.., .. } | Target::Area(Area { range: range @ 1.., .. })
            if action.attack.is_none() =>
        {
            notes.push(format!("range {range} ft"));
        }
        _ => {}
    }
    let dc = action.with_granted().flat_map(|own| &own.impacts).find_map(|impact| impact.save?.dc);
    let with_dc = |note: String| match dc {
        Some(dc) if note.ends_with(" save") => format!("DC {dc} {note}"),
        _ => note,
    };
    // The heading says what part of the turn it takes.
    let is_news = |note: &String| Some(note) != cost(action.cost_in_play()).as_ref();
    notes.extend(action_notes(action).into_iter().filter(is_news).map(with_dc));
    notes
}

fn supplies(creature: &Creature) -> Vec<CardLine> {
    let slots =
        (1..=9).map(|level| CardLine { uses: creature.slots(level), ..line(format!("Level-{level} slots"), "") });
    let counters =
        creature.counters().into_iter().filter(|counter| counter.recovery != Recovery::Turn).map(|counter| {
            let uses = describe_uses(&rules::Uses::new(counter.count, counter.recovery));
            CardLine { uses: counter.count, ..line(counter.name, sentence(uses)) }
        });
    slots.chain(counters).filter(|line| line.uses > 0).collect()
}

fn sentence(words: String) -> String {
    if words.is_empty() || words.starts_with("d20") { words } else { capitalized(words) }
}
