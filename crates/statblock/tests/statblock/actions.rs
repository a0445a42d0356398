use rules::{Action, Cost, Creature, Recovery};

use crate::{BITE, HEADER, action, stalker};

/// Checks the impacts that follow the bite's damage, and what is listed as unmodelled.
#[track_caller]
pub fn check_rider(rider: &str, impacts: &str, unmodelled: &[&str]) {
    let creature = stalker(&format!("Actions\n{BITE}{rider}"));
    assert_eq!(creature.actions[0].impacts[1..], action(&format!("impacts = [{impacts}]")).impacts);
    assert_eq!(creature.unmodelled, unmodelled);
}

fn damage_of(creature: &Creature) -> Vec<String> {
    let damage = creature.actions[0].impacts[0].damage.iter();
    damage.map(|it| format!("{} {} {:?}", it.amount, it.kind, Vec::from(it.when))).collect()
}

fn hit(text: &str) -> Vec<String> {
    damage_of(&stalker(&format!("Jab. Melee Weapon Attack: +0 to hit, reach 5 ft., one target. Hit: {text}")))
}

#[test]
fn every_kind_of_minus_sign_subtracts() {
    for minus in ['-', '−', '–'] {
        assert_eq!(hit(&format!("1 (1d4 {minus} 1) piercing damage.")), ["1d4-1 piercing []"]);
    }
}

#[test]
fn printed_numbers_win_over_ability_scores() {
    let creature = stalker(
        "Nip. Melee Weapon Attack: −1 to hit, reach 5 ft., one target. Hit: 1 piercing damage plus 7 (3d4) poison damage.",
    );
    assert_eq!(creature.actions[0].attack.unwrap().bonus, Some(-1));
    assert_eq!(damage_of(&creature), ["1 piercing []", "3d4 poison []"]);
}

#[test]
fn versatile_damage_needs_a_free_hand() {
    let sword = "Longsword. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) slashing damage, \
                 or 7 (1d10 + 2) slashing damage if used with two hands, plus 3 (1d6) fire damage.";
    assert_eq!(damage_of(&stalker(sword)), ["1d10+2 slashing []", "1d6 fire []"]);
    let armed =
        statblock::parse(&format!("{}\n{sword}", HEADER.replace("natural armor", "chain mail, shield"))).unwrap();
    assert_eq!(damage_of(&armed), ["1d8+2 slashing []", "1d6 fire []"]);
    assert!(armed.shield && armed.metal_armor);
}

