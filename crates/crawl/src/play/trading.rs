//! Finding, buying, selling and handing over potions and magic items.

use rules::Item;

use super::Play;
use crate::{Event, POTION_PRICE, Refusal, selling_price};

impl Play<'_> {
    /// A locked dungeon holds only what its author put there.
    pub(super) fn find_item(&mut self, room: usize) {
        let may_hold = self.is_watched() && self.level().exploration.dungeon.is_none();
        if let Some(item) = may_hold.then(|| self.game.find_in(self.level_index(), room)).flatten() {
            self.game.progress.hoard.push(item.name().to_owned());
            self.events.push(Event::ItemFound { item: item.name().to_owned(), about: item.about().to_owned() });
        }
    }

    pub(super) fn buy(&mut self, hero: usize, name: &str) -> Result<(), Refusal> {
        let item = self.game.affordable(name)?;
        self.put(Some(hero), item)?;
        self.game.progress.gold -= item.price();
        let (price, gold) = (item.price(), self.game.progress.gold);
        self.events.push(Event::ItemBought { hero: self.game.name(hero), item: item.name().to_owned(), price, gold });
        Ok(())
    }

    pub(super) fn buy_potion(&mut self, hero: usize) {
        let progress = &mut self.game.progress;
        progress.gold -= POTION_PRICE;
        progress.members[hero].potions += 1;
        self.events.push(Event::PotionBought {
            hero: self.game.name(hero),
            price: POTION_PRICE,
            gold: self.game.progress.gold,
        });
    }

    pub(super) fn sell(&mut self, from: Option<usize>, name: &str) -> Result<(), Refusal> {
        let item = self.take(from, name)?;
        let (price, gold) = (selling_price(item), &mut self.game.progress.gold);
        *gold = gold.saturating_add(price);
        self.events.push(Event::ItemSold { item: item.name().to_owned(), price, gold: *gold });
        Ok(())
    }

    pub(super) fn give(&mut self, name: &str, from: Option<usize>, to: Option<usize>) -> Result<(), Refusal> {
        let item = self.take(from, name)?;
        self.put(to, item)?;
        self.events.push(Event::ItemGiven { item: item.name().to_owned(), hero: to.map(|hero| self.game.name(hero)) });
        Ok(())
    }

    fn take(&mut self, from: Option<usize>, name: &str) -> Result<&'static Item, Refusal> {
        let item = self.game.held(from, name)?;
        let progress = &mut self.game.progress;
        match from {
            None => drop(progress.hoard.iter().position(|own| own == item.name()).map(|at| progress.hoard.remove(at))),
            Some(hero) if item.is_potion() => {
                let member = &mut progress.members[hero];
                member.carry(item, member.count_of(item) - 1);
            }
            Some(hero) => {
                let (old, vitals) = (&self.game.party.heroes[hero], progress.members[hero].vitals);
                let stripped = old.without_item(item)?;
                // Spent charges are counted on the hero, and would be forgotten.
                let kept = vitals
                    .carried_over(&old.creature, &stripped.creature)
                    .carried_over(&stripped.creature, &old.creature);
                if kept.uses_spent != vitals.uses_spent {
                    return Err(Refusal::Depleted(item.name()));
                }
                self.remake(hero, stripped);
            }
        }
        Ok(item)
    }

    fn put(&mut self, to: Option<usize>, item: &Item) -> Result<(), Refusal> {
        let Some(hero) = to else {
            self.game.progress.hoard.push(item.name().to_owned());
            return Ok(());
        };
        self.game.check_taker(hero, item)?;
        if item.is_potion() {
            let member = &mut self.game.progress.members[hero];
            member.carry(item, member.count_of(item) + 1);
        } else {
            self.remake(hero, self.game.party.heroes[hero].with_item(item)?);
        }
        Ok(())
    }
}
