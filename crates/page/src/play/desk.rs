//! The game master's desk: rulings on each creature, the monsters' latest turns, and the key to the floor.

use maud::{Markup, html};
use present::words::capitalized;
use table::{Desk, MonsterTurn, Order, RoomKey, Subject};

use super::{json, stage};
use crate::TableView;
use crate::icons::Icon;
use crate::map::health_bar;

/// The host's way behind the screen, and back.
pub(super) fn door(view: &TableView) -> Markup {
    let (query, words) =
        if view.screen.desk.is_some() { ("", "Players’ view") } else { ("?view=game_master", "Game master") };
    html! {
        a.button.quiet href={ "/play/" (view.id) (query) } title=(words) { (Icon::Eye) span.wide { (words) } }
    }
}

pub(super) fn desk(view: &TableView, desk: &Desk) -> Markup {
    html! {
        h2 { "Game master" small { "Only this screen shows what is hidden" } }
        ul.subjects { @for subject in &desk.creatures { li { (creature(desk, subject)) } } }
        @if !desk.turns.is_empty() {
            h3 { "The monsters’ latest turns" }
            ul.turns { @for turn in &desk.turns { (monster_turn(turn)) } }
        }
        @if !desk.rooms.is_empty() {
            details.key data-key="key" {
                summary data-key="key-summary" { "The key to this floor" }
                dl { @for own in &desk.rooms { (room(view, own)) } }
            }
        }
    }
}

fn creature(desk: &Desk, subject: &Subject) -> Markup {
    let &Subject { creature, ref name, hit_points, maximum, .. } = subject;
    let key = format!("subject-{creature}-{name}");
    let marks = [("dead", subject.dead), ("unseen", subject.unseen), ("yours", subject.taken_over)];
    html! {
        details.down[hit_points == 0] data-key=(key) {
            summary data-key={ (key) "-summary" } data-points-at=(creature) {
                span { strong { (name) } @for (mark, _) in marks.iter().filter(|mark| mark.1) { " " small { (mark) } } }
                (health_bar(hit_points, maximum))
                span.figure { (hit_points) "/" (maximum) }
            }
            form data-ruling="hit_points" data-creature=(creature) data-hit-points=(hit_points) {
                input name="hit_points" required pattern=r"\s*[+\-]?\s*\d{1,4}\s*" autocomplete="off"
                    placeholder="12, -5 or +5" title="A number, or a change such as -5 or +5"
                    aria-label={ "Hit points of " (name) } data-key={ (key) "-hit-points" };
                button aria-label={ "Set the hit points of " (name) } data-key={ (key) "-set" } { "Set HP" }
            }
            @if !subject.dead {
                form data-ruling="condition" data-creature=(creature) {
                    select name="condition" aria-label={ "Condition for " (name) } {
                        @for condition in &desk.conditions { option value=(condition) { (capitalized(condition)) } }
                    }
                    button aria-label={ "Give it to " (name) } data-key={ (key) "-give" } { "Give" }
                }
                div.seat { (reliefs(subject)) @if !subject.is_hero { (reins(subject)) } }
            }
        }
    }
}

fn reliefs(subject: &Subject) -> Markup {
    html! {
        @for condition in &subject.conditions {
            @let order = Order::SetCondition { creature: subject.creature, condition: condition.clone(), on: false };
            button.toggle type="button" data-order=(json(&order)) aria-label={ "End " (condition) " on " (subject.name) } {
                (capitalized(condition)) @if condition == "exhaustion" { " " (subject.exhaustion) } (Icon::Cross)
            }
        }
    }
}

fn reins(&Subject { creature, ref name, taken_over, .. }: &Subject) -> Markup {
    let words = if taken_over { "Hand back" } else { "Take over" };
    html! {
        button.toggle type="button" data-order=(json(&Order::TakeOver { creature, take: !taken_over }))
            aria-label={ (words) " " (name) } data-key={ "reins-" (creature) } { (words) }
    }
}

fn monster_turn(&MonsterTurn { creature, ref name, round, ref deeds }: &MonsterTurn) -> Markup {
    html! {
        li {
            p { small { "Round " (round) ". " } @if deeds.is_empty() { (name) " does nothing." } (deeds.join(" ")) }
            button.toggle type="button" data-order=(json(&Order::Overrule { creature }))
                aria-label={ "Overrule " (name) } title="Go back to the start of this turn, and play it yourself" {
                "Overrule"
            }
        }
    }
}

fn room(view: &TableView, room: &RoomKey) -> Markup {
    html! {
        dt { (room.name) @if room.alerted { " " small { "alerted" } } }
        dd {
            @for line in [&room.description].into_iter().chain(&room.notes).filter(|line| !line.is_empty()) { p { (line) } }
            div.seat {
                @for kind in room.monsters.chunk_by(|a, b| a.kind == b.kind) {
                    button.toggle type="button" data-fetch=(stage::stat_block_address(view, &kind[0].kind)) {
                        (kind[0].kind) @if kind.len() > 1 { " ×" (kind.len()) }
                    }
                }
            }
        }
    }
}
