//! A changed copy of a monster must not be taken for the monster.

use rules::{Bestiary, Ruleset};

use crate::{BITE, CLAWS, HEADER};

#[test]
fn a_monster_is_alike_only_while_nothing_that_is_played_has_changed() {
    let printed = format!(
        "{HEADER}
         Regeneration. The stalker regains 10 hit points at the start of its turn.
         Actions
         Multiattack. The stalker makes two claw attacks.
         {CLAWS}
         {BITE}.
         Cinders (Recharge 5-6). Each creature in a 15-foot cone must succeed on a DC 12 Dexterity saving throw or \
         take 7 (2d6) fire damage."
    );
    let read = |text: &str| statblock::read(text, Ruleset::default()).unwrap().monster;
    let known = read(&printed);
    assert!(statblock::is_alike(&read(&printed.replace("stalker", "beast")), &known));
    for (old, new) in [
        ("Challenge", "Damage Resistances fire\nChallenge"),
        ("Challenge", "Saving Throws Con +6\nChallenge"),
        ("Challenge", "Skills Stealth +6\nChallenge"),
        ("Challenge", "Senses blindsight 30 ft.\nChallenge"),
        ("regains 10", "regains 20"),
        ("two claw", "three claw"),
        ("15-foot", "30-foot"),
        ("Recharge 5-6", "Recharge 6"),
        (BITE, ""),
        ("Regeneration. The stalker regains 10 hit points at the start of its turn.", ""),
    ] {
        assert!(!statblock::is_alike(&read(&printed.replace(old, new)), &known), "{old} as {new}");
    }
}

#[test]
fn an_edit_to_a_rider_a_routine_or_a_spell_is_a_difference() {
    const RIDER: &str = " The target must succeed on a DC 11 Constitution saving throw or be poisoned for 1 minute.";
    const CINDERS: &str = "Cinders (Recharge 5-6). Each creature in a 15-foot cone must succeed on a DC 12 Dexterity \
        saving throw or take 7 (2d6) fire damage.";
    const SWAP: &str = " It can replace one attack with a use of Spellcasting to cast Fire Bolt.";
    let printed = format!(
        "{HEADER}
         Spellcasting. The stalker is a 1st-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 12).
         1st level (2 slots): bless
         Actions
         Multiattack. The stalker makes two claw attacks and one bite attack.{SWAP}
         {CLAWS}
         {BITE}.{RIDER}
         {CINDERS}
         Spellcasting. The stalker casts one of the following spells, using Wisdom as the spellcasting ability (spell \
         save DC 12):
         At Will: Fire Bolt, Detect Magic
         2/Day Each: Fireball, Fly"
    );
    let read = |text: &str| statblock::read(text, Ruleset::default()).unwrap().monster;
    let known = read(&printed);
    assert!(statblock::is_alike(&known, &known));
    for (old, new) in [
        ("Constitution", "Wisdom"),
        ("poisoned", "frightened"),
        (RIDER, ""),
        ("slashing damage.", "slashing damage. The target forgets its name."),
        (CINDERS, ""),
        ("two claw attacks and one bite attack", "one claw attack and two bite attacks"),
        (SWAP, ""),
        ("save DC 12", "save DC 19"),
        ("2 slots", "3 slots"),
        ("2/Day", "9/Day"),
        ("Fireball, Fly", "Fireball"),
        ("Fireball,", "Fireball (level 5 version),"),
        ("Detect Magic", "Identify"),
    ] {
        assert!(!statblock::is_alike(&read(&printed.replace(old, new)), &known), "{old} as {new}");
    }
}

#[test]
fn the_known_monster_may_play_what_the_parser_lists_as_unmodelled() {
    let read = |rider: &str| {
        statblock::read(&format!("{HEADER}\nActions\n{BITE}. {rider}"), Ruleset::default()).unwrap().monster
    };
    let known = read("The target must succeed on a DC 11 Strength saving throw or be knocked prone.");
    assert!(statblock::is_alike(&read("Down goes the target, unless it is strong."), &known));
}

#[test]
fn every_built_in_monster_is_like_itself() {
    for monster in Ruleset::EDITIONS.into_iter().flat_map(|edition| Bestiary::of(edition).all()) {
        assert!(statblock::is_alike(monster, monster), "{}", monster.name());
    }
}
