//! A fight, and what can be read from it. Only a [`Referee`](crate::Referee) changes one.

use enumset::EnumSet;
use rules::{Action, Condition, Feet, Life, Modifier, Vitals};

use crate::state::Flag;
use crate::{
    ActionId, Actor, Arena, Battlefield, CreatureId, CreatureSet, MAX_CREATURES, Outcome, Pending, Power, Rectangle,
    Sheet, Side, Square, State, Turn,
};

/// How one creature comes into a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entrant {
    pub vitals: Vitals,
    pub square: Square,
    pub stance: Stance,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Ordinary,
    /// It rolls Stealth. If its whole side sneaks, foes who notice none of them are surprised.
    Sneaking,
    /// It cannot be surprised, and holds an attack for the first foe that it sees within range.
    Alerted,
    /// It is not on the map, and acts only through an [`Errand`](crate::Errand): a trap.
    Absent,
}

#[derive(Debug, Clone)]
pub struct Fight<'a> {
    pub(crate) arena: &'a Arena,
    pub(crate) state: State,
}

impl<'a> Fight<'a> {
    /// A fight that nobody has joined yet: see [`Referee::join`](crate::Referee::join).
    pub fn new(arena: &'a Arena) -> Self {
        let nobody = CreatureSet::EMPTY;
        let state = State {
            actors: Vec::with_capacity(arena.combatants().len()),
            order: Vec::with_capacity(arena.combatants().len()),
            round: 0,
            turn: Turn::default(),
            lasting: Vec::new(),
            stack: Vec::with_capacity(16),
            pending: Pending::Over(Outcome::Victory),
            present: nobody,
            able: nobody,
            standing: nobody,
            dying: nobody,
            hiding: nobody,
            readying: nobody,
            affected: nobody,
            departed: nobody,
            lowest: [u32::MAX; 2],
            last_headway: 0,
            contested: 0,
            loud: false,
            fleeing: false,
            typists: nobody,
            tape: Vec::new(),
            next_serial: 0,
            last_check: 0,
        };
        Self { arena, state }
    }

    /// Takes up a saved fight, in an arena with the same combatants.
    pub const fn resume(arena: &'a Arena, state: State) -> Self {
        Self { arena, state }
    }

    pub const fn state(&self) -> &State {
        &self.state
    }

    pub fn into_state(self) -> State {
        self.state
    }

    /// A copy to ask about movement, in which nobody else takes up space.
    pub fn with_only(&self, known: CreatureSet) -> Self {
        Self { arena: self.arena, state: State { present: self.state.present & known, ..self.state.clone() } }
    }

    /// Has these creatures' rolls asked for, instead of made.
    pub fn set_typists(&mut self, typists: CreatureSet) {
        self.state.typists = typists;
    }

    /// Tells the autopilot to run for the exit, or to stand and fight.
    pub fn set_fleeing(&mut self, fleeing: bool) {
        self.state.fleeing = fleeing;
    }

    pub const fn is_fleeing(&self) -> bool {
        self.state.fleeing
    }

