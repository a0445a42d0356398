use balance::{Party, Settings};
use crawl::{Event, Game};
use store::{Error, SAVES_KEPT, Store};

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
