use present::{WIDTH, hero_sheet, stat_block};
use rules::{Bestiary, Hero, Vitals};

/// With wrapped lines put back together.
fn unwrapped(text: &str) -> String {
    text.replace("\n      ", " ")
}

fn block(name: &str) -> String {
    unwrapped(&stat_block(Bestiary::built_in().get(name).unwrap()))
}

#[test]
fn a_stat_block_gives_the_figures_of_the_srd_in_plain_words() {
    for (monster, expected) in [
        ("goblin", "AC 15   Hit points 7   Speed 30 ft"),
        ("goblin", "Nimble Escape: Disengage or Hide as a bonus action."),
        ("goblin", "Shortbow: +4 to hit, range 80 ft (320 with disadvantage). On a hit, 1d6+2 piercing damage."),
        ("kobold", "Pack Tactics: Advantage on its attacks if an ally is beside the target."),
        ("wolf", "DC 11 Strength save, or knocked prone."),
        ("wolf", "passive Perception 13 (18 with Keen Hearing and Smell)"),
        ("adult red dragon", "Fire Breath (recharges on 5-6): Every creature in a 60-ft cone. DC 21 Dexterity save"),
        ("adult red dragon", "fire damage. It uses this whenever it is charged"),
        ("purple worm", "blinded and restrained, and held inside the user"),
        ("purple worm", "as each of the user's turns starts: 6d6 acid damage."),
        ("lich", "Fills a 20-ft radius, up to 120 ft away. The area blocks sight."),
        ("giant spider", "No effect in play: Spider Climb"),
    ] {
        assert!(block(monster).contains(expected), "no `{expected}` in\n{}", block(monster));
    }
}

#[test]
fn a_spell_has_one_line_however_many_slots_could_cast_it() {
    assert_eq!(block("mage").matches("Magic Missile (").count(), 1);
}

#[test]
fn every_built_in_ability_is_described_in_whole_sentences_that_fit_the_page() {
    let heroes = Hero::classes().map(|class| Hero::ready_made(class, rules::MAX_LEVEL).unwrap());
    let sheets = heroes.map(|hero| hero_sheet(&hero, &Vitals::fresh(&hero.creature)));
    for text in Bestiary::built_in().all().iter().map(|monster| stat_block(monster)).chain(sheets) {
        assert!(text.lines().all(|line| line.chars().count() <= WIDTH), "{text}");
        for ability in unwrapped(&text).lines().filter_map(|line| line.strip_prefix("  ")) {
            let has_gap = [" .", "  ", " ,", "()"].iter().any(|gap| ability.contains(gap));
            assert!(ability.ends_with('.') && !has_gap, "`{ability}` in\n{text}");
        }
    }
}

#[test]
fn a_sheet_shows_what_is_left() {
    let cleric = Hero::ready_made("cleric", 3).unwrap();
    let mut vitals = Vitals { hit_points: 5, hit_dice_spent: 1, ..Vitals::fresh(&cleric.creature) };
    (vitals.slots_spent[0], vitals.uses_spent[0]) = (3, 1);
    let sheet = hero_sheet(&cleric, &vitals);
    assert!(sheet.contains("Hit points 5/"), "{sheet}");
    assert!(sheet.contains("Left: hit dice 2, level-1 slots 1/4, level-2 slots 2/2, Channel Divinity 0/1"), "{sheet}");
}

#[test]
fn a_heros_metamagic_is_told_with_its_spell_and_no_rule_of_use_binds_a_hero() {
    let sorcerer = Hero::ready_made("sorcerer", 5).unwrap();
    let sheet = unwrapped(&hero_sheet(&sorcerer, &Vitals::fresh(&sorcerer.creature)));
    let fireballs: Vec<&str> = sheet.lines().filter(|line| line.starts_with("  Fireball")).collect();
    assert!(matches!(fireballs[..], [only] if only.contains("quickened (2 Sorcery Points, bonus action)")), "{sheet}");
    assert!(!sheet.contains("It uses this"), "{sheet}");
}
