//! Why a game does not take a command.

use crate::LONGEST_REMARK;

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Choice(#[from] combat::Refusal),
    #[error(transparent)]
    Floor(#[from] dungeon::Error),
    #[error(transparent)]
    Creature(#[from] rules::CreatureError),
    #[error(transparent)]
    Crowd(#[from] combat::TooManyCreatures),
    #[error(transparent)]
    Unknown(#[from] rules::UnknownName),
    #[error("this hero is not being asked about a reaction\n  fix: wait until they are, or name the reaction")]
    NotAsked,
    #[error("the party is in the middle of a fight\n  fix: finish it, or run for the entrance")]
    InFight,
    #[error(
        "the party is in the middle of a fight in {0}\n  fix: choose that dungeon again, and finish the fight first"
    )]
    FightingElsewhere(String),
    #[error("there is no fight going on")]
    NoFight,
    #[error("nobody has been asked to roll")]
    NoRollAwaited,
    #[error("the party is in town\n  fix: go down first")]
    InTown,
    #[error("that can be done only in town")]
    NotInTown,
    #[error("the party has no such hero")]
    NoSuchHero,
    #[error("{0} is in no state to do that")]
    Unable(String),
    #[error("the party knows no way there")]
    NoWay,
    #[error("everything that can be walked to has been explored")]
    Explored,
    #[error("the party knows of no {0} that it can get to")]
    NoSuch(&'static str),
    #[error("that has been tried already today")]
    AlreadyTried,
    #[error("nobody who is awake is proficient with thieves' tools\n  fix: force the door instead")]
    NoThief,
    #[error("the party has taken both of today's short rests")]
    NoShortRests,
    #[error("hit dice are spent at the end of a short rest")]
    NotResting,
    #[error("{0} has no hit dice left")]
    NoHitDice(String),
    #[error("{0} began the rest at 0 hit points, and gains nothing from it")]
    MissedRest(String),
    #[error("a long rest is safe only in town or on a cleared floor")]
    NotCleared,
    #[error("this dungeon has no floor below")]
    Bottom,
    #[error("it costs {price} gold, and the party has {gold}")]
    TooPoor { price: u32, gold: u32 },
    #[error("{0} cannot carry any more potions")]
    Laden(String),
    #[error(transparent)]
    Hero(#[from] rules::HeroError),
    #[error("{0} has no level to gain\n  fix: earn the experience, and then take a long rest")]
    NoLevelDue(String),
    #[error("{0} does not prepare spells")]
    PreparesNone(String),
    #[error("these heroes only stand in for a party's figures, so they cannot change\n  fix: give the campaign heroes")]
    StandIns,
    #[error("{holder} has no {item}")]
    NotHeld { holder: String, item: &'static str },
    #[error("the market has no {0} today\n  fix: buy something that it lists, or come back after another floor")]
    NotOnSale(&'static str),
    #[error("the {0} has been used today\n  fix: hand it over after a long rest")]
    Depleted(&'static str),
    #[error("this hero has too many made-up actions\n  fix: take a kept button away, or use one again")]
    TooInventive,
    #[error("that is too long or too short for the log\n  fix: write 1 to {LONGEST_REMARK} characters")]
    Remark,
    #[error("the fight has no such creature\n  fix: give a `creature` from the game master's screen")]
    NoSuchCreature,
    #[error("only a monster can be taken over\n  fix: play a hero from their own card")]
    NotAMonster,
    #[error("that lasts only in a fight\n  fix: between fights, change hit points or exhaustion")]
    OnlyInAFight,
    #[error("that would leave nobody awake to lead\n  fix: give another hero some hit points first")]
    NobodyAwake,
    #[error("a player has been asked to roll\n  fix: wait for the roll, or make it for them")]
    RollAwaited,
    #[error("that monster has no turn to overrule\n  fix: undo instead, or take it over for its next turn")]
    NothingToOverrule,
    #[error("this dungeon is cleared\n  fix: play another, or random floors")]
    Finished,
    #[error("the autopilot has given up on this floor")]
    GivenUp,
}
