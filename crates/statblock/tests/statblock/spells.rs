//! What an entry says of its spells is played, or else listed.

use rules::{Cost, Creature, Recovery, Ruleset};

use crate::{CLAWS, HEADER, stalker};

const USING: &str = "using Wisdom as the spellcasting ability (spell save DC 12)";

fn list(title: &str, lists: &str) -> String {
    format!("{title}. The stalker casts one of the following spells, {USING}:\n{lists}")
}

fn caster(lines: &str) -> Creature {
    let text = format!("{HEADER}\nActions\n{CLAWS}\n{lines}");
    statblock::read(&text, Ruleset::default()).unwrap().monster.creature
}

type Terms<'a> = (&'a str, Cost, Option<(u8, Recovery)>);

fn spells(creature: &Creature) -> Vec<Terms<'_>> {
    let spells = creature.actions.iter().filter(|action| action.spell.is_some());
    spells.map(|it| (&*it.name, it.cost, it.uses.as_ref().map(|uses| (uses.count, uses.recovery)))).collect()
}

const DAILY: Option<(u8, Recovery)> = Some((1, Recovery::LongRest));

#[test]
fn a_spell_may_take_the_place_of_an_attack() {
    let lines = format!(
        "Multiattack. The stalker makes two Claws attacks. It can replace one attack with a use of Spellcasting to cast \
         Shatter (level 3 version).\n{}",
        list("Spellcasting", "At Will: Shatter (level 3 version)")
    );
    let creature = caster(&lines);
    assert_eq!(creature.multiattack, [["Claws", "Claws"], ["Claws", "Shatter (level 3)"]]);
    assert_eq!(creature.unmodelled, [""; 0]);
    assert_eq!(stalker(&format!("{CLAWS}\n{lines}")).multiattack[1], ["Claws", "Shatter"]);
}

#[test]
fn any_other_spell_of_a_multiattack_is_listed() {
    for rest in [
        ". It can replace one attack with a use of Spellcasting",
        ". It can replace one attack with a use of Spellcasting to cast Shatter (level 5 version)",
        " and uses Spellcasting",
    ] {
        let spellcasting = list("Spellcasting", "At Will: Shatter");
        let creature = caster(&format!("Multiattack. The stalker makes two Claws attacks{rest}.\n{spellcasting}"));
        assert_eq!(creature.multiattack, [["Claws", "Claws"]], "{rest}");
        assert_eq!(creature.unmodelled, ["Multiattack: its use of Spellcasting"], "{rest}");
    }
}

#[test]
fn whatever_comes_with_the_casting_is_listed() {
    for (text, part) in [
        (format!("The stalker casts Fireball, {USING}. It then teleports up to 30 feet."), "part of its effect"),
        (format!("The stalker casts Fireball, {USING}, and regains 10 hit points."), "part of its effect"),
        (format!("The stalker casts Fireball and makes one Claws attack, {USING}."), "part of its effect"),
        (format!("While it is bloodied, the stalker can cast Fireball, {USING}."), "part of its effect"),
        (format!("The stalker casts Fireball twice, {USING}."), "casting twice"),
    ] {
        let creature = caster(&format!("Flare. {text}"));
        assert_eq!(spells(&creature), [("Fireball", Cost::Action, None)], "{text}");
        assert_eq!(creature.unmodelled, [format!("Flare: {part}")], "{text}");
    }
    let creature = caster(&list("Flare", "At Will: Fireball. The stalker then takes 5 fire damage."));
    assert_eq!(creature.unmodelled, ["Flare: part of its effect"]);
}

#[test]
fn a_level_in_brackets_does_not_end_a_choice_of_spells() {
    let creature = caster(&format!("Flare. The stalker casts Shatter (level 3 version) or Fireball, {USING}."));
    assert_eq!(spells(&creature), [("Shatter (level 3)", Cost::Action, None), ("Fireball", Cost::Action, None)]);
}

#[test]
fn a_limit_that_is_not_understood_is_played_as_once_a_day() {
    for entry in [
        format!("Flare (1/Week). The stalker casts Fireball, {USING}."),
        format!("Flare. The stalker casts Fireball, {USING}. It must finish a long rest to do so again."),
        list("Flare (1/Week)", "At Will: Fireball"),
    ] {
        let creature = caster(&entry);
        assert_eq!(spells(&creature), [("Fireball", Cost::Action, DAILY)], "{entry}");
        assert_eq!(creature.unmodelled[0], "Flare: its limit, which is played as once a day");
    }
}

#[test]
fn the_spells_of_a_list_share_the_limit_in_its_title() {
    let creature = caster(&list("Spellcasting (Recharge 5-6)", "At Will: Fireball, Shatter"));
    let recharge = Some((1, Recovery::Recharge(5)));
    assert_eq!(spells(&creature), [("Fireball", Cost::Action, recharge), ("Shatter", Cost::Action, recharge)]);
    assert_eq!((creature.counters().len(), creature.unmodelled.len()), (1, 0));

    let creature = caster(&list("Spellcasting (Recharge 5-6)", "1/Day: Fireball"));
    assert_eq!(creature.unmodelled, ["Spellcasting: its limit, for spells with one of their own"]);
}

#[test]
fn a_legendary_action_spends_the_daily_use_of_its_spell() {
    let spellcasting = list("Spellcasting", "1/Day Each: Fireball");
    let creature =
        caster(&format!("{spellcasting}\nLegendary Actions\nBlast. The stalker uses Spellcasting to cast Fireball."));
    assert_eq!(spells(&creature), [("Fireball", Cost::Action, DAILY), ("Fireball", Cost::Legendary(1), DAILY)]);
    assert_eq!((creature.counters().len(), creature.unmodelled.len()), (1, 0));
}

#[test]
fn a_list_costs_what_its_section_does() {
    let creature = caster(&format!("Bonus Actions\n{}", list("Quick Magic", "1/Day: Shatter")));
    assert_eq!(spells(&creature), [("Shatter", Cost::BonusAction, DAILY)]);

    let creature = caster(&format!("Reactions\n{}", list("Ward", "At Will: Shield, Shatter")));
    assert_eq!(spells(&creature), [("Shield", Cost::Reaction, None)]);
    assert_eq!(creature.unmodelled, ["Ward: Shatter"]);

    let creature = caster(&format!("Reactions\nRebuke. The stalker casts Shatter in response to being hit, {USING}."));
    assert_eq!((spells(&creature).len(), &creature.unmodelled[..]), (0, &["Rebuke".to_owned()][..]));
}

#[test]
fn each_label_sets_its_own_limit() {
    let creature = caster(&list("Magic", "2/short rest each: fireball\n1/week: shatter\nRecharge 6: lightning bolt"));
    assert_eq!(
        spells(&creature),
        [
            ("Fireball", Cost::Action, Some((2, Recovery::ShortRest))),
            ("Shatter", Cost::Action, DAILY),
            ("Lightning Bolt", Cost::Action, Some((1, Recovery::Recharge(6)))),
        ]
    );
    assert_eq!(creature.unmodelled, ["Magic: 1/week, which is played as once a day"]);
}

#[test]
fn an_unknown_label_is_listed_with_its_spells_and_spares_the_others() {
    for lists in ["1/day: lightning bolt\nby moonlight: shatter", "by moonlight: shatter\n1/day: lightning bolt"] {
        let creature = caster(&list("Magic", lists));
        assert_eq!(spells(&creature), [("Lightning Bolt", Cost::Action, DAILY)], "{lists}");
        assert_eq!(creature.unmodelled, ["Magic: by moonlight: shatter"], "{lists}");
    }
}
