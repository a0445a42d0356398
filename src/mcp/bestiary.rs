//! Looking monsters up, and adding them.

use balance::Role;
use formats::import::{self, Upload};
use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::CallToolResult;
use rmcp::{tool, tool_router};
use rules::Ruleset;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::Tools;
use crate::service::{Error, ImportOptions, ImportReport, MonsterFilter, MonsterOutcome, Service};

const USUAL_LIMIT: usize = 25;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Search {
    /// Each is part of a name, or begins a tag.
    words: String,
    /// Whole tags, all of which a monster must have.
    tags: Vec<String>,
    role: Option<Role>,
    /// The lowest challenge rating, such as 0.25.
    min_cr: Option<f64>,
    max_cr: Option<f64>,
    /// The most to list. It is 25 unless given.
    limit: Option<usize>,
    /// "2014" or "2024".
    ruleset: Option<Ruleset>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Named {
    name: String,
    /// "2014" or "2024".
    ruleset: Option<Ruleset>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewMonster {
    /// As the Monster Manual prints one, in plain text or Markdown. Only its stock wordings become mechanics.
    stat_block: String,
    /// Such as a family and a place, which blueprint_guide lists.
    #[serde(default)]
    tags: Vec<String>,
    /// Lets it take the place of one of the user's own monsters of that name.
    #[serde(default)]
    replace: bool,
    /// Says what is understood, and stores nothing.
    #[serde(default)]
    dry_run: bool,
    /// "2014" or "2024".
    ruleset: Option<Ruleset>,
}

#[tool_router(router = bestiary_tools, vis = "pub(super)")]
impl Tools {
    /// Finds monsters, built in and the user's own, that meet every filter.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn search_bestiary(&self, Parameters(search): Parameters<Search>) -> CallToolResult {
        let Search { words, tags, role, min_cr, max_cr, limit, ruleset } = search;
        let ruleset = self.ruleset(ruleset);
        self.ask(move |service| {
            let mut monsters =
                service.monsters(MonsterFilter { words, tags, role, ruleset, ..MonsterFilter::default() })?;
            monsters.retain(|own| (min_cr.unwrap_or(0.0)..=max_cr.unwrap_or(f64::MAX)).contains(&own.cr));
            let found = monsters.len();
            monsters.truncate(limit.unwrap_or(USUAL_LIMIT));
            Ok(json!({ "found": found, "monsters": monsters }))
        })
        .await
    }

    /// Gives one monster's figures, and its stat block as it is played.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn get_monster(&self, Parameters(Named { name, ruleset }): Parameters<Named>) -> CallToolResult {
        let ruleset = self.ruleset(ruleset);
        self.ask(move |service| {
            let monster = service.monster(ruleset, &name)?;
            Ok(json!({ "stat_block": present::stat_block(&monster.monster), "monster": monster }))
        })
        .await
    }

    /// Adds a monster from its stat block. Undercroft works out its damage per round, and lists as `unmodelled`
    /// whatever it cannot play. Call rate_encounter to see how hard it really is.
    #[tool(annotations(open_world_hint = false))]
    async fn add_monster(&self, Parameters(new): Parameters<NewMonster>) -> CallToolResult {
        let ruleset = self.ruleset(new.ruleset);
        self.ask(move |service| {
            if !new.replace && !new.dry_run {
                let tried = new.import(service, ruleset, true)?;
                if let Some(own) = tried.monsters.into_iter().find(|own| own.outcome == MonsterOutcome::Updated) {
                    return Err(Error::WouldReplace(own.saved_as));
                }
            }
            Ok(json!({ "monsters": new.import(service, ruleset, new.dry_run)?.monsters }))
        })
        .await
    }
}

impl NewMonster {
    fn import(&self, service: &mut Service, ruleset: Ruleset, dry_run: bool) -> Result<ImportReport, Error> {
        let mut haul =
            import::read(&[Upload { name: "Assistant".into(), bytes: self.stat_block.clone().into() }], ruleset);
        if let Some(problem) = haul.problems.drain(..).next() {
            return Err(Error::File(problem));
        }
        if haul.monsters.is_empty() {
            return Err(Error::NoStatBlock);
        }
        for monster in haul.monsters.iter_mut().map(|found| &mut found.understood.monster) {
            for tag in &self.tags {
                let tag = tag.trim().to_lowercase();
                monster.creature.tags.extend((!tag.is_empty() && !monster.has_tag(&tag)).then_some(tag));
            }
            monster.creature.validate()?;
        }
        let monsters = import::Haul { monsters: haul.monsters, ..import::Haul::default() };
        service.import(monsters, &ImportOptions { dry_run, ..ImportOptions::default() })
    }
}
