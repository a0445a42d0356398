//! Potions and magic items: what is found and sold at each level, and who can take what.

use std::ops::RangeInclusive;

use combat::Sheet;
use rules::{Dice, Hero, Item, MAX_COUNTERS, Rarity, Stream};

use crate::permission::{MOST_POTIONS, require};
use crate::{Command, Game, Refusal};

/// What the market has besides potions of healing. It changes with each new floor.
const POTIONS_ON_SALE: usize = 3;
const ITEMS_ON_SALE: usize = 6;
/// A room with gold in it holds something magical this seldom.
const ONE_FIND_IN: u8 = 3;
/// Set apart from the streams of floors and of side dice.
const MARKET_DICE: u64 = 1 << 53;
const TREASURE_DICE: u64 = 1 << 54;
/// For each level of a party that starts at the 5th or higher, so that it can pay for its spells' materials.
const SAVINGS_A_LEVEL: u32 = 100;

/// In gold pieces.
pub fn selling_price(item: &Item) -> u32 {
    item.price() / 2
}

impl Game {
    /// Gives a new party what it would have put by on the way to its level.
    #[must_use]
    pub fn with_savings(mut self) -> Self {
        let level = self.party.profile.apl as u32;
        self.progress.gold += if level < 5 { 0 } else { SAVINGS_A_LEVEL * level };
        self
    }

    /// With what has been spent in a fight that is going on taken off.
    pub fn gold(&self) -> u32 {
        self.fight().and_then(|fight| fight.purse()).unwrap_or(self.progress.gold)
    }

