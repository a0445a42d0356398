//! Real users' files and the SRD, from the folder that `UNDERCROFT_REFERENCE` names.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use formats::import::{FoundMonster, Haul, Upload};
use rules::{Action, Bestiary, Circumstance, Cost, Creature, Hero, Ruleset, base_and_variant};
use serde_json::Value;
use statblock::pattern;

fn path(within: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("UNDERCROFT_REFERENCE").expect("UNDERCROFT_REFERENCE is set"))
        .join("data")
        .join(within)
}

fn haul(within: &str) -> Haul {
    crate::haul_of(&uploads(within))
}

/// A file, or every file in a folder.
fn uploads(within: &str) -> Vec<Upload> {
    let path = path(within);
    let mut files: Vec<PathBuf> =
        fs::read_dir(&path).map_or(vec![path], |files| files.map(|it| it.unwrap().path()).collect());
    files.sort();
    files.iter().map(|file| Upload::open(file).unwrap()).collect()
}

fn json(within: &str) -> Value {
    serde_json::from_slice(&fs::read(path(within)).unwrap()).unwrap()
}

fn creature(found: &FoundMonster) -> &Creature {
    &found.understood.monster.creature
}

/// "Goblin 15 7 0.25"
fn figures(haul: &Haul) -> Vec<String> {
    let line =
        |it: &Creature| format!("{} {} {} {}", it.name, it.armor_class, it.hit_points, it.challenge.unwrap().value());
    haul.monsters.iter().map(creature).map(line).collect()
}

/// The same, of the values at some pointers into each of a file's records.
fn figures_at(records: &Value, [name, armor, health, rating]: [&[&str]; 4]) -> Vec<String> {
    let line = |record: &Value| {
        let text = |pointers: &[&str]| {
            let value = pointers.iter().find_map(|pointer| record.pointer(pointer))?;
            Some(value.as_str().map_or(value.to_string(), str::to_owned))
        };
        let armor: String = text(armor)?.chars().take_while(char::is_ascii_digit).collect();
        let rating = text(rating)?.split('/').map(|part| part.parse::<f64>().unwrap()).reduce(|a, b| a / b)?;
        Some(format!("{} {armor} {} {rating}", text(name)?, text(health)?))
    };
    records.as_array().unwrap().iter().filter_map(line).collect()
}

