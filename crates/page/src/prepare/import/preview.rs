//! What an import would bring, beside what it was read from.

use std::ops::RangeInclusive;

use dungeon::Floor;
use maud::{Markup, html};
use present::Sheet;
use present::words::{capitalized, cause_and_fix, counted};
use rules::{Monster, Ruleset, name_key};

use super::characters::{Newcomer, newcomer};
use crate::inputs::escaped;
use crate::map::THEMED;
use crate::sheet::sheet;

/// Nobody looks over more than this, and a page of thousands would be slow.
const MOST_SHOWN: usize = 150;

#[derive(Debug, Clone)]
pub struct ImportPreview<'a> {
    pub summary: Vec<String>,
    pub monsters: Vec<Arrival<'a>>,
    pub has_dungeons: bool,
    /// Those of the dungeons that come with a map.
    pub maps: Vec<Floor>,
    pub characters: Vec<Newcomer<'a>>,
    pub has_campaigns: bool,
    /// Each one's file and line, and its message.
    pub problems: Vec<(String, &'a str)>,
}

#[derive(Debug, Clone)]
pub struct Arrival<'a> {
    pub monster: &'a Monster,
    /// `None` if it is built in already.
    pub saved_as: Option<&'a str>,
    pub replaces: bool,
    /// The stat block that it was read from, unless it came as mechanics.
    pub printed: &'a str,
    pub doubts: Vec<Remark<'a>>,
    pub gaps: Vec<Remark<'a>>,
}

#[derive(Debug, Clone)]
pub struct Remark<'a> {
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
    pub text: &'a str,
}

pub fn import_preview(preview: &ImportPreview<'_>) -> Markup {
    let ImportPreview { summary, monsters, maps, characters, problems, .. } = preview;
    let mut shown: Vec<&Arrival<'_>> = monsters.iter().collect();
    if shown.len() > MOST_SHOWN {
        shown.sort_by_key(|arrival| (arrival.saved_as.is_none(), arrival.doubts.is_empty()));
    }
    html! {
        section #verdict.card.bar hidden[summary.is_empty() && problems.is_empty()] {
            div.grow role="status" {
                @for line in summary { p { (line) } }
                @if summary.is_empty() { p { "Nothing here can be imported." } }
                @if !problems.is_empty() { p.flag { (counted(problems.len(), "problem")) ", listed below." } }
            }
            @if let Some(next) = destination(preview) { button #save.primary type="button" data-next=(next) { "Save" } }
        }
        @if !problems.is_empty() {
            section #problems.card {
                h2 { "Left out" }
                ul { @for (place, message) in problems.iter().take(MOST_SHOWN) { li { (problem(place, message)) } } }
                (and_more(problems.len(), "problem"))
            }
        }
        @for floor in maps { (map(floor)) }
        @if !monsters.is_empty() || !characters.is_empty() {
            section #arrivals.card {
                h2 { "What was understood" }
                @let is_alone = monsters.len() + characters.len() == 1;
                ul {
                    @for own in characters { li id={ "newcomer-" (name_key(own.hero.name())) } { (newcomer(own, is_alone)) } }
                    @for own in shown.iter().take(MOST_SHOWN) { (arrival(own, is_alone)) }
                }
                (and_more(monsters.len(), "monster"))
            }
        }
    }
}

/// Where what is saved can be seen, if anything would be.
fn destination(preview: &ImportPreview<'_>) -> Option<String> {
    let saved: Vec<&Monster> =
        preview.monsters.iter().filter(|it| it.saved_as.is_some()).map(|it| it.monster).collect();
    Some(match saved.first() {
        _ if preview.has_campaigns || !preview.characters.is_empty() => "/prepare".to_owned(),
        _ if preview.has_dungeons => "/prepare/dungeons".to_owned(),
        Some(first)
            if saved.iter().all(|it| it.source == first.source && it.creature.ruleset == Ruleset::default()) =>
        {
            format!("/prepare/bestiary?source={}", escaped(&first.source))
        }
        Some(_) => "/prepare/bestiary".to_owned(),
        None => return None,
    })
}

