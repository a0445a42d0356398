//! `serve`.

use std::io::{self, Write};

use anstyle::{AnsiColor, Color, Style};
use clap::Args;
use serde_json::json;

use super::page::note;
use super::{Context, Error, values};
use crate::server::{Invitation, Options, Server};

const USUAL_PORT: u16 = 7420;
/// A scanner wants dark squares on light, whatever the terminal's own colours.
const QR_COLORS: Style = AnsiColor::BrightWhite.on_default().bg_color(Some(Color::Ansi(AnsiColor::Black)));

#[derive(Debug, Args)]
pub struct Serve {
    /// If it is taken, or 0, any free one is used
    #[arg(long, value_name = "N", default_value_t = USUAL_PORT, allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--port", 0..=u16::MAX))]
    port: u16,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Let friends on the same network join, with a QR code
    #[arg(long)]
    lan: bool,
    /// End the earlier invitations, and free the heroes that guests have claimed
    #[arg(long)]
    forget_guests: bool,
}

impl Default for Serve {
    fn default() -> Self {
        Self { port: USUAL_PORT, no_open: false, lan: false, forget_guests: false }
    }
}

impl Serve {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let Self { port, no_open, lan, forget_guests } = self;
        let options = Options {
            folder: context.folder.clone(),
            port,
            lan,
            forget_guests,
            seed: context.seed.given(),
            ruleset: context.ruleset(),
        };
        let server = Server::bind(options)?;
        let (url, invitation) = (server.url(), server.invitation());
        // Whoever started the server may read the first line and no more.
        _ = announce(&url, invitation.as_ref(), context.json);
        if ![0, server.port()].contains(&port) {
            note(&format!("Port {port} is not free, so this is port {}.", server.port()));
        }
        if invitation.is_some_and(|invitation| !invitation.is_reachable) {
            note("This machine is on no network, so other devices cannot reach it.");
        }
        if !no_open && open::that_detached(&url).is_err() {
            note("No browser could be opened. Open the address above in one.");
        }
        Ok(server.run()?)
    }
}

fn announce(url: &str, invitation: Option<&Invitation>, as_json: bool) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    if as_json {
        return writeln!(out, "{}", json!({ "url": url, "invitation": invitation.map(|it| &it.link) }));
    }
    writeln!(out, "Undercroft is at {url}")?;
    if let Some(invitation) = invitation {
        writeln!(out, "Once you have opened a game, friends join it at {}", invitation.link)?;
        invitation.qr_text().lines().try_for_each(|row| writeln!(out, "{QR_COLORS}{row}{QR_COLORS:#}"))?;
    }
    writeln!(out, "Every move is saved as it is made. Press Ctrl-C to stop.")
}
