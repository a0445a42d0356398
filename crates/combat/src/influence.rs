//! The statuses that creatures bear, and the modifiers in force on them.

use std::sync::LazyLock;

use rules::{Action, Condition, Modifier, Status};

use crate::state::{Lasting, Origin};
use crate::{CreatureId, CreatureSet, Fight, Power, Readied};

static GRAPPLE: LazyLock<Status> =
    LazyLock::new(|| Status { conditions: Condition::Grappled.into(), ..Status::default() });

/// A modifier in force on a creature.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Influence<'a> {
    pub modifier: &'a Modifier,
    /// The trait or the action that it comes from.
    pub name: &'a str,
    pub counter: Option<usize>,
    pub source: CreatureId,
}

impl<'a> Fight<'a> {
    #[inline]
    pub(crate) fn status(&self, lasting: &Lasting) -> &'a Status {
        let status = match lasting.origin {
            Origin::Impact { action, index } => &self.action(lasting.source, action).impacts[usize::from(index)].status,
            Origin::Sustained(action) => &self.action(lasting.source, action).sustains,
            Origin::Grapple => &None,
        };
        status.as_ref().unwrap_or_else(|| &GRAPPLE)
    }

    pub(crate) fn status_name(&self, lasting: &Lasting) -> &'a str {
        lasting.origin.action().map_or("Grapple", |action| &self.action(lasting.source, action).name)
    }

    /// The names of the statuses that a creature bears.
    pub fn statuses(&self, who: CreatureId) -> impl Iterator<Item = &'a str> {
        self.borne_by(who).map(|lasting| self.status_name(lasting))
    }

    #[inline]
    pub(crate) fn borne_by(&self, who: CreatureId) -> impl Iterator<Item = &Lasting> + Clone {
        let all = if self.state.affected.contains(who) { &self.state.lasting[..] } else { &[] };
        all.iter().filter(move |lasting| lasting.bearer == who)
    }

    /// Those whose statuses give `who` this condition.
    pub(crate) fn sources_of(&self, who: CreatureId, condition: Condition) -> CreatureSet {
        let causing = self.borne_by(who).filter(|lasting| self.status(lasting).conditions.contains(condition));
        causing.map(|lasting| lasting.source).collect()
    }

    /// Those that `who` is grappling.
    pub fn held_by(&self, who: CreatureId) -> CreatureSet {
        let holds = self.state.lasting.iter().filter(|lasting| lasting.source == who && self.is_hold(lasting));
        holds.map(|lasting| lasting.bearer).collect()
    }

    pub(crate) fn is_hold(&self, lasting: &Lasting) -> bool {
        self.status(lasting).conditions.contains(Condition::Grappled)
    }

    /// The grapple or the web that an escape attempt would be against.
    pub(crate) fn bond(&self, who: CreatureId) -> Option<Lasting> {
        self.borne_by(who).find(|lasting| self.is_hold(lasting) || self.status(lasting).escape_dc.is_some()).copied()
    }

    /// The status that makes a granted power available.
    pub(crate) fn granting(&self, who: CreatureId, power: &Power) -> Option<&Lasting> {
        let origin = Origin::Sustained(power.granted_by?);
        self.borne_by(who).find(|lasting| lasting.origin == origin)
    }

    /// The name of what a creature is concentrating on.
    pub fn concentration(&self, who: CreatureId) -> Option<&'a str> {
        let lasting = self.state.lasting.iter().find(|lasting| lasting.concentration && lasting.source == who);
        lasting.map(|lasting| self.status_name(lasting)).or_else(|| self.held_spell(who).map(|spell| &*spell.name))
    }

    /// The spell that a creature has readied, which takes its concentration to hold.
    pub(crate) fn held_spell(&self, who: CreatureId) -> Option<&'a Action> {
        match self.actor(who).readied {
            Some(Readied::Action(action)) => Some(self.action(who, action)).filter(|held| held.spell.is_some()),
            _ => None,
        }
    }

    /// Every modifier on a creature: its traits', then its statuses'.
    #[inline]
    pub(crate) fn influences(&self, who: CreatureId) -> impl Iterator<Item = Influence<'a>> {
        let standing = self.sheet(who).standing.iter();
        let own = standing.map(move |own| Influence {
            modifier: &own.modifier,
            name: &own.name,
            counter: own.counter,
            source: who,
        });
        own.chain(self.borne_by(who).filter(|lasting| !lasting.muted).flat_map(|lasting| {
            let (name, source) = (self.status_name(lasting), lasting.source);
            self.status(lasting).modifiers.iter().map(move |modifier| Influence {
                modifier,
                name,
                counter: None,
                source,
            })
        }))
    }

    #[inline]
    pub(crate) fn influence(&self, who: CreatureId, modifier: &Modifier) -> Option<Influence<'a>> {
        let kind = std::mem::discriminant(modifier);
        self.influences(who).find(|influence| std::mem::discriminant(influence.modifier) == kind)
    }

    /// Whether a creature is under a modifier that has no figures of its own.
    #[inline]
    pub(crate) fn is_under(&self, who: CreatureId, modifier: &Modifier) -> bool {
        self.influence(who, modifier).is_some()
    }

    pub(crate) fn can_be_healed(&self, who: CreatureId) -> bool {
        !self.sheet(who).is_swarm && !self.is_under(who, &Modifier::NoHealing)
    }
}