    pub const fn arena(&self) -> &'a Arena {
        self.arena
    }

    /// The ground as it is now, with the walls and the difficult terrain that zones add.
    #[inline]
    pub fn field(&self) -> &'a Battlefield {
        &self.arena.field
    }

    /// Heroes make death saves, where monsters die. A hero in another form is still one.
    #[inline]
    pub fn is_hero(&self, who: CreatureId) -> bool {
        self.sheet(who).is_hero()
    }

    pub const fn pending(&self) -> Pending {
        self.state.pending
    }

    pub const fn round(&self) -> u16 {
        self.state.round
    }

    /// How many rounds passed before one side was beaten.
    pub const fn rounds_fought(&self) -> u16 {
        self.state.contested
    }

    pub fn order(&self) -> &[CreatureId] {
        &self.state.order
    }

    pub const fn turn(&self) -> &Turn {
        &self.state.turn
    }

    /// Whether anyone has done something that carries to the next room.
    pub const fn is_loud(&self) -> bool {
        self.state.loud
    }

    /// Whether it has gone unheard so far: every monster was surprised, it has not outlasted the first round, and
    /// nothing loud has been done.
    pub fn is_silent(&self) -> bool {
        let monsters = self.arena.side(Side::Monsters) & self.everyone();
        !self.state.loud
            && self.rounds_fought() <= 1
            && monsters.iter().all(|monster| self.actor(monster).began_surprised())
    }

    /// The total of the latest ability check.
    pub const fn last_check(&self) -> i16 {
        self.state.last_check
    }

    /// Those who take up space: neither dead nor gone.
    pub const fn present(&self) -> CreatureSet {
        self.state.present
    }

    /// Those who keep their side from being beaten.
    pub const fn standing(&self) -> CreatureSet {
        self.state.standing
    }

    /// Those who have left by the exit.
    pub const fn departed(&self) -> CreatureSet {
        self.state.departed
    }

    pub fn everyone(&self) -> CreatureSet {
        (0..self.state.actors.len() as u8).map(CreatureId).collect()
    }

    #[inline]
    pub fn actor(&self, who: CreatureId) -> &Actor {
        &self.state.actors[who.index()]
    }

    #[inline]
    pub(crate) fn actor_mut(&mut self, who: CreatureId) -> &mut Actor {
        &mut self.state.actors[who.index()]
    }

    #[inline]
    pub fn sheet(&self, who: CreatureId) -> &'a Sheet {
        &self.arena.combatant(who).sheet
    }

    #[inline]
    pub fn power(&self, who: CreatureId, action: ActionId) -> &'a Power {
        self.sheet(who).power(action)
    }

    #[inline]
    pub(crate) fn action(&self, who: CreatureId, action: ActionId) -> &'a Action {
        &self.power(who, action).action
    }

    pub fn name(&self, who: CreatureId) -> String {
        self.arena.combatant(who).name.clone()
    }

    pub(crate) fn names(&self, creatures: impl IntoIterator<Item = CreatureId>) -> Vec<String> {
        creatures.into_iter().map(|who| self.name(who)).collect()
    }

    /// Its side, itself included, wherever they are.
    #[inline]
    pub fn allies(&self, who: CreatureId) -> CreatureSet {
        self.arena.side(self.arena.side_of(who))
    }

    /// Those of the other side who are present.
    #[inline]
    pub fn foes(&self, who: CreatureId) -> CreatureSet {
        self.state.present - self.allies(who)
    }

    pub(crate) fn is_beaten(&self, side: Side) -> bool {
        (self.state.standing & self.arena.side(side)).is_empty()
    }

    #[inline]
    pub fn has(&self, who: CreatureId, condition: Condition) -> bool {
        self.actor(who).conditions.contains(condition)
    }

    /// Whether this is a hero who is unconscious, whom monsters leave be.
    pub(crate) fn is_fallen_hero(&self, who: CreatureId) -> bool {
        self.is_hero(who) && self.has(who, Condition::Unconscious)
    }

    #[inline]
    pub(crate) fn has_any(&self, who: CreatureId, conditions: EnumSet<Condition>) -> bool {
        !self.actor(who).conditions.is_disjoint(conditions)
    }

    #[inline]
    pub(crate) fn is(&self, who: CreatureId, flag: Flag) -> bool {
        self.actor(who).flags.contains(flag)
    }

    #[inline]
    pub fn hit_points(&self, who: CreatureId) -> u16 {
        self.actor(who).vitals.hit_points
    }

    #[inline]
    pub fn maximum(&self, who: CreatureId) -> u16 {
        self.actor(who).vitals.maximum(&self.sheet(who).creature)
    }

    #[inline]
    pub fn life(&self, who: CreatureId) -> Life {
        self.actor(who).vitals.life
    }

    pub fn uses_left(&self, who: CreatureId, counter: usize) -> u8 {
        self.sheet(who).counters[counter].0.saturating_sub(self.actor(who).vitals.uses_spent[counter])
    }

    #[inline]
    pub fn has_reaction(&self, who: CreatureId) -> bool {
        self.state.able.contains(who)
            && self.actor(who).flags.is_disjoint(Flag::ReactionSpent | Flag::Surprised)
            && !self.is_under(who, &Modifier::NoReactions)
    }

    /// The feet that the creature whose turn it is can still move.
    #[inline]
    pub fn movement_left(&self) -> Feet {
        let turn = &self.state.turn;
        (self.actor(turn.who).speed * (1 + Feet::from(turn.dashes))).saturating_sub(turn.moved)
    }

    #[inline]
    pub fn space(&self, who: CreatureId) -> Rectangle {
        Rectangle::at(self.actor(who).square, self.arena.widths[who.index() % MAX_CREATURES].into())
    }

    #[inline]
    pub fn distance(&self, a: CreatureId, b: CreatureId) -> Feet {
        self.space(a).feet_to(self.space(b))
    }

    /// Whether `space` is within `feet` of a creature, with no wall between.
    #[inline]
    pub(crate) fn is_near(&self, space: Rectangle, who: CreatureId, feet: Feet) -> bool {
        space.feet_to(self.space(who)) <= feet && self.field().has_line(space, self.space(who))
    }

    /// Whether `who` could stand in `space`.
    pub(crate) fn is_free(&self, who: CreatureId, space: Rectangle) -> bool {
        let shares = |other: CreatureId| self.sheet(who).is_swarm || self.sheet(other).is_swarm;
        let mut others = self.state.present.without(who).iter();
        self.field().is_passable(space) && others.all(|other| !self.space(other).overlaps(space) || shares(other))
    }
}