#[test]
fn a_swarm_bites_for_less_at_half_its_hit_points() {
    let text = "7 (2d6) piercing damage, or 3 (1d6) piercing damage if the swarm has half of its hit points or fewer.";
    assert_eq!(hit(text), [r#"2d6 piercing ["not bloodied"]"#, r#"1d6 piercing ["bloodied"]"#]);
}

#[test]
fn a_rider_hangs_on_its_save() {
    check_rider(
        ". If the target is a creature other than an elf or undead, it must succeed on a DC 12 Constitution saving \
         throw or be paralyzed for 1 minute. The target can repeat the saving throw at the end of each of its turns, \
         ending the effect on itself on a success.",
        r#"{ only = { except_types = ["undead"], except_tags = ["elf"] }, save = { ability = "constitution", dc = 12 },
             status = { conditions = ["paralyzed"], lasts.rounds = 10, ends_on = ["save"] } }"#,
        &[],
    );
    check_rider(
        ", and the target must make a DC 11 Constitution saving throw, taking 9 (2d8) poison damage on a failed save, \
         or half as much damage on a successful one.",
        r#"{ save = { ability = "constitution", dc = 11, half = true }, damage = [{ amount = "2d8", type = "poison" }] }"#,
        &[],
    );
}

#[test]
fn a_limit_on_size_limits_the_grapple_and_not_the_damage() {
    let grapple = r#"{ only.largest = "small", status = { conditions = ["grappled", "restrained"], escape_dc = 12 } }"#;
    let hold = "Until this grapple ends, the target is restrained.";
    check_rider(&format!(". If the target is Small or smaller, it is grappled (escape DC 12). {hold}"), grapple, &[]);
    check_rider(
        &format!(", and the target is grappled (escape DC 12) if it is Small or smaller. {hold}"),
        grapple,
        &[],
    );
}

#[test]
fn what_is_not_understood_is_listed_and_not_guessed_at() {
    check_rider(
        ". The target must succeed on a DC 12 Constitution saving throw or contract a disease. It is then blinded.",
        "",
        &["Bite: disease"],
    );
    check_rider(
        ". The target takes 3 (1d6) fire damage at the start of each of its turns.",
        "",
        &["Bite: ongoing damage"],
    );
    check_rider(". The target is stunned if the moon is full.", "", &["Bite: part of its effect"]);
}

#[test]
fn a_way_to_end_an_effect_counts_even_past_an_unread_sentence() {
    check_rider(
        ". The target must succeed on a DC 12 Wisdom saving throw or be frightened. It hums a dirge. The target can \
         repeat the saving throw at the end of each of its turns, ending the effect on itself on a success.",
        r#"{ save = { ability = "wisdom", dc = 12 }, status = { conditions = ["frightened"], ends_on = ["save"] } }"#,
        &["Bite: part of its effect"],
    );
}

#[test]
fn two_breaths_share_one_recharge() {
    let creature = stalker(
        "Actions
         Breath Weapons (Recharge 5–6). The stalker uses one of the following breath weapons.
         Ash Breath. The stalker exhales ash in a 30-foot line that is 10 feet wide. Each creature in that line must \
         make a DC 12 Dexterity saving throw, taking 14 (4d6) fire damage on a failed save, or half as much damage on \
         a successful one.
         Gale Breath. The stalker exhales a gale in a 15-foot cone. Each creature in that area must succeed on a DC 12 \
         Strength saving throw or be pushed 10 feet away from the gloom stalker and knocked prone.",
    );
    let expected = r#"
        name = "Ash Breath"
        cost = "action"
        uses = { count = 1, recovery.recharge = 5, shared = "Breath Weapons" }
        target.area = { shape = "wide line", size = 30, whom = "everyone" }
        impacts = [{ save = { ability = "dexterity", dc = 12, half = true }, damage = [{ amount = "4d6", type = "fire" }] }]"#;
    assert_eq!(creature.actions[0], action(expected));
    assert_eq!(creature.actions[1].impacts[0].effects.len(), 2);
    assert_eq!(creature.counters().iter().map(|it| it.recovery).collect::<Vec<_>>(), [Recovery::Recharge(5)]);
}

#[test]
fn a_parry_lasts_for_one_attack() {
    let creature =
        stalker("Reactions\nDeflect. The stalker adds 3 to its AC against one melee attack that would hit it.");
    let expected = r#"
        name = "Deflect"
        cost = "reaction"
        trigger = "hit_in_melee"
        target = "self"
        impacts = [{ status = { modifiers = [{ armor_class = 3 }], ends_on = ["attacked"] } }]"#;
    assert_eq!(creature.actions, [action(expected)]);
}

#[test]
fn each_legendary_action_is_an_action_of_its_own() {
    let creature = stalker(&format!(
        "Actions\n{BITE}.
         Legendary Actions
         The stalker can take 2 legendary actions, choosing from the options below.
         Bite (Costs 2 Actions). The stalker makes one bite attack.
         Slink. The stalker melts into a shadow."
    ));
    let bite = Action { name: "Bite (legendary)".into(), cost: Cost::Legendary(2), ..creature.actions[0].clone() };
    assert_eq!((creature.legendary_actions, &creature.actions[1..]), (2, &[bite][..]));
    assert_eq!(creature.unmodelled, ["Slink"]);
}

#[test]
fn lair_actions_and_stray_prose_are_listed() {
    let creature = stalker("It grows stronger at night.\nLair Actions\nTremor. The floor shakes.");
    assert_eq!(creature.unmodelled, ["Lair Actions", "Text without a name: it grows stronger at night."]);
}
