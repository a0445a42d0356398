//! Plays whole campaigns by autopilot and watches for broken invariants. The benchmark shares this file.

use std::collections::BTreeMap;

use balance::{Party, Profile, Settings};
use combat::{Event as InFight, Pending, Timing};
use crawl::{Command, Destination, Event, Game};
use dungeon::{FloorRequest, Sources};
use rules::Bestiary;

const MOST_COMMANDS_A_TRIP: u32 = 3_000;

#[derive(Debug, Default, Clone, Copy)]
pub struct Tally {
    pub floors: u32,
    pub cleared_in_one_trip: u32,
    pub cleared: u32,
    pub wiped: u32,
    pub fights: u32,
    pub stalemates: u32,
    pub commands: u32,
}

/// Parties of 1 to 6: mostly of levels 1 to 5. Half of those above are stand-ins.
pub fn party(seed: u64) -> Party {
    let size = 1 + (seed % 6) as usize;
    let level = if seed % 5 == 4 { 6 + seed / 5 % 15 } else { 1 + seed / 6 % 5 } as u8;
    if seed % 10 == 9 {
        return Party::from_profile(Profile::typical(level, size as u8)).unwrap();
    }
    let classes = ["fighter", "cleric", "rogue", "wizard"].into_iter().cycle().skip((seed / 30 % 4) as usize);
    Party::from_list(&classes.take(size).map(|class| format!("{class} {level}")).collect::<Vec<_>>().join(",")).unwrap()
}

/// Plays until this many floors are cleared, the party is wiped out, or it gives up.
pub fn play(seed: u64, floors: u32, tally: &mut Tally) {
    let settings = Settings::default();
    // Floors that are chosen carelessly lead to more of the game's bad days.
    let sources = Sources { trials: 6, ..Sources::new(Bestiary::built_in(), &settings) };
    let mut game = Game::new(party(seed), seed);
    let mut command = Command::Visit { destination: Destination::Endless(FloorRequest::default()), seed: None };
    let (mut deepest, mut cleared, mut fled, mut this_trip) = (0, 0, false, 0);
    let mut reactions = BTreeMap::new();
    while cleared < floors && !game.has_given_up() {
        let events = game.apply(command, sources).unwrap_or_else(|refusal| panic!("seed {seed}: {refusal}"));
        (command, tally.commands, this_trip) = (Command::Auto, tally.commands + 1, this_trip + 1);
        assert!(this_trip < MOST_COMMANDS_A_TRIP, "seed {seed}: a trip that never ends");
        check_spaces(&game, seed);
        for event in events {
            match event {
                Event::FloorEntered { depth, .. } => {
                    this_trip = 0;
                    if depth > deepest {
                        (deepest, fled, tally.floors) = (depth, false, tally.floors + 1);
                    }
                }
                Event::FloorCleared { .. } => {
                    cleared += 1;
                    tally.cleared += 1;
                    tally.cleared_in_one_trip += u32::from(!fled);
                }
                Event::Fled => fled = true,
                Event::Wiped => return tally.wiped += 1,
                Event::FightStarted { .. } => {
                    tally.fights += 1;
                    reactions.clear();
                }
                Event::TrapSprung { .. } => reactions.clear(),
                Event::Sighted { creature, was } => {
                    let spent = reactions.remove(&was);
                    reactions.extend(spent.map(|action| (creature, action)));
                }
                Event::Combat(InFight::FightEnded { outcome: combat::Outcome::Stalemate, .. }) => tally.stalemates += 1,
                Event::Combat(event) => check_event(&event, &mut reactions, seed),
                _ => {}
            }
        }
    }
}

/// `reactions` holds what each creature has reacted with since its turn began.
fn check_event(event: &InFight, reactions: &mut BTreeMap<String, String>, seed: u64) {
    match event {
        // A marilith has a reaction on every turn.
        InFight::TurnStarted { creature, .. } => {
            reactions.retain(|who, _| who != creature && !who.starts_with("Marilith"));
        }
        InFight::Used { creature, action, timing: Timing::Reaction, .. } => {
            assert_eq!(
                reactions.insert(creature.clone(), action.clone()),
                None,
                "seed {seed}: two reactions by {creature}"
            );
        }
        InFight::Attack { attacker, action, by_monster, target_hp, readied, opportunity, .. } => {
            assert!(!by_monster || *target_hp > 0, "seed {seed}: {attacker} attacks a fallen hero");
            // Each of a hydra's heads has an opportunity attack.
            if *readied || (*opportunity && !attacker.starts_with("Hydra")) {
                let earlier = reactions.insert(attacker.clone(), action.clone());
                assert_eq!(earlier, None, "seed {seed}: two reactions by {attacker}");
            }
        }
        _ => {}
    }
}

fn check_spaces(game: &Game, seed: u64) {
    let Some(fight) = game.fight().filter(|fight| matches!(fight.pending(), Pending::Turn(_))) else { return };
    let is_swarm = |who| fight.sheet(who).creature.modifiers().any(|modifier| *modifier == rules::Modifier::Swarm);
    let solid = fight.present().filter(|who| !is_swarm(who));
    for who in fight.present().iter() {
        assert!(fight.arena().field.is_passable(fight.space(who)), "seed {seed}: {} is in a wall", fight.name(who));
        let shares =
            solid.contains(who) && solid.without(who).iter().any(|other| fight.space(other).overlaps(fight.space(who)));
        assert!(!shares, "seed {seed}: {} shares a square", fight.name(who));
    }
}