fn map(floor: &Floor) -> Markup {
    let (area, drawing) = present::inline_map(floor, &THEMED);
    html! {
        section.card {
            h2 { (floor.name) }
            svg.plan viewBox={ (area.x) " " (area.y) " " (area.width) " " (area.height) } role="img"
                aria-label={ "A map of " (counted(floor.rooms.len(), "room")) } { (drawing) }
        }
    }
}

fn and_more(count: usize, noun: &str) -> Markup {
    html! { @if count > MOST_SHOWN { p.muted { "Not shown: " (counted(count - MOST_SHOWN, &format!("more {noun}"))) "." } } }
}

fn problem(place: &str, message: &str) -> Markup {
    let (cause, fix) = cause_and_fix(message);
    let sentence = |text: &str| {
        html! { @for (index, part) in capitalized(text).split('`').enumerate() {
            @if index % 2 == 0 { (part) } @else { code { (part) } }
        } "." }
    };
    html! { strong { (place) } p { (sentence(cause)) } @if let Some(fix) = fix { p.muted { (sentence(fix)) } } }
}

fn arrival(arrival: &Arrival<'_>, is_open: bool) -> Markup {
    let Arrival { monster, saved_as, replaces, printed, doubts, gaps } = arrival;
    let (name, creature) = (monster.name(), &monster.creature);
    // By its id, a box that has been cleared stays with its monster when the list changes.
    let id = format!("arrival-{}-{}", name_key(creature.ruleset.word()), name_key(name));
    let row = html! {
        input type="checkbox" value=(name) aria-label={ "Import " (name) } checked[saved_as.is_some()] disabled[saved_as.is_none()];
        details open[is_open] {
            summary {
                strong { (name) }
                span.muted {
                    "CR " (monster.cr) " · AC " (creature.armor_class) " · " (creature.hit_points) " HP · "
                    (format!("{:.0}", monster.dpr)) " a round"
                    @if creature.ruleset != Ruleset::default() { " · " (creature.ruleset) }
                }
                span.badges {
                    @if !doubts.is_empty() { span.doubt { (doubts.len()) " to check" } }
                    @if !creature.unmodelled.is_empty() && saved_as.is_some() { span.gap { (creature.unmodelled.len()) " not played" } }
                    @match saved_as {
                        None => span { "Built in already" },
                        Some(other) if *replaces => span { "Replaces " (other) },
                        Some(other) if *other != name => span { "Saved as " (other) },
                        Some(_) => {},
                    }
                }
            }
            (side_by_side((!printed.is_empty()).then(|| original(printed, doubts, gaps)), &Sheet::of_monster(monster)))
        }
    };
    html! { li id=(id) { (row) } }
}

pub(super) fn side_by_side(original: Option<Markup>, played: &Sheet) -> Markup {
    html! {
        div.spread {
            @if let Some(original) = original { div.stack { h3.caption { "As it was given" } div.original { (original) } } }
            div.stack { h3.caption { "As it will be played" } (sheet(played)) }
        }
    }
}

/// The stat block, with each remark under the lines that it is about.
fn original(printed: &str, doubts: &[Remark<'_>], gaps: &[Remark<'_>]) -> Markup {
    let remarks =
        || doubts.iter().map(|it| ("doubt", "Check", it)).chain(gaps.iter().map(|it| ("gap", "Not played", it)));
    let ending_on = |number: usize| {
        html! { @for (class, label, remark) in remarks().filter(|(.., it)| *it.lines.end() == number) {
            p.remark.(class) { strong { (label) ": " } (remark.text) }
        } }
    };
    html! {
        @for (number, line) in (1..).zip(printed.lines()) {
            @let text = line.trim_start_matches(['>', ' ']);
            @let class = remarks().find(|(.., it)| it.lines.contains(&number)).map(|(class, ..)| class);
            @if text.contains(char::is_alphanumeric) {
                p.heading[text.starts_with('#')] data-marked=[class] { (emphasized(text.trim_start_matches(['#', '-', ' ']))) }
            }
            (ending_on(number))
        }
        (ending_on(0))
    }
}

/// Markdown's bold type, without its other marks.
fn emphasized(line: &str) -> Markup {
    html! { @for (index, part) in line.replace('_', "").replace("***", "**").split("**").enumerate() {
        @let part = part.replace('*', "").replace('|', " ");
        @if index % 2 == 0 { (part) } @else { b { (part) } }
    } }
}
