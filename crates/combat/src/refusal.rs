//! Why a choice is not legal.

use rules::Feet;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("that cannot be done at this moment")]
    NotNow,
    #[error("there is no such action")]
    NoSuchAction,
    #[error("the action for this turn is spent")]
    NoAction,
    #[error("the bonus action for this turn is spent")]
    NoBonusAction,
    #[error("this creature cannot do that as a bonus action")]
    NotABonusAction,
    #[error("the reaction is spent")]
    NoReaction,
    #[error("too few legendary actions are left")]
    NoLegendaryActions,
    #[error("no spell slot of level {0} is left")]
    NoSlot(u8),
    #[error("no uses are left")]
    NoUses,
    #[error("its materials cost {0} gold, which the party does not have")]
    TooPoor(u32),
    #[error("the spell that grants it is not active")]
    NotGranted,
    #[error("no more can happen in one turn")]
    TurnIsFull,
    #[error("on a turn with a bonus-action spell, the only other spell allowed is a cantrip that takes an action")]
    BonusSpellRule,
    #[error("only one spell slot can be spent on a turn")]
    OneSlotATurn,
    #[error("the extra action cannot be used for a spell or other magic")]
    NoMagicAction,
    #[error("the off-hand attack must follow an attack with a light weapon")]
    NeedsLightAttack,
    #[error("the off-hand attack can be made only once a turn")]
    OffHandSpent,
    #[error("a stunned creature can only move")]
    Stunned,
    #[error("only an attack, or something that takes one action and has a target, can be readied")]
    CannotReady,
    #[error("a turned or lured creature can only move")]
    Turned,
    #[error("something stops it from attacking")]
    CannotAttack,
    #[error("something stops it from casting spells")]
    CannotCast,
    #[error("the spell must be spoken, and no sound can be made here")]
    Silenced,
    #[error("what it needs has not happened")]
    Unmet,
    #[error("there is no room for it")]
    NoRoom,
    #[error("a charmed creature cannot harm its charmer")]
    Charmed,
    #[error("it is busy holding another creature")]
    Holding,
    #[error("it is aimed in the wrong way")]
    WrongAim,
    #[error("it takes from 1 to {0} different targets")]
    TargetCount(u8),
    #[error("that creature cannot be the target")]
    WrongTarget,
    #[error("it is {distance} feet away, and the limit is {range}")]
    OutOfRange { distance: Feet, range: Feet },
    #[error("a wall is in the way")]
    TotalCover,
    #[error("the target cannot be seen")]
    Unseen,
    #[error("the target is more than one size larger")]
    TooLarge,
    #[error("grappling takes a free hand")]
    NoFreeHand,
    #[error("a foe has a clear view; hiding takes a wall or an obstacle in between")]
    InPlainView,
    #[error("a foe can see too much; hiding takes a wall, bars, fog or darkness in between")]
    TooLittleCover,
    #[error("there is no way to that square")]
    Blocked,
    #[error("a move cannot end in another creature's space")]
    Occupied,
    #[error("it takes {needed} feet of movement, and {left} are left")]
    TooFar { needed: Feet, left: Feet },
    #[error("its speed is 0")]
    Immobile,
    #[error("it would change nothing")]
    Pointless,
    #[error("the way out is not here")]
    NotAtExit,
    #[error("the roll needs {count} from 1 to {sides}, one number for each die")]
    WrongFaces { count: u16, sides: u8 },
}
