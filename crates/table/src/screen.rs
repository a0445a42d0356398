//! Everything that the players' screens show. It holds nothing that the party has not seen, unless it is the
//! game master's.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A square of the map, counted from 0 at the northwest corner.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    pub x: i16,
    pub y: i16,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Screen {
    pub phase: Phase,
    /// The floor's name, or the town.
    pub place: String,
    /// What is being asked, in a sentence.
    pub prompt: String,
    /// The hero whose decision or roll is awaited. Between fights there is none, and anyone may lead.
    pub deciding: Option<usize>,
    /// In party order, which is how orders name them.
    pub heroes: Vec<HeroPanel>,
    pub gold: u32,
    /// The potions and magic items that nobody has been given.
    pub hoard: Vec<Ware>,
    /// What can be bought, in town.
    pub market: Vec<Ware>,
    pub map: Option<MapPanel>,
    pub turn: Option<TurnPanel>,
    /// Every choice, those that are unavailable included.
    pub offers: Vec<Offer>,
    /// What the order `auto` would do next in a fight, as far as the party can tell.
    pub suggestion: Option<String>,
    pub roll: Option<RollPanel>,
    /// The odds of this fight have collapsed, and it may be time to run.
    pub in_peril: bool,
    /// What random floors are asked to be: `gentler`, `fair` or `harsher`.
    pub harshness: String,
    /// Between floors, there is one ahead whose odds can be asked for.
    pub has_odds: bool,
    /// Once an evening's delve is over.
    pub summary: Option<Summary>,
    /// Only in the game master's view, where the map hides nothing either.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub desk: Option<crate::Desk>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Town,
    Exploring,
    /// A hero's turn.
    Turn,
    Reaction,
    /// A player is to roll real dice.
    Roll,
    /// The autopilot has every hero, and has paused between rounds. The order `auto` plays on.
    Watching,
    /// The game master is playing a monster. Their own view has `turn` or `reaction` instead.
    GameMaster,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct HeroPanel {
    pub name: String,
    /// Their first class.
    pub class: String,
    /// Such as `fighter 2/wizard 3`.
    pub classes: String,
    pub level: u8,
    pub hit_points: u16,
    pub maximum: u16,
    pub temporary_hit_points: u16,
    pub armor_class: u8,
    /// Conditions and statuses in words, such as `dying (1 success, 2 failures)`, `prone` or `Bless`.
    pub states: Vec<String>,
    pub down: bool,
    /// Spell slots, limited features, hit dice and potions.
    pub supplies: Vec<Supply>,
    /// The names of the buttons that were kept from "something else".
    pub buttons: Vec<String>,
    /// The reactions that the player is no longer asked about.
    pub habits: Vec<Habit>,
    pub xp: u32,
    /// `None` at the highest level.
    pub next_level_xp: Option<u32>,
    /// The order `level_up` would be accepted now, and so would `prepare`.
    pub may_level_up: bool,
    pub may_prepare: bool,
    /// Their magic items, and each kind of potion.
    pub items: Vec<Ware>,
    pub seat: Seat,
    /// Their token, in a fight.
    pub token: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Ware {
    pub name: String,
    pub about: String,
    pub rarity: String,
    /// In gold pieces: what it costs in the market, and anywhere else what it would sell for.
    pub price: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Habit {
    pub reaction: String,
    pub answer: Answer,
}

/// What happens when a hero could use a reaction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Ask,
    Autopilot,
    Never,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Supply {
    pub name: String,
    pub left: u8,
    pub of: u8,
    /// Whether "something else" can spend it.
    pub spendable: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    Autopilot,
    Player,
    /// A player who rolls real dice and types them in.
    PlayerWithDice,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct MapPanel {
    pub depth: u32,
    pub cleared: bool,
    /// One character a square: a space is unseen, `#` rock, `.` floor, `+` a closed door, `'` an open one, `%` stuck,
    /// `L` locked, `<` the entrance, `>` stairs down, `o` an obstacle, `=` bars and `,` difficult ground.
    pub grid: Vec<String>,
    /// The squares that are in sight now. The rest of the grid is remembered.
    pub lit: Vec<Spot>,
    /// What seen obstacles and difficult ground are, where it is known: `statue`, `tombs`, `crates`, `pool`.
    pub furniture: Vec<Label>,
    /// The rooms that have been entered, each at its middle.
    pub rooms: Vec<Label>,
    /// The traps that have been found and are still armed.
    pub traps: Vec<Label>,
    /// Between fights, where the party stands as one.
    pub party: Option<Spot>,
    /// In a fight, the heroes and the monsters in sight, in the order of turns.
    pub tokens: Vec<Token>,
    /// Those who are still in the fight but not on the map: the swallowed and the banished. They have no `label`, and their `at` means nothing.
    pub absent: Vec<Token>,
    /// Lasting areas, the oldest first.
    pub zones: Vec<Zone>,
    /// On a hero's turn, the squares that they can move to.
    pub reachable: Vec<Spot>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Zone {
    pub name: String,
    pub look: Look,
    /// What it does, in a few words each.
    pub notes: Vec<String>,
    pub squares: Vec<Spot>,
}

/// How a zone is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    Wall,
    Fire,
    /// Anything else that deals damage.
    Hazard,
    Darkness,
    Fog,
    /// Difficult ground: webs, vines and grease.
    Tangle,
    /// Silence, wind, light and the rest.
    Aura,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Label {
    pub text: String,
    pub at: Spot,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Token {
    /// It stays the same through a fight.
    pub id: u8,
    pub name: String,
    /// Two characters that no other token has.
    pub label: String,
    /// Its place in the party, if it is a hero.
    pub hero: Option<usize>,
    /// It fights for the party now: a hero, a summoned ally or a dominated monster.
    pub friendly: bool,
    /// The body that it has taken, whose hit points these are.
    pub form: Option<String>,
    /// A monster's name without its number, by which its stat block is asked for, or a hero's class.
    pub kind: String,
    /// The northwest square of its space.
    pub at: Spot,
    /// The side of its space, in squares.
    pub size: i16,
    pub hit_points: u16,
    pub maximum: u16,
    pub down: bool,
    pub states: Vec<String>,
    pub initiative: i16,
    /// It is this one's turn.
    pub active: bool,
}

/// What the hero who is deciding has left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct TurnPanel {
    pub round: u16,
    /// In feet.
    pub movement: u16,
    pub speed: u16,
    pub actions: u8,
    /// The action is spent, but an attack of it is left.
    pub attack_left: bool,
    pub bonus_action: bool,
    pub reaction: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct RollPanel {
    pub count: u16,
    pub sides: u8,
    pub purpose: String,
}

/// Something that can be chosen, with the order `take`.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Offer {
    pub id: String,
    pub group: Group,
    pub label: String,
    /// The ways to use one spell or feature share this, and stand together: the plain way first, and lowest slots first.
    pub family: String,
    /// Its mode, form or metamagic, such as `Quickened`.
    pub variant: Option<String>,
    /// Offers of one spell at different slots share a label.
    pub slot: Option<u8>,
    /// Where a long menu files it: `Action`, `Bonus action`, or `Level 3` for a spell. They sort in that order.
    pub shelves: Vec<String>,
    /// The hero whose player may take it. With none, anyone may.
    pub hero: Option<usize>,
    /// What it costs and does, in a few words each.
    pub notes: Vec<String>,
    /// All that it does, in sentences. It may be empty.
    pub about: String,
    /// The next rooms will hear it.
    pub loud: bool,
    /// Between fights, it is what the autopilot would do next.
    pub suggested: bool,
    /// Why it cannot be chosen now.
    pub unavailable: Option<String>,
    pub aiming: Aiming,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    Attack,
    Spell,
    Feature,
    /// A button that a player made with "something else".
    Custom,
    /// What anyone can do in a fight: Dash, Dodge, Help and the rest.
    Basic,
    Explore,
    Door,
    Healing,
    Rest,
    Shop,
    /// Going down, to town, or for the entrance.
    Travel,
    /// A standing answer to the reaction that is being asked about.
    Habit,
    /// Ending the turn, or letting a reaction pass.
    Finish,
}

/// What must be picked before an offer is taken.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Aiming {
    None,
    /// From 1 to `count` of the marks. With `repeats`, one may be picked again.
    Creatures {
        count: u8,
        repeats: bool,
        marks: Vec<Mark>,
    },
    /// Any square. The marks are creatures to aim at, for those who cannot point.
    Square {
        marks: Vec<Mark>,
    },
}

/// A creature that an offer might be aimed at.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Mark {
    /// A token's id in a fight, and a place in the party between fights.
    pub target: u8,
    pub name: String,
    /// Only this hero's player may pick it.
    pub hero: Option<usize>,
    /// The chance to hit, for an attack.
    pub chance: Option<f32>,
    /// Why the chance is what it is, whom an area catches, and what a walk into reach provokes.
    pub notes: Vec<String>,
    pub unavailable: Option<String>,
}

/// What pointing at a square would lead to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, ToSchema)]
pub struct Preview {
    /// What a click would do, in a sentence, or why it would do nothing.
    pub text: String,
    pub notes: Vec<String>,
    pub chance: Option<f32>,
    /// The same as it is shown, like `65%` or `>99%`.
    pub chance_text: Option<String>,
    /// The order that a click gives. With none, it is not allowed.
    pub order: Option<crate::Order>,
    pub path: Vec<Spot>,
    /// The tokens that would get an opportunity attack.
    pub provokes: Vec<u8>,
    pub area: Vec<Spot>,
    /// The tokens that it would touch.
    pub caught: Vec<u8>,
}

/// One line of the log, which opens to its dice and its rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct LogLine {
    pub text: String,
    /// It may be empty.
    pub detail: String,
    /// `heading`, `plain`, `good`, `bad`, `notable` or `quiet`.
    #[schema(value_type = String)]
    pub tone: present::Tone,
}

/// An evening's account, for a game master who was not there.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Summary {
    pub title: String,
    /// A line for each fight.
    pub fights: Vec<String>,
    pub loot: String,
    pub experience: String,
    /// A line for each hero.
    pub spent: Vec<String>,
    /// All of it as plain text, to send.
    pub text: String,
}
