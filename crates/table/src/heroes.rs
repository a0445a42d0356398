//! Each hero's card and sheet.

use combat::Fight;
use crawl::{Game, View, selling_price};
use present::words::joined;
use present::{Sheet, absent_states, token_states};
use rules::{Answers, Hero, Item, Life, MAX_LEVEL, Recovery, Vitals, xp_for_level};

use crate::{Answer, Habit, HeroPanel, Seat, Supply, Topic, Ware};

/// A hero as they are at this moment. `None` if the party has no such hero.
pub fn hero_sheet(game: &Game, index: usize) -> Option<Sheet> {
    let (hero, member) = (game.party.heroes.get(index)?, game.member_now(index));
    let mut sheet = Sheet::of_hero(hero, &member.vitals);
    let potions = joined(member.pack().map(|(potion, count)| format!("{} x{count}", potion.name())), ", ");
    sheet.facts.splice(1..1, (!potions.is_empty()).then(|| ("Potions".to_owned(), potions)));
    sheet.about.push(format!("{} XP", member.xp));
    if let Some(fight) = game.fight()
        && let Some(who) = fight.everyone().iter().find(|&who| game.hero_of(who) == Some(index))
        && fight.form_of(who).is_some()
    {
        sheet.add_form(&fight.sheet(who).creature, fight.hit_points(who));
    }
    Some(sheet)
}

pub(crate) fn ware(item: &Item, price: fn(&Item) -> u32) -> Ware {
    let (name, about) = (item.name().to_owned(), item.about().to_owned());
    Ware { name, about, rarity: item.rarity.to_string(), price: price(item) }
}

pub(crate) fn slot_name(level: u8) -> String {
    format!("Level {level} slots")
}

/// A hero's spell slots and limited features.
pub(crate) fn spendables(hero: &Hero, vitals: &Vitals) -> Vec<Supply> {
    let creature = &hero.creature;
    let supply = |name: String, left: u8, of: u8| Supply { name, left, of, spendable: true };
    let slots = (1..=9).filter(|&level| creature.slots(level) > 0);
    let slots = slots.map(|level| supply(slot_name(level), vitals.slots_left(creature, level), creature.slots(level)));
    let counters = creature.counters().into_iter().zip(vitals.uses_spent);
    let counters = counters.filter(|(counter, _)| counter.recovery != Recovery::Turn);
    slots
        .chain(counters.map(|(counter, spent)| {
            supply(counter.name.to_owned(), counter.count.saturating_sub(spent), counter.count)
        }))
        .collect()
}

pub(crate) fn hero_panel(game: &Game, index: usize, fight: Option<&Fight<'_>>, view: Option<&View>) -> HeroPanel {
    let (hero, member) = (&game.party.heroes[index], game.member_now(index));
    let (creature, vitals) = (&hero.creature, member.vitals);
    let own = |tokens: fn(&View) -> &Vec<crawl::Token>| {
        view.into_iter().flat_map(tokens).find(|token| game.hero_of(token.id) == Some(index))
    };
    let (on_map, absent) = (own(|view| &view.tokens), own(|view| &view.absent));
    let token = on_map.or(absent);
    let mut states = match (vitals.life, on_map, absent) {
        (Life::Dead, ..) => vec!["dead".to_owned()],
        (_, Some(token), _) => token_states(token),
        (_, _, Some(token)) => absent_states(token),
        (Life::Up, ..) => Vec::new(),
        _ => vec!["out cold".to_owned()],
    };
    if let Some(spell) = fight.zip(token).and_then(|(fight, token)| fight.concentration(token.id)) {
        let spell = rules::base_and_variant(spell).0;
        states.retain(|state| state != spell);
        states.push(format!("concentrating on {spell}"));
    }
    states.extend(vitals.afflictions.iter().map(|affliction| affliction.to_string()));
    states.extend((vitals.exhaustion > 0).then(|| format!("exhaustion {}", vitals.exhaustion)));
    let in_form = token.filter(|token| token.form.is_some());
    let may = |topic: Topic| game.check(&topic.command(index, Answers::new())).is_ok();
    let mut supplies = spendables(hero, &vitals);
    let potions = member.pack().fold(0_u8, |all, (_, count)| all.saturating_add(count));
    let kit = [("Hit dice", vitals.hit_dice_left(creature), hero.level), ("Potions", potions, potions)];
    supplies.extend(kit.into_iter().filter(|&(_, _, of)| of > 0).map(|(name, left, of)| Supply {
        name: name.to_owned(),
        left,
        of,
        spendable: false,
    }));
    HeroPanel {
        name: hero.name().to_owned(),
        class: hero.class.clone(),
        classes: hero.title(),
        level: hero.level,
        hit_points: in_form.map_or(vitals.hit_points, |token| token.hit_points),
        maximum: in_form.map_or(vitals.maximum(creature), |token| token.maximum),
        temporary_hit_points: vitals.temporary_hit_points,
        armor_class: fight
            .zip(token)
            .map_or(creature.standing_armor_class(), |(fight, token)| fight.actor(token.id).armor_class),
        states,
        down: vitals.life != Life::Up,
        supplies,
        buttons: member.buttons().map(|action| action.name.clone()).collect(),
        habits: member.habits.iter().map(habit).collect(),
        xp: member.xp,
        next_level_xp: (!game.party.stand_ins && hero.level < MAX_LEVEL).then(|| xp_for_level(hero.level + 1)),
        may_level_up: may(Topic::LevelUp),
        may_prepare: may(Topic::Prepare),
        items: game.belongings(index).map(|item| ware(item, selling_price)).collect(),
        seat: match member.seat {
            crawl::Seat::Autopilot => Seat::Autopilot,
            crawl::Seat::Player => Seat::Player,
            crawl::Seat::PlayerWithDice => Seat::PlayerWithDice,
        },
        token: token.map(|token| token.id.0),
    }
}

fn habit((reaction, habit): (&String, &crawl::Habit)) -> Habit {
    let answer = match habit {
        crawl::Habit::Autopilot => Answer::Autopilot,
        crawl::Habit::Never => Answer::Never,
    };
    Habit { reaction: reaction.clone(), answer }
}
