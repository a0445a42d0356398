//! Fights are played by the engine with every die written down, so the events come in their real order.

use std::sync::Arc;

use combat::{
    Arena, Battlefield, Choice, Combatant, CreatureId, Entrant, Fight, Map, Referee, Sheet, Side, Square, Stance,
};
use crawl::Event;
use present::{Line, Tone, narrate};
use rules::{Bestiary, Dice, Face, Hero, Vitals};

const HERO: CreatureId = CreatureId(0);

/// One hero at b2 and monsters along the same row. The creature at `first` in the cast makes the first move.
fn told(
    class: &str,
    monster: &str,
    columns: &[i16],
    first: u8,
    dice: &[(u8, u8)],
    play: impl FnOnce(&mut Referee<'_, '_>),
) -> Vec<Line> {
    let hero = Hero::ready_made(class, 1).unwrap();
    let map = Map::from_rows(&["##########", "#........#", "#........#", "##########"]);
    let mut arena = Arena::new(Battlefield::new(&map, Square::new(1, 1)));
    let sheet = |creature: &rules::Creature| Arc::new(Sheet::new(creature.clone()).unwrap());
    arena.add(Combatant { name: hero.name().into(), side: Side::Party, sheet: sheet(&hero.creature) }).unwrap();
    let monster = sheet(&Bestiary::built_in().get(monster).unwrap().creature);
    arena.add_group(Side::Monsters, &monster, columns.len() as u8).unwrap();

    let squares = [1].iter().chain(columns).map(|&x| Square::new(x, 1));
    let entrant = |(own, square): (&Combatant, _)| Entrant {
        vitals: Vitals::fresh(&own.sheet.creature),
        square,
        stance: Stance::Ordinary,
    };
    let entrants: Vec<Entrant> = arena.combatants().iter().zip(squares).map(entrant).collect();
    let mut order: Vec<CreatureId> = (0..entrants.len() as u8).map(CreatureId).collect();
    order.rotate_left(first.into());
    let mut dice = Dice::scripted(dice.iter().map(|&(sides, shows)| Face { sides, shows }));
    let (mut fight, mut log) = (Fight::new(&arena), Vec::new());
    let mut referee = Referee::new(&mut fight, &mut dice, Some(&mut log));
    referee.begin_in_order(&entrants, &order);
    play(&mut referee);
    assert!(dice.is_spent());
    narrate(&log.into_iter().map(Event::Combat).collect::<Vec<_>>(), &[hero]).split_off(1)
}

fn hero_uses(name: &'static str) -> impl FnOnce(&mut Referee<'_, '_>) {
    move |referee| {
        let fight = referee.fight();
        let power = fight.sheet(HERO).powers().iter().find(|power| power.action.name == name).unwrap();
        referee.apply(Choice::Use { action: power.id, aim: fight.aim_at(HERO, power, CreatureId(1)) }).unwrap();
    }
}

fn monsters_act(referee: &mut Referee<'_, '_>) {
    referee.play_until([HERO].into_iter().collect());
}

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(Line::to_string).collect()
}

#[test]
fn a_move_an_attack_and_its_damage_are_one_line() {
    let lines = told("fighter", "skeleton", &[4], 1, &[(20, 14), (6, 3)], monsters_act);
    assert_eq!(lines[0].to_string(), "Skeleton goes for Fighter. [the only hero that it sees]");
    assert_eq!(
        lines[1].to_string(),
        "Skeleton moves to c2 and hits Fighter with Shortsword for 5 piercing (7/12 left). \
         [d20 14+4 = 18 against AC 18; 1d6+2: 3]"
    );
    assert_eq!(lines[1].tone, Tone::Bad);
}

#[test]
fn a_critical_hit_shows_its_doubled_dice_and_the_death_that_follows() {
    let lines = told("fighter", "goblin", &[2], 0, &[(20, 20), (8, 4), (8, 1)], hero_uses("Longsword"));
    assert_eq!(
        texts(&lines),
        [
            "Fighter critically hits Goblin with Longsword for 10 slashing. Goblin dies. \
             [d20 20+5 = 25 against AC 15; 1d8+5 (dice doubled): 4, 1]",
            "The fight is won after 1 round."
        ]
    );
    assert_eq!(lines[0].tone, Tone::Good);
}

#[test]
fn an_attack_names_its_rule_its_cover_and_its_advantage() {
    let lines = told("fighter", "kobold", &[2, 3], 2, &[(20, 3), (20, 9)], monsters_act);
    assert_eq!(
        lines[1].detail,
        "it shoots, as every hero is already in melee; d20 9 (not 3)+4 = 13 against AC 20 (half cover); \
         advantage: Pack Tactics"
    );
}

#[test]
fn a_spell_its_save_and_its_damage_are_one_line() {
    let lines = told("cleric", "skeleton", &[5], 0, &[(20, 2), (8, 6)], hero_uses("Sacred Flame"));
    assert_eq!(
        texts(&lines),
        ["Cleric casts Sacred Flame on Skeleton. Skeleton fails the Dexterity save and takes 6 radiant (7/13 left). \
          [d20 2+2 = 4 against DC 13; 1d8: 6]"]
    );
}

