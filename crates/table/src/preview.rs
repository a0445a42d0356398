//! What pointing at a square would lead to.

use combat::{Aim, Choice, CreatureId, Square};
use crawl::{Awaiting, Game, Zone};
use present::words::{aside, percent};
use present::{Audience, describe_plan, square_name, zone_notes};
use rules::Target;

use crate::menu::{self, Deed};
use crate::offers::{consequences, excuse};
use crate::{Decision, Order, OrderError, Plan, Preview, Spot, commands};

/// With no offer chosen, a square is walked to, and a foe is attacked in the best way that uses nothing up.
pub fn preview(game: &Game, offer: Option<&str>, spot: Spot) -> Preview {
    preview_for(game, Audience::Players, offer, spot)
}

/// The same for the game master, who may be playing a monster.
pub fn whole_preview(game: &Game, offer: Option<&str>, spot: Spot) -> Preview {
    preview_for(game, Audience::GameMaster, offer, spot)
}

fn preview_for(game: &Game, audience: Audience, offer: Option<&str>, spot: Spot) -> Preview {
    let awaited = Decision::awaited(game, audience);
    let is_awaited = awaited.is_some();
    let decision = awaited.or_else(|| Decision::of(game));
    let zones = decision.as_ref().map_or(&[][..], |decision| &decision.view.zones);
    let previewed = match (game.awaiting(), &decision) {
        (_, Some(decision)) if is_awaited => in_fight(game, decision, offer, spot),
        (Awaiting::Exploring, _) => walk(game, spot),
        _ => Err(combat::Refusal::NotNow.into()),
    };
    let mut shown = previewed.unwrap_or_else(|refusal| Preview { text: excuse(refusal), ..Preview::default() });
    shown.notes.extend(zones.iter().filter_map(|zone| zone_met(zone, spot, &shown.path)).collect::<Vec<_>>());
    shown
}

/// What a zone does, if it is pointed at or lies across the way.
fn zone_met(zone: &Zone, spot: Spot, path: &[Spot]) -> Option<String> {
    let covers = |&spot: &Spot| zone.squares.contains(&spot.into());
    let place = if covers(&spot) { "in" } else { path.iter().any(covers).then_some("crosses")? };
    Some(format!("{place} {}{}", zone.name, aside(zone_notes(zone))))
}

fn walk(game: &Game, to: Spot) -> Result<Preview, OrderError> {
    let route = game.route_to(to.into())?;
    let traps = game.view().map(|view| view.traps).unwrap_or_default();
    let crossed = traps
        .into_iter()
        .filter(|(_, square)| route.contains(square))
        .map(|(name, _)| format!("crosses a trap: {name}"));
    Ok(Preview {
        text: if route.is_empty() {
            "The party is here.".to_owned()
        } else {
            format!("Walk to {}", square_name(to.into()))
        },
        notes: (!route.is_empty()).then(|| format!("{} ft", 5 * route.len())).into_iter().chain(crossed).collect(),
        order: (!route.is_empty()).then_some(Order::Move { to }),
        path: route.into_iter().map(Spot::from).collect(),
        ..Preview::default()
    })
}

fn in_fight(game: &Game, decision: &Decision<'_>, offer: Option<&str>, spot: Spot) -> Result<Preview, OrderError> {
    let square = Square::from(spot);
    let standing_there = decision.view.tokens.iter().rfind(|token| token.space.contains(square)).map(|token| token.id);
    let entries = menu::entries(game, Some(decision));
    let take =
        |offer: &str, targets: Vec<u8>, square: Option<Spot>| Order::Take { offer: offer.to_owned(), targets, square };
    let (plan, order) = match (offer, standing_there) {
        (Some(offer), _) => {
            let entry = entries.iter().find(|entry| entry.id == offer).ok_or(OrderError::NotOffered)?;
            let takes_square = matches!(entry.deed, Deed::Use(action)
                if matches!(decision.fight.power(decision.who, action).action.target, Target::Area(_) | Target::Teleport(_)));
            let (targets, square) = if takes_square {
                (Vec::new(), Some(spot))
            } else {
                (standing_there.iter().map(|who| who.0).collect(), None)
            };
            (commands::plan(decision, &entry.deed, &targets, square)?, take(offer, targets, square))
        }
        (None, Some(foe)) if decision.fight.foes(decision.who).contains(foe) => {
            let plan = best_attack(decision, foe)?;
            let is_used = |entry: &&menu::Entry| matches!((&entry.deed, plan.last()), (Deed::Use(own), Some(Choice::Use { action, .. })) if own == action);
            let order = match entries.iter().find(is_used) {
                Some(entry) => take(&entry.id, vec![foe.0], None),
                None => Order::Move { to: decision.space_after(&plan).corner().into() },
            };
            (plan, order)
        }
        (None, Some(friend)) => return Ok(Preview { text: decision.fight.name(friend), ..Preview::default() }),
        (None, None) => (vec![Choice::Move(decision.path_to(square)?)], Order::Move { to: spot }),
    };
    Ok(describe(decision, &plan, order))
}

/// Failing an attack, a move toward the foe. Failing that too, why the first weapon cannot be used.
fn best_attack(decision: &Decision<'_>, foe: CreatureId) -> Result<Plan, combat::Refusal> {
    let closing_in = || decision.approach(foe).ok().filter(|_| decision.is_turn()).map(|path| vec![Choice::Move(path)]);
    decision.attacks_on(foe).into_iter().next().or_else(closing_in).map_or_else(
        || {
            decision
                .plan_at(decision.powers().find(|power| power.is_attack()).ok_or(combat::Refusal::NoSuchAction)?, foe)
        },
        Ok,
    )
}

pub(crate) fn describe(decision: &Decision<'_>, plan: &[Choice], order: Order) -> Preview {
    let (fight, who, from) = (&decision.fight, decision.who, decision.space_after(plan));
    let chance = decision.prospect(plan).map(|(_, prospect)| prospect.hit_chance());
    let mut preview = Preview {
        // The path is drawn, so the words are for what follows it.
        text: describe_plan(fight, &plan[plan.len().saturating_sub(1)..]).text,
        notes: consequences(decision, plan),
        chance,
        chance_text: chance.map(percent),
        order: Some(order),
        provokes: decision.provoked_by(plan).iter().map(|foe| foe.0).collect(),
        ..Preview::default()
    };
    if let Some(Choice::Move(path)) = plan.first() {
        preview.path =
            path.squares(fight.actor(who).square).flat_map(|square| decision.mapped(square)).map(Spot::from).collect();
    }
    if let Some(&Choice::Use { action, aim }) = plan.last() {
        let power = fight.power(who, action);
        let caught = fight.caught(who, from, power, aim) & decision.visible();
        preview.caught = (caught - fight.spared(who, power, caught)).iter().map(|other| other.0).collect();
        let squares = match (power.action.target, aim) {
            (Target::Teleport(_), Aim::Square(square)) => vec![square],
            _ => fight.covered(who, from, power, aim),
        };
        preview.area =
            squares.into_iter().filter(|&square| decision.view.terrain(square).is_some()).map(Spot::from).collect();
    }
    preview
}
