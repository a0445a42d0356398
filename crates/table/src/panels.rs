//! Making the screen from a game.

use std::sync::Arc;

use combat::{Fight, Side, Terrain};
use crawl::{Awaiting, Command, Event, Game, View, selling_price};
use dungeon::Feature;
use present::{
    Audience, absent_states, describe_decision, describe_plan, roll_name, token_labels, token_states, zone_notes,
};
use rules::{DamageType, Item, Life, Monster, Nature, same_name};

use crate::heroes::{hero_panel, ware};
use crate::offers::offer;
use crate::summary::summary;
use crate::{Decision, Label, LogLine, Look, MapPanel, Phase, RollPanel, Screen, Spot, Token, TurnPanel, Zone, menu};

pub fn screen(game: &Game) -> Screen {
    screen_for(game, Audience::Players)
}

pub(crate) fn screen_for(game: &Game, audience: Audience) -> Screen {
    let (awaiting, awaited) = (game.awaiting(), Decision::awaited(game, audience));
    let is_awaited = awaited.is_some();
    let decision = awaited.or_else(|| Decision::of(game));
    let deciding = decision.as_ref().filter(|_| is_awaited);
    let view = match audience {
        Audience::Players => decision.as_ref().map(|decision| decision.view.clone()).or_else(|| game.view()),
        Audience::GameMaster => game.whole_view(),
    };
    let advice = game.suggestion().ok();
    let (phase, hero, prompt) = match (awaiting, deciding) {
        (_, Some(decision)) => (
            if decision.is_turn() { Phase::Turn } else { Phase::Reaction },
            game.hero_of(decision.who),
            describe_decision(&decision.fight),
        ),
        (Awaiting::GameMaster, _) => (Phase::GameMaster, None, "The game master is playing a monster.".to_owned()),
        (Awaiting::Roll { hero, request }, _) => {
            let (name, purpose) = (game.party.heroes[hero].name(), roll_name(request.purpose));
            (Phase::Roll, Some(hero), format!("{name} rolls {}d{} for {purpose}.", request.count, request.sides))
        }
        (Awaiting::Town, _) if game.progress.wiped => {
            (Phase::Town, None, "That trip ended in defeat. Undo to try the fight again, or go down afresh.".to_owned())
        }
        (Awaiting::Town | Awaiting::Exploring, _) if let Some(Command::LevelUp { hero, .. }) = advice => {
            let phase = if awaiting == Awaiting::Town { Phase::Town } else { Phase::Exploring };
            (phase, None, format!("{} has earned a level.", game.party.heroes[hero].name()))
        }
        (Awaiting::Town, _) => (Phase::Town, None, "The party is rested, and the way down is open.".to_owned()),
        (Awaiting::Exploring, _) => (Phase::Exploring, None, exploring_prompt(game, advice.as_ref()).to_owned()),
        (Awaiting::Autopilot | Awaiting::Decision { .. }, _) => {
            (Phase::Watching, None, "The autopilot is playing every hero.".to_owned())
        }
    };
    let fight = decision.as_ref().map(|decision| &decision.fight);
    Screen {
        phase,
        place: view.as_ref().map_or("Town".to_owned(), |view| view.name.clone()),
        prompt,
        deciding: hero,
        heroes: (0..game.party.heroes.len()).map(|hero| hero_panel(game, hero, fight, view.as_ref())).collect(),
        gold: game.gold(),
        hoard: game.hoard().map(|item| ware(item, selling_price)).collect(),
        market: game.market().into_iter().map(|item| ware(item, Item::price)).collect(),
        map: view.as_ref().map(|view| map_panel(game, view, fight, deciding)),
        turn: decision.as_ref().filter(|decision| is_awaited || game.hero_of(decision.who).is_some()).map(turn_panel),
        offers: menu::entries(game, deciding)
            .into_iter()
            .map(|entry| offer(game, deciding, entry, advice.as_ref()))
            .collect(),
        suggestion: deciding
            .and_then(|decision| Some(describe_plan(&decision.fight, &decision.suggestion(game)?).text)),
        roll: match awaiting {
            Awaiting::Roll { request, .. } => {
                Some(RollPanel { count: request.count, sides: request.sides, purpose: roll_name(request.purpose) })
            }
            _ => None,
        },
        harshness: game.progress.request.harshness.unwrap_or_default().to_string(),
        has_odds: game.level().is_none_or(|level| level.exploration.cleared && level.exploration.dungeon.is_none()),
        in_peril: game.is_in_peril(),
        summary: summary(game),
        desk: None,
    }
}

/// What the party saw of some events.
pub fn log(game: &Game, events: &[Event]) -> Vec<LogLine> {
    present::narrate(events, &game.party.heroes).into_iter().map(log_line).collect()
}

pub(crate) fn log_line(present::Line { text, detail, tone }: present::Line) -> LogLine {
    LogLine { text, detail, tone }
}

/// A kind of monster that is in sight, or that the party has fought on this floor.
pub fn seen_monster(game: &Game, kind: &str) -> Option<Arc<Monster>> {
    let (level, fight, view) = (game.level()?, game.fight(), game.view()?);
    let in_sight = fight.iter().flat_map(|fight| {
        let others = view.tokens.iter().chain(&view.absent).filter(|token| game.hero_of(token.id).is_none());
        others.map(|token| &fight.sheet(token.id).creature)
    });
    if let Some(creature) = in_sight.into_iter().find(|creature| same_name(&creature.name, kind)) {
        return Some(Arc::new(Monster::of_ready(creature.clone())));
    }
    let rooms = level.floor.rooms.iter().enumerate();
    let mut monsters = rooms.flat_map(|(index, room)| {
        room.stock.iter().flat_map(|stock| stock.roster().monsters()).map(move |monster| (index, monster))
    });
    let is_it = |&(room, monster): &(usize, &Arc<Monster>)| {
        level.exploration.is_defeated(room) && same_name(monster.name(), kind)
    };
    monsters.find(is_it).map(|(_, monster)| Arc::clone(monster))
}

