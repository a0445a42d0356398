//! The heroes, what each brings, and the forms that change them.

use balance::{Contribution, Party, Reckoning};
use maud::{Markup, html};
use present::words::{capitalized, joined, tenths};
use rules::{Ability, Cost, Hero, Ruleset};
use serde_json::{Value, json};

use super::PartyPage;
use crate::icons::Icon;
use crate::inputs::{escaped, field, input};
use crate::map;
use crate::prepare::figures::share_bar;
use crate::prepare::{Frame, dialog, revision};

/// The parts of a hero that the form has fields for. The rest are sent back as they are.
const EDITED: [&str; 14] = [
    "ruleset",
    "background",
    "name",
    "class",
    "level",
    "race",
    "hit_points",
    "armor_class",
    "scores",
    "armor",
    "shield",
    "weapons",
    "items",
    "spells",
];

pub(super) fn card(frame: &Frame, page: &PartyPage<'_>, reckoning: &Reckoning) -> Markup {
    let company = page.party.company();
    let most = |figure: fn(&Contribution) -> f64| reckoning.contributions.iter().map(figure).fold(1.0, f64::max);
    let (most_dpr, most_hp) = (most(|own| own.dpr), most(|own| own.effective_hp));
    html! {
        section #heroes .card {
            div.bar { h2 { "Heroes" } a href=(frame.link("/prepare/import")) { "Import characters" } }
            @if page.party.stand_ins {
                p.muted { "These are stand-ins, made to match the figures. The first hero that you add replaces them." }
            }
            ul.company {
                @for (place, (&(hero, absent), own)) in company.iter().zip(&reckoning.contributions).enumerate() {
                    li.absent[absent] id={ "hero-" (escaped(hero.name())) } {
                        (map::emblem(&hero.class))
                        div.who {
                            strong { (hero.name()) }
                            small {
                                (capitalized(hero.title())) " · " (hero.creature.hit_points) " HP · AC "
                                (hero.listed_armor_class())
                            }
                        }
                        div.brings { span { b { (tenths(own.dpr)) } " DPR" } (share_bar(own.dpr / most_dpr)) }
                        div.brings.lasts {
                            span { b { (own.effective_hp.round()) } " effective HP" }
                            (share_bar(own.effective_hp / most_hp))
                        }
                        (controls(page, place, hero, absent))
                    }
                }
            }
            @if company.len() < Party::MAX_HEROES.into() { (recruiting(page)) }
        }
    }
}

fn controls(page: &PartyPage<'_>, place: usize, hero: &Hero, absent: bool) -> Markup {
    let (name, path) = (hero.name(), format!("/party/heroes/{place}"));
    let editor = format!("edit-{}", escaped(name));
    html! {
        div.controls {
            button.toggle aria-pressed=(absent) aria-label={ "Mark absent: " (name) }
                data-api=(page.api("PUT", &format!("{path}/absent")))
                data-body=(json!({ "absent": !absent, "revision": page.revision })) {
                @if absent { "Absent" } @else { "Mark absent" }
            }
            @if !page.party.stand_ins {
                button.tool data-open=(editor) aria-label={ "Edit " (name) } title="Edit" { (Icon::Quill) }
                button.tool aria-label={ "Remove " (name) } title="Remove" data-api=(page.api("DELETE", &path))
                    data-body=(json!({ "revision": page.revision })) { (Icon::Bin) }
                (dialog(&editor, name, html! {
                    form id={ "form-" (editor) } data-api=(page.api("PUT", &path)) {
                        (revision(page.revision))
                        (sheet_fields(hero))
                        button.primary { "Save" }
                    }
                }))
            }
        }
    }
}

/// A hero who is added cannot overwrite anything, so this names no revision.
fn recruiting(page: &PartyPage<'_>) -> Markup {
    let company = page.party.company();
    let missing = Hero::classes().find(|class| company.iter().all(|(hero, _)| hero.class != *class));
    html! {
        form #add-hero .fields data-api=(page.api("POST", "/party/heroes")) {
            (input("Class", "hero.class").choice(Hero::classes(), missing))
            (input("Level", "hero.level").number(Some(page.party.profile.apl.round())))
            (input("Name", "hero.name").or("Optional").text(""))
            button { (Icon::Plus) "Add hero" }
        }
    }
}

fn sheet_fields(hero: &Hero) -> Markup {
    let Hero { spec, creature, .. } = hero;
    let written = serde_json::to_value(spec).unwrap_or_default();
    let others = written.as_object().into_iter().flatten().filter(|(key, _)| !EDITED.contains(&key.as_str()));
    let weapons = creature.actions.iter().filter(|own| own.cost == Cost::Attack && own.attack.is_some());
    let weapons = joined(weapons.map(|own| &own.name), ", ");
    let spells = creature.spellcasting.as_ref().map_or("None".to_owned(), |casting| joined(&casting.spells, ", "));
    let (edition, ancestry) = (spec.edition(), crate::edition::ancestry(spec.edition()));
    let shields = [(Value::Null, "The class's"), (json!(true), "Yes"), (json!(false), "No")];
    html! {
        p.muted { "A blank field follows the class and level, and shows in grey what that comes to." }
        @for (key, value) in others { input type="hidden" name={ "hero." (key) } value=(value) data-json; }
        div.fields {
            (input("Name", "hero.name").or(hero.name()).text(spec.name.as_deref().unwrap_or_default()))
            (input("Class", "hero.class").choice(Hero::classes(), Some(&spec.class)))
        }
        div.fields {
            (input("Rules", "hero.ruleset").choice(Ruleset::EDITIONS.into_iter().filter_map(Ruleset::year), edition.year()))
            (input(&ancestry, "hero.race").or("The usual").choice(Hero::races_of(edition), spec.race.as_deref()))
            @if Hero::backgrounds_of(edition).next().is_some() {
                (input("Background", "hero.background").or("The usual")
                    .choice(Hero::backgrounds_of(edition), spec.background.as_deref()))
            }
        }
        div.fields.narrow {
            (input("Level", "hero.level").number(Some(spec.level)))
            (input("Hit points", "hero.hit_points").or(&creature.hit_points.to_string()).number(spec.hit_points))
            (input("Armor Class", "hero.armor_class").or(&creature.armor_class.to_string()).number(spec.armor_class))
        }
        div.six-scores {
            @for (&ability, chosen) in Ability::ALL.iter().zip(spec.scores.in_order()) {
                (input(&capitalized(&ability.word()[..3]), &format!("hero.scores.{ability}"))
                    .or(&creature.scores.score(ability).to_string())
                    .number(chosen))
            }
        }
        div.fields {
            (input("Armor", "hero.armor").or("The class's").text(spec.armor.as_deref().unwrap_or_default()))
            (field("Shield", html! {
                select name="hero.shield" data-json {
                    @for (value, word) in shields {
                        option value=(value) selected[value.as_bool() == spec.shield] { (word) }
                    }
                }
            }))
        }
        (input("Weapons, such as rapier +1", "hero.weapons").or(&weapons).list(spec.weapons.iter().flatten()))
        (input("Magic items", "hero.items").or("None").list(&spec.items))
        (input("Spells", "hero.spells").or(&spells).list(spec.spells.iter().flatten()))
    }
}
