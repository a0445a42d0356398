//! What a fight is asking of whoever is to decide.

use combat::{Choice, CreatureId, Fight, Moment, Pending, Prompt};
use crawl::name_known_to;
use rules::Mastery;

use crate::words::{all_of, aside, counted, one_of};

/// What the creature that is to decide is being asked, with what it has left to answer with.
pub fn describe_decision(fight: &Fight<'_>) -> String {
    let (who, prompt) = match fight.pending() {
        Pending::Reaction { who, prompt } => (who, prompt),
        pending => return turn_left(fight, pending.who().unwrap_or_default()),
    };
    let name = fight.name(who);
    let occasion = match prompt {
        Prompt::Opportunity(foe) => return opportunity(fight, who, foe),
        Prompt::Readied(foe) => format!("{} is in range of what {name} readied", name_known_to(fight, who, foe)),
        Prompt::Legendary => "A turn has ended".to_owned(),
        Prompt::Triggered { moment, other } => occasion(fight, who, moment, other),
    };
    let mut answers: Vec<&str> = Vec::new();
    for choice in fight.choices() {
        if let Choice::Use { action, .. } = choice {
            let answer = fight.power(who, action).action.base_name();
            answers.extend(Some(answer).filter(|answer| !answers.contains(answer)));
        }
    }
    format!("{occasion}. Does {name} use {}?", one_of(answers))
}

fn opportunity(fight: &Fight<'_>, who: CreatureId, foe: CreatureId) -> String {
    let offers = |is_it: fn(&Choice) -> bool| fight.choices().iter().any(is_it);
    let holds = [
        offers(|choice| matches!(choice, Choice::Grapple(_))).then_some("a grapple"),
        offers(|choice| matches!(choice, Choice::Shove { .. })).then_some("a shove"),
    ];
    let holds = one_of(holds.into_iter().flatten());
    let ways = if holds.is_empty() { holds } else { format!(" It can be {holds}.") };
    format!(
        "{} is leaving {}'s reach. Make an opportunity attack?{ways}",
        name_known_to(fight, who, foe),
        fight.name(who)
    )
}

fn occasion(fight: &Fight<'_>, who: CreatureId, moment: Moment, other: CreatureId) -> String {
    let known = |other| name_known_to(fight, who, other);
    let (name, other_name) = (fight.name(who), known(other));
    let blow =
        |attacker: CreatureId, action| format!("{}'s {}", known(attacker), fight.power(attacker, action).action.name);
    match moment {
        Moment::AboutToBeHit { action, margin: Some(margin), .. } => {
            format!("{} hits {name}, unless AC rises by {}", blow(other, action), margin.saturating_add(1))
        }
        Moment::AboutToBeHit { action, margin: None, .. } => {
            format!("{} hits {name}, whatever the AC", blow(other, action))
        }
        Moment::AllyAboutToBeHit { attacker, action, margin: Some(margin) } => {
            format!(
                "{} hits {other_name}, unless the roll falls by {}",
                blow(attacker, action),
                margin.saturating_add(1)
            )
        }
        Moment::AllyAboutToBeHit { attacker, action, margin: None } => {
            format!("{} hits {other_name}, whatever comes off the roll", blow(attacker, action))
        }
        Moment::MissileAimed { action } => format!("{} is aimed at {name}", blow(other, action)),
        Moment::Hits { critical, .. } => {
            let how = if critical { " with a critical hit, which doubles any dice that are added" } else { "" };
            format!("{name} hits {other_name} ({}/{} hp){how}", fight.hit_points(other), fight.maximum(other))
        }
        Moment::Missed { action } => format!("{} has missed {name}", blow(other, action)),
        Moment::Struck => format!("{other_name} has hit {name}"),
        Moment::AllyAttacked { attacker } => format!("{} is attacking {other_name}", known(attacker)),
        Moment::Mastered { action } => {
            let deed = match fight.power(who, action).follows_by {
                Some(Mastery::Cleave) => "attack a second foe beside it",
                Some(Mastery::Push) => "push it away",
                Some(Mastery::Topple) => "try to knock it prone",
                _ => "follow that up",
            };
            format!("{name} has hit {other_name} with a mastered weapon, and may {deed} for free")
        }
        Moment::FoeStartsTurn | Moment::FoeEnters | Moment::FoeMeets => format!("{other_name} is close"),
        Moment::TurnStarts => format!("{name}'s turn is starting"),
        Moment::Hurt | Moment::Bloodied | Moment::Subjected(_) => format!("{other_name} has hurt {name}"),
        Moment::FoeCasts { action } => {
            let spell = &fight.power(other, action).action;
            let level =
                spell.spell_level().map(|level| if level == 0 { "a cantrip".into() } else { format!("level {level}") });
            format!("{other_name} is casting {}{}", spell.base_name(), aside(level))
        }
        Moment::Fells => format!("{name} has felled {other_name}"),
        Moment::Dispelled => format!("{other_name} has dispelled the magic on {name}"),
        Moment::FightStarts => "There is just time to get ready for this fight".to_owned(),
        Moment::FoeEndsTurn => format!("{other_name} is ending its turn"),
        Moment::TurnEnds => format!("{name}'s turn is ending"),
        Moment::Dies => format!("{name} is falling"),
    }
}

fn turn_left(fight: &Fight<'_>, who: CreatureId) -> String {
    let (turn, sheet) = (fight.turn(), fight.sheet(who));
    let may_attack = sheet.powers().iter().any(|power| power.is_attack() && fight.check_usable(power).is_ok());
    let left = [
        (turn.actions > 0).then(|| counted(turn.actions, "action")),
        (turn.actions == 0 && may_attack).then(|| "another attack".to_owned()),
        turn.bonus_action.then(|| "a bonus action".to_owned()),
        Some(format!("{} ft of movement", fight.movement_left())),
    ];
    let health = match fight.form_of(who) {
        Some(form) => format!("{form}, {}/{}", fight.hit_points(who), fight.maximum(who)),
        None => crate::health(&sheet.creature, &fight.actor(who).vitals),
    };
    format!("{}'s turn ({health} hp). Left: {}.", fight.name(who), all_of(left.into_iter().flatten()))
}
