//! What the viewer is asked to do.

use maud::{Markup, html};
use table::{Order, Phase, RollPanel, TurnPanel};

use super::{json, lesson, offers, party};
use crate::icons::Icon;
use crate::{Claim, TableView};

/// On a turn the screen's own prompt lists what is left, which the page shows beside it.
pub(super) fn prompt(view: &TableView) -> Markup {
    if let Some((words, _)) = lesson::interlude(view) {
        return html! { (words) };
    }
    let screen = view.screen;
    let can_move = screen.map.as_ref().is_some_and(|map| !map.reachable.is_empty());
    let active = screen.map.iter().flat_map(|map| &map.tokens).find(|token| token.active);
    let name = screen.deciding.map(|hero| &screen.heroes[hero].name).or(active.map(|token| &token.name));
    html! {
        @if let Some(name) = name.filter(|_| screen.phase == Phase::Turn) {
            (name) "’s turn "
            @if screen.deciding.is_none_or(|hero| view.may_play(hero)) && !view.map_only {
                small {
                    @if can_act(view) {
                        "Pick a foe to attack" @if can_move { ", or a dotted square to move to" } "."
                    } @else if can_move {
                        "Finish moving, then end the turn."
                    } @else {
                        "End the turn when you are done."
                    }
                }
            }
        } @else {
            (screen.prompt)
        }
    }
}

pub(super) fn can_act(view: &TableView) -> bool {
    view.screen.turn.is_some_and(|turn| turn.actions > 0 || turn.attack_left)
}

/// What is left of the turn or, once the fight is over, the way to its review.
pub(super) fn turn(view: &TableView) -> Markup {
    let Some(TurnPanel { movement, speed, actions, attack_left, bonus_action, reaction, .. }) = view.screen.turn else {
        return crate::coaching::review_button(view);
    };
    let action = match actions {
        0 if attack_left => "Attack".to_owned(),
        0 | 1 => "Action".to_owned(),
        _ => format!("{actions} actions"),
    };
    let resources = [(action.as_str(), can_act(view)), ("Bonus action", bonus_action), ("Reaction", reaction)];
    html! {
        ul.resources aria-label="Left this turn" {
            li.spent[movement == 0] {
                progress value=(movement) max=(speed.max(movement).max(1)) aria-hidden="true" {} (movement) " ft"
            }
            @for (name, left) in resources {
                li.spent[!left] { i {} (name) @if !left { span.unseen { " spent" } } }
            }
        }
    }
}

pub(super) fn choices(view: &TableView) -> Markup {
    if let Some((_, way_on)) = lesson::interlude(view) {
        return way_on;
    }
    let screen = view.screen;
    let awaited = screen.deciding.filter(|&hero| !view.may_play(hero));
    html! {
        @if let Some(hero) = awaited {
            div.waiting {
                p { (Icon::Hourglass) "Waiting for " (screen.heroes[hero].name) "." }
                @if view.claim(hero) == Claim::Unclaimed { (party::claim(view, hero)) }
            }
        } @else {
            div.options.reacting[screen.phase == Phase::Reaction] {
                @if screen.in_peril {
                    p.peril { strong { "This fight is going badly." } " It may be time to run for the entrance." }
                }
                @if let Some(asked) = &screen.roll { (roll(asked)) }
                (offers::offers(view))
            }
            div.closing { (offers::finishing(view)) (autopilot(view)) (crate::coaching::coach_button(view)) }
        }
    }
}

fn autopilot(view: &TableView) -> Markup {
    let (name, is_primary) = match view.screen.phase {
        _ if view.lesson.is_some() => return html! {},
        Phase::Town | Phase::Exploring => return html! {},
        Phase::GameMaster if !view.is_host => return html! {},
        Phase::GameMaster => ("Let it play itself", false),
        Phase::Watching => ("Play on", true),
        Phase::Turn => ("Play it for me", false),
        Phase::Reaction => ("Choose for me", false),
        Phase::Roll => ("Roll for me", false),
    };
    html! {
        button.suggestion.primary[is_primary] type="button" data-order=(json(&Order::Auto)) data-key="auto"
            data-hotkey="a" {
            span.name { (Icon::Play) (name) kbd aria-hidden="true" { "A" } }
            @if let Some(suggestion) = &view.screen.suggestion { small { (suggestion) } }
        }
    }
}

fn roll(RollPanel { count, sides, purpose }: &RollPanel) -> Markup {
    html! {
        form.roll data-form="roll" aria-label=(purpose) {
            (Icon::Die)
            @for die in 1..=*count {
                input type="number" name="face" min="1" max=(sides) required inputmode="numeric"
                    placeholder={ "d" (sides) }
                    aria-label={ "d" (sides) ", die " (die) " of " (count) } data-key={ (purpose) (sides) "-" (die) };
            }
            button.primary { "Enter the roll" }
        }
    }
}
