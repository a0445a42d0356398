//! One open table, on its own thread: it carries out requests, and tells every screen.

mod arrears;
mod claims;
mod hindsight;
mod lesson;
mod newcomers;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crawl::Game;
use dungeon::Blueprint;
use serde::{Deserialize, Serialize};
use store::{Receipt, Request, SAVES_KEPT};
use table::{Descent, LogLine, Order};
use tokio::sync::watch;
use utoipa::ToSchema;

use self::arrears::Arrears;
pub use self::lesson::Class;
use super::backstage::Backstage;
use super::problem::{Problem, moved_on};
use super::snapshot::{LINES_KEPT, Signboard, Snapshot, Undoable};
use super::visit::Player;
use crate::service::{PartySource, Seed, Service, Session};

/// In bytes.
const LONGEST_ID: usize = 64;
/// Some events make no line of the log, so more are read than there are lines to fill.
const EVENTS_RETOLD: u32 = 2 * LINES_KEPT as u32;
/// Far more steps than there are between any entrance and its first fight.
const MOST_STEPS_TO_A_FIGHT: usize = 100;

/// What makes a request safe to send twice, and safe to send late.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Stamp {
    /// Any text of 1 to 64 bytes that this player has not used for another request.
    pub id: String,
    /// That of the screen that it was chosen from.
    pub revision: u64,
}

/// What an order or an undo led to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct Outcome {
    pub revision: u64,
    /// The lines that it added.
    pub log: Vec<LogLine>,
}

#[derive(Debug)]
pub struct Sitting<'a> {
    service: &'a Service,
    session: Session<'a>,
    now: Snapshot,
    screens: watch::Sender<Snapshot>,
    backstage: Option<Backstage>,
    /// One for each of the latest saves. Those from before the table was opened count as the host's.
    moves: VecDeque<Move>,
    /// The events of the latest moves, each under the revision that it led to.
    news: VecDeque<(u64, Vec<crawl::Event>)>,
    /// Whose progress each guest's play in a lesson counts toward.
    learners: BTreeMap<Player, store::LearnerId>,
    arrears: Arrears,
}

#[derive(Debug, Clone, Copy)]
struct Move {
    player: Player,
    /// How many it added to the log.
    lines: usize,
}

impl<'a> Sitting<'a> {
    pub fn open(service: &'a Service, id: i64, seed: Seed, admits_guests: bool) -> Result<Self, Problem> {
        let session = match service.classroom(id)? {
            Some(classroom) => classroom,
            None => service.resume(&service.campaign_name(id)?, seed)?,
        };
        let now = Snapshot {
            change: 0,
            revision: session.revision(),
            ruleset: session.game().party.profile.ruleset,
            screen: Arc::new(table::screen(session.game())),
            map: Arc::default(),
            log: Arc::default(),
            claims: Vec::new(),
            undoable: Undoable::No,
            has_review: false,
            signboard: signboard(service, id, &session)?,
            class: None,
        };
        let screens = watch::Sender::new(now.clone());
        let mut sitting = Self {
            service,
            session,
            now,
            screens,
            backstage: None,
            moves: VecDeque::new(),
            news: VecDeque::new(),
            learners: BTreeMap::new(),
            arrears: Arrears::default(),
        };
        sitting.recall_claims(admits_guests)?;
        sitting.retell()?;
        Ok(sitting)
    }

    /// To ask questions of. It knows what the players must not.
    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub const fn snapshot(&self) -> &Snapshot {
        &self.now
    }

    pub fn subscribe(&self) -> watch::Receiver<Snapshot> {
        self.screens.subscribe()
    }

    /// The game master's view, which is the caller's to keep from guests.
    pub fn go_backstage(&mut self) -> Result<watch::Receiver<Snapshot>, Problem> {
        let backstage = match self.backstage.take() {
            Some(backstage) => backstage,
            None => Backstage::new(&self.now, self.game(), &self.session.recent_events(EVENTS_RETOLD)?),
        };
        Ok(self.backstage.insert(backstage).subscribe())
    }

    /// Follows whatever another program has done to the game.
    pub fn catch_up(&mut self) -> Result<(), Problem> {
        self.session.catch_up()?;
        if self.session.revision() == self.now.revision {
            return Ok(());
        }
        self.moves.clear();
        self.retell()
    }

    /// Reads again which dungeons and themes can be chosen, since the command line may have added one.
    pub fn repaint_signboard(&mut self) -> Result<(), Problem> {
        let repainted = signboard(self.service, self.now.signboard.id, &self.session)?;
        if std::mem::replace(&mut self.now.signboard, repainted) != self.now.signboard {
            self.publish();
        }
        Ok(())
    }

    pub fn order(&mut self, player: Player, stamp: Stamp, order: Order) -> Result<Outcome, Problem> {
        self.once(player, stamp.id, |sitting, request| {
            // These mean the same whatever has happened since.
            if !matches!(order, Order::Say { .. } | Order::Seat { .. }) {
                sitting.require_current(stamp.revision)?;
            }
            sitting.require_unpaused(player)?;
            sitting.require_right(player, &order)?;
            sitting.carry_out(player, order, Some(request))
        })
    }

    pub fn undo(&mut self, player: Player, stamp: Stamp) -> Result<Outcome, Problem> {
        self.once(player, stamp.id, |sitting, request| {
            sitting.require_current(stamp.revision)?;
            sitting.require_unpaused(player)?;
            if sitting.now.undoable != Undoable::No && !sitting.now.may_undo(player) {
                return Err(Problem::forbidden("the last move was not yours", "ask its player or the host to undo it"));
            }
            if !sitting.session.undo_for(Some(request))? {
                return Err(Problem::conflict("there is nothing to undo", "make a move first"));
            }
            match sitting.moves.pop_back().and_then(|undone| sitting.now.log.without_last(undone.lines)) {
                Some(lines) => sitting.rewrite(&lines)?,
                None => sitting.retell()?,
            }
            Ok(Vec::new())
        })
    }

