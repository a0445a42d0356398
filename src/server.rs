//! The web server: the page and the JSON API, both doors to the same [`Service`](crate::service::Service).
//!
//! Requests are read and answered on one async thread, which never touches the database. Each open table has a thread
//! of its own that owns its game, and all that leaves that thread is what the party has seen, unless the host
//! asks as game master.

mod api;
mod backstage;
mod body;
mod coaching;
mod download;
mod guard;
mod guests;
mod hall;
mod invitation;
mod learn;
mod learner;
mod office;
mod pages;
mod prepare;
mod problem;
mod progress;
mod sitting;
mod snapshot;
mod stream;
mod visit;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use axum::{Router, middleware};
use rules::Ruleset;

use self::guests::Guests;
use self::hall::Hall;
pub use self::invitation::Invitation;
use self::office::Office;
use crate::service::{self, Seed, Service, Shelf};

/// In bytes. A party of twelve, with every choice written out, is a tenth of this.
const LARGEST_BODY: usize = 64 * 1024;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Options {
    /// The folder that holds the database.
    pub folder: PathBuf,
    /// Any free one is used if this is 0, or cannot be had.
    pub port: u16,
    /// Listens to other devices too, and lets in those that have an invitation.
    pub lan: bool,
    /// Ends the invitations of earlier evenings, and frees the heroes of their guests.
    pub forget_guests: bool,
    /// What the dice of new games start from. With none, each draws its own.
    pub seed: Option<u64>,
    /// What the page offers first for a new campaign.
    pub ruleset: Ruleset,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the server cannot listen: {0}\n  fix: check that this machine lets programs accept connections")]
    Listening(#[from] io::Error),
    #[error(transparent)]
    Service(#[from] service::Error),
}

/// A server that has its port. Connections wait until it is run.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
    app: Arc<App>,
}

/// What every request can reach.
#[derive(Debug)]
struct App {
    hall: Hall,
    office: Office,
    /// `None` unless other devices may join.
    guests: Option<Guests>,
    seed: Option<u64>,
    ruleset: Ruleset,
}

impl App {
    /// The seed that a request gives, or else the server's, or else a new one.
    fn seed(&self, given: Option<u64>) -> Seed {
        Seed::given_or_drawn(given.or(self.seed))
    }
}

impl Server {
    pub fn bind(Options { folder, port, lan, forget_guests, seed, ruleset }: Options) -> Result<Self, Error> {
        let address = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listener = TcpListener::bind((address, port)).or_else(|_| TcpListener::bind((address, 0)))?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        let (service, shelf) = (Service::open(&folder)?, Shelf::default());
        // Being a write, this also finds out at once if no game could be saved.
        service.forget_guests(if forget_guests { Duration::ZERO } else { guests::STAY })?;
        let guests = lan.then(|| Guests::recall(&service, port)).transpose()?;
        let (hall, office) = (Hall::new(folder.clone(), shelf.clone(), lan), Office::new(folder, shelf, lan));
        let app = App { hall, office, guests, seed, ruleset };
        Ok(Self { listener, port, app: Arc::new(app) })
    }

    pub const fn port(&self) -> u16 {
        self.port
    }

    /// Where the host plays.
    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Seats a guest at whichever table the host was at last. `None` unless other devices may join.
    pub fn invitation(&self) -> Option<Invitation> {
        self.app.guests.as_ref().map(Guests::invitation_to_follow_the_host)
    }

    /// Serves until the process ends. Every order is saved as it is given, so there is nothing to wind up.
    pub fn run(self) -> Result<(), Error> {
        let router = Router::new()
            .merge(pages::router())
            .merge(coaching::router())
            .merge(prepare::router())
            .merge(learn::router())
            .merge(api::router())
            .layer(middleware::from_fn_with_state(LARGEST_BODY, body::limit))
            .layer(middleware::from_fn(learner::identify))
            .layer(middleware::from_fn_with_state(Arc::clone(&self.app), guard::guard))
            .with_state(self.app);
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Without this, a short event can wait 40 ms for the one before it to be acknowledged.
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|tcp| _ = tcp.set_nodelay(true));
            Ok(axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>()).await?)
        })
    }
}
