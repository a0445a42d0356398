//! "Something else": a form for what the engine does not know.

use maud::{Markup, html};
use present::words::capitalized;
use rules::{Ability, Condition, DamageType, Skill};
use table::{Order, Phase};

use super::{json, party};
use crate::TableView;
use crate::inputs::{field, input};

pub(super) fn form(view: &TableView) -> Markup {
    let screen = view.screen;
    if !matches!(screen.phase, Phase::Turn | Phase::Exploring) {
        return html! {};
    }
    let in_fight = screen.phase == Phase::Turn;
    html! {
        form data-form="improvise" {
            h2 { "Something else" }
            p.muted {
                "Agree at the table how it works, and fill in only what applies. It is logged, and can be undone."
            }
            div.fields {
                @match screen.deciding {
                    Some(hero) => input type="hidden" name="hero" value=(hero);,
                    None => (field("Who", html! { select name="hero" { (party::options(view)) } })),
                }
                (field("What do you do?", html! {
                    input name="name" required maxlength="60" autocomplete="off"
                        placeholder="Swing from the chandelier";
                }))
            }
            (price(view, in_fight))
            (roll())
            (effects(in_fight))
            (targets(view))
            label.check { input type="checkbox" name="keep"; "Keep it as a button on this hero" }
            button.primary { "Do it" }
        }
        (kept(view))
    }
}

fn radios(legend: &str, name: &str, choices: &[(&str, &str)]) -> Markup {
    html! {
        fieldset.chips {
            legend { (legend) }
            @for (index, (value, words)) in choices.iter().enumerate() {
                label { input type="radio" name=(name) value=(value) checked[index == 0]; (words) }
            }
        }
    }
}

fn price(view: &TableView, in_fight: bool) -> Markup {
    let costs = [("action", "An action"), ("bonus_action", "A bonus action"), ("free", "No time")];
    html! {
        div.fields {
            @if in_fight { (radios("It takes", "cost", &costs)) }
            @for (place, hero) in view.playable() {
                @let supplies = hero.supplies.iter().filter(|supply| supply.spendable && supply.left > 0);
                fieldset data-when={ "hero=" (place) } {
                    (input("It spends", "spends").or("Nothing").choice(supplies.map(|supply| &supply.name), None))
                }
            }
        }
    }
}

fn roll() -> Markup {
    let kinds = [("", "No roll"), ("attack", "An attack"), ("check", "A check"), ("save", "The target saves")];
    let dc = field("DC", html! { input type="number" name="dc" min="1" max="30" value="12" required; });
    html! {
        (radios("The roll", "roll", &kinds))
        fieldset.fields data-when="roll=attack" {
            (field("Attack bonus", html! { input type="number" name="bonus" min="-10" max="30" value="4" required; }))
        }
        fieldset.fields data-when="roll=check" {
            (input("Skill", "skill").choice(Skill::ALL, None))
            (dc)
        }
        fieldset.fields data-when="roll=save" {
            (input("Saving throw", "ability").choice(Ability::ALL, None))
            (dc)
            label.check { input type="checkbox" name="half"; "Half damage on a success" }
        }
    }
}

fn effects(in_fight: bool) -> Markup {
    let dice =
        |name: &str, example: &str| html! { input name=(name) required placeholder=(example) autocomplete="off"; };
    let feet = |name: &str| html! { input type="number" name=(name) min="5" max="120" step="5" value="10" required; };
    let effects =
        ["damage", "healing"].into_iter().chain(["condition", "push", "leap"].into_iter().filter(|_| in_fight));
    let conditions = Condition::ALL.iter().filter(|&&condition| condition != Condition::Exhaustion);
    html! {
        fieldset.chips {
            legend { "What happens" }
            @for effect in effects {
                label { input type="checkbox" name="effect" value=(effect); (capitalized(effect)) }
            }
        }
        fieldset.fields data-when="effect=damage" {
            (field("Damage dice", dice("damage", "2d6+3")))
            (input("Damage type", "damage_type").or("Usual (bludgeoning)").choice(DamageType::ALL, None))
        }
        fieldset.fields data-when="effect=healing" { (field("Healing dice", dice("healing", "1d8+2"))) }
        fieldset.fields data-when="effect=condition" {
            (input("Which condition", "condition").choice(conditions, None))
            (field("Rounds", html! { input type="number" name="rounds" min="1" max="100" placeholder="The fight"; }))
            label.check { input type="checkbox" name="cures"; "End it instead" }
        }
        fieldset.fields data-when="effect=push" { (field("Feet pushed away", feet("push"))) }
        fieldset.fields data-when="effect=leap" { (field("Feet you leap (you pick the square next)", feet("leap"))) }
    }
}

fn targets(view: &TableView) -> Markup {
    let tokens = view.screen.map.as_ref().map_or(&[][..], |map| &map.tokens);
    let targets: Vec<(usize, &String)> = match tokens {
        [] => view.screen.heroes.iter().map(|hero| &hero.name).enumerate().collect(),
        _ => tokens.iter().map(|token| (token.id.into(), &token.name)).collect(),
    };
    html! {
        fieldset.chips {
            legend { "To whom (with nobody picked, it is the hero)" }
            @for (target, name) in targets { label { input type="checkbox" name="targets" value=(target); (name) } }
        }
    }
}

fn kept(view: &TableView) -> Markup {
    let kept: Vec<_> =
        view.playable().flat_map(|(place, hero)| hero.buttons.iter().map(move |name| (place, hero, name))).collect();
    html! {
        @if !kept.is_empty() {
            h3 { "Kept buttons" }
            div.slots {
                @for (place, hero, name) in kept {
                    button.toggle type="button" data-order=(json(&Order::Forget { hero: place, name: name.clone() })) {
                        "Remove " (name) " from " (hero.name)
                    }
                }
            }
        }
    }
}

/// What takes the buttons' place while a leap waits for its square.
pub(super) fn pick_square() -> Markup {
    html! {
        div.options { p.aiming { strong { "Leap" } span { "Point at the square to land on." } } }
        div.closing { button type="button" data-cancel { "Cancel" } }
    }
}
