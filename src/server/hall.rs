//! The open tables, each with a thread that does what is asked of it, one thing at a time.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use tokio::sync::{OnceCell, OwnedSemaphorePermit, Semaphore, oneshot};

use super::problem::Problem;
use super::sitting::Sitting;
use super::visit::Player;
use crate::service::{Seed, Service, Shelf};

/// With this many open, those that nobody is using are closed.
const TABLES_KEPT: usize = 4;
const MOST_STREAMS_EACH: usize = 16;
/// How often an idle table looks to see whether another program has moved its game on.
const GLANCE: Duration = Duration::from_millis(250);

type Job = Box<dyn FnOnce(&mut Sitting<'_>) + Send>;

#[derive(Debug)]
pub struct Hall {
    folder: PathBuf,
    shelf: Shelf,
    admits_guests: bool,
    /// A cell is empty while its table is being opened, and if that failed.
    tables: Mutex<BTreeMap<i64, Arc<OnceCell<Arc<OpenTable>>>>>,
}

/// Its thread ends when it is dropped.
#[derive(Debug)]
pub struct OpenTable {
    /// `None` ends it sooner.
    jobs: mpsc::Sender<Option<Job>>,
    streams: Mutex<BTreeMap<Player, Arc<Semaphore>>>,
}

impl Hall {
    pub fn new(folder: PathBuf, shelf: Shelf, admits_guests: bool) -> Self {
        Self { folder, shelf, admits_guests, tables: Mutex::default() }
    }

    /// Ends its streams too. It is for a campaign that has been deleted, whose number may come to be another's.
    pub fn close(&self, campaign: i64) {
        let closed = self.tables.lock().unwrap_or_else(PoisonError::into_inner).remove(&campaign);
        closed.iter().filter_map(|cell| cell.get()).for_each(|table| _ = table.jobs.send(None));
    }

    /// Opens it if need be. The seed is for a campaign that has no game yet.
    pub async fn table(&self, campaign: i64, seed: Seed) -> Result<Arc<OpenTable>, Problem> {
        let cell = {
            let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
            if tables.len() >= TABLES_KEPT && !tables.contains_key(&campaign) {
                tables.retain(|_, cell| is_held(cell) || cell.get().is_some_and(is_held));
            }
            Arc::clone(tables.entry(campaign).or_default())
        };
        cell.get_or_try_init(|| self.open(campaign, seed)).await.cloned()
    }

    async fn open(&self, campaign: i64, seed: Seed) -> Result<Arc<OpenTable>, Problem> {
        let (folder, shelf, admits_guests) = (self.folder.clone(), self.shelf.clone(), self.admits_guests);
        let ((jobs, inbox), (opened, opening)) = (mpsc::channel(), oneshot::channel());
        let run = move || {
            let service = Service::open_with(&folder, shelf).map_err(Problem::from);
            let open = |service| Sitting::open(service, campaign, seed, admits_guests);
            match service.as_ref().map_err(Problem::clone).and_then(open) {
                Ok(sitting) => {
                    _ = opened.send(Ok(()));
                    sit(sitting, &inbox);
                }
                Err(problem) => _ = opened.send(Err(problem)),
            }
        };
        thread::Builder::new().name(format!("table {campaign}")).spawn(run).map_err(Problem::fault)?;
        opening.await.map_err(Problem::fault)??;
        Ok(Arc::new(OpenTable { jobs, streams: Mutex::default() }))
    }
}

impl OpenTable {
    /// Has the table's thread do something, with the game as the database now holds it.
    pub async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Sitting<'_>) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(|sitting| _ = reply.send(sitting.catch_up().and_then(|()| work(sitting))));
        self.jobs.send(Some(job)).map_err(Problem::fault)?;
        answer.await.map_err(Problem::fault)?
    }

    /// Leave to follow the table, for as long as it is held.
    pub fn permit(&self, player: Player) -> Result<OwnedSemaphorePermit, Problem> {
        let mut streams = self.streams.lock().unwrap_or_else(PoisonError::into_inner);
        let own = streams.entry(player).or_insert_with(|| Arc::new(Semaphore::new(MOST_STREAMS_EACH)));
        Arc::clone(own).try_acquire_owned().map_err(|_| {
            Problem::too_many(format!("you are following this table {MOST_STREAMS_EACH} times over"), "close some tabs")
        })
    }
}

/// By a request or a stream, as well as by the hall.
fn is_held<T>(shared: &Arc<T>) -> bool {
    Arc::strong_count(shared) > 1
}

/// The life of a table's thread.
fn sit(mut sitting: Sitting<'_>, inbox: &mpsc::Receiver<Option<Job>>) {
    loop {
        let job: Job = match inbox.recv_timeout(GLANCE) {
            Ok(Some(job)) => job,
            // If this fails, the next request meets the same fault and reports it.
            Err(RecvTimeoutError::Timeout) => Box::new(|sitting| _ = sitting.catch_up()),
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return,
        };
        // A session holds only what was committed, so a bug costs one request and not the evening.
        _ = catch_unwind(AssertUnwindSafe(|| job(&mut sitting)));
    }
}
