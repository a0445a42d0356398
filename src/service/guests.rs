//! Invitations and guests, which outlast the server so that an evening survives a crash.

use std::time::Duration;

use store::Guest;

use super::{Error, Service};

/// At one table. It allows for big screens, and for phones that open the link in more than one browser.
pub(super) const MOST_GUESTS: usize = 32;

impl Service {
    /// Forgets the invitations and the guests that are at least this old.
    pub fn forget_guests(&self, age: Duration) -> Result<(), Error> {
        Ok(self.store.write(|db| db.forget_guests(age))?)
    }

    /// Each with their secret.
    pub fn guests(&self) -> Result<Vec<(Guest, String)>, Error> {
        Ok(self.store.read(|db| db.guests())?)
    }

    /// Each token, with the table that it leads to unless it follows the host.
    pub fn invitations(&self) -> Result<Vec<(String, Option<i64>)>, Error> {
        Ok(self.store.read(|db| db.invitations())?)
    }

    /// The token that leads to a table, or with none follows the host. If there is not one yet, it is `fresh`.
    pub fn invitation(&self, campaign: Option<i64>, fresh: &str) -> Result<String, Error> {
        Ok(self.store.write(|db| match db.invitations()?.into_iter().find(|&(_, own)| own == campaign) {
            Some((token, _)) => db.renew_invitation(&token).map(|()| token),
            None => db.add_invitation(fresh, campaign).map(|()| fresh.to_owned()),
        })?)
    }

    /// Seats a guest at a table, and returns them with their secret. It is `fresh` unless they are there `already`.
    pub fn seat_guest(&self, campaign: i64, already: Option<Guest>, fresh: &str) -> Result<(Guest, String), Error> {
        self.write(|db| {
            let seated: Vec<_> = db.guests()?.into_iter().filter(|(guest, _)| guest.campaign == campaign).collect();
            match seated.iter().find(|&&(guest, _)| Some(guest) == already) {
                Some((guest, secret)) => Ok(db.renew_guest(guest.id).map(|()| (*guest, secret.clone()))?),
                None if seated.len() >= MOST_GUESTS => Err(Error::TableFull),
                None => Ok((db.add_guest(campaign, fresh)?, fresh.to_owned())),
            }
        })
    }
}
