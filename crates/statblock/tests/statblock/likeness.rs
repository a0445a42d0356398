//! A changed copy of a monster must not be taken for the monster.

use rules::Ruleset;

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