#[test]
fn darts_at_one_target_are_added_up() {
    let lines = told("wizard", "skeleton", &[5], 0, &[(4, 1), (4, 2), (4, 3)], hero_uses("Magic Missile"));
    assert_eq!(lines[0].text, "Wizard casts Magic Missile on Skeleton. Skeleton takes 9 force (4/13 left).");
}

#[test]
fn a_spell_that_overcomes_nobody_says_so() {
    let lines = told("wizard", "orc", &[8], 0, &[(8, 1); 5], hero_uses("Sleep"));
    assert_eq!(lines[0].text, "Wizard casts Sleep. It affects nobody.");
}

#[test]
fn vulnerability_explains_why_the_damage_differs_from_the_dice() {
    let lines = told("cleric", "skeleton", &[2], 0, &[(20, 15), (6, 1)], hero_uses("Mace"));
    assert!(lines[0].text.contains("for 6 bludgeoning") && lines[0].detail.ends_with("vulnerability doubles it"));
}

#[test]
fn a_pack_hunters_choice_of_target_shows_its_roll_and_its_rule() {
    let pick = rules::Pick { die: None, number: 1, rerolls: 0 };
    let (monster, target) = ("Kobold 1".into(), "Cleric".into());
    let chosen =
        combat::Event::TargetChosen { monster, target, pack: true, d10: Some(7), piled_on: true, pick, among: 1 };
    assert_eq!(
        texts(&narrate(&[Event::Combat(chosen)], &[])),
        [
            "Kobold 1 goes for Cleric. [hunts in a pack, rolled 7 on a d10, needs 3 to gang up, so joins an ally's fight]"
        ]
    );
}

#[test]
fn users_text_cannot_steer_a_terminal() {
    let entered =
        Event::RoomEntered { room: "1".into(), name: "Hall\u{1b}[2J".into(), description: "A\nB\u{9b}".into() };
    assert!(!narrate(&[entered], &[])[0].text.contains(char::is_control));
}

#[test]
fn a_trap_is_not_said_to_use_itself() {
    let (creature, action, targets) = ("Pit".into(), "Pit".into(), vec!["Rogue".into()]);
    let used = combat::Event::Used { creature, action, spell: false, slot: 0, timing: combat::Timing::Action, targets };
    let sprung = Event::TrapSprung { hero: "Rogue".into(), trap: "Pit".into() };
    assert_eq!(texts(&narrate(&[sprung, Event::Combat(used)], &[])), ["Rogue sets off a trap: Pit!"]);
}

#[test]
fn a_wound_stays_bad_news_though_concentration_is_kept() {
    let hero = Hero::ready_made("cleric", 1).unwrap();
    let (creature, adjustments) = (hero.name().to_owned(), Default::default());
    let events = [
        combat::Event::Damaged {
            creature: creature.clone(),
            by: None,
            amount: 6,
            adjustments,
            hit_points: 3,
            maximum: 9,
        },
        combat::Event::Tested {
            creature,
            purpose: combat::Purpose::Concentration,
            roll: None,
            dc: Some(10),
            success: true,
        },
    ];
    let lines = narrate(&events.map(Event::Combat), &[hero]);
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line.tone)), [Tone::Bad]);
}

fn told_of(events: serde_json::Value) -> String {
    let events: Vec<combat::Event> = serde_json::from_value(events).unwrap();
    texts(&narrate(&events.into_iter().map(Event::Combat).collect::<Vec<_>>(), &[])).join("\n")
}

#[test]
fn what_is_added_after_a_roll_is_shown_apart_so_that_the_sum_is_right() {
    let save = told_of(serde_json::json!([{ "event": "tested", "creature": "Fighter", "purpose": {"save": "wisdom"},
        "dc": 13, "success": true, "roll": { "d20": 2, "discarded": null, "bonus": 5, "extra": 7, "extra_from": ["Bless"],
        "late": 4, "total": 14, "advantage": [], "disadvantage": [] } }]));
    assert!(save.contains("d20 2+5+3 (Bless)+4 (after the roll) = 14"), "{save}");
}

#[test]
fn a_hit_in_two_parts_names_both_types_of_damage() {
    use serde_json::json;
    let part = |kind: &str, total: u8, left: u8| {
        [
            json!({ "event": "rolled", "creature": "Spawn", "purpose": "damage", "source": "Bite", "dice": "1d6",
                "doubled": false, "faces": [total], "total": total, "damage_type": kind }),
            json!({ "event": "damaged", "creature": "Fighter", "amount": total, "hit_points": left, "maximum": 12,
                "adjustments": [] }),
        ]
    };
    let hit = json!({ "event": "attack", "attacker": "Spawn", "target": "Fighter", "action": "Bite", "by_monster": true,
        "armor_class": 18, "cover": "none", "hit": true, "critical": false, "readied": false, "opportunity": false,
        "target_hp": 12, "d20": 15, "discarded": null, "bonus": 6, "extra": 0, "extra_from": [], "total": 21,
        "advantage": [], "disadvantage": [] });
    let bite = told_of([hit].into_iter().chain(part("piercing", 4, 8)).chain(part("necrotic", 6, 2)).collect());
    assert!(bite.contains("for 10 ") && bite.contains("piercing") && bite.contains("necrotic"), "{bite}");
}
