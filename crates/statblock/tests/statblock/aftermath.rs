//! What comes later, or hangs on how an attack went.

use rules::{Action, Cost};

use crate::actions::check_rider;
use crate::{BITE, action, stalker};

const SAVE: &str = ". The target must succeed on a DC 12 Constitution saving throw or be poisoned for 1 minute.";
const POISONED: &str =
    r#"save = { ability = "constitution", dc = 12 }, status = { conditions = ["poisoned"], lasts.rounds = 10"#;

#[test]
fn ongoing_damage_goes_with_the_status_before_it() {
    check_rider(
        &format!(
            "{SAVE} While poisoned in this way, the target takes 3 (1d6) poison damage at the start of each of its turns. \
             The target can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success."
        ),
        &format!(
            r#"{{ {POISONED}, ends_on = ["save"] }} }},
               {{ later = "turn_starts", damage = [{{ amount = "1d6", type = "poison" }}] }}"#
        ),
        &[],
    );
    check_rider(
        ". If the target is a creature or a flammable object, it ignites. Until a creature takes an action to douse the \
         fire, the target takes 3 (1d6) fire damage at the end of each of its turns.",
        r#"{ status.ends_on = ["shaken"] }, { later = "turn_ends", damage = [{ amount = "1d6", type = "fire" }] }"#,
        &[],
    );
}

#[test]
fn a_badly_failed_save_brings_more() {
    check_rider(
        &format!(
            "{SAVE} If the saving throw fails by 5 or more, the target falls unconscious for the same duration, or until \
             it takes damage or another creature uses an action to shake it awake."
        ),
        &format!(
            r#"{{ {POISONED} }} }}, {{ when = ["failed badly"],
               status = {{ conditions = ["unconscious"], lasts.rounds = 10, ends_on = ["damage", "shaken"] }} }}"#
        ),
        &[],
    );
}

#[test]
fn a_second_failed_save_petrifies() {
    check_rider(
        ". The target must succeed on a DC 12 Constitution saving throw. On a failed save, the creature begins to turn \
         to stone and is restrained. It must repeat the saving throw at the end of its next turn. On a success, the \
         effect ends. On a failure, the creature is petrified for 24 hours.",
        r#"{ save = { ability = "constitution", dc = 12 }, status = { conditions = ["restrained"], ends_on = ["save"] } },
           { later.fails_again = 1, status.conditions = ["petrified"] }"#,
        &[],
    );
}

#[test]
fn a_pull_hangs_on_its_save() {
    check_rider(
        ", and the target must succeed on a DC 12 Strength saving throw or be pulled up to 15 feet toward the stalker.",
        r#"{ save = { ability = "strength", dc = 12 }, effects = [{ pull = 15 }] }"#,
        &[],
    );
}

#[test]
fn swallowing_is_a_bite_at_a_held_creature() {
    let creature = stalker(&format!(
        "Actions\n{BITE}, and the target is grappled (escape DC 12).
         Gulp. The stalker makes one bite attack against a Small or smaller target it is grappling. If the attack hits, \
         the target is swallowed, and the grapple ends. While swallowed, the target is blinded and restrained, it has \
         total cover against attacks and other effects outside the stalker, and it takes 7 (2d6) acid damage at the \
         start of each of the stalker's turns. The stalker can have only one target swallowed at a time. If the stalker \
         takes 10 damage or more on a single turn from the swallowed creature, the stalker must succeed on a DC 11 \
         Constitution saving throw at the end of that turn or regurgitate the creature."
    ));
    let expected = r#"
        name = "Gulp"
        cost = "action"
        when = ["target held", "not full"]
        attack = { bonus = 4, reach = 5 }
        [[impacts]]
        only.largest = "small"
        damage = [{ amount = "1d6+2", type = "piercing" }]
        [[impacts]]
        only.largest = "small"
        status.conditions = ["blinded", "restrained"]
        status.modifiers = [{ swallowed = { expelled_by = 10, dc = 11 } }]
        status.ends_on = ["user falls"]
        [[impacts]]
        later = "users_turn_starts"
        damage = [{ amount = "2d6", type = "acid" }]"#;
    assert_eq!((&creature.actions[1], creature.unmodelled.len()), (&action(expected), 0));
}

#[test]
fn legendary_actions_can_search_and_move() {
    let creature = stalker(
        "Legendary Actions
         Detect. The stalker makes a Wisdom (Perception) check.
         Slink. The stalker moves up to its speed without provoking opportunity attacks.
         Buffet. Each creature within 10 feet of the stalker must succeed on a DC 12 Dexterity saving throw or be \
         knocked prone. The stalker can then move up to half its speed.",
    );
    let legendary = |fields: &str| Action { cost: Cost::Legendary(1), ..action(fields) };
    let detect = "name = 'Detect'\ntarget = 'self'\nimpacts = [{ effects = ['search'] }]";
    let slink = "name = 'Slink'\nfirst = { feet = 30, gait = 'slip' }\ntarget.creatures = { range = 5, count = 1 }";
    assert_eq!(creature.actions[..2], [legendary(detect), legendary(slink)]);
    assert_eq!((creature.actions[2].then.map(|then| then.feet), creature.unmodelled.len()), (Some(15), 0));
}
