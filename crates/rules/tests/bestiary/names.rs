use rules::{Bestiary, ListError, Monster, Ruleset};

use crate::{monster, monsters};

fn list(text: &str) -> Result<Vec<String>, ListError> {
    Ok(Bestiary::built_in().parse_list(text)?.iter().map(ToString::to_string).collect())
}

#[test]
fn a_name_is_found_in_any_case_in_the_plural_and_for_short() {
    for (typed, name) in [
        ("WOLVES", "Wolf"),
        ("harpies", "Harpy"),
        ("swarms of rats", "Swarm of Rats"),
        ("will o wisps", "Will-o'-Wisp"),
        ("werewolves", "Werewolf, Hybrid Form"),
        ("vampire", "Vampire, Vampire Form"),
        ("giant rats", "Giant Rat"),
        ("deep gnome", "Deep Gnome (Svirfneblin)"),
        ("incubus", "Succubus/Incubus"),
    ] {
        assert_eq!(monster(typed).name(), name);
    }
}

#[test]
fn a_name_of_2014_finds_the_monster_that_has_taken_its_place() {
    let renamed: toml::Table = content::RENAMED_MONSTERS.parse().unwrap();
    for (old, new) in renamed {
        let successor = Bestiary::of(Ruleset::Edition2024).get(&old).unwrap();
        assert_eq!((Some(successor.name()), successor.cr), (new.as_str(), monster(&old).cr));
    }
    let list = Bestiary::of(Ruleset::Edition2024).parse_list("3 goblins").unwrap();
    assert_eq!(list[0].to_string(), "3 Goblin Warriors");
}

#[test]
fn a_monster_of_the_other_edition_comes_only_with_its_year() {
    let bestiary = Bestiary::of(Ruleset::Edition2024);
    assert_eq!(bestiary.get("orcs").unwrap_err().fix, "write `Orc (2014)` to bring it from the other edition");
    let groups = bestiary.parse_list("2 zombies, 3 zombies 2014, Werewolf, Wolf Form (2014), zombie (2024)").unwrap();
    let written: Vec<String> = groups.iter().map(ToString::to_string).collect();
    assert_eq!(written, ["3 Zombies", "3 Zombies (2014)", "Werewolf, Wolf Form (2014)"]);
    assert_eq!(groups.iter().map(|group| group.monster.creature.hit_points).collect::<Vec<_>>(), [15, 22, 58]);
    assert_eq!(bestiary.parse_list(&written.join(", ")), Ok(groups));
    assert_eq!(list("goblin boss 2024"), Ok(vec!["Goblin Boss (2024)".to_owned()]));
}

#[test]
fn every_monster_is_read_back_from_its_name_and_its_plural() {
    for own in monsters() {
        assert_eq!(list(&format!("{}, 2 {}", own.name(), own.plural())), Ok(vec![format!("3 {}", own.plural())]));
    }
}

#[test]
fn counts_are_read_as_people_type_them() {
    let groups = list("wight, 5 skeletons, 2x Zombie, 3 x ghoul; ghast x2, 2 xorns,").unwrap();
    assert_eq!(groups, ["Wight", "5 Skeletons", "2 Zombies", "3 Ghouls", "2 Ghasts", "2 Xorns"]);
}

#[test]
fn a_list_may_be_a_phrase() {
    assert_eq!(list("An ogre and two orcs, a wolf, and 3 rats").unwrap(), ["Ogre", "2 Orcs", "Wolf", "3 Rats"]);
    assert_eq!(list("2d6 rats"), Err(ListError::Dice));
}

#[test]
fn only_a_name_with_a_comma_spans_one() {
    assert_eq!(list("2 werewolf, wolf form, wolf").unwrap(), ["2 Werewolves, Wolf Form", "Wolf"]);
    assert_eq!(list("ogre, zombie").unwrap(), ["Ogre", "Zombie"]);
}

#[test]
fn a_list_holds_from_one_to_sixty_four_monsters() {
    assert_eq!(list(" , "), Err(ListError::Empty));
    assert_eq!(list("0 rats"), Err(ListError::Zero("Rat".into())));
    assert!(list("60 rats, 4 bats").is_ok());
    assert_eq!(list("60 rats, 5 bats"), Err(ListError::TooMany));
    assert_eq!(list("99999999999999999999 rats"), Err(ListError::TooMany));
}

#[test]
fn a_mistyped_name_gets_the_nearest() {
    let message = list("3 gobiln").unwrap_err().to_string();
    assert!(message.starts_with("no monster is called `gobiln`\n  fix: write `Goblin`"), "{message}");
}

#[test]
fn a_later_monster_replaces_an_earlier_one_of_its_name() {
    let stronger = Monster { dpr: 99.0, ..monster("goblin").clone() };
    let bestiary = Bestiary::new(vec![monster("orc").clone(), monster("goblin").clone(), stronger]);
    let found: Vec<_> = bestiary.all().iter().map(|own| (own.name(), own.dpr)).collect();
    assert_eq!(found, [("Goblin", 99.0), ("Orc", 9.5)]);
}

#[test]
fn tags_match_whole_and_include_the_type() {
    let ogre = monster("ogre");
    assert!(ogre.has_tag("Giant") && !ogre.has_tag("ant"));
}
