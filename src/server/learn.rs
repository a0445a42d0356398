//! The pages where a learner chooses what to do. What they change goes through the JSON API.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::routing::get;
use axum::{Extension, Router};
use page::learn::{FirstHourView, LearnView};
use serde::Deserialize;

use super::App;
use super::api::PartyInput;
use super::learner::Learning;
use super::pages::{Page, html};
use super::visit::{Host, Visitor};

pub fn router() -> Router<Arc<App>> {
    Router::new().route("/learn", get(lessons)).route("/learn/hero", get(first_hour))
}

/// A guest sees their own progress, and nothing of the host's campaigns.
async fn lessons(
    State(app): State<Arc<App>>,
    Extension(visitor): Extension<Visitor>,
    Learning(learner): Learning,
) -> Page {
    let guest_at = visitor.guest().map(|guest| guest.campaign);
    let ruleset = app.edition(learner.ruleset);
    let draw = app.office.ask(move |service| {
        let (lessons, progress) = (service.lessons(ruleset)?, service.progress(learner.id)?);
        let mut view = LearnView { ruleset, lessons, progress, guest_at, under_way: None, parties: Vec::new() };
        if guest_at.is_none() {
            view.under_way = service.lesson_under_way(learner.id)?.filter(|(_, attempt)| !attempt.is_over());
            let campaigns = service.campaigns_by_last_played()?.into_iter().filter(|campaign| !campaign.stand_ins);
            view.parties = campaigns
                .map(|campaign| {
                    (campaign.name, campaign.members.into_iter().map(|hero| (hero.name, hero.class)).collect())
                })
                .collect();
        }
        Ok(page::learn::lessons(&view))
    });
    draw.await.map(html)
}

/// A party and a place in it, or else a ready-made hero's class and level.
#[derive(Debug, Deserialize)]
#[serde(default)]
struct HeroQuery {
    party: Option<String>,
    hero: usize,
    class: String,
    level: String,
}

impl Default for HeroQuery {
    fn default() -> Self {
        Self { party: None, hero: 0, class: "fighter".to_owned(), level: "1".to_owned() }
    }
}

async fn first_hour(
    Host(app): Host,
    Learning(learner): Learning,
    Query(HeroQuery { party, hero, class, level }): Query<HeroQuery>,
) -> Page {
    let ruleset = app.edition(learner.ruleset);
    let party = party.unwrap_or_else(|| format!("{class} {level}"));
    let draw = app.office.ask(move |service| {
        let hour = service.first_hour(PartyInput::Text(party.clone()).source(service)?.or_in(ruleset), hero)?;
        Ok(page::learn::first_hour(&FirstHourView {
            ruleset: hour.ruleset,
            party: &party,
            hero,
            drills: &hour.drills,
            card: &hour.card,
        }))
    });
    draw.await.map(html)
}
