//! The words for each event of a fight.

use std::cmp::Reverse;

use combat::{Attempt, Death, Displacement, Event, Intervention, Outcome, Purpose, Roll, Timing};
use rules::{Condition, Maneuver, Mastery};

use super::dice::{self, roll_name};
use super::intervention::{intervention, is_welcome};
use super::narrator::Narrator;
use crate::stat_block::death_saves;
use crate::words::{all_of, aside, body, capitalized, counted, joined, roll_call};
use crate::{Line, Tone, square_name};

/// Tells a run of events. `heroes` are the party's names, by which news is good or bad.
pub(super) fn narrate(events: &[&Event], heroes: &[&str]) -> Vec<Line> {
    let mut narrator = Narrator { heroes, ..Narrator::default() };
    let mut told = 0;
    for run in events.chunk_by(|a, b| go_together(a, b)) {
        told += run.len();
        narrator.tell(run, events.get(told).copied());
    }
    narrator.lines
}

/// Whether two events are the same thing happening to different creatures.
fn go_together(a: &Event, b: &Event) -> bool {
    match (a, b) {
        (Event::Surprised { .. }, Event::Surprised { .. })
        | (Event::Initiative { .. }, Event::Initiative { .. })
        | (Event::Tested { dc: None, .. }, Event::Tested { dc: None, .. })
        | (Event::Summoned { .. }, Event::Summoned { .. })
        | (Event::Vanished { .. }, Event::Vanished { .. })
        | (Event::Rolled { .. }, Event::Rolled { .. }) => true,
        (Event::StatusGained { status: a, .. }, Event::StatusGained { status: b, .. })
        | (Event::StatusEnded { status: a, .. }, Event::StatusEnded { status: b, .. }) => a == b,
        _ => false,
    }
}

