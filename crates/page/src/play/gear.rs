//! The market, and handing over potions and magic items.

use maud::{Markup, html};
use table::{Order, Phase, Ware};

use super::{json, party};
use crate::TableView;
use crate::icons::Icon;
use crate::inputs::field;

/// The hoard, and then what the viewer's heroes have.
fn holdings<'a>(view: &'a TableView) -> impl Iterator<Item = (Option<usize>, &'a str, &'a [Ware])> {
    let heroes = view.playable().map(|(place, hero)| (Some(place), hero.name.as_str(), &hero.items[..]));
    [(None, "Not given to anyone", &view.screen.hoard[..])].into_iter().chain(heroes).filter(|(.., it)| !it.is_empty())
}

fn is_at_leisure(view: &TableView) -> bool {
    matches!(view.screen.phase, Phase::Town | Phase::Exploring) && view.playable().next().is_some()
}

pub(super) fn openers(view: &TableView) -> Markup {
    let opener = |dialog: &str, icon: Icon, label: &str| {
        html! {
            button.offer type="button" data-dialog=(dialog) data-key=(dialog) {
                span.name { (icon) span.label { (label) } kbd aria-hidden="true" {} }
            }
        }
    };
    html! {
        @if is_at_leisure(view) {
            @if !view.screen.market.is_empty() { (opener("market", Icon::Coin, "Market…")) }
            @if holdings(view).next().is_some() { (opener("gear", Icon::Potion, "Potions and items…")) }
        }
    }
}

pub(super) fn market(view: &TableView) -> Markup {
    let screen = view.screen;
    html! {
        @if !screen.market.is_empty() {
            form data-form="buy" {
                h2 { "The market" }
                fieldset.alternatives {
                    legend { "The party has " (screen.gold) " gold. The stock changes with each new floor." }
                    @for ware in &screen.market {
                        label {
                            input type="radio" name="item" value=(ware.name) required
                                disabled[ware.price > screen.gold];
                            span { strong { (ware.name) } " " em { (ware.price) " gp" } small { (ware.about) } }
                        }
                    }
                }
                div.fields.verdict {
                    (field("For", html! { select name="hero" { (party::options(view)) } }))
                    button.primary disabled[screen.market.iter().all(|ware| ware.price > screen.gold)] { "Buy" }
                }
            }
        }
    }
}

pub(super) fn gear(view: &TableView) -> Markup {
    html! {
        @if is_at_leisure(view) {
            h2 { "Potions and items" }
            @for (from, holder, wares) in holdings(view) {
                h3 { (holder) }
                ul.wares { @for ware in wares { (holding(view, from, ware)) } }
            }
        }
    }
}

fn holding(view: &TableView, from: Option<usize>, Ware { name, about, rarity, price }: &Ware) -> Markup {
    let takers = view.screen.heroes.iter().enumerate();
    let takers = takers.filter(|&(place, _)| Some(place) != from && (from.is_some() || view.may_play(place)));
    let button = |order: Order, words: &str, what: String| {
        html! { button.toggle type="button" data-order=(json(&order)) aria-label=(what) { (words) } }
    };
    html! {
        li {
            p { strong { (name) } " " small { "(" (rarity) ") " (about) } }
            div.slots {
                small aria-hidden="true" { "Give to" }
                @for (place, hero) in takers {
                    @let order = Order::Give { item: name.clone(), from, to: Some(place) };
                    (button(order, &hero.name, format!("Give {name} to {}", hero.name)))
                }
                @if view.screen.phase == Phase::Town {
                    small aria-hidden="true" { "or" }
                    @let words = format!("Sell for {price} gp");
                    (button(Order::Sell { item: name.clone(), from }, &words, format!("{words}: {name}")))
                }
            }
        }
    }
}
