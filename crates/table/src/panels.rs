//! Making the screen from a game.

use std::sync::Arc;

use combat::{CreatureId, Fight, Terrain};
use crawl::{Awaiting, Command, Event, Game, View};
use dungeon::Feature;
use present::{describe_decision, describe_plan, roll_name, token_labels, token_states};
use rules::{Hero, Life, Monster, Vitals, same_name, xp_for_level};

use crate::offers::offer;
use crate::summary::summary;
use crate::{
    Decision, HeroPanel, Label, LogLine, MapPanel, Phase, RollPanel, Screen, Seat, Spot, Supply, Token, TurnPanel, menu,
};

pub fn screen(game: &Game) -> Screen {
    let (awaiting, decision) = (game.awaiting(), Decision::of(game));
    let view = decision.as_ref().map(|decision| decision.view.clone()).or_else(|| game.view());
    let deciding = decision.as_ref().filter(|_| matches!(awaiting, Awaiting::Decision { .. }));
    let advice = game.suggestion().ok();
    let (phase, hero, prompt) = match (awaiting, deciding) {
        (Awaiting::Decision { hero }, Some(decision)) => (
            if decision.is_turn() { Phase::Turn } else { Phase::Reaction },
            Some(hero),
            describe_decision(&decision.fight),
        ),
        (Awaiting::Roll { hero, request }, _) => {
            let (name, purpose) = (game.party.heroes[hero].name(), roll_name(request.purpose));
            (Phase::Roll, Some(hero), format!("{name} rolls {}d{} for {purpose}.", request.count, request.sides))
        }
        (Awaiting::Town, _) if game.progress.wiped => {
            (Phase::Town, None, "That trip ended in defeat. Undo to try the fight again, or go down afresh.".to_owned())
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
        gold: game.progress.gold,
        map: view.as_ref().map(|view| map_panel(game, view, fight, deciding)),
        turn: decision.as_ref().filter(|decision| game.hero_of(decision.who).is_some()).map(turn_panel),
        offers: menu::entries(game, deciding)
            .into_iter()
            .map(|entry| offer(game, deciding, entry, advice.as_ref()))
            .collect(),
        suggestion: deciding.and_then(|decision| Some(describe_plan(&decision.fight, &decision.suggestion()?).text)),
        roll: match awaiting {
            Awaiting::Roll { request, .. } => {
                Some(RollPanel { count: request.count, sides: request.sides, purpose: roll_name(request.purpose) })
            }
            _ => None,
        },
        in_peril: game.is_in_peril(),
        summary: summary(game),
    }
}

/// What the party saw of some events.
pub fn log(game: &Game, events: &[Event]) -> Vec<LogLine> {
    let lines = present::narrate(events, &game.party.heroes).into_iter();
    lines.map(|present::Line { text, detail, tone }| LogLine { text, detail, tone }).collect()
}

/// A kind of monster that is in sight, or that the party has fought on this floor.
pub fn seen_monster(game: &Game, kind: &str) -> Option<Arc<Monster>> {
    let (level, fight, view) = (game.level()?, game.fight(), game.view()?);
    let in_sight = |name: &str| {
        fight.iter().any(|fight| view.tokens.iter().any(|token| fight.sheet(token.id).creature.name == name))
    };
    let rooms = level.floor.rooms.iter().enumerate();
    let mut monsters = rooms.flat_map(|(index, room)| {
        room.stock.iter().flat_map(|stock| stock.roster().monsters()).map(move |monster| (index, monster))
    });
    let is_seen =
        |&(room, monster): &(usize, &Arc<Monster>)| level.exploration.is_defeated(room) || in_sight(monster.name());
    monsters.find(|found| same_name(found.1.name(), kind) && is_seen(found)).map(|(_, monster)| Arc::clone(monster))
}

fn exploring_prompt(game: &Game, advice: Option<&Command>) -> &'static str {
    match (advice, game.level().is_some_and(|level| level.exploration.cleared)) {
        _ if game.is_finished() => "The dungeon is cleared. Look around, or go back to town.",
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

pub(crate) fn slot_name(level: u8) -> String {
    format!("Level {level} slots")
}

/// A hero's spell slots and limited features.
pub(crate) fn spendables(hero: &Hero, vitals: &Vitals) -> Vec<Supply> {
    let creature = &hero.creature;
    let supply = |name: String, left: u8, of: u8| Supply { name, left, of, spendable: true };
    let slots = (1..=9).filter(|&level| creature.slots(level) > 0);
    let slots = slots.map(|level| supply(slot_name(level), vitals.slots_left(creature, level), creature.slots(level)));
    let counters = creature.counters().into_iter().zip(vitals.uses_spent);
    slots
        .chain(counters.map(|(counter, spent)| {
            supply(counter.name.to_owned(), counter.count.saturating_sub(spent), counter.count)
        }))
        .collect()
}

fn hero_panel(game: &Game, index: usize, fight: Option<&Fight<'_>>, view: Option<&View>) -> HeroPanel {
    let (hero, member) = (&game.party.heroes[index], game.member_now(index));
    let (creature, vitals) = (&hero.creature, member.vitals);
    let token = view.and_then(|view| view.tokens.iter().find(|token| game.hero_of(token.id) == Some(index)));
    let mut states = match (vitals.life, token) {
        (Life::Dead, _) => vec!["dead".to_owned()],
        (_, Some(token)) => token_states(token),
        (Life::Up, None) => Vec::new(),
        (_, None) => vec!["out cold".to_owned()],
    };
    if let Some((fight, token)) = fight.zip(token) {
        states.extend(fight.concentration(token.id).map(|spell| format!("concentrating on {spell}")));
    }
    let mut supplies = spendables(hero, &vitals);
    let kit = [("Hit dice", vitals.hit_dice_left(creature), hero.level), ("Potions", member.potions, member.potions)];
    supplies.extend(kit.into_iter().filter(|&(_, _, of)| of > 0).map(|(name, left, of)| Supply {
        name: name.to_owned(),
        left,
        of,
        spendable: false,
    }));
    HeroPanel {
        name: hero.name().to_owned(),
        class: hero.class.clone(),
        level: hero.level,
        hit_points: vitals.hit_points,
        maximum: vitals.maximum(creature),
        temporary_hit_points: vitals.temporary_hit_points,
        armor_class: fight
            .zip(token)
            .map_or(creature.standing_armor_class(), |(fight, token)| fight.actor(token.id).armor_class),
        states,
        down: vitals.life != Life::Up,
        supplies,
        buttons: member.buttons().map(|action| action.name.clone()).collect(),
        xp: member.xp,
        next_level_xp: (!game.party.stand_ins && hero.level < Hero::highest_level())
            .then(|| xp_for_level(hero.level + 1)),
        seat: match member.seat {
            crawl::Seat::Autopilot => Seat::Autopilot,
            crawl::Seat::Player => Seat::Player,
            crawl::Seat::PlayerWithDice => Seat::PlayerWithDice,
        },
        token: token.map(|token| token.id.0),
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
        tokens: fight.map_or_else(Vec::new, |fight| tokens(game, view, fight)),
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

fn tokens(game: &Game, view: &View, fight: &Fight<'_>) -> Vec<Token> {
    let kind = |id: CreatureId| {
        game.hero_of(id).map_or(&fight.sheet(id).creature.name, |hero| &game.party.heroes[hero].class).clone()
    };
    let token = |(token, label): (&crawl::Token, String)| Token {
        id: token.id.0,
        name: token.name.clone(),
        label,
        hero: game.hero_of(token.id),
        kind: kind(token.id),
        at: token.space.corner().into(),
        size: token.space.width,
        hit_points: token.hit_points,
        maximum: token.maximum,
        down: token.life != Life::Up,
        states: token_states(token),
        initiative: fight.actor(token.id).initiative,
        active: fight.round() > 0 && fight.turn().who == token.id,
    };
    view.tokens.iter().zip(token_labels(view)).map(token).collect()
}
