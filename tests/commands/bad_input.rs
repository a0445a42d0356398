use assert_cmd::assert::OutputAssertExt;

use crate::table::{CRYPT, Table};

/// Each line, and what its refusal must mention.
const REFUSED: &[(&str, &str)] = &[
    ("encounter rate --party home --monsters '2 gobiln'", "`Goblin`"),
    ("encounter rate --party home --monsters '-2 goblins'", "-2 goblins"),
    ("encounter rate --party home --monsters '1000000d6 goblins'", "not dice"),
    ("monster show ''", "write a name"),
    ("campaign new away --party 'figther 1'", "`fighter`"),
    ("campaign new away --party 'fighter 0'", "level 0"),
    ("campaign party home --party 'fighter 21'", "level 21"),
    ("campaign party home --party negative.json", "negative.json:1: `dpr` is -5"),
    ("campaign party home --party missing.yaml", "missing.yaml"),
    ("campaign party home --party 'my parties/tuesday'", "no campaign or file is called `my parties/tuesday`"),
    ("campaign party home --party hoem", "no campaign or file is called `hoem`"),
    ("campaign new HOME --party 'fighter 1'", "already"),
    ("campaign new ' ' --party 'fighter 1'", "name"),
    ("campaign show hoem", "`home`"),
    ("monster list --tags undaed", "`undead`"),
    ("monster list --role boss", "`leader`"),
    ("monster list --cr -1", "not a challenge rating"),
    ("monster list --cr 3..1/4", "`1/4..3`"),
    ("encounter build --party home --difficulty tricky", "`deadly`"),
    ("encounter build --party home --difficulty easy --method forcast", "`forecast`"),
    ("encounter rate --party 'fighter 1' --monsters orc --current", "name of a campaign"),
    ("simulate --side orc --dungeon crypt --room tomb", "name of a campaign"),
    ("simulate --party home --monsters orc --replay 0", "from 1 to 10000000"),
    ("campaign set home --rounds 0", "from 1 to 10"),
    ("encounter build --party home --difficulty easy --seed -1", "`--seed`"),
    ("simulate --party home --monsters orc --fights -5", "from 1 to 10000000"),
    ("dungeon enter nowhere.json --campaign home", "nowhere.json:3"),
    ("dungeon enter alone.json --campaign home", "remove the exit"),
    ("dungeon enter cut.json --campaign home", "cut off"),
    ("dungeon enter mistagged.json --campaign home", "mistagged.json: room `tomb`"),
    ("dungeon enter 'old tool house' --campaign home", "`The Old Toll House`"),
    ("dungeon generate --campaign home --table '1000000d6 kobolds'", "dice"),
    ("dungeon generate --campaign home --out floor.bmp", "`.svg`"),
    ("dungeon generate --campaign home --out missing/floor.svg", "its folder does not exist"),
    ("play --campaign home --auto --theme koblod", "`kobold`"),
    ("play --campaign home --json", "`--auto`"),
    ("campaign export home --out undercroft.db", "the database"),
    ("campaign export home --out undercroft.format-2.db", "its backup"),
    ("dungeon blueprint crypt.json --out ./crypt.json", "being read"),
    ("dungeon generate --party pair.json --out pair.json", "being read"),
    ("author blueprint cave --answer crypt.json --out crypt.json", "being read"),
    ("spell show sleep --ruleset 5e24", "`5e24` is not fifth edition"),
    ("lesson list --ruleset 5e24", "`5e24` is not fifth edition"),
    ("theme list --ruleset 5e24", "`5e24` is not fifth edition"),
    ("demo --ruleset 5e24", "`5e24` is not fifth edition"),
    ("dungeon rebalance crypt --campaign home --ruleset 2024", "no other ruleset"),
];

#[test]
fn bad_input_gets_one_sentence_and_a_fix_and_changes_nothing() {
    let table = Table::with_campaign("fighter 1, cleric 1");
    table.write("negative.json", r#"{"apl": 5, "party_size": 4, "budgets": {"dpr": -5}}"#);
    table.write("nowhere.json", &CRYPT.replace(r#"["tomb"]"#, r#"["attic"]"#));
    table.write("alone.json", r#"{"name": "Cell", "rooms": [{"id": "cell", "exits": ["yard"]}]}"#);
    table.write("pair.json", r#"{"heroes": ["2 fighters 1"]}"#);
    table.write("cut.json", &CRYPT[..100]);
    table.write("mistagged.json", &CRYPT.replace(r#"["undead"]}}]"#, r#"["undaed"]}}]"#));
    let before = table.dump();

    for (line, mention) in REFUSED {
        let message = table.refusal(line);
        assert!(message.contains(mention), "{line}: {message}");
    }

    assert!(table.dump() == before);
}

#[test]
fn wrong_usage_exits_with_two() {
    for line in ["monster list --colour", "encounter build --party x", "simulate --party x --side orc --monsters orc"] {
        Table::new().output(line).assert().code(2).stdout("");
    }
}