    pub fn hoard(&self) -> impl Iterator<Item = &'static Item> {
        self.progress.hoard.iter().filter_map(|name| Item::of(self.party.profile.ruleset, name).ok())
    }

    /// The potions and the magic items that a hero could hand over.
    pub fn belongings(&self, hero: usize) -> impl Iterator<Item = &'static Item> {
        let spec = &self.party.heroes[hero].spec;
        let worn = spec.items.iter().filter_map(|name| Item::of(spec.edition(), name).ok());
        worn.chain(self.progress.members[hero].pack().map(|(potion, _)| potion))
    }

    fn rarities(&self) -> RangeInclusive<Rarity> {
        match self.party.profile.apl as u8 {
            ..5 => Rarity::Uncommon..=Rarity::Uncommon,
            5..11 => Rarity::Uncommon..=Rarity::Rare,
            11..17 => Rarity::Rare..=Rarity::VeryRare,
            17.. => Rarity::VeryRare..=Rarity::Legendary,
        }
    }

    /// What can be bought, cheapest first. It is empty out of town.
    pub fn market(&self) -> Vec<&'static Item> {
        let rarest = *self.rarities().end();
        let mut all: Vec<&Item> = Item::all_of(self.party.profile.ruleset)
            .iter()
            .filter(|it| it.rarity <= rarest && self.level().is_none())
            .collect();
        Dice::seeded(self.progress.seed, Stream::Stocking, MARKET_DICE | self.levels.len() as u64).shuffle(&mut all);
        let (potions, items): (Vec<&Item>, _) = all.into_iter().partition(|item| item.is_potion());
        let (mut wares, others): (Vec<&Item>, _) =
            potions.into_iter().partition(|potion| potion.carried(1).is_some_and(|drink| drink.heals()));
        wares.extend(others.into_iter().take(POTIONS_ON_SALE));
        wares.extend(items.into_iter().take(if self.party.stand_ins { 0 } else { ITEMS_ON_SALE }));
        wares.sort_by_key(|item| (item.price(), item.name()));
        wares
    }

    /// What lies with a room's gold on a random floor, if anything: a potion, or an item that some hero can use.
    pub(crate) fn find_in(&self, level: usize, room: usize) -> Option<&'static Item> {
        let place = TREASURE_DICE | (level as u64) << 16 | room as u64;
        let mut dice = Dice::seeded(self.progress.seed, Stream::Stocking, place);
        if dice.roll(ONE_FIND_IN) != 1 {
            return None;
        }
        let is_potion = dice.roll(2) == 1 || self.party.stand_ins;
        let fits = |item: &&Item| item.is_potion() == is_potion && self.rarities().contains(&item.rarity);
        let mut items: Vec<&Item> = Item::all_of(self.party.profile.ruleset).iter().filter(fits).collect();
        dice.shuffle(&mut items);
        items.into_iter().find(|item| is_potion || self.party.heroes.iter().any(|hero| hero.with_item(item).is_ok()))
    }

    /// Whether a hero can carry a potion, or use a magic item.
    pub fn check_taker(&self, hero: usize, item: &Item) -> Result<(), Refusal> {
        let member = self.member(hero)?;
        require(!member.is_dead(), Refusal::Unable(self.name(hero)))?;
        if !item.is_potion() {
            require(!self.party.stand_ins, Refusal::StandIns)?;
            return Ok(self.party.heroes[hero].with_item(item).map(drop)?);
        }
        let has_room = match member.count_of(item) {
            0 => self.party.heroes[hero].creature.counters().len() + member.pack().count() < MAX_COUNTERS,
            count => count < MOST_POTIONS,
        };
        require(has_room, Refusal::Laden(self.name(hero)))
    }

    /// The item, if that hero has it, or with none given, the hoard.
    pub(crate) fn held(&self, holder: Option<usize>, name: &str) -> Result<&'static Item, Refusal> {
        let item = Item::of(self.party.profile.ruleset, name)?;
        let is_it = |own: &Item| own.name() == item.name();
        let has_it = match holder {
            Some(hero) => self.member(hero).map(|_| self.belongings(hero).any(is_it))?,
            None => self.hoard().any(is_it),
        };
        let holder = holder.map_or("the party's hoard".to_owned(), |hero| self.name(hero));
        require(has_it, Refusal::NotHeld { holder, item: item.name() }).map(|()| item)
    }

    /// The item, if it is on sale and the party can pay for it.
    pub fn affordable(&self, name: &str) -> Result<&'static Item, Refusal> {
        require(self.level().is_none(), Refusal::NotInTown)?;
        let (item, gold) = (Item::of(self.party.profile.ruleset, name)?, self.progress.gold);
        require(self.market().iter().any(|ware| ware.name() == item.name()), Refusal::NotOnSale(item.name()))?;
        require(gold >= item.price(), Refusal::TooPoor { price: item.price(), gold }).map(|()| item)
    }

    /// Whoever's attacks gain most by an item, or else whoever has least already.
    pub fn best_taker(&self, item: &Item) -> Option<usize> {
        let threat = |hero: &Hero| Sheet::new(hero.creature.clone()).map_or(0, |sheet| sheet.threat() as i32);
        let gain = |hero: &Hero| hero.with_item(item).map_or(0, |fitted| threat(&fitted) - threat(hero));
        let takers = (0..self.party.heroes.len()).filter(|&hero| self.check_taker(hero, item).is_ok());
        takers.min_by_key(|&hero| {
            (if item.is_potion() { 0 } else { -gain(&self.party.heroes[hero]) }, self.belongings(hero).count())
        })
    }

    /// What the autopilot sees to where it is safe: levels, then the hoard. In town it sells what nobody can use.
    pub(crate) fn chore(&self) -> Option<Command> {
        if let Some(hero) = self.progress.members.iter().position(|member| member.level_due) {
            return Some(Command::LevelUp { hero, answers: rules::Answers::new() });
        }
        self.hoard().find_map(|item| match (self.best_taker(item), item.name().to_owned()) {
            (Some(hero), item) => Some(Command::Give { item, from: None, to: Some(hero) }),
            (None, item) => self.level().is_none().then_some(Command::Sell { item, from: None }),
        })
    }
}
