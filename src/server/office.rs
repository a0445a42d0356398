//! Work that changes no game at an open table, done on threads that no table waits for.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use rayon::ThreadPoolBuilder;
use tokio::sync::Semaphore;

use super::problem::Problem;
use crate::service::{self, Service, Shelf};

#[derive(Debug)]
pub struct Office {
    folder: PathBuf,
    shelf: Shelf,
    /// How many play a forecast.
    threads: usize,
    /// Held by the one forecast of the host's that is being played.
    arena: Arc<Semaphore>,
    /// The same for the tables' own forecasts.
    ring: Arc<Semaphore>,
    /// Held while the coach thinks.
    bench: Arc<Semaphore>,
}

/// Held by a request's future, which is dropped if whoever asked goes away. Their work can then end early.
#[derive(Debug, Default)]
pub struct Asker {
    has_gone: Arc<AtomicBool>,
}

impl Asker {
    pub fn is_waiting(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        let has_gone = Arc::clone(&self.has_gone);
        move || !has_gone.load(Ordering::Relaxed)
    }
}

impl Drop for Asker {
    fn drop(&mut self) {
        self.has_gone.store(true, Ordering::Relaxed);
    }
}

impl Office {
    /// Where guests may be playing, its forecasts leave a core free for them.
    pub fn new(folder: PathBuf, shelf: Shelf, admits_guests: bool) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = (cores - usize::from(admits_guests)).max(1);
        let [arena, ring, bench] = [(); 3].map(|()| Arc::new(Semaphore::new(1)));
        Self { folder, shelf, threads, arena, ring, bench }
    }

    pub async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Service) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        self.change(|service| work(service)).await
    }

    /// For work that may change the bestiary.
    pub async fn change<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Service) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let (folder, shelf) = (self.folder.clone(), self.shelf.clone());
        tokio::task::spawn_blocking(move || work(&mut Service::open_with(&folder, shelf)?))
            .await
            .map_err(Problem::fault)?
    }

    /// For a moment's work that a player is waiting on. It uses every core, and waits for no forecast.
    pub async fn ponder<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Problem> {
        let turn = Arc::clone(&self.bench).acquire_owned().await.map_err(Problem::fault)?;
        let run = move || {
            let _turn = turn;
            work()
        };
        tokio::task::spawn_blocking(run).await.map_err(Problem::fault)
    }

    /// As [`forecast`](Self::forecast), with a flag that is set if whoever asked has gone, to end the work early.
    pub async fn forecast_while_wanted<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Service, &AtomicBool) -> Result<T, service::Error> + Send + 'static,
    ) -> Result<T, Problem> {
        let asker = Asker::default();
        let has_gone = Arc::clone(&asker.has_gone);
        self.forecast(move |service| work(service, &has_gone)).await
    }

    /// For work that plays many fights. It waits its turn.
    pub async fn forecast<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Service) -> Result<T, service::Error> + Send + 'static,
    ) -> Result<T, Problem> {
        self.in_turn(&self.arena, work).await
    }

    /// The same for odds or a review, which players should not have to wait for while the host's work goes on.
    pub async fn forecast_for_a_table<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Service) -> Result<T, service::Error> + Send + 'static,
    ) -> Result<T, Problem> {
        self.in_turn(&self.ring, work).await
    }

    async fn in_turn<T: Send + 'static>(
        &self,
        queue: &Arc<Semaphore>,
        work: impl FnOnce(&Service) -> Result<T, service::Error> + Send + 'static,
    ) -> Result<T, Problem> {
        let turn = Arc::clone(queue).acquire_owned().await.map_err(Problem::fault)?;
        let (folder, shelf, threads) = (self.folder.clone(), self.shelf.clone(), self.threads);
        let run = move || {
            let _turn = turn;
            let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(Problem::fault)?;
            Ok(pool.install(|| work(&Service::open_with(&folder, shelf)?))?)
        };
        tokio::task::spawn_blocking(run).await.map_err(Problem::fault)?
    }
}
