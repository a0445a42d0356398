//! Every choice that a game has at this moment, whether or not it can be made.

use combat::{ActionId, Choice, CreatureId, Power, Readied};
use crawl::{Awaiting, Command, Game, POTION_PRICE, SHORT_RESTS};
use present::words::capitalized;
use present::{describe_command, power_notes};
use rules::{Action, Cost, Maneuver, Property, Target};

use crate::{Decision, Group};

/// What an entry does, once it is aimed.
#[derive(Debug, Clone)]
pub(crate) enum Deed {
    Command(Command),
    Choice(Choice),
    Use(ActionId),
    /// On a foe, or else on a friend.
    OnCreature {
        choice: fn(CreatureId) -> Choice,
        foe: bool,
    },
    OnHero(fn(usize) -> Command),
    Remedy {
        hero: usize,
        power: Box<Power>,
    },
    Button {
        hero: usize,
        action: Box<Action>,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub id: String,
    pub group: Group,
    pub label: String,
    pub slot: Option<u8>,
    pub notes: Vec<String>,
    pub deed: Deed,
}

impl Entry {
    fn new(id: &str, group: Group, label: &str, note: &str, deed: Deed) -> Self {
        let notes = note.split("; ").filter(|note| !note.is_empty()).map(str::to_owned).collect();
        Self { id: id.to_owned(), group, label: label.to_owned(), slot: None, notes, deed }
    }

