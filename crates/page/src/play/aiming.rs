//! What takes the buttons' place while an offer is being aimed. It is fetched when it is wanted.

use maud::{Markup, html};
use present::words::{capitalized, percent};
use table::{Aiming, Mark, Offer};

use super::offers::{families, loudness};
use crate::TableView;
use crate::map::badge;

/// `None` if the viewer has no such offer.
pub fn aim_panel(view: &TableView, id: &str) -> Option<Markup> {
    let family = families(view).find(|family| family.iter().any(|offer| offer.id == id))?;
    let usable: Vec<&Offer> = family.iter().filter(|offer| offer.unavailable.is_none()).collect();
    let offer = *usable.iter().find(|offer| offer.id == id)?;
    let (count, repeats, marks, hint) = match &offer.aiming {
        Aiming::None => (0, false, &[][..], String::new()),
        Aiming::Creatures { count: 1, marks, .. } => (1, false, &marks[..], "Choose a target.".to_owned()),
        Aiming::Creatures { count, repeats, marks } => {
            let again = if *repeats { " One may be picked again." } else { "" };
            (*count, *repeats, &marks[..], format!("Choose up to {count} targets.{again}"))
        }
        Aiming::Square { marks } => (1, false, &marks[..], "Point at a square on the map.".to_owned()),
    };
    let mut marks: Vec<&Mark> = marks.iter().filter(|mark| mark.hero.is_none_or(|hero| view.may_play(hero))).collect();
    marks.sort_by_key(|mark| mark.unavailable.is_some());
    Some(html! {
        div.options data-count=(count) data-repeats[repeats] {
            p.aiming { strong { (offer.label) } (loudness(offer)) span { (hint) } small { (offer.notes.join(" · ")) } }
            div.ways { (variants(offer, &usable)) (slots(offer, &usable)) }
            div.offers { @for mark in marks { (target(view, mark)) } }
            @if !offer.about.is_empty() { p.about { (offer.about) } }
        }
        div.closing {
            @if count != 1 { button.primary type="button" data-confirm disabled[count > 0] { "Confirm" } }
            button type="button" data-cancel { "Cancel" kbd aria-hidden="true" { "Esc" } }
        }
    })
}

/// Each keeps the slot that is chosen, if it can.
fn variants(chosen: &Offer, usable: &[&Offer]) -> Markup {
    let ways: Vec<&[&Offer]> = usable.chunk_by(|a, b| a.variant == b.variant).collect();
    html! {
        @if ways.len() > 1 {
            div.slots role="group" aria-label="Way to use it" {
                @for way in ways {
                    @let offer = way.iter().find(|offer| offer.slot == chosen.slot).unwrap_or(&way[0]);
                    (toggle(offer, chosen, None, offer.variant.as_deref().unwrap_or("Plain")))
                }
            }
        }
    }
}

fn slots(chosen: &Offer, usable: &[&Offer]) -> Markup {
    let slots = usable.iter().filter(|offer| offer.variant == chosen.variant);
    html! {
        @if slots.clone().count() > 1 {
            div.slots role="group" aria-label="Spell slot" {
                small aria-hidden="true" { "Slot" }
                @for offer in slots {
                    @let level = offer.slot.map_or("None".to_owned(), |slot| slot.to_string());
                    (toggle(offer, chosen, Some(format!("Level {level} slot")), &level))
                }
            }
        }
    }
}

fn toggle(offer: &Offer, chosen: &Offer, name: Option<String>, words: &str) -> Markup {
    html! {
        button.toggle type="button" data-aim=(offer.id) aria-pressed=(offer.id == chosen.id) aria-label=[name]
            title=(offer.notes.join(" · ")) { (words) }
    }
}

fn target(view: &TableView, mark: &Mark) -> Markup {
    let token = view.screen.map.iter().flat_map(|map| &map.tokens).find(|token| token.id == mark.target);
    let notes = mark.unavailable.as_ref().map_or_else(|| mark.notes.join(" · "), capitalized);
    html! {
        button.offer.target type="button" data-target=(mark.target) data-points-at=[token.map(|token| token.id)]
            disabled[mark.unavailable.is_some()] title=(notes) {
            span.name {
                @if let Some(token) = token { (badge(token)) }
                span.label { (mark.name) }
                span.picks {}
                @if let Some(chance) = mark.chance { span.chance { (percent(chance)) } }
            }
            @if !notes.is_empty() { small { (notes) } }
        }
    }
}
