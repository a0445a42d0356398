//! A fight, and what can be read from it. Only a [`Referee`](crate::Referee) changes one.

use enumset::EnumSet;
use rules::{Action, Condition, Feet, Life, ModifierKind, Rules, Size, Surprise, Vitals};

use crate::actor::Flag;
use crate::actors::Actors;
use crate::crowd::Crowd;
use crate::digest::{Digest, Figure};
use crate::{
    ActionId, Actor, Arena, Battlefield, CreatureId, CreatureSet, Grade, MAX_CREATURES, Outcome, Pending, Power,
    Rectangle, Sheet, Side, Square, State, Turn,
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
    pub(crate) digest: Digest,
    pub(crate) figures: [Figure<'a>; MAX_CREATURES],
    pub(crate) crowd: Crowd,
}

impl<'a> Fight<'a> {
    /// A fight that nobody has joined yet: see [`Referee::join`](crate::Referee::join).
    #[inline]
    pub fn new(arena: &'a Arena) -> Self {
        let nobody = CreatureSet::EMPTY;
        let state = State {
            actors: Actors::new(),
            order: Vec::with_capacity(arena.combatants().len()),
            round: 0,
            turn: Turn::default(),
            lasting: Vec::new(),
            zones: Vec::new(),
            immunities: Vec::new(),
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
            grade: Grade::default(),
            purse: None,
            typists: nobody,
            tape: Vec::new(),
            next_serial: 0,
            last_check: 0,
        };
        Self::undigested(arena, state)
    }

    #[inline]
    fn undigested(arena: &'a Arena, state: State) -> Self {
        let (digest, crowd) = (Digest::new(&arena.field), Crowd::around(arena.field.window()));
        Self { arena, state, digest, figures: [Figure::blank(); MAX_CREATURES], crowd }
    }

    /// Takes up a saved fight, in an arena with the same combatants.
    pub fn resume(arena: &'a Arena, state: State) -> Self {
        let mut fight = Self::undigested(arena, state);
        fight.digest_all();
        fight
    }

    pub const fn state(&self) -> &State {
        &self.state
    }

    pub fn into_state(self) -> State {
        self.state
    }

    /// A copy to ask questions of, in which nobody else takes up space or threatens anyone.
    pub fn with_only(&self, known: CreatureSet) -> Self {
        // One who is off the map, as in a gullet, is in nobody's way already and may still act.
        let (mut fight, unknown) = (self.clone(), self.state.present - known);
        (fight.state.present, fight.state.able) = (self.state.present - unknown, self.state.able - unknown);
        fight
    }

    /// Has these creatures' rolls asked for, instead of made.
    pub fn set_typists(&mut self, typists: CreatureSet) {
        self.state.typists = typists;
    }

    /// Tells the autopilot to run for the exit, or to stand and fight.
    pub fn set_fleeing(&mut self, fleeing: bool) {
        self.state.fleeing = fleeing;
    }

    /// Sets how well the autopilot plays the heroes.
    pub fn set_grade(&mut self, grade: Grade) {
        self.state.grade = grade;
    }

    /// Has the heroes pay for their spells' costly materials, out of this much gold.
    pub fn set_purse(&mut self, gold: u32) {
        self.state.purse = Some(gold);
    }

    /// What is left of it.
    pub const fn purse(&self) -> Option<u32> {
        self.state.purse
    }

    pub const fn arena(&self) -> &'a Arena {
        self.arena
    }

    #[inline]
    pub const fn rules(&self) -> &'static Rules {
        self.arena.ruleset.rules()
    }

    /// The ground as it is now, with the walls and the difficult terrain that zones add.
    #[inline]
    pub fn field(&self) -> &Battlefield {
        self.digest.field.as_deref().unwrap_or(&self.arena.field)
    }

    /// Whether the ground is one room with nothing in it that blocks the way or the view.
    #[inline]
    pub(crate) const fn is_plain(&self) -> bool {
        self.digest.is_plain
    }

    /// Whether no wall lies between two spaces.
    #[inline]
    pub(crate) fn has_line(&self, from: Rectangle, to: Rectangle) -> bool {
        self.is_plain() || self.field().has_line(from, to)
    }

    /// Heroes make death saves, where monsters die. A hero in another form is still one.
    #[inline]
    pub fn is_hero(&self, who: CreatureId) -> bool {
        self.digest.heroes.contains(who)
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

    /// Whether it has gone unheard so far: every monster was surprised, none has had the chance to act, it has not
    /// outlasted the first round, and nothing loud has been done.
    pub fn is_silent(&self) -> bool {
        let monsters = self.arena.side(Side::Monsters) & self.everyone();
        // A turn raises the alarm as it starts. Where surprise costs no turn, so does whatever is done before it.
        let has_reacted = |monster: &Actor| {
            self.rules().surprise == Surprise::HindersInitiative
                && (monster.flags.contains(Flag::ReactionSpent) || monster.legendary_spent > 0)
        };
        !self.state.loud
            && self.rounds_fought() <= 1
            && monsters.iter().map(|who| self.actor(who)).all(|it| it.began_surprised() && !has_reacted(it))
    }

    /// The total of the latest ability check.
    pub const fn last_check(&self) -> i16 {
        self.state.last_check
    }

    /// Those who take up space: not dead, gone, away or swallowed.
    pub const fn present(&self) -> CreatureSet {
        self.state.present
    }

    /// Those who are neither dead nor gone, whether or not they are on the map.
    #[inline]
    pub fn in_play(&self) -> CreatureSet {
        self.state.present | self.digest.enclosed
    }

    /// Those whose turns the engine takes, whoever plays them: the dominated, the berserk, the lured and the turned.
    pub const fn compelled(&self) -> CreatureSet {
        self.digest.compelled
    }

    /// Those who have been called into the fight, or have split off from another.
    pub fn summoned(&self) -> CreatureSet {
        self.state.actors.summoned().collect()
    }

    /// How many more creatures could join.
    pub fn places_left(&self) -> usize {
        MAX_CREATURES.saturating_sub(self.arena.combatants().len() + self.state.actors.summoned().len())
    }

    /// Those who keep their side from being beaten.
    pub const fn standing(&self) -> CreatureSet {
        self.state.standing
    }

    /// Those who have left by the exit.
    pub const fn departed(&self) -> CreatureSet {
        self.state.departed
    }

    pub const fn everyone(&self) -> CreatureSet {
        self.digest.everyone
    }

    #[inline]
    pub fn actor(&self, who: CreatureId) -> &Actor {
        self.state.actor(who)
    }

    #[inline]
    pub(crate) fn actor_mut(&mut self, who: CreatureId) -> &mut Actor {
        self.state.actor_mut(who)
    }

    /// What a creature fights with: its form's sheet, while it is in one.
    #[inline]
    pub fn sheet(&self, who: CreatureId) -> &'a Sheet {
        self.figure(who).sheet
    }

    /// The sheet that its vitals go with, whatever form it is in.
    #[inline]
    pub fn own_sheet(&self, who: CreatureId) -> &'a Sheet {
        self.figure(who).own_sheet
    }

    /// The name of the form that it is in.
    pub fn form_of(&self, who: CreatureId) -> Option<&'a str> {
        self.actor(who).form.map(|_| &*self.sheet(who).creature.name)
    }

    #[inline]
    pub fn size(&self, who: CreatureId) -> Size {
        self.figure(who).size
    }

    #[inline]
    pub fn power(&self, who: CreatureId, action: ActionId) -> &'a Power {
        self.sheet_with(who, action).power(action)
    }

    /// The sheet in which an action of this creature's is.
    #[inline]
    pub(crate) fn sheet_with(&self, who: CreatureId, action: ActionId) -> &'a Sheet {
        if action.is_of_form() { self.sheet(who) } else { self.own_sheet(who) }
    }

    #[inline]
    pub(crate) fn action(&self, who: CreatureId, action: ActionId) -> &'a Action {
        &self.power(who, action).action
    }

    /// The combatant that it was summoned by or split off from, or else itself.
    pub fn owner_of(&self, who: CreatureId) -> CreatureId {
        self.body_of(who).owner
    }

    pub fn name(&self, who: CreatureId) -> String {
        let body = self.body_of(who);
        let owner = &self.arena.combatant(body.owner).name;
        if body.owner == who {
            return owner.clone();
        }
        let earlier = self.state.actors.summoned().take_while(|&other| other != who);
        let number = 1 + earlier.filter(|&other| self.body_of(other) == body).count();
        match body.companion {
            Some(_) => format!("{owner}'s {} {number}", self.own_sheet(who).creature.name),
            None if self.is_hero(body.owner) => format!("{owner}'s double {number}"),
            None => format!("{owner} (part {})", number + 1),
        }
    }

    pub(crate) fn names(&self, creatures: impl IntoIterator<Item = CreatureId>) -> Vec<String> {
        creatures.into_iter().map(|who| self.name(who)).collect()
    }

    /// The side that it came into the fight on.
    #[inline]
    pub fn side_of(&self, who: CreatureId) -> Side {
        if self.digest.with_party.contains(who) { Side::Party } else { Side::Monsters }
    }

    /// Those who came into the fight on a side, the summoned included.
    #[inline]
    pub fn side(&self, side: Side) -> CreatureSet {
        match side {
            Side::Party => self.digest.with_party,
            Side::Monsters => self.digest.everyone - self.digest.with_party,
        }
    }

    /// Those who now fight for the same side, itself included, wherever they are.
    #[inline]
    pub fn allies(&self, who: CreatureId) -> CreatureSet {
        self.figure(who).allies
    }

    /// Those whom it could touch, distance aside: everyone present, or only itself and what has swallowed it.
    #[inline]
    pub fn around(&self, who: CreatureId) -> CreatureSet {
        if self.digest.enclosed.is_empty() { self.state.present } else { self.around_if_enclosed(who) }
    }

    #[cold]
    fn around_if_enclosed(&self, who: CreatureId) -> CreatureSet {
        if !self.digest.enclosed.contains(who) {
            return self.state.present;
        }
        (self.swallower(who).into_iter().collect::<CreatureSet>() & self.state.present) | CreatureSet::only(who)
    }

    /// Those of the other side who are around it.
    #[inline(always)]
    pub fn foes(&self, who: CreatureId) -> CreatureSet {
        self.around(who) - self.allies(who)
    }

    #[inline]
    pub(crate) fn is_beaten(&self, side: Side) -> bool {
        ((self.state.standing & self.side(side)) - self.digest.pawns).is_empty()
    }

    #[inline]
    pub fn has(&self, who: CreatureId, condition: Condition) -> bool {
        self.actor(who).conditions.contains(condition)
    }

    /// Whether this is a hero who is unconscious, whom monsters leave be.
    #[inline]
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

    /// Its form's, while it is in one.
    #[inline]
    pub fn hit_points(&self, who: CreatureId) -> u16 {
        let actor = self.actor(who);
        actor.form.and_then(|form| form.hit_points).unwrap_or(actor.vitals.hit_points)
    }

    #[inline]
    pub fn maximum(&self, who: CreatureId) -> u16 {
        match self.has_second_life(who) {
            true => self.sheet(who).creature.hit_points,
            false => self.actor(who).vitals.maximum(&self.own_sheet(who).creature),
        }
    }

    /// Whether it has half its hit points or fewer.
    #[inline]
    pub fn is_bloodied(&self, who: CreatureId) -> bool {
        self.hit_points(who) <= self.maximum(who) / 2
    }

    /// Whether it is stunned, and can do nothing with its turn but move.
    pub fn can_only_move(&self, who: CreatureId) -> bool {
        self.has(who, Condition::Stunned) && self.actor(who).speed > 0 && self.state.present.contains(who)
    }

    /// Whether it has been knocked out with a hit point left, so that first aid would wake it.
    pub fn is_knocked_out(&self, who: CreatureId) -> bool {
        self.life(who) == Life::Stable && self.hit_points(who) > 0
    }

    /// Whether it is in a form that has hit points of its own.
    #[inline]
    pub(crate) fn has_second_life(&self, who: CreatureId) -> bool {
        self.actor(who).form.is_some_and(|form| form.hit_points.is_some())
    }

    #[inline]
    pub fn life(&self, who: CreatureId) -> Life {
        self.actor(who).vitals.life
    }

    pub fn uses_left(&self, who: CreatureId, counter: usize) -> u8 {
        self.own_sheet(who).counters[counter].0.saturating_sub(self.actor(who).vitals.uses_spent[counter])
    }

    #[inline]
    pub fn has_reaction(&self, who: CreatureId) -> bool {
        self.state.able.contains(who)
            && self.actor(who).flags.is_disjoint(Flag::ReactionSpent | Flag::Surprised)
            && !self.is_under(who, ModifierKind::NoReactions)
    }

    /// The feet that the creature whose turn it is can still move.
    #[inline]
    pub fn movement_left(&self) -> Feet {
        let turn = &self.state.turn;
        self.actor(turn.who).speed.saturating_mul(1 + Feet::from(turn.dashes)).saturating_sub(turn.moved)
    }

    #[inline]
    pub fn space(&self, who: CreatureId) -> Rectangle {
        debug_assert!(!self.everyone().contains(who) || self.figure(who).space.corner() == self.actor(who).square);
        self.figure(who).space
    }

    #[inline]
    pub fn distance(&self, a: CreatureId, b: CreatureId) -> Feet {
        self.space(a).feet_to(self.space(b))
    }

    /// Whether `space` is within `feet` of a creature, with no wall between.
    #[inline]
    pub(crate) fn is_near(&self, space: Rectangle, who: CreatureId, feet: Feet) -> bool {
        space.feet_to(self.space(who)) <= feet && self.has_line(space, self.space(who))
    }

    /// Whether `who` could stand in `space`.
    pub(crate) fn is_free(&self, who: CreatureId, space: Rectangle) -> bool {
        self.field().is_passable(space) && self.is_unoccupied(who, space)
    }

    /// Whether nobody is in a space whom `who` could not share it with.
    #[inline(always)]
    pub(crate) fn is_unoccupied(&self, who: CreatureId, space: Rectangle) -> bool {
        let shares = |other: CreatureId| self.sheet(who).is_swarm || self.sheet(other).is_swarm;
        self.overlapping(self.state.present.without(who), space).iter().all(shares)
    }
}