    fn of_power(id: String, group: Group, label: String, power: &Power, deed: Deed) -> Self {
        let mut notes = power_notes(power);
        notes.retain(|note| !note.is_empty());
        Self { id, group, label, slot: Some(power.action.slot).filter(|&slot| slot > 0), notes, deed }
    }
}

pub(crate) fn entries(game: &Game, decision: Option<&Decision<'_>>) -> Vec<Entry> {
    let run = || {
        Entry::new(
            "retreat",
            Group::Travel,
            "Run for the entrance",
            "the autopilot runs for everyone",
            Deed::Command(Command::Retreat),
        )
    };
    match (game.awaiting(), decision) {
        (Awaiting::Decision { hero }, Some(decision)) if decision.is_turn() => {
            turn(game, hero, decision).into_iter().chain([run()]).collect()
        }
        (Awaiting::Decision { .. }, Some(decision)) => reaction(decision),
        (Awaiting::Autopilot, _) => vec![run()],
        (Awaiting::Exploring, _) => exploring(game),
        (Awaiting::Town, _) => {
            let price = format!("{POTION_PRICE} gp; heals 2d4+2");
            vec![Entry::new("buy", Group::Shop, "Buy a potion of healing", &price, Deed::OnHero(Command::BuyPotion))]
        }
        (Awaiting::Decision { .. } | Awaiting::Roll { .. }, _) => Vec::new(),
    }
}

fn use_of(power: &Power) -> Entry {
    let action = &power.action;
    let group = match action {
        _ if power.properties.contains(Property::Improvised) => Group::Custom,
        Action { spell: Some(_), .. } => Group::Spell,
        // A bare fist is a last resort, so it is kept out of the way.
        Action { attack: Some(_), impacts, .. }
            if impacts.iter().flat_map(|impact| &impact.damage).all(|damage| damage.amount.dice.terms().is_empty()) =>
        {
            Group::Basic
        }
        Action { attack: Some(_), .. } => Group::Attack,
        _ => Group::Feature,
    };
    Entry::of_power(format!("use-{}", power.id.0), group, action.name.clone(), power, Deed::Use(power.id))
}

fn reaction(decision: &Decision<'_>) -> Vec<Entry> {
    let choices = decision.fight.choices();
    let is_answer = |power: &&Power| {
        choices.iter().any(|choice| matches!(choice, Choice::Use { action, .. } if *action == power.id))
    };
    let pass = Entry::new("decline", Group::Finish, "Do nothing", "keeps the reaction", Deed::Choice(Choice::Decline));
    decision.powers().filter(is_answer).map(use_of).chain([pass]).collect()
}

fn turn(game: &Game, hero: usize, decision: &Decision<'_>) -> Vec<Entry> {
    let (fight, who) = (&decision.fight, decision.who);
    let is_offered = |power: &&Power| {
        let is_kept = || game.progress.members[hero].buttons().any(|kept| *kept == power.action);
        let is_granted = || fight.check_supply(who, power) != Err(combat::Refusal::NotGranted);
        power.action.trigger.is_none()
            && (!power.properties.contains(Property::Improvised) || is_kept())
            && is_granted()
    };
    let mut entries: Vec<Entry> = decision.powers().filter(is_offered).map(use_of).collect();
    entries.dedup_by(|later, earlier| later.group == Group::Custom && later.label == earlier.label);

    let plain = |id: &str, label: &str, note: &str, choice: Choice| {
        Entry::new(id, Group::Basic, label, note, Deed::Choice(choice))
    };
    for &maneuver in Maneuver::ALL {
        let choice = decision.maneuver(maneuver);
        entries.push(plain(
            maneuver.word(),
            &capitalized(maneuver),
            &present::describe_plan(fight, &[choice]).detail,
            choice,
        ));
    }
    let on = |id: &str, label: &str, note: &str, foe: bool, choice: fn(CreatureId) -> Choice| {
        Entry::new(id, Group::Basic, label, note, Deed::OnCreature { choice, foe })
    };
    entries.extend([
        on("help", "Help", "the next ally to attack it has advantage", true, Choice::Help),
        on("grapple", "Grapple", "in place of an attack; it cannot move away", true, Choice::Grapple),
        on("trip", "Shove prone", "in place of an attack", true, |target| Choice::Shove { target, prone: true }),
        on("push", "Shove away", "in place of an attack; 5 ft", true, |target| Choice::Shove { target, prone: false }),
        on("first-aid", "First aid", "a Medicine check to stop the dying", false, Choice::FirstAid),
        plain("ready", "Ready an attack", "for the first foe in range", Choice::Ready(Readied::Attack)),
        plain("search", "Search", "for hidden foes", Choice::Search),
    ]);

    // These are listed only while they mean something.
    let can_be_held = |power: &&Power| {
        power.action.cost == Cost::Action
            && power.action.target != Target::User
            && !power.properties.contains(Property::Improvised)
    };
    let mut readied: Vec<&Power> =
        decision.powers().filter(can_be_held).filter(|power| fight.check_usable(power).is_ok()).collect();
    readied.dedup_by_key(|power| power.action.name.clone());
    let readied = readied.into_iter().map(|power| {
        let label = format!("Ready {}", power.action.name);
        plain(
            &format!("ready-{}", power.id.0),
            &label,
            "for the first foe in range",
            Choice::Ready(Readied::Action(power.id)),
        )
    });
    let occasional = [
        plain("stand", "Stand up", "takes half your movement", Choice::StandUp),
        plain("escape", "Break free", "", Choice::Escape),
        plain("release", "Let go", "", Choice::Release),
        plain("prone", "Drop prone", "harder to shoot, easier to stab", Choice::DropProne),
        plain("spare", "Knock foes out", "melee attacks stop short of killing", Choice::Mercy(true)),
        plain("kill", "Strike to kill", "", Choice::Mercy(false)),
        plain("leave", "Leave by the entrance", "", Choice::Leave),
        on("wake", "Shake awake", "", false, Choice::Wake),
        on("drag", "Take hold of a friend", "to drag them, at half speed", false, Choice::Drag),
    ];
    entries.extend(occasional.into_iter().chain(readied).filter(|entry| match entry.deed {
        Deed::Choice(choice) => fight.check(&choice).is_ok(),
        Deed::OnCreature { choice, .. } => decision.visible().iter().any(|other| fight.check(&choice(other)).is_ok()),
        _ => false,
    }));
    entries.push(Entry::new("end", Group::Finish, "End turn", "", Deed::Choice(Choice::EndTurn)));
    entries
}

fn exploring(game: &Game) -> Vec<Entry> {
    let progress = &game.progress;
    let entry = |id: &str, group: Group, command: Command| {
        let line = describe_command(game, &command);
        Entry::new(id, group, &line.text, line.detail.trim_start_matches("LOUD"), Deed::Command(command))
    };
    let mut short_rest = entry("short-rest", Group::Rest, Command::ShortRest { spend_hit_dice: true });
    short_rest.notes.push(format!("{} left today", SHORT_RESTS.saturating_sub(progress.short_rests)));
    let mut entries = vec![
        entry("explore", Group::Explore, Command::Explore),
        entry("search", Group::Explore, Command::Search),
        entry("sneak", Group::Explore, Command::Sneak(!progress.sneaking)),
        entry("listen", Group::Door, Command::Listen(None)),
        entry("pick", Group::Door, Command::PickLock(None)),
        entry("force", Group::Door, Command::Force(None)),
        entry("disarm", Group::Door, Command::Disarm(None)),
        short_rest,
        entry("long-rest", Group::Rest, Command::LongRest),
        entry("descend", Group::Travel, Command::Descend),
        entry("retreat", Group::Travel, Command::Retreat),
    ];
    entries.extend(
        progress.resting.then(|| {
            Entry::new("hit-die", Group::Rest, "Spend another hit die", "", Deed::OnHero(Command::SpendHitDie))
        }),
    );
    for (hero, member) in progress.members.iter().enumerate().filter(|(_, member)| member.is_up()) {
        let label = |name: &str| format!("{}: {name}", game.party.heroes[hero].name());
        entries.extend(game.remedies(hero).into_iter().map(|power| {
            let deed = Deed::Remedy { hero, power: Box::new(power.clone()) };
            Entry::of_power(
                format!("heal-{hero}-{}", power.id.0),
                Group::Healing,
                label(&power.action.name),
                &power,
                deed,
            )
        }));
        entries.extend(member.buttons().enumerate().map(|(place, action)| {
            let deed = Deed::Button { hero, action: Box::new(action.clone()) };
            Entry::new(&format!("button-{hero}-{place}"), Group::Custom, &label(&action.name), "", deed)
        }));
    }
    entries
}