#[test]
#[ignore = "needs the reference data"]
fn each_record_has_the_name_and_figures_that_its_file_gives() {
    let fivetools: [&[&str]; 4] = [&["/name"], &["/ac/0/ac", "/ac/0"], &["/hp/average"], &["/cr/cr", "/cr"]];
    let open5e: [&[&str]; 4] =
        [&["/fields/name"], &["/fields/armor_class"], &["/fields/hit_points"], &["/fields/challenge_rating"]];
    let club: [&[&str]; 4] = [&["/name"], &["/ac"], &["/hp"], &["/cr"]];
    for (file, pointers, count, refused) in [
        ("5etools/builder-export.json", fivetools, 3, 0),
        ("5etools/pyora-npcs.json", fivetools, 6, 0),
        // The hit points of one are half another's.
        ("5etools/pyora-monsters.json", fivetools, 28, 1),
        ("5etools/zorq-2020.json", fivetools, 8, 0),
        ("open5e/v1-tob-monsters.json", open5e, 25, 0),
        ("open5e/v2-tob/Creature.json", open5e, 25, 0),
        (
            "improved-initiative/creature-list.json",
            [&["/Name"], &["/AC/Value"], &["/HP/Value"], &["/Challenge"]],
            20,
            0,
        ),
        ("kobold-fight-club/srd-monsters.json", club, 317, 0),
        ("kobold-fight-club/third-party-monsters.json", club, 102, 0),
    ] {
        let (haul, records) = (haul(&format!("userfiles/{file}")), json(&format!("userfiles/{file}")));
        assert_eq!((haul.monsters.len(), haul.problems.len()), (count, refused), "{file}");
        let (read, given) = (figures(&haul), figures_at(records.get("monster").unwrap_or(&records), pointers));
        // One has no challenge rating to compare.
        assert!(given.len() + 1 >= count, "{file}");
        assert_eq!(Vec::from_iter(given.iter().filter(|line| !read.contains(line))), [""; 0], "{file}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn the_other_files_give_the_figures_that_they_print() {
    for (within, expected) in [
        (
            "pasted-text",
            "Glabrezu 17 157 9; Goblin 15 7 0.25; Theral 12 5 0.125; Ancient Red Dragon 22 507 24; Archmage 17 170 12; \
          Goblin Minion 12 7 0.125; Goblin Warrior 15 10 0.25; Goblin Boss 17 21 1; Will-o'-Wisp 19 27 2",
        ),
        (
            "obsidian",
            "Captain Barnaby Rook 17 120 3; Mage 12 40 6; Owlbear 13 59 3; Dravosi Alchemist 13 22 1; \
          Dravosi Enforcer 12 32 0.5; Enzo 16 78 5; Krakling 15 143 6",
        ),
        (
            "foundry-npc",
            "Acolyte 10 9 1; Ape 12 19 0.5; Goblin 15 7 0.25; Adult Red Dragon 19 256 17; Mage 12 40 6; \
          Goblin Warrior 15 10 0.25; Young Red Dragon 18 178 10",
        ),
        ("improved-initiative/single-creature-lich.json", "Lich 17 135 21"),
        ("homebrewery/legacy-and-v3-migration-guide.md", "Centaur 12 45 2"),
    ] {
        let haul = haul(&format!("userfiles/{within}"));
        assert_eq!((figures(&haul).join("; "), haul.problems.len()), (expected.to_owned(), 0));
    }
    for (within, count, refused) in [
        ("homebrewery/legacy-scourge.md", 16, 0),
        // Five are companions whose hit points are a formula.
        ("homebrewery/legacy-warlock-demons.md", 2, 5),
        ("homebrewery/v3-dungeon-with-bestiary.md", 9, 0),
        ("homebrewery/v3-incomplete-npc.md", 0, 1),
        ("kobold-fight-club/community-monsters.csv", 80, 0),
        ("kobold-fight-club/third-party-sources.json", 0, 1),
        ("open5e/v2-tob", 25, 0),
    ] {
        let haul = haul(&format!("userfiles/{within}"));
        assert_eq!((haul.monsters.len(), haul.problems.len()), (count, refused), "{within}");
    }
}

#[test]
#[ignore = "needs the reference data"]
fn each_character_has_the_figures_that_its_sheet_adds_up_to() {
    // Neither D&D Beyond nor Foundry stores the totals. These are worked out from the files' scores, armor and levels.
    for (within, expected) in [
        ("dndbeyond", "Rumblebelly 18 138 rogue 15; Hest 16 38 sorcerer 6; Aerin Brightwood 12 16 wizard 2"),
        (
            "foundry-pc",
            "Randal (Human Fighter) 19 12 fighter 1; Akra (Dragonborn Cleric) 16 9 cleric 1; \
             Zanna (Gnome Wizard) 11 8 wizard 1; Sefris (Half-Elf Warlock) 13 10 warlock 1; Riswynn 18 91 rogue 11; \
             Akra 18 38 cleric 5; Randal 18 49 fighter 5; Zanna 12 32 wizard 5",
        ),
        (
            "improved-initiative/sample-players.json",
            "Gregorr 17 12 fighter 1; Shem 18 11 cleric 1; Underfoot 14 9 rogue 1; Ellumyr 12 8 wizard 1",
        ),
        (
            "improved-initiative/backup-with-party.json",
            "Hero 1 29 88 adventurer 11; Underfoot 14 9 rogue 1; Shem 18 11 cleric 1; Hero 2 26 88 adventurer 11; \
             Hero 3 26 104 adventurer 11; Ellumyr 12 8 wizard 1; Hero 4 23 100 adventurer 11; Gregorr 17 12 fighter 1; \
             Hero 5 26 132 adventurer 11",
        ),
    ] {
        let haul = haul(&format!("userfiles/{within}"));
        let line =
            |it: &Hero| format!("{} {} {} {}", it.name(), it.listed_armor_class(), it.creature.hit_points, it.title());
        let read: Vec<String> = haul.characters.iter().map(|found| line(&found.hero)).collect();
        assert_eq!((read.join("; "), haul.problems.len()), (expected.to_owned(), 0));
        for hero in haul.characters.iter().map(|found| &found.hero) {
            assert_eq!(hero.levelled_up().map(|next| next.level), Ok(hero.level + 1), "{}", hero.name());
        }
    }
}

/// How many attacks are printed, and those that are not played with the printed bonus and first dice. Each of those
/// must be listed as unmodelled.
fn attacks(haul: &Haul) -> (usize, Vec<String>) {
    let (mut printed, mut missed) = (0, Vec::new());
    for found in &haul.monsters {
        let text = found.printed.replace(['*', '_', '>'], "").replace('−', "-");
        let each =
            pattern!(r"(?m)^ *([^.(\n]+)[^\n]*?(?:Weapon Attack|Attack Roll):? *\+? ?([0-9]+)([^\n]*)").each(&text);
        for [name, bonus, rest] in each {
            let (name, own) = (name.trim(), creature(found));
            let dice = pattern!(r"Hit:[^.(]*?([0-9]+d[0-9 +-]+|\([0-9]+d[0-9 +-]+)").find(rest);
            let dice = dice.map(|[dice]| dice.replace(['(', ' '], "").trim_end_matches("+0").to_owned());
            let is_played = |action: &Action| {
                let mut damage = action.impacts.iter().flat_map(|impact| &impact.damage);
                base_and_variant(&action.name).0 == name
                    && action.attack.is_some_and(|attack| attack.bonus == bonus.parse().ok())
                    && dice
                        .as_ref()
                        .is_none_or(|dice| rest.contains("hand") || damage.any(|it| it.amount.to_string() == *dice))
            };
            printed += 1;
            if !own.actions.iter().any(is_played) {
                let is_listed = own.unmodelled.iter().any(|gap| gap.starts_with(name));
                assert!(is_listed, "{}: {name} is misread in silence: {rest}", own.name);
                missed.push(format!("{}: {name}", own.name));
            }
        }
    }
    (printed, missed)
}

#[test]
#[ignore = "needs the reference data"]
fn nearly_every_weapon_attack_of_a_third_party_is_understood_and_the_rest_are_listed() {
    let folders = [
        "5etools",
        "open5e/v1-tob-monsters.json",
        "open5e/v2-tob",
        "obsidian",
        "homebrewery/legacy-scourge.md",
        "homebrewery/legacy-warlock-demons.md",
    ];
    let (printed, missed): (Vec<_>, Vec<_>) =
        folders.iter().map(|within| attacks(&haul(&format!("userfiles/{within}")))).unzip();
    let (printed, missed) = (printed.iter().sum::<usize>(), missed.concat());
    println!("{} of {printed} are understood; not {missed:?}", printed - missed.len());
    assert!(printed > 150 && missed.len() * 100 <= printed * 3);
}

#[test]
#[ignore = "needs the reference data"]
fn the_2024_srd_is_read_whole_and_no_attack_is_misread_in_silence() {
    // That copy has lost the will-o'-wisp's Strength.
    for (within, count, refused) in
        [("srd/5.2/markdown/monsters-A-Z.md", 234, 1), ("srd/5.2/markdown/animals.md", 95, 0)]
    {
        let haul = haul(within);
        assert_eq!((haul.monsters.len(), haul.problems.len()), (count, refused));
        let (printed, missed) = attacks(&haul);
        println!("{within}: {} of {printed} are understood; not {missed:?}", printed - missed.len());
        assert!(printed > count && missed.len() * 100 <= printed * 3);
    }
    for within in ["foundry-npc", "improved-initiative", "homebrewery/v3-dungeon-with-bestiary.md"] {
        assert_eq!(attacks(&haul(&format!("userfiles/{within}"))).1, [""; 0]);
    }
}

/// The two copies order the words of a name differently: "Gnome, Deep (Svirfneblin)".
fn words(name: &str) -> BTreeSet<&str> {
    name.split('(').take(1).flat_map(|name| name.split([' ', ','])).filter(|word| !["", "Elf"].contains(word)).collect()
}

/// Each attack's bonus, distances and damage. The bestiary has a weapon and its throw apart, so each is a fact of its own.
fn attack_facts<'a>(forms: impl IntoIterator<Item = &'a Creature>) -> BTreeSet<String> {
    let attacks = forms.into_iter().flat_map(|form| &form.actions).filter(|it| it.cost == Cost::Attack);
    let facts = |action: &Action| {
        let (name, attack) = (base_and_variant(&action.name).0.trim_end_matches('s'), action.attack.unwrap());
        // What comes later, or only on a critical hit, is in prose that the parser may leave unread.
        let damage = action.direct_impacts().flat_map(|impact| &impact.damage);
        let damage = damage
            .filter(|it| !it.when.all.contains(Circumstance::Critical))
            .map(|it| format!("{} {}", it.amount, it.kind));
        let numbers = [
            attack.bonus.map(|it| format!("{it:+}")),
            attack.reach.map(|it| format!("reach {it}")),
            attack.range.map(|it| format!("{it:?}")),
        ];
        numbers.into_iter().flatten().chain(damage).map(|fact| format!("{name} {fact}")).collect::<Vec<_>>()
    };
    attacks.filter(|action| action.attack.is_some() && action.spell.is_none()).flat_map(facts).collect()
}

#[test]
#[ignore = "needs the reference data"]
fn the_srd_in_markdown_imports_to_the_numbers_and_attacks_of_the_built_in_monsters() {
    let haul = haul("srd/5.1/markdown/monsters");
    assert_eq!(haul.monsters.len(), 317);
    let mut differences = Vec::new();
    for read in haul.monsters.iter().map(creature) {
        let built_in = Bestiary::built_in().all().iter().map(|monster| &monster.creature);
        let forms: Vec<&Creature> =
            built_in.filter(|own| words(own.name.split(',').next().unwrap()) == words(&read.name)).collect();
        let header =
            |it: &Creature| (it.kind, it.armor_class, it.hit_points, it.hit_dice.clone(), it.scores, it.challenge);
        let (own, known) = (attack_facts([read]), attack_facts(forms.clone()));
        if own != known || forms.iter().all(|form| header(form) != header(read)) {
            differences.push(format!("{}: {:?}", read.name, Vec::from_iter(own.symmetric_difference(&known))));
        }
    }
    println!("{} of 317 agree; not {differences:#?}", 317 - differences.len());
    assert!(differences.len() * 100 <= 317 * 2);
}

#[test]
#[ignore = "needs the reference data"]
fn most_unchanged_srd_stat_blocks_are_known_for_the_built_in_monsters() {
    let sources: [&[&str]; 2] =
        [&["srd/5.1/markdown/monsters"], &["srd/5.2/markdown/monsters-A-Z.md", "srd/5.2/markdown/animals.md"]];
    for (edition, files) in Ruleset::EDITIONS.into_iter().zip(sources) {
        let haul = formats::import::read(&Vec::from_iter(files.iter().flat_map(|within| uploads(within))), edition);
        let is_known = |read: &&rules::Monster| {
            let known = [read.name(), base_and_variant(read.name()).0].map(|name| Bestiary::of(edition).find(name));
            known.into_iter().flatten().next().is_some_and(|known| statblock::is_alike(read, known))
        };
        let read = haul.monsters.iter().map(|found| &found.understood.monster);
        let (all, kept) = (read.len(), Vec::from_iter(read.filter(|it| !is_known(it)).map(|it| it.name())));
        println!("{edition}: {} of {all} are known; not {kept:?}", all - kept.len());
        assert!(kept.len() * 100 <= all * 15);
    }
}
