//! Changing a monster, or a copy of one. Each field is named for its place in a homebrew file.

use maud::{Markup, html};
use present::Sheet;
use present::words::{capitalized, tenths};
use rules::{Ability, Action, Creature, CreatureType, DamageType, Monster, Size, Speeds};

use super::address;
use crate::inputs::{challenges, escaped, field, input};
use crate::prepare::{Frame, Section, revision};
use crate::sheet;

const EXAMPLE_TRAIT: &str =
    "Magic Resistance. It has advantage on saving throws against spells and other magical effects.";
const EXAMPLE_ACTION: &str =
    "Tail. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 10 (2d6 + 3) bludgeoning damage.";

/// With the monster's revision it is changed itself, and with none a copy is made.
pub fn monster_editor(frame: &Frame, monster: &Monster, editing: Option<u64>) -> Markup {
    let (name, creature) = (monster.name(), &monster.creature);
    let (title, api, new_name) = match editing {
        Some(_) => (format!("Edit {name}"), format!("PATCH /api/monsters/{}", escaped(name)), name.to_owned()),
        None => (format!("A copy of {name}"), "POST /api/monsters".to_owned(), format!("{name} Variant")),
    };
    let content = html! {
        form #monster .stack data-api=(frame.in_ruleset(&api)) data-based-on=(name) data-then=(frame.link("/prepare/bestiary/{name}"))
            data-done="The monster is saved." {
            @match editing {
                Some(held) => (revision(held)),
                None => input type="hidden" name="based_on" value=(name);,
            }
            div.bar.lectern {
                h1 { (title) }
                output #dpr data-own { (dpr(monster, monster)) }
                a.button.quiet href=(frame.link(&address(name))) { "Cancel" }
                button.primary { "Save" }
            }
            div.spread {
                div.stack { (body(creature, &new_name)) (actions(creature)) (traits(creature)) }
                section #sketch .card data-own aria-label="Stat block" { (sheet(&Sheet::of_monster(monster))) }
            }
        }
    };
    frame.around(Section::Bestiary, &title, Some("monster-editor.js"), content)
}

