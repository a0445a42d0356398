use combat::{Aim, Choice, CreatureId, CreatureSet, Event, Grade, Outcome, Pending, Referee};
use rules::{Condition, Dice, Life, Stream};

use crate::cast::*;
use crate::scene::*;

const DYING: Life = Life::Dying { successes: 0, failures: 0 };

/// The first action that the autopilot would use after any moves, and its targets.
fn first_use(fight: &mut Scene) -> (String, Vec<CreatureId>) {
    fight.referee("", |referee| {
        loop {
            match referee.suggest().unwrap() {
                _ if matches!(referee.fight().pending(), Pending::Reaction { .. }) => {
                    referee.apply(Choice::Decline).unwrap();
                }
                Choice::Use { action, aim: Aim::Creatures(targets) } => {
                    let fight = referee.fight();
                    return (fight.power(fight.turn().who, action).action.name.clone(), targets.as_slice().to_vec());
                }
                choice => referee.apply(choice).unwrap(),
            }
        }
    })
}

#[test]
fn a_hero_leaves_a_sleeper_for_last() {
    let mut fight = Scene::from_map("mA.n").with('A', dummy().sword()).with_each("mn", monster("orc")).begin();
    fight.improvise('m', "status = { conditions = ['unconscious'], ends_on = ['damage'] }", "");
    assert_eq!(first_use(&mut fight).1, [fight.id('n')]);
}

#[test]
fn a_hero_does_not_walk_into_a_blow_that_would_fell_them() {
    for (hit_points, target) in [(100, 'n'), (5, 'm')] {
        let scene = Scene::from_map("mA...n").with('A', dummy().sword()).down_to(hit_points).with('m', foe().sword());
        let mut fight = scene.with('n', monster("goblin").armor_class(5)).down_to(1).begin();
        assert_eq!(first_use(&mut fight).1, [fight.id(target)]);
    }
}

#[test]
fn a_frail_wizard_keeps_out_of_melee() {
    let wizard = dummy().spells(&["Fire Bolt", "Shocking Grasp"]);
    let mut fight = Scene::from_map("W..=m .....").with('W', wizard).down_to(2).with('m', monster("orc")).begin();
    assert_eq!(first_use(&mut fight).0, "Fire Bolt");
}

#[test]
fn a_rogue_wastes_no_blows_on_what_is_immune_to_them() {
    let mut fight =
        Scene::from_map("RwA").with('R', hero("rogue", 1)).with('w', monster("werewolf")).with('A', dummy()).begin();
    assert!(fight.play_turn("").attacks().is_empty());
}

#[test]
fn a_cleric_raises_a_dying_friend() {
    let scene = Scene::from_map("C..F......m").with('C', hero("cleric", 1));
    let mut fight =
        scene.with('F', hero("fighter", 1)).fallen(DYING).with('m', monster("ogre").size(rules::Size::Medium)).begin();
    assert_eq!(first_use(&mut fight).1, [fight.id('F')]);
}

#[test]
fn once_the_monsters_are_dead_a_hero_walks_over_to_give_first_aid() {
    let scene = Scene::from_map("mA....D").with('A', dummy()).with('D', dummy()).fallen(DYING);
    assert_eq!(scene.with('m', foe()).begin().hurt('m', "100 fire", "").play_turn("d20=10").life('D'), Life::Stable);
}

#[test]
fn a_fleeing_party_leaves_by_the_exit() {
    let mut fight = Scene::from_map("<..AB......m").with_each("AB", dummy().sword()).with('m', foe()).begin();
    fight.set(|fight| fight.set_fleeing(true));
    assert_eq!(fight.referee("", |referee| referee.play_until(CreatureSet::EMPTY)), Some(Outcome::Escape));
}

#[test]
fn asking_twice_for_a_suggestion_gives_the_same_one() {
    let mut fight = Scene::from_map("W.....mn")
        .with('W', dummy().spells(&["Burning Hands"]))
        .with_each("mn", monster("orc"))
        .begin();
    let [first, second] = [(); 2].map(|()| fight.referee("", |referee| referee.suggest()));
    assert!(matches!(first, Some(Choice::Move(_))), "{first:?}");
    assert_eq!(first, second);
}

#[test]
fn an_archer_who_dashes_uses_the_extra_movement() {
    let map = "A..................... #####################. ####################.m";
    let mut fight = Scene::from_map(map).with('A', dummy().bow()).with('m', foe()).begin();
    assert_eq!(fight.play_turn("").square('A'), (12, 0));
}

