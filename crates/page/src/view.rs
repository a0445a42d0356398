//! What the server hands over to be drawn.

use rules::Ruleset;
use table::{HeroPanel, LogLine, Screen};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct HomeView {
    /// What is offered first for a new campaign.
    pub ruleset: Ruleset,
    /// The last played comes first.
    pub campaigns: Vec<CampaignCard>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CampaignCard {
    pub id: i64,
    pub name: String,
    /// Who is in the party, in a line.
    pub party: String,
    pub ruleset: Ruleset,
    /// Where they are, in a few words. It may be empty.
    pub whereabouts: String,
}

/// One campaign's table, as one viewer sees it.
#[derive(Debug, Clone, Copy)]
pub struct TableView<'a> {
    pub id: i64,
    pub name: &'a str,
    pub ruleset: Ruleset,
    pub revision: u64,
    pub screen: &'a Screen,
    /// The latest lines, oldest first. Only the whole document shows them.
    pub log: &'a [LogLine],
    pub is_host: bool,
    /// One for each hero, in party order.
    pub claims: &'a [Claim],
    pub may_undo: bool,
    /// A fight has ended, and can be looked back on.
    pub has_review: bool,
    /// Whether other devices can join.
    pub on_lan: bool,
    /// For a big screen that everyone watches.
    pub map_only: bool,
    /// The names that [`table::Descent`] takes.
    pub themes: &'a [String],
    pub dungeons: &'a [String],
    /// The lesson that is being played, if one is.
    pub lesson: Option<&'a table::LessonPanel>,
}

impl TableView<'_> {
    pub(crate) fn claim(&self, hero: usize) -> Claim {
        self.claims.get(hero).copied().unwrap_or(Claim::Unclaimed)
    }

    /// Which buttons to show. It is the server that refuses an order.
    pub(crate) fn may_play(&self, hero: usize) -> bool {
        self.is_host || self.claim(hero) == Claim::Mine
    }

    pub(crate) fn playable(&self) -> impl Iterator<Item = (usize, &HeroPanel)> {
        self.screen.heroes.iter().enumerate().filter(|&(place, _)| self.may_play(place))
    }
}

/// Who plays a hero.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    Mine,
    Theirs,
    Unclaimed,
}
