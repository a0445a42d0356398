use rules::{Ability, Hero, HeroError, Item, Vitals};

use crate::{action, attack, build, counter, hero};

fn item(name: &str) -> &'static Item {
    Item::named(name).unwrap()
}

fn fighter(items: &str) -> Result<Hero, HeroError> {
    build(&format!("class = 'fighter', level = 1, items = [{items}]"))
}

#[test]
fn every_item_changes_some_hero_or_can_be_drunk() {
    let heroes = [
        Hero::ready_made("paladin", 5).unwrap(),
        build("class = 'wizard', level = 5, weapons = ['shortbow']").unwrap(),
    ];
    for item in Item::all() {
        assert!(item.price() > 0 && item.about().ends_with('.'), "{}", item.name());
        if let Some(potion) = item.carried(1) {
            let mut drinker = heroes[0].creature.clone();
            drinker.actions.push(potion);
            assert_eq!(drinker.validate(), Ok(()));
        } else {
            let changes = |hero: &Hero| hero.with_item(item).is_ok_and(|with| with.creature != hero.creature);
            assert!(heroes.iter().any(changes), "{}", item.name());
        }
    }
    assert_eq!(item("potion of healing").price(), 50);
}

#[test]
fn the_best_magic_goes_to_the_first_weapon_that_it_fits() {
    let armed = fighter("'+1 weapon', 'flame tongue'").unwrap().creature;
    assert_eq!(attack(&armed, "Flame Tongue Longsword"), "+5 1d8+5 or 2d6");
    assert_eq!(attack(&armed, "+1 Javelin"), "+6 1d6+6");

    let veteran = Hero::ready_made("fighter", 6).unwrap().with_item(item("+3 weapon")).unwrap().creature;
    assert!(["+3 Longsword", "+1 Javelin"].iter().all(|name| action(&veteran, name).is_some()));
}

#[test]
fn a_plus_can_be_written_in_the_name_of_a_weapon_or_armor() {
    let armed = hero("class = 'fighter', level = 1, weapons = ['+2 maul', 'Longbow, +1'], armor = 'plate armor +1'");
    assert_eq!((attack(&armed, "+2 Maul"), attack(&armed, "+1 Longbow")), ("+7 2d6+5".into(), "+5 1d8+3".into()));
    assert_eq!(armed.standing_armor_class(), 19);
    assert!(matches!(build("class = 'fighter', level = 1, weapons = ['maul +4']"), Err(HeroError::Unknown(_))));
}

#[test]
fn an_item_that_the_hero_cannot_use_is_refused() {
    for items in [
        "'ring of protection', 'cloak of protection', 'amulet of health', 'stone of good luck'",
        "'ring of protection', 'ring of protection'",
        "'+1 armor', '+2 armor'",
        "'bracers of defense'",
        "'wand of fireballs'",
        "'flame tongue', 'dragon slayer'",
    ] {
        assert!(matches!(fighter(items), Err(HeroError::ItemUnfit { .. })), "{items}");
    }
    assert!(matches!(fighter("'potion of healing'"), Err(HeroError::Potion(_))));
    assert!(build("class = 'rogue', level = 13, items = ['wand of fireballs']").is_ok());
}

#[test]
fn an_item_raises_a_score_only_while_it_is_worn() {
    let plain = build("class = 'fighter', level = 3, hp = 30, ac = 17, scores.con = 14").unwrap();
    let hale = plain.with_item(item("amulet of health")).unwrap().with_item(item("+1 shield")).unwrap();
    assert_eq!((hale.creature.hit_points, hale.creature.standing_armor_class()), (30 + 3 * 2, 18));
    let grown = hale.levelled_up().unwrap().without_item(item("amulet of health")).unwrap();
    assert_eq!((grown.creature.scores.score(Ability::Constitution), grown.creature.hit_points), (14, 38));
}

#[test]
fn a_wand_has_its_own_dc_and_charges() {
    let wizard = hero("class = 'wizard', level = 1, items = ['wand of fireballs']");
    let blast = action(&wizard, "Fireball (wand)").unwrap();
    assert_eq!((blast.slot, blast.impacts[0].save.unwrap().dc), (0, Some(15)));
    assert_eq!(counter(&wizard, "Wand of Fireballs"), Some(7));
}

#[test]
fn spent_uses_keep_to_their_counters_when_an_item_adds_one() {
    let before = Hero::ready_made("fighter", 1).unwrap();
    let after = before.with_item(item("wand of magic missiles")).unwrap().creature;
    let mut vitals = Vitals::fresh(&before.creature);
    vitals.uses_spent[0] = 1;
    let spent =
        after.counters().into_iter().map(|own| own.name).zip(vitals.carried_over(&before.creature, &after).uses_spent);
    assert_eq!(spent.collect::<Vec<_>>(), [("Wand of Magic Missiles", 0), ("Second Wind", 1)]);
}