fn exploring_prompt(game: &Game, advice: Option<&Command>) -> &'static str {
    match (advice, game.level().is_some_and(|level| level.exploration.cleared)) {
        _ if game.is_finished() => "The dungeon is cleared. Look around, or go back to town.",
        (Some(Command::Give { .. }), _) => "The floor is cleared, and there is treasure to share out.",
        (Some(Command::LongRest), _) => "The floor is cleared, and safe for a long rest.",
        (Some(Command::Descend), _) => "The party is rested, and knows the way down.",
        (Some(Command::Retreat), true) => "The floor is cleared. Town has a long rest, potions and new recruits.",
        (Some(Command::Retreat), false) => "The party is worn out. It may be time to go back to town.",
        (Some(Command::ShortRest { .. } | Command::Use { .. }), _) => {
            "The party is hurt. Rest or heal before going on."
        }
        (_, true) => "The floor is cleared. Explore to find the stairs.",
        (_, false) => "Pick a square to walk to, or explore further.",
    }
}

fn turn_panel(decision: &Decision<'_>) -> TurnPanel {
    let (fight, who) = (&decision.fight, decision.who);
    let (turn, own) = (fight.turn(), fight.turn().who == who && fight.round() > 0);
    let may_attack = || decision.powers().any(|power| power.is_attack() && fight.check_usable(power).is_ok());
    TurnPanel {
        round: fight.round(),
        movement: if own { fight.movement_left() } else { 0 },
        speed: fight.actor(who).speed,
        actions: if own { turn.actions } else { 0 },
        attack_left: own && turn.actions == 0 && may_attack(),
        bonus_action: own && turn.bonus_action,
        reaction: fight.has_reaction(who),
    }
}

fn map_panel(game: &Game, view: &View, fight: Option<&Fight<'_>>, deciding: Option<&Decision<'_>>) -> MapPanel {
    let labelled = |things: &[(String, combat::Square)]| {
        things.iter().map(|(text, square)| Label { text: text.clone(), at: (*square).into() }).collect()
    };
    let reachable = deciding.filter(|decision| decision.is_turn()).into_iter().flat_map(Decision::reachable);
    MapPanel {
        depth: view.depth,
        cleared: view.cleared,
        grid: view.grid.clone(),
        lit: game.lit_squares().into_iter().map(Spot::from).collect(),
        furniture: furniture(game, view),
        rooms: labelled(&view.rooms),
        traps: labelled(&view.traps),
        party: fight.is_none().then(|| view.party.into()),
        tokens: fight.map_or_else(Vec::new, |fight| {
            let labelled = view.tokens.iter().zip(token_labels(&view.tokens));
            labelled.map(|(own, label)| token(game, fight, own, label, token_states(own))).collect()
        }),
        absent: fight.map_or_else(Vec::new, |fight| {
            view.absent.iter().map(|own| token(game, fight, own, String::new(), absent_states(own))).collect()
        }),
        zones: view.zones.iter().map(zone).collect(),
        reachable: reachable.map(Spot::from).collect(),
    }
}

fn furniture(game: &Game, view: &View) -> Vec<Label> {
    let rooms = game.level().into_iter().flat_map(|level| &level.floor.rooms);
    let furnished = rooms.filter_map(|room| Some((room.bounds, room.feature?)));
    let pieces = furnished.flat_map(|(bounds, feature)| {
        let terrain = if feature == Feature::Pool { Terrain::Difficult } else { Terrain::Obstacle };
        let squares = bounds.squares().filter(move |&square| view.terrain(square) == Some(terrain));
        squares.map(move |square| Label { text: feature.to_string(), at: square.into() })
    });
    pieces.collect()
}

pub(crate) fn zone(zone: &crawl::Zone) -> Zone {
    let look = match zone.damage.filter(|_| zone.harms) {
        _ if zone.is.contains(Nature::Solid) => Look::Wall,
        Some(DamageType::Fire) => Look::Fire,
        Some(_) => Look::Hazard,
        None if zone.is.contains(Nature::Dark) => Look::Darkness,
        None if zone.is.contains(Nature::Obscured) => Look::Fog,
        None if zone.is.contains(Nature::Difficult) => Look::Tangle,
        None => Look::Aura,
    };
    let squares = zone.squares.iter().copied().map(Spot::from).collect();
    Zone { name: zone.name.clone(), look, notes: zone_notes(zone), squares }
}

fn token(game: &Game, fight: &Fight<'_>, token: &crawl::Token, label: String, states: Vec<String>) -> Token {
    token_of(fight, token, game.hero_of(token.id).map(|place| (place, &game.party.heroes[place])), label, states)
}

/// A `hero` comes with their place in the party.
pub(crate) fn token_of(
    fight: &Fight<'_>,
    token: &crawl::Token,
    hero: Option<(usize, &rules::Hero)>,
    label: String,
    states: Vec<String>,
) -> Token {
    let id = token.id;
    Token {
        id: id.0,
        name: token.name.clone(),
        label,
        hero: hero.map(|(place, _)| place),
        friendly: (token.side == Side::Party) != token.turncoat,
        form: token.form.clone(),
        kind: hero.map_or(&fight.sheet(id).creature.name, |(_, hero)| &hero.class).clone(),
        at: token.space.corner().into(),
        size: token.space.width,
        hit_points: token.hit_points,
        maximum: token.maximum,
        down: token.life != Life::Up,
        states,
        initiative: fight.actor(id).initiative,
        active: fight.round() > 0 && fight.turn().who == id,
    }
}
