//! Encounter tables and themes.

use std::collections::BTreeSet;

use balance::{Challengers, Conditions, Party, Rating, Stage};
use dungeon::{EncounterTable, Error, FloorRequest, Harshness, Planner, Sources, Theme, ThemeError, Themes};
use rules::{Bestiary, CreatureType, Ruleset};

use crate::inspection::{fault, party};
use crate::{generate, generate_from, pair, rosters, sources, themed, typed};

fn read(text: &str) -> Result<EncounterTable, String> {
    EncounterTable::typed(text, &pair(), Bestiary::built_in()).map_err(|error| error.to_string())
}

#[test]
fn a_typed_table_is_used_exactly() {
    let floors = (0..10).map(|seed| generate(&typed("1d2+1 kobolds"), &pair(), seed).unwrap());
    let rolled: BTreeSet<String> = floors.flat_map(|floor| rosters(&floor)).collect();
    assert_eq!(Vec::from_iter(rolled), ["2 Kobolds", "3 Kobolds"]);
}

#[test]
fn a_table_is_read_as_people_type_it() {
    for (text, tidy) in [
        ("1D4 GOBLINS,1 bugbear", "1d4 Goblins, 1 Bugbear"),
        (" d4 + 1 drow; duergar ", "1d4+1 Drow, 1 Duergar"),
        ("2x Zombie, 2 xorns, 2d2dretches", "2 Zombies, 2 Xorns, 2d2 Dretches"),
        ("ogre, zombie", "1 Ogre, 1 Zombie"),
        ("1 vampire, bat form, 1d2-1 winged kobolds", "1 Vampire, Bat Form, 1d2-1 Winged Kobold"),
    ] {
        assert_eq!(read(text).unwrap().lines().collect::<Vec<_>>(), [tidy]);
    }
}

#[test]
fn a_table_that_cannot_be_played_is_refused_with_the_cause() {
    for (text, cause) in [
        ("1000000d6 kobolds", "`1000000d6` rolls too many dice"),
        ("1000000d6", "`1000000d6` rolls too many dice"),
        ("20d6 rats", "can give 120 monsters, which is more than a fight holds\n  fix: keep its highest roll to 62"),
        ("3d6 hill giants", "can cover 162 squares"),
        ("1d4-1 rats", "can leave a room with no monsters"),
        ("", "can leave a room with no monsters"),
        ("1d4", "`1d4` names no monster"),
        ("1d4 gobilns", "no monster is called `gobilns`"),
        ("rat, rat, rat, rat, rat, rat, rat", "too many entries"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.contains(cause) && message.contains("\n  fix: "), "{message}");
    }
}

#[test]
fn rooms_grow_to_hold_the_highest_roll_of_a_typed_table() {
    for table in ["62 rats", "16 hill giants", "9 rocs", "4 rocs, 4 treants, 8 ogres, 18 orcs"] {
        for seed in 0..3 {
            assert_eq!(fault(&generate(&typed(table), &pair(), seed).unwrap()), None, "{table}");
        }
    }
}

#[test]
fn the_ladder_has_six_rooms_up_to_medium_then_seven_and_eight_and_never_gets_weaker() {
    let (request, party) = (themed("orc"), party(5, 4));
    let planner = Planner::new(&request, &party, sources(), 1, 1).unwrap();
    let rooms: Vec<usize> = (-2..=4).map(|rung| planner.table(rung).1).collect();
    assert_eq!(rooms, [6, 6, 6, 7, 8, 8, 8]);
    let orcs: Vec<f64> = Planner::RUNGS.map(|rung| planner.table(rung).0.rows.0[0].groups[0].count.mean()).collect();
    assert!(orcs.is_sorted() && 2.0 * orcs[0] < orcs[orcs.len() - 1], "{orcs:?}");
    assert!(planner.table(-6).0.eased && !planner.table(0).0.eased);
}

#[test]
fn the_rooms_of_the_middle_rung_are_medium_or_hard_by_forecast() {
    let mut ratings = Vec::new();
    for (seed, party) in (0..).zip([party(2, 4), party(5, 3), party(8, 6), party(13, 4), party(19, 5)]) {
        let (request, sources) = (FloorRequest::default(), Sources { trials: 48, ..sources() });
        let floor = Planner::new(&request, &party, sources, seed, 1).unwrap().floor(0).unwrap();
        let mut stage = Stage::new(Challengers::Heroes(&party.heroes), Conditions::default()).unwrap();
        for stock in floor.rooms.iter().flat_map(|room| &room.stock) {
            ratings.push(Rating::of_cost(stage.against(&stock.roster().to_groups()).unwrap().forecast(99, 48).cost));
        }
    }
    let within = ratings.iter().filter(|rating| matches!(rating, Rating::Medium | Rating::Hard)).count();
    assert!(within * 10 >= ratings.len() * 8 && ratings.iter().all(|&rating| rating < Rating::Deadly), "{ratings:?}");
}