impl<'a> Narrator<'a> {
    fn tell(&mut self, run: &[&'a Event], next: Option<&Event>) {
        match run[0] {
            Event::Surprised { .. } => self.surprise(run),
            Event::Initiative { .. } => self.initiative(run),
            Event::RoundStarted { round } => self.say(Tone::Heading, format!("Round {round}")),
            Event::TurnStarted { .. } => (self.subject, self.blow) = (None, None),
            Event::TurnLost { creature, surprised, conditions } => {
                let helpless = *conditions & Condition::HELPLESS;
                let state = if helpless.is_empty() { "incapacitated".to_owned() } else { all_of(helpless) };
                // It has been said already of the surprised, and is plain of the unconscious.
                if !surprised && !conditions.contains(Condition::Unconscious) {
                    self.say(Tone::Quiet, format!("{creature} is {state}, and loses the turn."));
                }
            }
            Event::TargetChosen { monster, target, pack, d10, piled_on, pick, among } => {
                let rule = d10.map(|d10| {
                    let (hunter, needs) = if *pack { ("hunts in a pack, ", 3) } else { ("", 8) };
                    let choice = if *piled_on { "joins an ally's fight" } else { "takes a hero whom no ally fights" };
                    format!("{hunter}rolled {d10} on a d10, needs {needs} to gang up, so {choice}")
                });
                let picked = dice::pick(*pick).map(|pick| format!("{pick} among {among} heroes"));
                let only = (rule.is_none() && picked.is_none()).then(|| "the only hero that it sees".to_owned());
                self.working.extend(rule.into_iter().chain(picked).chain(only));
                self.say(Tone::Quiet, format!("{monster} goes for {target}."));
            }
            Event::TargetChanged { monster, target, why } => {
                self.working.push(format!("it {}", dice::tactic(*why)));
                self.say(Tone::Quiet, format!("{monster} turns on {target}."));
            }
            Event::Decided { monster, tactic } => match next {
                Some(Event::Attack { attacker, .. }) if attacker == monster => {
                    self.working.push(format!("it {}", dice::tactic(*tactic)));
                }
                _ => self.say(Tone::Quiet, format!("{monster} {}.", dice::tactic(*tactic))),
            },
            Event::Followed { ability, usage, .. } => {
                self.working.push(format!("{ability}: {}", usage.sentence().trim_end_matches('.')));
            }
            Event::Moved { creature, from, path, .. } => {
                let words = format!("moves to {}", square_name(*path.last().unwrap_or(from)));
                self.lead_in(creature, &words, next);
            }
            Event::Displaced { creature, to, how } => {
                let verb = if *how == Displacement::Teleported { "teleports".into() } else { format!("is {how}") };
                self.say(Tone::Quiet, format!("{creature} {verb} to {}.", square_name(*to)));
            }
            Event::StoodUp { creature, .. } => self.lead_in(creature, "stands up", next),
            Event::Maneuvered { creature, maneuver, bonus_action } => {
                self.working.extend(bonus_action.then(|| format!("{} as a bonus action", capitalized(maneuver))));
                match maneuver {
                    Maneuver::Dash => self.lead_in(creature, "dashes", next),
                    Maneuver::Disengage => self.lead_in(creature, "disengages", next),
                    Maneuver::Dodge => self.act(Tone::Plain, creature, "dodges"),
                    Maneuver::Hide => {}
                }
            }
            Event::Helped { creature, against } => {
                self.act(
                    Tone::Plain,
                    creature,
                    &format!("distracts {against}: the next ally to attack it has advantage"),
                );
            }
            Event::Readied { creature, action } => {
                let held = action.as_deref().unwrap_or("an attack");
                self.act(Tone::Plain, creature, &format!("readies {held} for the first foe in range"));
            }
            Event::Hid { creature, from } if from.is_empty() => self.act(Tone::Quiet, creature, "fails to hide"),
            Event::Hid { creature, from } => {
                self.act(Tone::Plain, creature, &format!("hides from {}", roll_call(from)));
            }
            Event::Revealed { creature } => self.remark(Tone::Quiet, format!("{creature} is no longer hidden.")),
            Event::Used { creature, action, spell, slot, timing, targets } => {
                self.action = action;
                self.working.extend((*slot > 0).then(|| format!("level-{slot} slot")));
                self.working.extend((!matches!(timing, Timing::Action | Timing::Free)).then(|| timing.to_string()));
                // An attack names its action itself, and a trap was named as it sprang.
                let is_rolled = matches!(next, Some(Event::Attack { action: rolled, .. }) if rolled == action);
                if !is_rolled && creature != action {
                    // A pool's area may hold many whom it will not touch.
                    let pooled = matches!(next, Some(Event::Rolled { purpose: Purpose::Pool, .. }));
                    let on = if targets.is_empty() || pooled {
                        String::new()
                    } else {
                        format!(" on {}", roll_call(targets))
                    };
                    self.act(Tone::Plain, creature, &format!("{} {action}{on}", if *spell { "casts" } else { "uses" }));
                    self.subject = match targets.as_slice() {
                        [] => Some(creature),
                        [only] => Some(only),
                        _ => None,
                    };
                }
            }
            Event::Threatened { attacker, target, action, total } => {
                if matches!(next, None | Some(Event::Used { .. })) {
                    self.working.push(format!("attack roll {total}"));
                    self.act(Tone::Notable, attacker, &format!("is about to hit {target} with {action}"));
                }
            }
            Event::Attack { .. } => self.attack(run[0]),
            Event::Mastered { creature, target, mastery } => self.mastery(creature, target, *mastery),
            Event::Wrestled { creature, target, attempt, opportunity } => {
                self.working.push("an Unarmed Strike: the target saves with Strength or Dexterity".into());
                let kind = aside(opportunity.then_some("an opportunity attack"));
                self.act(Tone::Plain, creature, &format!("tries to {attempt} {target}{kind}"));
                self.subject = Some(target);
            }
            Event::Tested { purpose: Purpose::Check(_), roll: Some(roll), dc: Some(dc), success, .. }
                if let Some(Event::Hid { from, .. }) = next =>
            {
                let outcome = match (success, from.is_empty()) {
                    (true, false) => {
                        format!("invisible while hidden, and it takes a Perception of {} to find", roll.total)
                    }
                    (true, true) => format!("a passive Perception of {} or more finds the hider", roll.total),
                    (false, _) => String::new(),
                };
                self.working.extend([
                    format!("Stealth {} against DC {dc}", dice::d20(roll)),
                    dice::edges(roll),
                    outcome,
                ]);
            }
            Event::Tested { dc: None, .. } => self.open_checks(run, next),
            Event::Tested { creature, purpose, roll, dc: Some(dc), success } => {
                self.test(creature, *purpose, roll.as_ref(), *dc, *success);
            }
            Event::Contest { creature, target, attempt, won } => {
                let deed = match (attempt, won) {
                    (Attempt::Escape, true) => "breaks free of".to_owned(),
                    (Attempt::Escape, false) => "fails to break free of".to_owned(),
                    (_, true) => format!("{attempt}s"),
                    (_, false) => format!("fails to {attempt}"),
                };
                self.act(Tone::Plain, creature, &format!("{deed} {target}"));
                self.subject = Some(target);
            }
            Event::DeathSave { creature, roll, successes, failures } => {
                self.working.extend([format!("{}, needs 10", dice::d20(roll)), dice::edges(roll)]);
                let text = format!("{creature} fights for life: {}.", death_saves(*successes, *failures));
                self.say(Tone::Notable, text);
                self.subject = Some(creature);
            }
            Event::Rolled { .. } => self.rolls(run, next),
            Event::Damaged { creature, amount, adjustments, hit_points, maximum, .. } => {
                self.working.extend(adjustments.iter().map(|change| dice::adjustment(change).to_owned()));
                self.damage(creature, *amount, *hit_points, *maximum);
            }
            Event::Healed { creature, amount, source, hit_points, maximum } => {
                let from = if source == self.action { String::new() } else { format!(" from {source}") };
                let bonus = self.healing.take().map_or(0, |rolled| amount.saturating_sub(rolled));
                self.working.extend((bonus > 0).then(|| format!("plus a bonus of {bonus}")));
                let regained = counted(amount, "hit point");
                self.befall(creature, true, &format!("regains {regained}{from} ({hit_points}/{maximum})"));
            }
            Event::TemporaryHitPoints { creature, amount } => {
                self.befall(creature, true, &format!("has {}", counted(amount, "temporary hit point")));
            }
            Event::Drained { creature, maximum, .. } => {
                self.befall(creature, false, &format!("is drained to a maximum of {}", counted(maximum, "hit point")));
            }
            Event::Invoked { feature, effect: Intervention::Rerolls, .. }
                if matches!(next, Some(Event::Rolled { purpose: Purpose::Damage, .. })) =>
            {
                self.working.push(format!("{feature} rolls again, and the better counts"));
            }
            Event::Invoked { creature, feature, effect } => {
                self.befall(creature, is_welcome(*effect), &intervention(*effect, feature));
            }
            Event::Recharge { creature, action, d6, needs } => {
                self.working.push(format!("{d6} on a d6, needs {needs}"));
                let (tone, state) = if d6 >= needs { (Tone::Notable, "has") } else { (Tone::Quiet, "has not") };
                self.say(tone, format!("{creature} {state} recharged {action}."));
            }
            Event::KnockedProne { creature } => self.befall(creature, false, "falls prone"),
            Event::StatusGained { status, conditions, .. } => {
                let (names, verb) = bearers(run);
                let state = match all_of(*conditions) {
                    none if none.is_empty() => format!("under {status}"),
                    conditions => format!("{conditions} ({status})"),
                };
                // A spell that only lasts was told in full by its casting.
                if !conditions.is_empty() || status != self.action || self.blow.is_some() {
                    self.follow(&names, Tone::Notable, &format!("{names} {verb} now {state}."));
                }
            }
            Event::StatusEnded { conditions, .. }
                if !conditions.is_empty() && !conditions.contains(Condition::Unconscious) =>
            {
                let (names, verb) = bearers(run);
                self.remark(Tone::Plain, format!("{names} {verb} no longer {}.", all_of(*conditions)));
            }
            Event::StatusEnded { status, .. } => {
                self.remark(Tone::Quiet, format!("{status} ends on {}.", bearers(run).0));
            }
            Event::Dropped { creature } => self.befall(creature, false, "falls unconscious"),
            Event::DeathSaveFailed { creature, failures } => {
                self.befall(creature, false, &format!("slips closer to death ({failures} of 3 saves failed)"));
            }
            Event::Stabilized { creature } => self.befall(creature, true, "is stable: unconscious, but not dying"),
            Event::Died { creature, cause } => {
                let words = match cause {
                    Death::Wounds | Death::FailedSaves => "dies",
                    Death::MassiveDamage => "is killed outright",
                    Death::Drained => "dies, drained of all life",
                    Death::Destroyed => "is destroyed",
                    Death::Slain => "is slain",
                };
                self.befall(creature, false, words);
            }
            Event::Summoned { .. } => {
                let squares = run.iter().filter_map(|event| match event {
                    Event::Summoned { square, .. } => Some(square_name(*square)),
                    _ => None,
                });
                let (names, verb) = bearers(run);
                self.say(Tone::Notable, format!("{names} {verb} now in the fight, at {}.", all_of(squares)));
            }
            Event::Vanished { .. } => {
                let (names, verb) = bearers(run);
                self.say(Tone::Plain, format!("{names} {verb} gone."));
            }
            Event::Transformed { creature, form: Some(form) } => {
                self.say(Tone::Notable, format!("{creature} turns into {}.", body(form)));
            }
            Event::Transformed { creature, form: None } => {
                self.say(Tone::Notable, format!("{creature} is back in their own shape."));
            }
            Event::ZoneLaid { zone, centre, .. } => {
                self.say(Tone::Quiet, format!("{zone} now covers the ground around {}.", square_name(*centre)));
            }
            Event::Lingers { creature, action, .. } => {
                self.action = action;
                self.say(Tone::Plain, format!("{creature} is caught by {action}."));
                self.subject = Some(creature);
            }
            Event::Left { creature } => self.act(Tone::Notable, creature, "gets out"),
            Event::FightEnded { outcome, rounds } => {
                let (tone, words) = match outcome {
                    Outcome::Victory => (Tone::Good, "The fight is won"),
                    Outcome::Defeat => (Tone::Bad, "The fight is lost"),
                    Outcome::Escape => (Tone::Notable, "The party escapes"),
                    Outcome::Stalemate => (Tone::Notable, "Neither side makes headway, so the party withdraws"),
                };
                self.say(tone, format!("{words} after {}.", counted(rounds, "round")));
            }
        }
    }

    fn attack(&mut self, event: &'a Event) {
        let Event::Attack {
            attacker,
            target,
            action,
            roll,
            armor_class,
            cover,
            hit,
            critical,
            readied,
            opportunity,
            ..
        } = event
        else {
            return;
        };
        let natural = match roll.d20 {
            1 => ", and a 1 always misses",
            _ if *hit && roll.total < i16::from(*armor_class) => ", but a critical roll always hits",
            _ => "",
        };
        let against = format!("{} against AC {armor_class}{}{natural}", dice::d20(roll), aside(dice::cover(*cover)));
        self.working.extend([against, dice::edges(roll)]);
        let verb = match (hit, critical) {
            (false, _) => "misses",
            (true, false) => "hits",
            (true, true) => "critically hits",
        };
        let kind = [(readied, "a held attack"), (opportunity, "an opportunity attack")];
        let kind = aside(kind.into_iter().filter_map(|(holds, kind)| holds.then_some(kind)));
        self.action = action;
        let weapon = if attacker == action { String::new() } else { format!(" with {action}") };
        self.act(Tone::Plain, attacker, &format!("{verb} {target}{weapon}{kind}"));
        if *hit {
            self.await_damage(target, "for");
        }
    }

    fn mastery(&mut self, creature: &str, target: &'a str, mastery: Mastery) {
        let outcome = match mastery {
            Mastery::Nick => return self.working.push("Nick: the off-hand attack takes no bonus action".into()),
            Mastery::Cleave => {
                return self.working.push("Cleave: once a turn, a second foe, without the modifier's damage".into());
            }
            Mastery::Graze => {
                self.working.push("Graze: a miss deals the ability modifier".into());
                self.kinds.clear();
                return self.await_damage(target, "but grazes for");
            }
            Mastery::Push => format!("{creature} pushes {target} up to 10 ft"),
            Mastery::Topple => format!("{creature} tries to knock {target} prone"),
            Mastery::Sap => format!("{target} has disadvantage on the next attack before {creature}'s next turn"),
            Mastery::Slow => format!("{target} is 10 ft slower until {creature}'s next turn"),
            Mastery::Vex => format!("{creature} has advantage on the next attack on {target}"),
        };
        // More damage of the same hit may still be to come.
        let blow = self.blow.take();
        self.remark(Tone::Plain, format!("{}: {outcome}.", mastery.name()));
        (self.subject, self.blow) = (Some(target), blow);
    }

    fn test(&mut self, creature: &'a str, purpose: Purpose, roll: Option<&Roll>, dc: u16, success: bool) {
        match roll {
            Some(roll) => self.working.extend([format!("{} against DC {dc}", dice::d20(roll)), dice::edges(roll)]),
            None => self.working.push("the helpless always fail".into()),
        }
        let verb = if success { "makes" } else { "fails" };
        let tone = match self.lines.last() {
            // Keeping a spell does not make good news of the blow that put it at risk.
            Some(blow) if success && purpose == Purpose::Concentration && self.subject == Some(creature) => blow.tone,
            _ => self.news(creature, success),
        };
        self.follow(creature, tone, &format!("{creature} {verb} the {}.", roll_name(purpose)));
        self.await_damage(creature, "and takes");
    }

    /// Checks with no DC: sneaking, hiding, and both sides of a contest.
    fn open_checks(&mut self, run: &[&Event], next: Option<&Event>) {
        let is_working = matches!(next, Some(Event::Contest { .. } | Event::Hid { .. }));
        let mut totals = Vec::new();
        let mut name = String::new();
        for event in run {
            let Event::Tested { creature, purpose, roll: Some(roll), .. } = event else { continue };
            name = roll_name(*purpose);
            totals.push(format!("{creature} {}", roll.total));
            let label = if is_working { format!("{creature}'s {name}") } else { creature.clone() };
            let edges = Some(dice::edges(roll)).filter(|edges| !edges.is_empty());
            self.working.push(format!("{label} {}{}", dice::d20(roll), aside(edges)));
        }
        if !is_working {
            self.say(Tone::Plain, format!("{name}: {}.", totals.join(", ")));
        }
    }

    fn rolls(&mut self, run: &[&Event], next: Option<&Event>) {
        self.kinds.clear();
        for event in run {
            let Event::Rolled { source, dice, doubled, faces, damage_type, purpose, total, .. } = event else {
                continue;
            };
            self.healing = (*purpose == Purpose::Healing).then_some(*total);
            self.kinds.extend(*damage_type);
            let named = *purpose == Purpose::Damage && source != self.action;
            let rolled = dice::amount(dice, *doubled, faces);
            self.working.push(match named {
                true if faces.is_empty() => format!("{source} +{total}"),
                true => format!("{source} {rolled}"),
                false => rolled,
            });
        }
        // Dice that are rolled once for many targets belong with the action.
        let decides_next =
            matches!((run[0], next), (Event::Rolled { purpose: Purpose::Chance, .. }, Some(Event::Invoked { .. })));
        if !matches!(next, Some(Event::Damaged { .. } | Event::Healed { .. } | Event::TemporaryHitPoints { .. }))
            && !decides_next
            && let Some(line) = self.lines.pop()
        {
            let pooled = matches!(run[0], Event::Rolled { purpose: Purpose::Pool, .. });
            let wasted = pooled && !matches!(next, Some(Event::StatusGained { .. } | Event::Tested { .. }));
            let text = format!("{}{}", line.text, if wasted { " It affects nobody." } else { "" });
            self.lines.push(Line { text, ..line }.because(self.working.drain(..)));
        }
    }

    fn surprise(&mut self, run: &[&Event]) {
        let Event::Surprised { creature, passive_perception, keeps_turn } = run[0] else { return };
        let (names, verb) = bearers(run);
        self.working.push(format!("every Stealth check beat a passive Perception of {passive_perception}"));
        let cost = if *keeps_turn { "will roll initiative with disadvantage" } else { "will lose the first turn" };
        self.say(self.news(creature, false), format!("{names} {verb} surprised, and {cost}."));
    }

    fn initiative(&mut self, run: &[&Event]) {
        let mut order: Vec<(Vec<String>, &Roll)> = Vec::new();
        for event in run {
            if let Event::Initiative { creatures, roll } = event {
                // Summoned creatures come last to first, and would not read as a run.
                let mut names = creatures.clone();
                names.sort_by_key(|name| (name.len(), name.clone()));
                order.push((names, roll));
            }
        }
        order.sort_by_key(|(_, roll)| Reverse(roll.total));
        let rolls = order.iter().map(|(_, roll)| format!("{}{:+}", roll.d20, roll.total - i16::from(roll.d20)));
        self.working.push(format!("d20 {}", joined(rolls, ", ")));
        let swayed = order.iter().map(|(names, roll)| (names, dice::edges(roll))).filter(|(_, why)| !why.is_empty());
        self.working.extend(swayed.map(|(names, why)| format!("{}, {why}", roll_call(names))));
        let places = order.iter().map(|(names, roll)| format!("{} ({})", roll_call(names), roll.total));
        self.say(Tone::Plain, format!("Initiative: {}.", joined(places, ", ")));
    }
}

/// Those whom a run of events is about, and "is" or "are".
fn bearers(run: &[&Event]) -> (String, &'static str) {
    let mut names: Vec<String> = Vec::new();
    for event in run {
        if let Event::Surprised { creature, .. }
        | Event::Summoned { creature, .. }
        | Event::Vanished { creature }
        | Event::StatusGained { creature, .. }
        | Event::StatusEnded { creature, .. } = event
        {
            names.push(creature.clone());
        }
    }
    names.sort();
    names.dedup();
    (roll_call(&names), if names.len() == 1 { "is" } else { "are" })
}
