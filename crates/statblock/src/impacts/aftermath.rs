//! The clauses of an effect that come later or hang on how it went: burning, turning to stone, being swallowed.

use rules::{Circumstance, Condition, Damage, Effect, Ending, Gate, Impact, Later, Modifier, Status};

use super::Reading;
use crate::wording::pattern;

impl<'a> Reading<'a> {
    /// "takes 5 (1d10) fire damage at the start of each of its turns"
    pub(super) fn ongoing(&mut self, rest: &mut &'a str) -> Option<()> {
        if pattern!(r"^if {them} is a creature or a flammable object, it ignites").skip(rest) {
            self.current().status = Some(Status::default());
            return Some(());
        }
        let [douse, dice, kind, edge, whose] = pattern!(
            r"^(until [a-z ]+ takes an action to douse the fire, )?(?:{them} )?takes? {dice} {word} damage ",
            r"at the (start|end) of each of ({my}) turns"
        )
        .take(rest)
        .or_else(|| {
            let [edge, whose, dice, kind] =
                pattern!(r"^at the (start|end) of each of ({my}) turns, {them} takes {dice} {word} damage")
                    .take(rest)?;
            Some(["", dice, kind, edge, whose])
        })?;
        let later = match (edge, super::is_the_targets(whose)) {
            ("start", true) => Later::TurnStarts,
            ("start", false) => Later::UsersTurnStarts,
            (_, true) => Later::TurnEnds,
            (_, false) => return None,
        };
        let damage = vec![Damage::new(dice.parse().ok()?, kind.parse().ok()?)];
        self.last_status()?.ends_on.extend((!douse.is_empty()).then_some(Ending::Shaken));
        self.impacts.push(Impact { later: Some(later), damage, ..Impact::default() });
        Some(())
    }

    /// "If the saving throw fails by 5 or more", "If the poison damage reduces the target to 0 hit points"
    pub(super) fn worse(&mut self, rest: &mut &'a str) -> Option<()> {
        if pattern!(r"^if (?:the saving throw fails|{them} fails the saving throw) by 5 or more").skip(rest) {
            self.last_save()?;
            self.impacts.push(Impact { when: Gate::when(Circumstance::FailedBadly), ..Impact::default() });
            self.open = true;
        } else if pattern!(r"^(?:for the same duration|while poisoned in this way$)").skip(rest) {
            let [.., first, worse] = &mut self.impacts[..] else { return None };
            worse.status.as_mut()?.lasts = first.status.as_ref()?.lasts;
        } else {
            pattern!(r"^if [a-z ]+ reduces {them} to 0 hit points, {them} is stable but poisoned .* is paralyzed .*")
                .take::<0>(rest)?;
            self.impacts.push(Impact {
                when: Gate::when(Circumstance::Felled),
                effects: vec![Effect::Stabilize],
                status: Some(Status { conditions: Condition::Paralyzed | Condition::Poisoned, ..Status::default() }),
                ..Impact::default()
            });
        }
        Some(())
    }

    /// A second save, after which a creature that has begun to turn to stone is free or petrified.
    pub(super) fn petrifying(&mut self, rest: &mut &'a str) -> Option<()> {
        self.last_save()?;
        let status = self.last_status()?;
        if pattern!(r"^{them} must repeat the saving throw at the end of its next turn$").skip(rest) {
            status.ends_on |= Ending::Save;
        } else if !status.ends_on.contains(Ending::Save) {
            return None;
        } else if !pattern!(r"^on a success, the effect ends(?: on {them})?$").skip(rest) {
            pattern!(r"^on a failure, {them} is petrified (?:until freed|for) .*").take::<0>(rest)?;
            status.lasts = Default::default();
            let status = Some(Status { conditions: Condition::Petrified.into(), ..Status::default() });
            self.impacts.push(Impact { later: Some(Later::FailsAgain(1)), status, ..Impact::default() });
        }
        Some(())
    }

    pub(super) fn swallowing(&mut self, rest: &mut &'a str) -> Option<()> {
        if let Some([held]) = pattern!(
            r"^(?:if the attack hits, (?:{them} takes the [a-z]+'s damage(?:,| and) )?|",
            r"if {them} is a {size} or smaller creature grappled by {me}, )?",
            r"(?:(?:{them} )?is (?:also )?|be )swallowed(?: by {me}$|, and the grapple ends)?"
        )
        .take(rest)
        {
            if !held.is_empty() {
                let impact = self.current();
                (impact.when, impact.only.largest) = (Gate::when(Circumstance::TargetHeld), held.parse().ok());
            }
            let modifiers = vec![Modifier::Swallowed { expelled_by: None, dc: 0 }];
            self.current().status = Some(Status { modifiers, ends_on: Ending::UserFalls.into(), ..Status::default() });
            return Some(());
        }
        let Some(Modifier::Swallowed { expelled_by, dc }) = self.last_status()?.modifiers.first_mut() else {
            return None;
        };
        if let Some([damage, save]) = pattern!(
            r"^if {me} takes {n} damage or more on a single turn from .* dc {n} constitution .* regurgitate .*"
        )
        .take(rest)
        {
            (*expelled_by, *dc) = (Some(damage.parse().ok()?), save.parse().ok()?);
        } else if pattern!(r"^(?:an? )?{me} can have only one [a-z]+ swallowed at a time").skip(rest) {
            self.when.none |= Circumstance::Full;
        } else if pattern!(r"^(?:while swallowed, {them}|(?:the|a) swallowed [a-z]+) is blinded and restrained")
            .skip(rest)
        {
            self.last_status()?.conditions |= Condition::Blinded | Condition::Restrained;
        } else {
            pattern!(r"^(?:it has total cover against [^,]*|if {me} dies, a swallowed creature is no longer .*)")
                .take::<0>(rest)?;
        }
        Some(())
    }
}
