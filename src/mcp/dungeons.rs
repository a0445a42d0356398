//! Blueprints, from saving one to locking it for a party.

use author::Workshop;
use balance::{Difficulty, Role, Shape};
use dungeon::{Blueprint, Feature, Outline, RoomSize};
use rmcp::handler::server::wrapper::Parameters;
use rmcp::model::CallToolResult;
use rmcp::{tool, tool_router};
use rules::Ruleset;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Tools;
use crate::service::{Arrival, Entered, Error, PartyInput, Unreadable};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NewBlueprint {
    /// {name, description, rooms: [{id, name, description, exits: [ids], encounter_slot: {difficulty, tags, roles},
    /// feature, treasure: {gold, potions}, traps: [{name}]}]}. A room needs only its id. The first is the entrance,
    /// and exits work both ways.
    blueprint: Map<String, Value>,
    /// A campaign's name, or a list of heroes, that its fights must suit. With none, heroes of any level will do.
    #[schemars(with = "Option<String>")]
    party: Option<PartyInput>,
    /// "2014" or "2024". With none, it is the blueprint's own, or else the party's.
    ruleset: Option<Ruleset>,
    /// Lets it take the place of a stored blueprint of that name.
    #[serde(default)]
    replace: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Edition {
    /// "2014" or "2024".
    ruleset: Option<Ruleset>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Named {
    name: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Entry {
    /// The name of a stored or built-in one.
    blueprint: String,
    campaign: String,
    seed: Option<u64>,
}

#[tool_router(router = dungeon_tools, vis = "pub(super)")]
impl Tools {
    /// Gives the words that a blueprint may use, an example, and the names of the blueprints that there are.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn blueprint_guide(&self, Parameters(Edition { ruleset }): Parameters<Edition>) -> CallToolResult {
        let ruleset = self.ruleset(ruleset);
        self.ask(move |service| {
            let stored = service.blueprints()?;
            let all = stored.iter().map(|own| &own.blueprint).chain(Blueprint::built_in());
            let tags = service.workshop(None, ruleset)?.tags();
            Ok(json!({
                "encounter_slot": { "difficulty": Difficulty::ALL, "tags": tags, "roles": Role::ALL, "shape": Shape::ALL },
                "room": { "size": RoomSize::ALL, "shape": Outline::ALL, "feature": Feature::ALL },
                "traps": Workshop::traps().collect::<Vec<_>>(),
                "example": Blueprint { ruleset, ..Blueprint::built_in()[0].clone() },
                "blueprints": all.map(|own| &own.name).collect::<Vec<_>>(),
            }))
        })
        .await
    }

    /// Gives a stored or built-in blueprint, to read or to change and save.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    async fn get_blueprint(&self, Parameters(Named { name }): Parameters<Named>) -> CallToolResult {
        self.ask(move |service| Ok(service.blueprint_called(&name)?.0)).await
    }

    /// Stores a blueprint, which says what each room is for and leaves the monsters to Undercroft. It is refused, with
    /// its faults, unless its rooms join up and every fight can be filled.
    #[tool(annotations(open_world_hint = false))]
    async fn save_blueprint(&self, Parameters(new): Parameters<NewBlueprint>) -> CallToolResult {
        let NewBlueprint { blueprint, party, ruleset, replace } = new;
        let (names_its_own, usual) = (blueprint.contains_key("ruleset"), self.ruleset);
        self.ask(move |service| {
            let mut blueprint: Blueprint = serde_path_to_error::deserialize(Value::Object(blueprint))
                .map_err(|error| Unreadable::from_serde(&error.to_string()))?;
            let party = party.map(|party| party.source_in(service, ruleset)).transpose()?;
            let own = ruleset.or(names_its_own.then_some(blueprint.ruleset));
            let workshop = service.workshop(party, own.unwrap_or(usual))?;
            blueprint.ruleset = own.unwrap_or(workshop.ruleset());
            workshop.check(&blueprint).map_err(Error::UnfitBlueprint)?;
            if !replace && service.import_blueprint(&blueprint, true)?.outcome == Arrival::Updated {
                return Err(Error::WouldReplace(blueprint.name));
            }
            service.import_blueprint(&blueprint, false)
        })
        .await
    }

    /// Locks a blueprint for a campaign's party: lays it out, fills each fight and forecasts it. The user can then play
    /// it. If the campaign has a dungeon of that name, that one is given, unchanged.
    #[tool(annotations(destructive_hint = false, idempotent_hint = true, open_world_hint = false))]
    async fn enter_blueprint(
        &self,
        Parameters(Entry { blueprint, campaign, seed }): Parameters<Entry>,
    ) -> CallToolResult {
        let drawn = self.seed(seed);
        self.ask(move |service| {
            if let Some(id) = service.dungeon_id(&campaign, &blueprint)? {
                return Ok(json!({ "already_locked": true, "dungeon": service.locked_dungeon(id)?.dungeon }));
            }
            let (blueprint, own_seed) = service.blueprint_called(&blueprint)?;
            let Entered { dungeon, already_locked } =
                service.enter_dungeon(&campaign, &blueprint, None, seed.or(own_seed).unwrap_or(drawn))?;
            Ok(json!({ "already_locked": already_locked, "dungeon": dungeon }))
        })
        .await
    }
}