#[test]
fn every_built_in_theme_has_its_monsters_and_suits_some_level_and_every_level_has_three() {
    let built_in = Themes::built_in();
    assert_eq!(built_in.with(built_in.clone(), Bestiary::built_in()).as_ref(), Ok(built_in));
    // The weakest monsters are for the frailest of heroes.
    let mut used = BTreeSet::from_iter(sources().themes_for(&Party::from_list("wizard 1").unwrap()));
    for (level, size) in (1..=20).flat_map(|level| (1..=6).map(move |size| (level, size))) {
        let suitable = sources().themes_for(&party(level, size));
        assert!(suitable.len() >= 3, "{size} of level {level}");
        used.extend(suitable);
    }
    let unused: Vec<&String> =
        built_in.themes.iter().map(|theme| &theme.name).filter(|name| !used.contains(*name)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn the_themes_of_2024_have_only_its_monsters_and_every_level_has_three() {
    let bestiary = Bestiary::of(Ruleset::Edition2024);
    let sources = Sources::new(bestiary, &crate::SETTINGS);
    assert_eq!(sources.themes.with(sources.themes.clone(), bestiary).as_ref(), Ok(sources.themes));
    for (level, size) in (1..=20).flat_map(|level| [1, 4, 6].map(|size| (level, size))) {
        let profile = balance::Profile { ruleset: Ruleset::Edition2024, ..party(level, size).profile };
        assert!(sources.themes_for(&Party::from_profile(profile).unwrap()).len() >= 3, "{size} of level {level}");
    }
    let party =
        Party::new(rules::HeroSpec::parse_list("2 fighters 3, 2 clerics 3").unwrap().into(), Ruleset::Edition2024);
    let floor = generate_from(Sources { trials: 8, ..sources }, &themed("kobolds"), &party.unwrap(), 1, 1).unwrap();
    assert!(floor.cast().any(|monster| monster.name() == "Kobold Warrior"));
    assert!(floor.cast().all(|monster| monster.creature.ruleset == Ruleset::Edition2024));
}

#[test]
fn no_built_in_theme_names_a_monster_that_floors_leave_out() {
    for theme in &Themes::built_in().themes {
        let names = [&theme.main].into_iter().chain(&theme.weaker).chain(&theme.stronger);
        for monster in names.filter_map(|name| Bestiary::built_in().get(name).ok()) {
            assert!(!monster.creature.main_threat_unmodelled, "{}: {}", theme.name, monster.name());
        }
    }
}

#[test]
fn among_kobolds_rats_come_in_numbers_winged_kobolds_alone_and_a_dragon_once() {
    for party in [pair(), party(3, 4)] {
        let mut met = BTreeSet::new();
        for seed in 0..40 {
            let floor = generate(&themed("Kobolds"), &party, seed).unwrap();
            let mut dragons = 0;
            for stock in floor.rooms.iter().flat_map(|room| &room.stock) {
                let count = |name| stock.monsters().filter(|(monster, _)| monster.name() == name).count();
                assert!(count("Winged Kobold") <= 1 && (count("Rat") == 0 || count("Rat") > count("Kobold").max(1)));
                dragons +=
                    stock.monsters().filter(|(monster, _)| monster.creature.kind == CreatureType::Dragon).count();
                met.extend(stock.monsters().map(|(monster, _)| monster.name().to_owned()));
            }
            assert!(dragons <= 1);
        }
        let ally = if party.heroes.len() == 2 { "Rat" } else { "White Dragon Wyrmling" };
        assert!(["Kobold", "Winged Kobold", ally].iter().all(|&name| met.contains(name)), "{met:?}");
    }
}

#[test]
fn the_winged_kobold_stays_out_of_the_bestiary() {
    assert!(Bestiary::built_in().get("winged kobold").is_err());
}

#[test]
fn a_floor_holds_no_monster_that_the_party_cannot_kill() {
    // A troll gets up again unless it takes fire or acid.
    let met = |heroes| generate(&themed("troll"), &Party::from_list(heroes).unwrap(), 1).map(|floor| rosters(&floor));
    assert!(matches!(met("5 fighters 5"), Err(Error::Unsuited { .. })));
    assert!(met("4 fighters 5, wizard 5").unwrap()[0].contains("Troll"));
}

#[test]
fn tags_that_no_theme_has_are_served_from_the_bestiary() {
    let request = FloorRequest { tags: vec!["ooze".to_owned()], ..FloorRequest::default() };
    let floor = generate(&request, &party(4, 4), 1).unwrap();
    let stocks = floor.rooms.iter().flat_map(|room| &room.stock);
    assert!(stocks.flat_map(|stock| stock.monsters()).all(|(monster, _)| monster.has_tag("ooze")));
}

#[test]
fn a_request_that_cannot_be_met_is_refused_with_the_cause() {
    let tagged = |tags: &[&str]| FloorRequest {
        tags: tags.iter().map(|&tag| tag.to_owned()).collect(),
        ..FloorRequest::default()
    };
    for (request, cause) in [
        (themed("kobbold"), "no theme is called `kobbold`\n  fix: write `kobold`"),
        (themed("fire giant"), "too strong or too weak to fill a floor for this party\n  fix: type a table, or try"),
        (tagged(&["undaed"]), "no tag is called `undaed`"),
        (tagged(&["undead", "beast"]), "all of the tags `undead`, `beast`"),
        (FloorRequest { theme: Some("orc".to_owned()), ..typed("2 rats") }, "a typed table is used exactly"),
        (FloorRequest { harshness: Some(Harshness::Gentler), ..typed("2 rats") }, "cannot be made gentler"),
    ] {
        let message = generate(&request, &pair(), 1).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn users_can_add_themes() {
    let own = |main: &str| Themes {
        themes: vec![Theme { name: "Pond".into(), main: main.into(), weaker: vec![], stronger: vec![] }],
    };
    let themes = Themes::built_in().with(own("giant frogs"), Bestiary::built_in()).unwrap();
    let floor = generate_from(Sources { themes: &themes, ..sources() }, &themed("pond"), &party(2, 4), 1, 1).unwrap();
    assert!(
        floor.theme.as_deref() == Some("Pond") && rosters(&floor).iter().all(|roster| roster.ends_with("Giant Frogs"))
    );
    assert!(matches!(Themes::built_in().with(own("frogg"), Bestiary::built_in()), Err(ThemeError::Unknown { .. })));
}

#[test]
fn a_theme_whose_fights_go_badly_gives_way_to_another() {
    // With so few trials, the fights mislead as often as they ever could.
    let (party, settings) = (Party::from_list("wizard 5").unwrap(), balance::Settings::default());
    let sources = dungeon::Sources { trials: 1, ..dungeon::Sources::new(Bestiary::built_in(), &settings) };
    let request = FloorRequest::default();
    let refused = (0..150).filter(|&seed| dungeon::Planner::new(&request, &party, sources, seed, 1).is_err());
    assert_eq!(refused.collect::<Vec<_>>(), [0_u64; 0]);
}

#[test]
fn a_floor_of_undead_has_more_than_one_kind_on_its_table() {
    let request = FloorRequest { tags: vec!["undead".to_owned()], ..FloorRequest::default() };
    for heroes in ["fighter 1, cleric 1", "fighter 3, cleric 3, rogue 3, wizard 3"] {
        let party = Party::from_list(heroes).unwrap();
        for seed in 0..6 {
            let planner = Planner::new(&request, &party, Sources { trials: 48, ..sources() }, seed, 1).unwrap();
            let (table, _) = planner.table(planner.usual_rung());
            let groups = table.rows.0.iter().flat_map(|row| &row.groups);
            let kinds: BTreeSet<&str> = groups.map(|group| group.monster.name()).collect();
            assert!(kinds.len() > 1, "{heroes}, seed {seed}: {kinds:?}");
        }
    }
}

#[test]
fn the_kobolds_of_2024_are_not_taken_for_their_floors_one_dragon() {
    let party =
        Party::from_profile(balance::Profile { ruleset: Ruleset::Edition2024, ..balance::Profile::typical(6, 4) });
    let (party, sources) = (party.unwrap(), Sources { bestiary: Bestiary::of(Ruleset::Edition2024), ..sources() });
    let request = FloorRequest { rooms: Some(14), ..themed("Kobolds") };
    let dragons = |seed| {
        let floor = generate_from(sources, &request, &party, seed, 1).unwrap();
        let monsters = floor.rooms.iter().flat_map(|room| &room.stock).flat_map(|stock| stock.monsters());
        monsters.filter(|(monster, _)| monster.name().contains("Dragon")).count()
    };
    let counts: Vec<usize> = (1..=6).map(dragons).collect();
    assert!(counts.iter().all(|&count| count <= 1) && counts.iter().sum::<usize>() >= 4, "{counts:?}");
}
