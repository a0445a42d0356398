use crate::{BITE, CLAWS, stalker};

#[track_caller]
fn check(wording: &str, routines: &[&str]) {
    let creature = stalker(&format!(
        "Actions
         Multiattack. {wording}
         {BITE}.
         {CLAWS}
         Quill. Ranged Weapon Attack: +3 to hit, range 20/60 ft., one target. Hit: 3 (1d4 + 1) piercing damage.
         Dread Howl. Each creature within 30 feet of the stalker must succeed on a DC 12 Wisdom saving throw or be \
         frightened for 1 minute."
    ));
    assert_eq!(creature.multiattack.iter().map(|routine| routine.join(", ")).collect::<Vec<_>>(), routines);
    assert_eq!(creature.unmodelled, [""; 0]);
}

#[test]
fn a_total_is_made_up_of_its_parts() {
    check("The stalker makes three attacks: one with its bite and two with its claws.", &["Bite, Claws, Claws"]);
    check("The stalker makes two claw attacks and a bite attack.", &["Claws, Claws, Bite"]);
}

#[test]
fn a_total_is_not_added_to_its_parts_whatever_mark_comes_between() {
    for parts in [
        ", one with its bite and two with its claws",
        "; one bite and two claws",
        " (1 bite and 2 claws)",
        ". One with its bite and two with its claws",
    ] {
        check(&format!("The stalker makes three attacks{parts}."), &["Bite, Claws, Claws"]);
    }
    check("The stalker makes two claw attacks, one bite attack and one quill attack.", &["Claws, Claws, Bite, Quill"]);
}

#[test]
fn attacks_may_be_counted_in_times() {
    check("The stalker attacks twice with its claws.", &["Claws, Claws"]);
    check("The stalker attacks three times, once with its bite and twice with its claws.", &["Bite, Claws, Claws"]);
}

#[test]
fn parts_that_fall_short_of_their_total_are_listed() {
    for parts in ["two with its claws", "two of which must be claws"] {
        let creature = stalker(&format!("Multiattack. It makes three attacks, {parts}.\n{BITE}.\n{CLAWS}"));
        assert!(creature.multiattack.iter().all(|routine| routine.len() <= 3), "{parts}");
        assert_eq!(creature.unmodelled, ["Multiattack: some of its terms"], "{parts}");
    }
}

#[test]
fn each_alternative_is_a_routine() {
    check(
        "It makes two attacks: one with its bite and one with its claws or two with its quills.",
        &["Bite, Claws", "Quill, Quill"],
    );
    check("It makes two attacks: one with its bite and one with its claws or quill.", &["Bite, Claws", "Bite, Quill"]);
    check(
        "It makes two melee attacks or three ranged attacks.",
        &["Bite, Bite", "Claws, Claws", "Quill, Quill, Quill"],
    );
}

#[test]
fn a_substitute_replaces_only_what_it_names() {
    check(
        "The stalker makes two claw attacks or two quill attacks. It can use its Bite in place of one claw attack.",
        &["Claws, Claws", "Quill, Quill", "Claws, Bite"],
    );
}

#[test]
fn a_limited_attack_comes_once() {
    check("The stalker makes two melee attacks, only one of which can be a bite.", &["Claws, Claws", "Claws, Bite"]);
    check("The stalker makes two melee attacks, one of which can be a bite.", &["Claws, Claws", "Claws, Bite"]);
}

#[test]
fn an_opening_action_joins_every_routine() {
    check(
        "The stalker can use its Dread Howl. It then makes two attacks, either with its claws or its quills.",
        &["Dread Howl, Claws, Claws", "Dread Howl, Quill, Quill"],
    );
}

#[test]
fn a_multiattack_that_cannot_be_read_is_listed() {
    let creature = stalker(&format!("Multiattack. The stalker makes as many bite attacks as it has mouths.\n{BITE}."));
    assert_eq!((creature.multiattack.len(), creature.unmodelled), (0, vec!["Multiattack".into()]));
}

#[test]
fn a_second_sentence_after_or_is_another_routine() {
    let wording = "The stalker makes two Claws attacks and one Bite attack, or it makes three Quill attacks.";
    check(wording, &["Claws, Claws, Bite", "Quill, Quill, Quill"]);
}

#[test]
fn each_substitute_that_is_offered_is_a_routine() {
    check(
        "The stalker makes two claw attacks. It can replace one attack with a use of (A) Bite or (B) Dread Howl.",
        &["Claws, Claws", "Claws, Bite", "Claws, Dread Howl"],
    );
}

#[test]
fn a_name_within_a_longer_one_is_not_meant() {
    let creature = stalker(&format!(
        "Multiattack. The stalker makes two Claws attacks and uses Burning Claws.\n{CLAWS}\nBurning {CLAWS}"
    ));
    assert_eq!(creature.multiattack, [["Claws", "Claws", "Burning Claws"]]);
}
