use std::sync::Arc;

use balance::{Party, Settings};
use crawl::{Command, Destination, Event, Game};
use dungeon::{FloorRequest, Sources};
use rules::Bestiary;
use store::{CampaignId, Error, SAVES_KEPT, SavedGame, Store};

#[test]
fn undo_reaches_back_over_the_saves_that_are_kept_and_older_parts_are_dropped() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let party = Party::from_list("fighter 1").unwrap();
    let store = Store::open(folder.path())?;
    let count = |table: &str| -> u32 {
        let database = rusqlite::Connection::open(folder.path().join("undercroft.db")).unwrap();
        database.query_one(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
    };

    let (campaign, mut saved) = store.write(|db| {
        let campaign = db.add_campaign("home", &party, Settings::default())?;
        let mut saved = db.save_game(campaign, None, Game::new(party.clone(), 1), &[])?;
        for gold in 1..SAVES_KEPT + 50 {
            let mut game = saved.game.clone();
            game.progress.gold = gold;
            saved = db.save_game(campaign, Some(&saved), game, &[Event::TreasureFound { gold: 1, potions: 0 }])?;
        }
        Ok::<_, Error>((campaign, saved))
    })?;
    assert_eq!(count("game_parts WHERE kind = 'progress'"), SAVES_KEPT);
    assert_eq!(count("game_parts WHERE kind = 'party'"), 1);

    while let Some(earlier) = store.write(|db| db.undo(campaign, &saved))? {
        saved = earlier;
    }
    assert_eq!(saved.game.progress.gold, 50);
    assert_eq!((count("events"), count("events WHERE NOT undone")), (SAVES_KEPT + 49, 50));
    Ok(())
}

/// Each save of an autopilot's way through two small floors, and into a third.
fn three_floors(store: &Store) -> Result<(CampaignId, Vec<SavedGame>), Error> {
    let (party, settings) = (Party::from_list("fighter 5, cleric 5").unwrap(), Settings::default());
    let sources = Sources::new(Bestiary::built_in(), &settings);
    let request = FloorRequest { table: Some("2 kobolds".into()), rooms: Some(1), ..FloorRequest::default() };
    store.write(|db| {
        let campaign = db.add_campaign("home", &party, settings)?;
        let (mut game, mut saves) = (Game::new(party.clone(), 1), Vec::new());
        let mut command = Command::Visit { destination: Destination::Endless(request), seed: None };
        while game.levels.len() < 3 {
            let events = game.apply(std::mem::replace(&mut command, Command::Auto), sources).unwrap();
            saves.push(db.save_game(campaign, saves.last(), game.clone(), &events)?);
        }
        Ok((campaign, saves))
    })
}

#[test]
fn undo_gives_back_each_save_and_a_glimpse_shows_the_floor_that_the_party_is_on() -> Result<(), Error> {
    let store = Store::in_memory()?;
    let (campaign, mut saves) = three_floors(&store)?;
    let mut saved = saves.pop().unwrap();

    for expected in saves.iter().rev() {
        saved = store.write(|db| db.undo(campaign, &saved))?.unwrap();
        assert_eq!(saved.game, expected.game);
        assert_eq!(store.read(|db| db.game(campaign))?.as_ref(), Some(&saved));

        let glimpse = store.read(|db| db.glimpse(campaign))?.unwrap();
        assert_eq!((glimpse.level(), glimpse.awaiting()), (expected.game.level(), expected.game.awaiting()));
    }
    Ok(())
}

#[test]
fn an_earlier_save_shares_the_floors_that_have_not_changed_since() -> Result<(), Error> {
    let store = Store::in_memory()?;
    let (campaign, saves) = three_floors(&store)?;
    let [.., earlier, present] = &saves[..] else { panic!("three floors take more saves") };

    let game = store.read(|db| db.game_at(campaign, present, saves.len() as i64 - 1))?.unwrap();

    assert_eq!(game, earlier.game);
    assert!(Arc::ptr_eq(&game.levels[0].floor, &present.game.levels[0].floor));
    Ok(())
}
