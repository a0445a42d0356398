//! Runs the parser over a Markdown copy of the SRD, in the folder that `UNDERCROFT_REFERENCE` names.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rules::{Action, Bestiary, Circumstance, Cost, Creature};

/// Misprints in that copy: each disagrees with the creature's own ability scores.
const MISPRINTS: [&str; 4] = ["Bandit Captain: Dagger", "Horned Devil: header", "Mage: Dagger", "Merrow: Harpoon"];

fn stat_blocks() -> Vec<String> {
    let folder = PathBuf::from(std::env::var_os("UNDERCROFT_REFERENCE").expect("UNDERCROFT_REFERENCE is set"));
    let files = std::fs::read_dir(folder.join("data/srd/5.1/markdown/monsters")).unwrap();
    let texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    // The half-dragon's file opens with its template.
    let block = |text: &str| text[text.find("# Half-Red Dragon Veteran").unwrap_or(0)..].to_owned();
    texts.filter(|text| text.contains("**Armor Class**")).map(|text| block(&text)).collect()
}

/// The two copies order the words of a name differently: "Gnome, Deep (Svirfneblin)".
fn words(name: &str) -> BTreeSet<&str> {
    name.split('(').take(1).flat_map(|name| name.split([' ', ','])).filter(|word| !["", "Elf"].contains(word)).collect()
}

/// A creature's actions as they are printed, with a weapon and its throw as one.
fn as_printed(creature: &Creature) -> Vec<Action> {
    let mut actions = creature.actions.clone();
    for action in &mut actions {
        if let Some(throw) = creature.actions.iter().find(|own| own.name == format!("{} (thrown)", action.name)) {
            action.attack.as_mut().unwrap().range = throw.attack.unwrap().range;
            action.impacts.extend(throw.impacts.clone());
        }
    }
    actions
}

#[test]
#[ignore = "needs the reference data"]
fn every_srd_stat_block_parses_and_agrees_with_the_bestiary() {
    let blocks = stat_blocks();
    assert_eq!(blocks.len(), 317);
    let (mut differences, mut whole) = (BTreeSet::new(), 0);
    for block in blocks {
        let parsed = statblock::parse(&block).unwrap_or_else(|error| panic!("{error}\n{block}"));
        whole += usize::from(parsed.unmodelled.is_empty());
        let creatures = Bestiary::built_in().all().iter().map(|monster| &monster.creature);
        let is_form = |own: &&Creature| words(own.name.split(',').next().unwrap()) == words(&parsed.name);
        let forms: Vec<&Creature> = creatures.filter(is_form).collect();

        let header =
            |it: &Creature| (it.kind, it.armor_class, it.hit_points, it.hit_dice.clone(), it.scores, it.challenge);
        if forms.iter().all(|form| header(form) != header(&parsed)) {
            differences.insert(format!("{}: header", parsed.name));
        }
        let numbers = |action: &Action| {
            // What comes later, or only on a critical hit, is in prose that the parser may leave unread.
            let damage = action.direct_impacts().flat_map(|impact| &impact.damage);
            let damage = damage.filter(|it| !it.when.all.contains(Circumstance::Critical));
            (action.attack, damage.map(|it| (it.amount.to_string(), it.kind)).collect::<BTreeSet<_>>())
        };
        for attack in parsed.actions.iter().filter(|action| action.cost == Cost::Attack) {
            if forms.iter().flat_map(|form| as_printed(form)).all(|own| numbers(&own) != numbers(attack)) {
                differences.insert(format!("{}: {}", parsed.name, attack.name));
            }
        }
    }
    println!("{whole} are read with nothing unmodelled");
    assert_eq!(Vec::from_iter(differences), MISPRINTS);
}
