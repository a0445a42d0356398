//! Letting guests in, and knowing them again by their cookies.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::http::{HeaderMap, header};
use cookie::{Cookie, SameSite};
use store::{Guest, GuestId};

use super::invitation::{Invitation, Secret};
use super::problem::Problem;
use crate::service::{self, Service};

/// A server that starts forgets the guests and the invitations that are older.
pub const STAY: Duration = Duration::from_hours(7 * 24);
/// Longer, or the cookie of a weekly guest who is just remembered would run out during the evening.
const COOKIE_LIFE: cookie::time::Duration = cookie::time::Duration::days(30);

#[derive(Debug)]
pub struct Guests {
    port: u16,
    /// The token that is printed at the start, before there is a table for it to name.
    follow_the_host: Secret,
    book: Mutex<Book>,
}

/// What every request needs, and so cannot wait for the database.
#[derive(Debug)]
struct Book {
    hosts_table: Option<i64>,
    /// Each with the value of their cookie.
    arrived: BTreeMap<GuestId, (Guest, Secret)>,
}

impl Guests {
    /// Takes up the guests who were here when the server last ran.
    pub fn recall(service: &Service, port: u16) -> Result<Self, service::Error> {
        let arrived = service.guests()?.into_iter().map(|(guest, secret)| (guest.id, (guest, secret.into()))).collect();
        let follow_the_host = service.invitation(None, Secret::fresh().reveal())?.into();
        Ok(Self { port, follow_the_host, book: Mutex::new(Book { hosts_table: None, arrived }) })
    }

    pub fn invitation_to_follow_the_host(&self) -> Invitation {
        Invitation::new(self.port, &self.follow_the_host)
    }

    pub fn invitation_to(&self, service: &Service, campaign: i64) -> Result<Invitation, Problem> {
        Ok(Invitation::new(self.port, &service.invitation(Some(campaign), Secret::fresh().reveal())?.into()))
    }

    pub fn host_is_at(&self, campaign: i64) {
        self.book().hosts_table = Some(campaign);
    }

    /// Returns the table that a token is for, and the cookie of a guest there. One who is there already stays the same.
    pub fn join(
        &self,
        service: &Service,
        token: &str,
        already: Option<Guest>,
    ) -> Result<(i64, Cookie<'static>), Problem> {
        let campaign = if self.follow_the_host.is(token) {
            let early = || Problem::conflict("the host has not opened a game yet", "reload this page once they have");
            self.book().hosts_table.ok_or_else(early)?
        } else {
            let mut invitations = service.invitations()?.into_iter();
            let invited = invitations.find_map(|(own, campaign)| campaign.filter(|_| Secret::from(own).is(token)));
            invited
                .ok_or_else(|| Problem::forbidden("this invitation is not valid", "scan the host's QR code again"))?
        };
        let (guest, secret) = service.seat_guest(campaign, already, Secret::fresh().reveal())?;
        self.book().arrived.insert(guest.id, (guest, secret.clone().into()));
        // A strict cookie would be held back from the redirect, if the link was opened from another site.
        let cookie = Cookie::build((self.cookie_name(), secret)).path("/").http_only(true).same_site(SameSite::Lax);
        Ok((campaign, cookie.max_age(COOKIE_LIFE).build()))
    }

    pub fn recognize(&self, headers: &HeaderMap) -> Option<Guest> {
        let cookie = cookie_in(headers, &self.cookie_name())?;
        self.book().arrived.values().find(|(_, own)| own.is(&cookie)).map(|&(guest, _)| guest)
    }

    /// For a campaign that has been deleted, whose number may come to be another's.
    pub fn send_home(&self, campaign: i64) {
        let mut book = self.book();
        book.arrived.retain(|_, (guest, _)| guest.campaign != campaign);
        book.hosts_table.take_if(|table| *table == campaign);
    }

    /// Browsers share cookies between ports, so two servers on one machine need two names.
    fn cookie_name(&self) -> String {
        format!("undercroft-{}", self.port)
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn cookie_in(headers: &HeaderMap, name: &str) -> Option<String> {
    // Another program's cookie, on the same line as ours, need not be ASCII.
    let lines = headers.get_all(header::COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let cookie = lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name)?;
    Some(cookie.value().to_owned())
}