#[test]
fn a_hero_finishes_off_a_foe_before_starting_on_a_fresh_one() {
    let scene = Scene::from_map("mAn").with('A', dummy().weapon("Axe", "bonus = 0, reach = 5", "8"));
    let mut fight = scene.with_each("mn", monster("skeleton").hit_points(40)).down_to(1).begin();
    assert_eq!(first_use(&mut fight).1, [fight.id('n')]);
}

/// Dice that are never known in advance, for tests of what is chosen rather than of how it turns out.
fn played(scene: &Scene, grade: Grade, seed: u64, rounds: u16) -> (Vec<Event>, Option<Outcome>) {
    let (mut fight, mut log, mut dice) = (scene.fight(), Vec::new(), Dice::seeded(seed, Stream::Combat, 0));
    fight.set_grade(grade);
    let mut referee = Referee::new(&mut fight, &mut dice, Some(&mut log));
    while referee.fight().round() <= rounds && referee.play_one() {}
    let outcome = if let Pending::Over(outcome) = fight.pending() { Some(outcome) } else { None };
    (log, outcome)
}

/// The name of each thing that a creature uses or attacks with in a few short fights.
fn deeds(scene: &Scene, who: &str, grade: Grade) -> Vec<String> {
    let events = (0..8).flat_map(|seed| played(scene, grade, seed, 3).0);
    let deeds = events.filter_map(|event| match event {
        Event::Used { creature, action, .. } | Event::Attack { attacker: creature, action, .. } => {
            (creature == who).then_some(action)
        }
        _ => None,
    });
    deeds.collect()
}

const HALL: &str = "........... ..A....m... ........... ..B....n... ........... ..C....p... ...........";

fn in_a_hard_fight(class: &str, level: u8, foe: &str) -> Scene {
    let party = Scene::from_map(HALL).with('A', hero(class, level)).with_each("BC", hero("fighter", level));
    party.with_each("mnp", monster(foe).size(rules::Size::Medium)).begin()
}

#[test]
fn each_class_uses_what_marks_it_out() {
    for (class, level, foe, signatures) in [
        ("barbarian", 5, "ogre", &["Rage", "Reckless Attack"][..]),
        ("monk", 5, "owlbear", &["Flurry of Blows", "Stunning Strike"]),
        ("paladin", 5, "owlbear", &["Divine Smite"]),
        ("bard", 5, "owlbear", &["Bardic Inspiration", "Cutting Words"]),
        ("warlock", 5, "owlbear", &["Eldritch Blast"]),
        ("ranger", 3, "ogre", &["Hunter's Mark"]),
        ("sorcerer", 5, "owlbear", &["(quickened)"]),
        ("druid", 5, "owlbear", &["Conjure Animals"]),
        ("fighter", 5, "owlbear", &["Action Surge"]),
        ("wizard", 9, "mage", &["Counterspell"]),
    ] {
        let deeds = deeds(&in_a_hard_fight(class, level, foe), "A", Grade::Practised);
        for signature in signatures {
            assert!(deeds.iter().any(|deed| deed.contains(signature)), "no {signature} among {deeds:?}");
        }
    }
}

#[test]
fn homebrew_is_valued_by_what_it_does() {
    let hex = |status: &str| {
        let action = "name = 'Hex', cost = 'action', target.creatures = { range = 60, count = 1 }";
        let hero = dummy()
            .weapon("Bow", "bonus = 5, range = [80, 320]", "8")
            .action(&format!("{action}, impacts = [{{ status.conditions = ['{status}'] }}]"));
        let party = Scene::from_map("AB....m").with('A', hero).with('B', hero_of_some_weight());
        first_use(&mut party.with('m', monster("veteran")).begin()).0
    };
    assert_eq!([hex("paralyzed"), hex("deafened")], ["Hex", "Bow"]);
}

fn hero_of_some_weight() -> rules::Creature {
    dummy().weapon("Maul", "bonus = 5, reach = 5", "20")
}

#[test]
fn an_area_is_laid_so_as_to_spare_a_friend() {
    let map = "W........... ............ ............ ......Fm.... .......np... ............ ............";
    let party = Scene::from_map(map).with('W', dummy().spells(&["Fireball"])).with('F', dummy().sword());
    let mut fight = party.with_each("mnp", monster("orc")).begin();
    fight.play_turn("8d6=1 3d20=1");
    assert_eq!(['F', 'm', 'n', 'p'].map(|who| fight.lost(who)), [0, 8, 8, 8]);
}

#[test]
fn slots_are_kept_in_an_easy_fight_and_spent_in_a_hard_one() {
    let fireballs = |foe: &str| {
        let deeds = deeds(&in_a_hard_fight("wizard", 5, foe), "A", Grade::Practised);
        deeds.iter().filter(|deed| *deed == "Fireball").count()
    };
    assert_eq!(fireballs("kobold"), 0);
    assert!(fireballs("owlbear") >= 4);
}