/// What the editor shows of the monster as it has been typed so far, by the ids of their places.
pub fn monster_sketch(sketch: &Monster, base: &Monster) -> [(&'static str, Markup); 2] {
    [("dpr", dpr(sketch, base)), ("sketch", sheet(&Sheet::of_monster(sketch)))]
}

fn dpr(sketch: &Monster, base: &Monster) -> Markup {
    let (now, before) = (tenths(sketch.dpr), tenths(base.dpr));
    html! { b { (now) } " damage a round" @if now != before { small { " (was " (before) ")" } } }
}

fn at(path: impl std::fmt::Display) -> String {
    format!("changes.set.{path}")
}

fn body(creature: &Creature, name: &str) -> Markup {
    let Creature { size, kind, tags, armor_class, hit_points, scores, defenses, .. } = creature;
    let Speeds { walk, burrow, climb, fly, swim } = creature.speed;
    let speeds = [("walk", walk), ("fly", fly), ("swim", swim), ("climb", climb), ("burrow", burrow)];
    let challenge = creature.challenge.unwrap_or_default().to_string();
    html! {
        section.card {
            div.fields {
                (input("Name", &at("name")).text(name))
                (input("Size", &at("size")).choice(Size::ALL, Some(size.word())))
                (input("Type", &at("type")).choice(CreatureType::ALL, Some(kind.word())))
            }
            div.fields.narrow {
                (input("Hit points", &at("hit_points")).number(Some(hit_points)))
                (input("Armor Class", &at("armor_class")).number(Some(armor_class)))
                (input("Challenge", &at("challenge")).choice(challenges(), Some(&challenge)))
            }
            div.six-scores {
                @for (place, &ability) in Ability::ALL.iter().enumerate() {
                    (input(&capitalized(&ability.word()[..3]), &at(format!("scores.{place}")))
                        .number(Some(scores.score(ability))))
                }
            }
            (input("Tags", &at("tags")).list(tags))
            details {
                summary { "Speeds and defenses" }
                div.stack {
                    div.fields.narrow {
                        @for (way, feet) in speeds {
                            (input(&capitalized(way), &at(format!("speed.{way}"))).number(Some(feet)))
                        }
                    }
                    div.fields {
                        (input("Takes half from", &at("defenses.resistances")).list(defenses.resistances))
                        (input("Takes nothing from", &at("defenses.immunities")).list(defenses.immunities))
                        (input("Takes double from", &at("defenses.vulnerabilities")).list(defenses.vulnerabilities))
                    }
                    div.fields {
                        (input("Half, unless magical", &at("defenses.nonmagical_resistances"))
                            .list(defenses.nonmagical_resistances))
                        (input("Nothing, unless magical", &at("defenses.nonmagical_immunities"))
                            .list(defenses.nonmagical_immunities))
                        (input("Immune to", &at("defenses.condition_immunities")).list(defenses.condition_immunities))
                    }
                }
            }
        }
    }
}

fn actions(creature: &Creature) -> Markup {
    let own = creature.actions.iter().enumerate().filter(|(_, action)| action.spell.is_none());
    let routines = creature.multiattack.iter().map(Vec::as_slice).chain([&[][..]]);
    html! {
        section.card {
            h2 { "Actions" }
            @for (place, own) in own { (action(place, own)) }
            @for (place, routine) in routines.enumerate() {
                @let label = if place == 0 { "Multiattack: the actions that it takes together" } else { "Or these" };
                (input(label, &at(format!("multiattack.{place}"))).list(routine))
            }
            (prose("New actions, as a stat block prints them", "changes.new_actions", EXAMPLE_ACTION))
            @if creature.spellcasting.is_some() { p.muted { "Its spells stay as they are." } }
        }
    }
}

fn action(place: usize, action: &Action) -> Markup {
    let at = |path: &str| at(format!("actions.{place}.{path}"));
    html! {
        fieldset.action.fields.narrow aria-label=(action.name) {
            (input("Name", &at("name")).text(&action.name))
            @if let Some(bonus) = action.attack.and_then(|attack| attack.bonus) {
                (input("To hit", &at("attack.bonus")).number(Some(bonus)))
            }
            @for (clause, impact) in action.impacts.iter().enumerate() {
                @if let Some(dc) = impact.save.and_then(|save| save.dc) {
                    (input("Save DC", &at(&format!("impacts.{clause}.save.dc"))).number(Some(dc)))
                }
                @for (part, damage) in impact.damage.iter().enumerate() {
                    @let path = format!("impacts.{clause}.damage.{part}");
                    div.damage {
                        (input("Damage", &at(&format!("{path}.amount"))).text(&damage.amount.to_string()))
                        (input("Type", &at(&format!("{path}.type"))).choice(DamageType::ALL, Some(damage.kind.word())))
                    }
                }
            }
            (removal(&action.name, "Remove"))
        }
    }
}

fn traits(creature: &Creature) -> Markup {
    let names: Vec<&String> = creature.traits.iter().map(|own| &own.name).chain(&creature.unmodelled).collect();
    html! {
        section.card {
            h2 { "Traits" }
            @if !names.is_empty() {
                fieldset.chips { legend { "Take away" } @for name in names { (removal(name, name)) } }
            }
            (prose("New traits, as a stat block prints them", "changes.new_traits", EXAMPLE_TRAIT))
        }
    }
}

fn removal(name: &str, label: &str) -> Markup {
    html! { label.check { input type="checkbox" name="changes.remove[]" value=(name); (label) } }
}

fn prose(label: &str, name: &str, example: &str) -> Markup {
    field(label, html! { textarea name=(name) rows="3" placeholder=(example) {} })
}
