use rules::{HeroError, HeroSpec};

fn read(list: &str) -> String {
    let heroes = HeroSpec::parse_list(list).unwrap();
    heroes.iter().map(|hero| format!("{} {}", hero.class, hero.level)).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_list_is_read_as_people_type_it() {
    for (typed, tidy) in [
        ("fighter 5, cleric 5, 2 rogues 3, Wizard level 4", "fighter 5, cleric 5, rogue 3, rogue 3, wizard 4"),
        (" FIGHTER5 ;2x rogue (lvl 2),", "fighter 5, rogue 2, rogue 2"),
        ("level 3 cleric, and 2 level 1 wizards", "cleric 3, wizard 1, wizard 1"),
        ("Fighter 1 And Rogue 1", "fighter 1, rogue 1"),
        ("princess 2", "princess 2"),
    ] {
        assert_eq!(read(typed), tidy);
    }
}

#[test]
fn what_is_not_a_list_is_refused() {
    let error = |list| HeroSpec::parse_list(list).unwrap_err();
    assert_eq!(error(" , "), HeroError::EmptyList);
    for list in ["fighter", "4 fighters", "fighter 5 cleric 5", "fighter 2.5"] {
        assert_eq!(error(list), HeroError::Unreadable(list.to_owned()));
    }
    assert_eq!(error("fighter -1"), HeroError::LevelOutOfRange(-1));
    assert_eq!(error("fighter 300"), HeroError::LevelOutOfRange(300));
    for list in ["0 fighters 1", "1000000 fighters 1"] {
        assert!(matches!(error(list), HeroError::Count { .. }));
    }
}

#[test]
fn a_list_of_thousands_is_refused_before_it_is_built() {
    assert_eq!(HeroSpec::parse_list(&"60 bards 1,".repeat(1_000)), Err(HeroError::LongList));
}
