//! A locked dungeon: its map, its day, and each room's monsters.

use std::collections::BTreeMap;

use balance::{Difficulty, Forecast, Rating};
use dungeon::{Floor, Room, Stock};
use maud::{Markup, html};
use present::Sheet;
use present::key::{self, Topic};
use present::words::{all_of, percent};
use rules::Ruleset;
use serde_json::json;

use super::{SCRIPT, deleter, files, key_fields, map, undoer};
use crate::edition::rating_name;
use crate::icons::Icon;
use crate::inputs::{escaped, input};
use crate::prepare::figures;
use crate::prepare::{Frame, Section, cause_and_fix, dialog, revision, untitled_dialog};
use crate::sheet;

#[derive(Debug, Clone, PartialEq)]
pub struct LockedView {
    pub id: i64,
    pub campaign: i64,
    pub revision: u64,
    pub may_undo: bool,
    pub floor: Floor,
    /// One for each room, present where it has monsters.
    pub fights: Vec<Option<RoomFight>>,
    /// The ids of the rooms that the party has been in.
    pub visited: Vec<String>,
    pub cleared: bool,
    pub party_has_changed: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RoomFight {
    /// By forecast.
    pub rating: Rating,
    pub forecast: Forecast,
    /// Why it is not the fight that was asked for, if it is not.
    pub obstacle: Option<String>,
}

/// Those who could be playing tonight. Stand-ins are not among them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Company {
    /// The party's.
    pub revision: u64,
    /// Each one's name, and whether they are absent.
    pub heroes: Vec<(String, bool)>,
}

/// The [day](super::day) is fetched from `day`.
pub fn locked_dungeon(frame: &Frame, view: &LockedView, company: &Company, day: &str) -> Markup {
    let LockedView { id, campaign, floor, .. } = view;
    let (api, page) = (format!("/api/dungeons/{id}"), format!("/prepare/dungeons/{id}"));
    let content = html! {
        div.bar.dungeon-bar {
            h1 { (floor.name) }
            a.button.primary href={ (api) "/file?format=html" } target="_blank" data-print { (Icon::Printer) "Print" }
            button type="button" data-open="files" { (Icon::Download) "Handouts and files" }
            button type="button" data-api={ "POST " (api) "/play" } data-then={ "/play/" (campaign) } { (Icon::Play) "Play it" }
            button type="button" data-api="POST /api/blueprints" data-body=(json!({ "dungeon": id, "ruleset": frame.ruleset }))
                data-then=(frame.link("/prepare/blueprints/{id}")) { (Icon::Copy) "Open as a blueprint" }
            a.button href=(frame.link(&format!("/prepare/author?job=descriptions&id={id}"))) { (Icon::Spark) "Describe" }
            (undoer(&api, view.revision, view.may_undo, &page))
            (deleter(&api, &floor.name, Some(&frame.link("/prepare/dungeons"))))
        }
        @match floor.description.split_once('\n') {
            Some((first, rest)) => details #story .story { summary { (first) } (rest) },
            None => p #story .story hidden[floor.description.is_empty()] { (floor.description) },
        }
        div #dungeon .spread.dungeon {
            div.drawing { (map(floor, None, |room| format!("#room-{}", room + 1))) }
            div.stack {
                section #forecast .card data-day=(day) {
                    h2 { "The day" }
                    (tonight(view, &api, company))
                    div #day .stack data-own { p.muted { "Playing the day…" } }
                }
                section.card.rooms aria-label="Rooms" {
                    @for index in 0..floor.rooms.len() { (room(frame, view, index)) }
                }
            }
        }
        (dialog("files", "Handouts and files", files::choices(&format!("{api}/file"), floor)))
        (stat_blocks(floor))
    };
    frame.around(Section::Dungeons, &floor.name, SCRIPT, content)
}

fn tonight(view: &LockedView, api: &str, company: &Company) -> Markup {
    html! {
        div.bar role="group" aria-label="Who is here tonight" hidden[company.heroes.is_empty()] {
            small { "Here tonight" }
            @for (place, (name, is_absent)) in company.heroes.iter().enumerate() {
                button.toggle type="button" aria-pressed=(!is_absent)
                    data-body=(json!({ "absent": !is_absent, "revision": company.revision }))
                    data-api={ "PUT /api/campaigns/" (view.campaign) "/party/heroes/" (place) "/absent" } { (name) }
            }
        }
        div.bar.notice[view.party_has_changed] {
            @if view.party_has_changed {
                span.grow { "It was stocked for another party." }
            } @else {
                small.grow { "The rooms are stocked for this party." }
            }
            button.primary[view.party_has_changed].quiet[!view.party_has_changed] type="button"
                data-api={ "POST " (api) "/rebalance" } data-body=(json!({ "revision": view.revision }))
                data-done="The unvisited rooms now fit tonight's party." { "Rebalance" }
        }
    }
}

