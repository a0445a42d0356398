//! Play that is written down, so that a lesson can be checked by playing it.

use std::convert::Infallible;
use std::fmt;
use std::str::FromStr;

use combat::{Aim, Choice, CreatureId, Fight, Readied, Refusal, Square};
use crawl::{Command, Game};
use rules::{Maneuver, UnknownName, same_name, vocabulary};

use super::facts::Someone;
use super::plan::{Plan, WAYPOINTS};

vocabulary! {
    /// A move that needs nothing on the hero's sheet.
    Verb as "move" {
        Walk = "walk",
        Stand = "stand" | "stand up",
        Help = "help",
        Ready = "ready",
        Shove = "shove",
        Grapple = "grapple",
        FirstAid = "first aid",
        End = "end" | "end turn",
        Decline = "decline",
        Sneak = "sneak",
        Explore = "explore",
        Rest = "rest",
        Flee = "flee",
    }
}

/// It is written `Longsword: Goblin`, `Bless: Fighter, Rogue`, `walk: x` or `dash`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Move {
    /// A verb, a maneuver, or the name of a weapon, a spell or a feature.
    pub(super) what: String,
    /// Names, or one mark of the map.
    pub(super) targets: Vec<String>,
}

impl FromStr for Move {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        let (what, targets) = text.rsplit_once(':').unwrap_or((text, ""));
        let targets = targets.split(',').map(str::trim).filter(|target| !target.is_empty());
        Ok(Self { what: what.trim().to_owned(), targets: targets.map(str::to_owned).collect() })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)?;
        if self.targets.is_empty() { Ok(()) } else { write!(f, ": {}", self.targets.join(", ")) }
    }
}

rules::serde_as_text!(Move);

impl Move {
    /// The mark of the map that a target is, if it is one.
    pub(super) fn waypoint(target: &str) -> Option<char> {
        target.parse().ok().filter(|&mark| WAYPOINTS.contains(mark) || "<>".contains(mark))
    }

    /// What it comes to for whoever is to decide.
    pub(super) fn command(&self, game: &Game, plan: &Plan) -> Result<Command, crawl::Refusal> {
        let square = self.targets.first().and_then(|target| plan.all(Self::waypoint(target)?).next());
        Ok(match (Verb::from_word(&self.what), game.fight()) {
            (Some(Verb::Flee), _) => Command::Retreat,
            (Some(Verb::Sneak), _) => Command::Sneak(true),
            (Some(Verb::Explore), _) => Command::Explore,
            (Some(Verb::Rest), _) => Command::ShortRest { spend_hit_dice: true },
            (Some(Verb::Walk), None) => Command::Walk(square.ok_or(crawl::Refusal::NoWay)?),
            (_, None) => return Err(crawl::Refusal::NoFight),
            (verb, Some(fight)) => Command::Choose(self.choice(verb, &fight, square)?),
        })
    }

    fn choice(&self, verb: Option<Verb>, fight: &Fight<'_>, square: Option<Square>) -> Result<Choice, crawl::Refusal> {
        let who = fight.pending().who().ok_or(Refusal::NotNow)?;
        let called = |name: &String| {
            let answers = |&other: &CreatureId| {
                Someone { name: fight.name(other), is_hero: fight.is_hero(other) }.answers_to(name)
            };
            fight.in_play().iter().find(answers)
        };
        let targets: Vec<CreatureId> = self.targets.iter().filter_map(called).collect();
        let first = targets.first().copied().ok_or(Refusal::WrongTarget);
        Ok(match (verb, Maneuver::from_word(&self.what)) {
            (Some(Verb::Walk), _) => Choice::Move(match square {
                Some(square) => fight.path_to(square)?,
                None => {
                    let beside = fight.space(first?).grown(1).squares().filter_map(|square| fight.path_to(square).ok());
                    beside.min_by_key(|path| path.cost()).ok_or(Refusal::Blocked)?
                }
            }),
            (Some(Verb::Stand), _) => Choice::StandUp,
            (Some(Verb::Help), _) => Choice::Help(first?),
            (Some(Verb::Ready), _) => Choice::Ready(Readied::Attack),
            (Some(Verb::Shove), _) => Choice::Shove { target: first?, prone: true },
            (Some(Verb::Grapple), _) => Choice::Grapple(first?),
            (Some(Verb::FirstAid), _) => Choice::FirstAid(first?),
            (Some(Verb::End), _) => Choice::EndTurn,
            (Some(Verb::Decline), _) => Choice::Decline,
            (_, Some(maneuver)) => {
                // As on the page, it takes the bonus action if it can.
                let quick = Choice::Maneuver { maneuver, bonus_action: true };
                if fight.check(&quick).is_ok() { quick } else { Choice::Maneuver { maneuver, bonus_action: false } }
            }
            _ => self.use_of_a_power(fight, who, &targets, square)?,
        })
    }

    /// At the lowest slot that will do.
    fn use_of_a_power(
        &self,
        fight: &Fight<'_>,
        who: CreatureId,
        targets: &[CreatureId],
        square: Option<Square>,
    ) -> Result<Choice, UnknownName> {
        let powers = fight.sheet(who).powers();
        let ways = powers.iter().filter(|power| same_name(&power.action.name, &self.what)).map(|power| {
            let aim = match (square, targets) {
                (Some(square), _) => Aim::Square(square),
                (None, []) => fight.aim_at(who, power, who),
                (None, &[only]) => fight.aim_at(who, power, only),
                (None, several) => Aim::Creatures(several.iter().copied().collect()),
            };
            (power.action.slot, Choice::Use { action: power.id, aim })
        });
        let known = powers.iter().map(|power| power.action.name.as_str());
        let best = ways.min_by_key(|(slot, choice)| (fight.check(choice).is_err(), *slot));
        best.map(|(_, choice)| choice).ok_or_else(|| UnknownName::among("weapon, spell or feature", &self.what, known))
    }
}
