//! The offers as buttons. The few that matter now are in front, and the rest are one click away.

use maud::{Markup, html};
use present::words::{capitalized, percent};
use table::{Aiming, Group, Mark, Offer, Order, Phase};

use super::dock::can_act;
use super::json;
use crate::TableView;
use crate::icons::Icon;
use crate::map::badge;

/// With more buttons than this in front, their notes wait until one is picked or pointed at.
const MOST_WITH_NOTES: usize = 9;
/// A label with more letters than this takes two columns.
const LONG_LABEL: usize = 26;

/// One button's offers: a spell at each of its slots, or anything else alone.
type Family<'a> = &'a [Offer];

fn families<'a>(view: &TableView<'a>) -> impl Iterator<Item = Family<'a>> {
    view.screen.offers.chunk_by(|a, b| a.label == b.label && a.slot.is_some() && b.slot.is_some())
}

/// The lowest slot that can be used, if any can.
fn leader(family: Family<'_>) -> &Offer {
    family.iter().find(|offer| offer.unavailable.is_none()).unwrap_or(&family[0])
}

pub(super) fn offers(view: &TableView) -> Markup {
    let screen = view.screen;
    let is_in_front = |offer: &Offer| match (screen.phase, offer.group) {
        // These are offered only to a hero who needs them, and who might not think to look.
        (Phase::Turn, Group::Basic) => matches!(offer.id.as_str(), "stand" | "escape"),
        (Phase::Turn, Group::Travel) => screen.in_peril,
        _ => true,
    };
    let (available, unavailable): (Vec<_>, Vec<_>) = families(view)
        .filter(|family| family[0].group != Group::Finish)
        .partition(|family| leader(family).unavailable.is_none());
    let (front, behind): (Vec<_>, Vec<_>) = available.into_iter().partition(|family| is_in_front(leader(family)));
    let may_improvise = matches!(screen.phase, Phase::Turn | Phase::Exploring) && view.playable().next().is_some();
    html! {
        div.offers.crowded[front.len() > MOST_WITH_NOTES] {
            @for (family, number) in front.iter().zip(1..) {
                (button(view, family, (number <= 9).then(|| number.to_string()).as_deref()))
            }
        }
        div.folds {
            @if !behind.is_empty() {
                details data-key="more" {
                    summary data-key="more-summary" { "More actions" }
                    div.offers { @for family in &behind { (button(view, family, None)) } }
                }
            }
            @if !unavailable.is_empty() {
                // In town there is little else to show. It has no key there, so that it does not stay open below.
                @let in_town = screen.phase == Phase::Town;
                details data-key=[(!in_town).then_some("unavailable")] open[in_town] {
                    summary data-key="unavailable-summary" { "Not now (" (unavailable.len()) ")" }
                    dl.unavailable {
                        @for Offer { label, unavailable, .. } in unavailable.iter().map(|family| leader(family)) {
                            div { dt { (label) } " " dd { (unavailable.as_deref().unwrap_or_default()) } }
                        }
                    }
                }
            }
            @if may_improvise {
                button.link type="button" data-dialog="improvise" data-key="improvise" {
                    (Icon::Quill) "Something else…"
                }
            }
        }
    }
}

/// Ending the turn, or letting a reaction pass.
pub(super) fn finishing(view: &TableView) -> Markup {
    let finishing = families(view).filter(|family| family[0].group == Group::Finish && family[0].unavailable.is_none());
    html! { @for family in finishing { (button(view, family, Some("e"))) } }
}

fn button(view: &TableView, family: Family<'_>, hotkey: Option<&str>) -> Markup {
    let offer = leader(family);
    let usable: Vec<&Offer> = family.iter().filter(|offer| offer.unavailable.is_none()).collect();
    let is_immediate = offer.aiming == Aiming::None && usable.len() == 1;
    let notes = offer.notes.join(" · ");
    html! {
        button.offer.primary[is_next_step(view, offer)].long[offer.label.chars().count() > LONG_LABEL] type="button"
            data-group=(format!("{:?}", offer.group).to_lowercase()) data-hotkey=[hotkey]
            data-key={ "offer-" (offer.id) } data-order=[is_immediate.then(|| take(offer))]
            data-aim=[(!is_immediate).then_some(&offer.id)] title=[(!notes.is_empty()).then_some(&notes)] {
            span.name {
                (icon(offer.group)) span.label { (offer.label) }
                @if let Some(hotkey) = hotkey { kbd aria-hidden="true" { (hotkey.to_uppercase()) } }
            }
            @if offer.loud || !notes.is_empty() { small { (loudness(offer)) " " span.notes { (notes) } } }
        }
        @if !is_immediate {
            @for offer in &usable { template data-offer=(offer.id) { (aim_panel(view, offer, &usable)) } }
        }
    }
}

/// The one button that stands out, for a player who wonders what to do.
fn is_next_step(view: &TableView, offer: &Offer) -> bool {
    match view.screen.phase {
        Phase::Turn => offer.group == Group::Finish && !can_act(view),
        _ => offer.suggested,
    }
}

fn take(offer: &Offer) -> String {
    json(&Order::Take { offer: offer.id.clone(), targets: Vec::new(), square: None })
}

fn loudness(offer: &Offer) -> Markup {
    html! { @if offer.loud { span.loud title="The next rooms will hear it" { (Icon::Bell) "Loud" } } }
}

const fn icon(group: Group) -> Icon {
    match group {
        Group::Attack => Icon::Sword,
        Group::Spell => Icon::Spark,
        Group::Feature => Icon::Star,
        Group::Custom => Icon::Quill,
        Group::Basic => Icon::Shield,
        Group::Explore => Icon::Compass,
        Group::Door => Icon::Door,
        Group::Healing => Icon::Potion,
        Group::Rest => Icon::Fire,
        Group::Shop => Icon::Coin,
        Group::Travel => Icon::Stairs,
        Group::Finish => Icon::Hourglass,
    }
}

/// What takes the buttons' place while an offer is being aimed.
fn aim_panel(view: &TableView, offer: &Offer, slots: &[&Offer]) -> Markup {
    let (count, repeats, marks, hint) = match &offer.aiming {
        Aiming::None => (0, false, &[][..], "Choose a slot.".to_owned()),
        Aiming::Creatures { count: 1, marks, .. } => (1, false, &marks[..], "Choose a target.".to_owned()),
        Aiming::Creatures { count, repeats, marks } => {
            let again = if *repeats { " One may be picked again." } else { "" };
            (*count, *repeats, &marks[..], format!("Choose up to {count} targets.{again}"))
        }
        Aiming::Square { marks } => (1, false, &marks[..], "Point at a square on the map.".to_owned()),
    };
    let mut marks: Vec<&Mark> = marks.iter().collect();
    marks.sort_by_key(|mark| mark.unavailable.is_some());
    html! {
        div.options data-count=(count) data-repeats[repeats] {
            p.aiming { strong { (offer.label) } (loudness(offer)) span { (hint) } small { (offer.notes.join(" · ")) } }
            @if slots.len() > 1 {
                div.slots role="group" aria-label="Spell slot" {
                    @for other in slots {
                        button.toggle type="button" data-aim=(other.id) aria-pressed=(other.id == offer.id) {
                            "Level " (other.slot.unwrap_or_default()) " slot"
                        }
                    }
                }
            }
            div.offers { @for mark in marks { (target(view, mark)) } }
        }
        div.closing {
            @if count != 1 { button.primary type="button" data-confirm disabled[count > 0] { "Confirm" } }
            button type="button" data-cancel { "Cancel" kbd aria-hidden="true" { "Esc" } }
        }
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