fn room(frame: &Frame, view: &LockedView, index: usize) -> Markup {
    let (room, number) = (&view.floor.rooms[index], index + 1);
    let api = format!("/api/dungeons/{}/rooms/{}", view.id, escaped(&room.id));
    let facts = key::facts(&view.floor, index).into_iter().filter(|(topic, _)| *topic != Topic::Monsters);
    html! {
        article.room id={ "room-" (number) } aria-label=(room.name) {
            div.bar {
                span.room-number { (number) }
                h3 { (room.name) " " small { (key::size(room)) @if view.visited.contains(&room.id) { " · Visited" } } }
                @if room.stock.is_some() {
                    button.tool type="button" data-api={ "POST " (api) "/reroll" } title="Reroll"
                        data-body=(json!({ "revision": view.revision })) aria-label={ "Reroll room " (number) } { (Icon::Die) }
                }
                button.tool type="button" data-open={ "edit-" (number) } title="Edit" aria-label={ "Edit room " (number) } {
                    (Icon::Quill)
                }
            }
            @if !room.description.is_empty() { p.story { (room.description) } }
            @if let Some((stock, played)) = room.stock.as_ref().zip(view.fights[index].as_ref()) { (fight(stock, played, frame.ruleset)) }
            @for (topic, text) in facts {
                p.fact.muted[matches!(topic, Topic::Exits | Topic::Noise)] { b { (topic.label()) } " " (text) }
            }
            (dialog(&format!("edit-{number}"), &format!("Room {number}"), editor(frame, view, room, &api)))
        }
    }
}

fn fight(stock: &Stock, RoomFight { rating, forecast, obstacle }: &RoomFight, ruleset: Ruleset) -> Markup {
    let gaps = stock.roster().groups.iter().flat_map(|group| &group.monster.creature.unmodelled);
    let gaps = all_of(gaps);
    html! {
        div.fight {
            p { (figures::rating(*rating, ruleset)) " " strong.roster { (roster(stock)) } }
            small {
                "Costs " (percent(forecast.cost)) " of the party's hit points, and is won " (percent(forecast.win_rate))
                " of the time. " (rating_name(stock.rated.budget, ruleset)) " by budget, "
                (rating_name(stock.rated.xp.rating, ruleset)) " by XP."
            }
            @if let Some((why, _)) = obstacle.as_deref().map(cause_and_fix) {
                small.misfit { "The nearest that could be found: " (why) "." }
            }
            @if !gaps.is_empty() { small { "The forecast leaves out " (gaps) "." } }
        }
    }
}

/// Each name opens one of the [`stat_blocks`].
fn roster(stock: &Stock) -> Markup {
    html! {
        @for (place, group) in stock.roster().to_groups().iter().enumerate() {
            @if place > 0 { ", " }
            button.link type="button" data-open={ "monster-" (escaped(group.monster.name())) } { (group) }
        }
    }
}

/// Those of the dungeon's own copies, which may differ from the bestiary's by now.
fn stat_blocks(floor: &Floor) -> Markup {
    let cast: BTreeMap<_, _> = floor.cast().map(|monster| (monster.name(), monster)).collect();
    html! {
        @for (name, monster) in cast {
            (untitled_dialog(&format!("monster-{}", escaped(name)), name, sheet(&Sheet::of_monster(monster))))
        }
    }
}

fn editor(frame: &Frame, view: &LockedView, room: &Room, api: &str) -> Markup {
    let mut builder = format!("/prepare/encounter?dungeon={}&room={}", view.id, escaped(&room.id));
    builder.extend(room.stock.is_some().then(|| format!("&monsters={}", escaped(&room.monsters()))));
    html! {
        div.field role="group" aria-label="Build a new fight" {
            span { "Build a new fight" }
            div.bar {
                @for &difficulty in Difficulty::ALL {
                    button type="button" data-api={ "POST " (api) "/reroll" }
                        data-body=(json!({ "revision": view.revision, "difficulty": difficulty })) {
                        (rating_name(difficulty.into(), frame.ruleset))
                    }
                }
                a href=(frame.link(&builder)) { "Open the builder" }
            }
        }
        form.stack id={ "room-form-" (escaped(&room.id)) } data-api={ "PUT " (api) } {
            (revision(view.revision))
            (input("Monsters", "monsters").or("Like wight, 5 skeletons").text(&room.monsters()))
            (input("Name", "name").text(&room.name))
            (key_fields(&room.description, &room.notes, room.treasure))
            div.bar { button.primary { "Save" } }
        }
    }
}

/// Every room of a campaign's dungeons, to choose one for a list of monsters.
pub fn rooms_to_fill(frame: &Frame, monsters: &str, dungeons: &[LockedView]) -> Markup {
    let content = html! {
        h1 { "Choose a room" }
        p { "For " strong { (monsters) } ". They take the place of whatever is there, and Undo brings it back." }
        @if dungeons.is_empty() {
            p { "This campaign has no dungeon yet. " a href=(frame.link("/prepare/dungeons")) { "Make one" } " first." }
        }
        @for LockedView { id, revision, floor, visited, .. } in dungeons {
            section.card {
                h2 { (floor.name) }
                ul.shelf {
                    @for (room, number) in floor.rooms.iter().zip(1..) {
                        li {
                            div {
                                strong { (number) ". " (room.name) }
                                small {
                                    (key::size(room)) " · " @if room.stock.is_some() { (room.monsters()) } @else { "Empty" }
                                    @if visited.contains(&room.id) { " · Visited" }
                                }
                            }
                            button type="button" data-api={ "POST /api/dungeons/" (id) "/rooms/" (escaped(&room.id)) }
                                data-body=(json!({ "monsters": monsters, "revision": revision }))
                                data-then={ "/prepare/dungeons/" (id) "#room-" (number) } {
                                "Put them here" span.unseen { ", in room " (number) " of " (floor.name) }
                            }
                        }
                    }
                }
            }
        }
    };
    frame.around(Section::Dungeons, "Choose a room", SCRIPT, content)
}
