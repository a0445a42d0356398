use rules::Usage;

#[test]
fn the_rule_of_use_follows_from_the_mechanics() {
    let creature = |name: &str| &crate::monster(name).creature;
    for (monster, action, rule) in [
        ("hell hound", "Bite", None),
        ("hell hound", "Fire Breath", Some(Usage::Charged)),
        ("knight", "Parry", Some(Usage::Guard)),
        ("mage", "Fireball", Some(Usage::Spell)),
        ("mage", "Misty Step", Some(Usage::Blink)),
        ("priest", "Cure Wounds", Some(Usage::Mend)),
        ("adult red dragon", "Frightful Presence", Some(Usage::Special)),
        ("adult red dragon", "Wing Attack", Some(Usage::Legendary)),
    ] {
        let found = creature(monster).actions.iter().find(|own| own.name == action).unwrap();
        assert_eq!(Usage::of_action(found), rule, "{monster}: {action}");
    }
    assert_eq!(creature("wolf").traits.iter().find_map(Usage::of_trait), Some(Usage::PilesOn));
    assert_eq!(creature("goblin").traits.iter().find_map(Usage::of_trait), Some(Usage::Skulks));
}