#[test]
fn one_spell_is_not_dropped_for_another_like_it() {
    let party =
        Scene::from_map("AB.....mn").with('A', dummy().spells(&["Bless", "Bane"])).with('B', hero_of_some_weight());
    let scene = party.with_each("mn", foe().weapon("Club", "bonus = -9, reach = 5", "40").hit_points(900)).begin();
    let (log, _) = played(&scene, Grade::Expert, 0, 1);
    let cast = |log: &[Event]| log.iter().filter(|event| matches!(event, Event::Used { spell: true, .. })).count();
    assert_eq!((cast(&log), cast(&played(&scene, Grade::Expert, 0, 3).0)), (1, 1));
}

#[test]
fn a_hero_wakes_a_friend_who_is_worth_more_than_their_own_attack() {
    let party = Scene::from_map("AB......m").with('A', dummy().bow()).with('B', hero_of_some_weight());
    let mut fight = party.with('m', monster("veteran")).begin();
    fight.skip_to('m').improvise('B', "status = { conditions = ['unconscious'], ends_on = ['shaken'] }", "");
    assert!(!fight.skip_to('A').play_turn("").has('B', Condition::Unconscious));
}

#[test]
fn a_hero_steps_out_of_a_harmful_zone() {
    let cloud = "name = 'Cloud', cost = 'action', sustains = {}, zone.touches = ['ends turn'], \
                 target.area = { shape = 'sphere', size = 5, range = 60, whom = 'foes' }, \
                 impacts = [{ damage = [{ amount = '9', type = 'poison' }] }]";
    let mut fight = Scene::from_map("m......A...").with('m', foe().action(cloud)).with('A', dummy().bow()).begin();
    fight.act("Cloud", 'A', "").skip_to('A').play_turn("d20=1").end_turn("");
    assert_eq!(fight.lost('A'), 0);
}

#[test]
fn a_wall_that_stalls_the_fight_is_let_down() {
    let wall = "name = 'Wall', cost = 'action', concentration = true, sustains = {}, zone.is = ['solid'], \
                target.area = { shape = 'wall', size = 15, range = 60, whom = 'foes' }";
    let walled = Scene::from_map("A.....m").with('A', hero_of_some_weight().action(wall)).with('m', foe().sword());
    let mut scene = walled.begin();
    scene.act_at("Wall", (3, 0), "");
    assert_eq!(played(&scene, Grade::Practised, 0, 99).1, Some(Outcome::Victory));
}

#[test]
fn a_newcomer_hits_whoever_is_nearest() {
    let scene = Scene::from_map("A.m..n").with('A', dummy().bow()).with_each("mn", monster("orc")).down_to(1).begin();
    let target = |grade: Grade| {
        let mut fight = scene.clone();
        fight.set(|fight| fight.set_grade(grade));
        first_use(&mut fight).1
    };
    assert_eq!([target(Grade::New), target(Grade::Practised)], [[scene.id('m')], [scene.id('n')]]);
}

#[test]
fn a_fight_goes_the_same_way_with_and_without_a_log() {
    for (class, foe) in [("cleric", "wight"), ("rogue", "goblin"), ("druid", "giant spider"), ("monk", "chuul")] {
        let scene = in_a_hard_fight(class, 5, foe);
        for seed in 0..30 {
            let ends = [Some(&mut Vec::new()), None].map(|log| {
                let (mut fight, mut dice) = (scene.fight(), Dice::seeded(seed, Stream::Combat, 0));
                Referee::new(&mut fight, &mut dice, log).play_until(CreatureSet::EMPTY);
                (fight.into_state(), dice)
            });
            assert_eq!(ends[0], ends[1], "{class} against {foe}, seed {seed}");
        }
    }
}

#[test]
fn a_barbarian_in_a_rage_does_not_start_another() {
    for seed in 0..20 {
        let scene = Scene::from_map("Bm").with('B', hero("barbarian", 9));
        let scene = scene.with('m', monster("behir").size(rules::Size::Medium)).begin();
        let (mut fight, mut dice, mut log) = (scene.fight(), Dice::seeded(seed, Stream::Combat, 0), Vec::new());
        Referee::new(&mut fight, &mut dice, Some(&mut log)).play_until(CreatureSet::EMPTY);

        let mut raging = false;
        for event in &log {
            match event {
                Event::Used { action, .. } if action.starts_with("Rage") => {
                    assert!(!std::mem::replace(&mut raging, true), "seed {seed}");
                }
                Event::StatusEnded { status, .. } if status.starts_with("Rage") => raging = false,
                _ => {}
            }
        }
    }
}