    /// Goes down, and lets the autopilot lead until there is a fight.
    pub fn make_for_a_fight(&mut self) -> Result<(), Problem> {
        self.carry_out(Player::Host, Order::GoDown(Descent::default()), None)?;
        for _ in 0..MOST_STEPS_TO_A_FIGHT {
            if self.now.screen.phase != table::Phase::Exploring {
                break;
            }
            self.carry_out(Player::Host, Order::Auto, None)?;
        }
        Ok(())
    }

    /// Does `work`, unless this request has been done already.
    fn once(
        &mut self,
        player: Player,
        id: String,
        work: impl FnOnce(&mut Self, &Request) -> Result<Vec<LogLine>, Problem>,
    ) -> Result<Outcome, Problem> {
        if !(1..=LONGEST_ID).contains(&id.len()) {
            return Err(Problem::invalid("that cannot be a request's `id`", format!("use 1 to {LONGEST_ID} bytes")));
        }
        let request = Request { guest: player.guest(), id };
        let Receipt { revision, events } = match self.session.receipt(&request)? {
            Some(receipt) => receipt,
            None => match work(self, &request) {
                Ok(log) => return Ok(Outcome { log, revision: self.now.revision }),
                // A receipt is committed with its move, so if there is one, it was only something later that failed.
                Err(problem) => {
                    let Ok(Some(receipt)) = self.session.receipt(&request) else { return Err(problem) };
                    arrears::warn(&problem);
                    receipt
                }
            },
        };
        Ok(Outcome { revision, log: table::log(self.game(), &events) })
    }

    fn require_current(&self, revision: u64) -> Result<(), Problem> {
        if revision == self.now.revision { Ok(()) } else { Err(moved_on()) }
    }

    fn carry_out(&mut self, player: Player, order: Order, request: Option<&Request>) -> Result<Vec<LogLine>, Problem> {
        let events = self.session.order(order, request)?;
        // An order that changed nothing leaves no save to undo.
        if self.session.revision() == self.now.revision {
            return Ok(Vec::new());
        }
        self.announce(player, &events)
    }

    /// Tells every screen of a move that has been saved.
    fn announce(&mut self, player: Player, events: &[crawl::Event]) -> Result<Vec<LogLine>, Problem> {
        self.keep_news(events);
        let lines = table::log(self.game(), events);
        keep(&mut self.moves, Move { player, lines: lines.len() }, SAVES_KEPT as usize);
        Arc::make_mut(&mut self.now.log).append(&lines);
        self.backstage.iter().for_each(|backstage| backstage.tell(self.game(), events));
        self.redraw()?;
        Ok(lines)
    }

    /// Writes the log afresh from the database.
    fn retell(&mut self) -> Result<(), Problem> {
        let commands = self.session.recent_events(EVENTS_RETOLD)?;
        let lines: Vec<_> = commands.iter().flat_map(|events| table::log(self.game(), events)).collect();
        self.rewrite(&lines)
    }

    fn rewrite(&mut self, lines: &[LogLine]) -> Result<(), Problem> {
        self.forget_news()?;
        Arc::make_mut(&mut self.now.log).rewrite(lines);
        if let Some(backstage) = &self.backstage {
            backstage.retell(self.game(), &self.session.recent_events(EVENTS_RETOLD)?);
        }
        self.redraw()
    }

    fn redraw(&mut self) -> Result<(), Problem> {
        let mover = self.moves.back().map_or(Player::Host, |last| last.player);
        self.now.undoable = if self.session.can_undo()? { Undoable::By(mover) } else { Undoable::No };
        self.now.revision = self.session.revision();
        self.now.ruleset = self.game().party.profile.ruleset;
        let screen = Arc::new(table::screen(self.game()));
        let before = std::mem::replace(&mut self.now.screen, screen);
        self.now.map = Arc::default();
        self.follow_party(&before);
        // The move is saved by now, so it is shown even if the lesson cannot be.
        let followed = self.follow_lesson();
        self.settle_arrears();
        self.publish();
        followed
    }

    fn publish(&mut self) {
        self.now.change += 1;
        self.screens.send_replace(self.now.clone());
        self.backstage.take_if(|backstage| !backstage.is_watched());
        self.backstage.iter().for_each(|backstage| backstage.follow(&self.now, self.game()));
    }
}

fn signboard(service: &Service, id: i64, session: &Session<'_>) -> Result<Arc<Signboard>, Problem> {
    if session.learner().is_some() {
        return Ok(Arc::new(Signboard { id, name: "Lessons".to_owned(), ..Signboard::default() }));
    }
    let name = session.name().to_owned();
    let themes = service.themes_for(PartySource::Campaign(name.clone()))?;
    let blueprints: Vec<String> = Blueprint::built_in().iter().map(|blueprint| blueprint.name.clone()).collect();
    let mut dungeons = service.campaign(&name)?.dungeons;
    dungeons.retain(|own| !blueprints.contains(own));
    dungeons.extend_from_slice(&blueprints);
    let themes = themes.into_iter().map(|theme| theme.name).collect();
    Ok(Arc::new(Signboard { id, name, themes, blueprints, dungeons }))
}

/// Adds to a queue that forgets its oldest.
fn keep<T>(queue: &mut VecDeque<T>, latest: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(latest);
}
