//! The screen where files and pasted text are looked over before they are imported.

use std::sync::Arc;

use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use axum::{Json, Router};
use page::prepare::{Arrival, ImportPreview, Newcomer, Remark, import, import_preview};
use statblock::Mark;

use super::Desk;
use crate::server::api::ImportRequest;
use crate::server::pages::{Page, html};
use crate::server::visit::Host;
use crate::server::{App, body};
use crate::service::{ImportedCharacter, ImportedMonster, MonsterOutcome, Service};

/// Each is a drawing of some hundred kilobytes.
const MOST_MAPS: usize = 10;

pub fn router() -> Router<Arc<App>> {
    Router::new().route("/prepare/import", get(|desk: Desk| desk.draw(|_, frame| Ok(import(frame))))).route(
        "/prepare/import/preview",
        post(preview).layer(from_fn_with_state(ImportRequest::MOST_BYTES, body::limit)),
    )
}

/// It is posted only because files do not fit in an address.
async fn preview(Host(app): Host, Json(mut request): Json<ImportRequest>) -> Page {
    request.dry_run = true;
    let draw = |service: &mut Service| {
        let report = request.carry_out(service)?;
        Ok(import_preview(&ImportPreview {
            summary: report.summary(true),
            monsters: report.monsters.iter().map(arrival).collect(),
            has_dungeons: !report.blueprints.is_empty(),
            maps: service.maps_in(&report)?.take(MOST_MAPS).collect(),
            characters: report.characters.iter().map(newcomer).collect(),
            has_campaigns: !report.campaigns.is_empty(),
            problems: report.problems.iter().map(|problem| (problem.place(), problem.message.as_str())).collect(),
        }))
    };
    app.office.change(draw).await.map(html)
}

fn newcomer(ImportedCharacter { hero, updated, listing, notes, .. }: &ImportedCharacter) -> Newcomer<'_> {
    Newcomer { hero, replaces: *updated, listing, notes }
}

fn arrival(imported: &ImportedMonster) -> Arrival<'_> {
    fn remarks(marks: &[Mark]) -> Vec<Remark<'_>> {
        marks.iter().map(|mark| Remark { lines: mark.lines.first..=mark.lines.last, text: &mark.message }).collect()
    }
    Arrival {
        monster: &imported.view.monster,
        saved_as: (imported.outcome != MonsterOutcome::BuiltIn).then_some(&imported.saved_as),
        replaces: imported.outcome == MonsterOutcome::Updated,
        printed: &imported.printed,
        doubts: remarks(&imported.doubts),
        gaps: remarks(&imported.gaps),
    }
}
