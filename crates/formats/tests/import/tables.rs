//! Rows of figures, in and out.

use rules::{Bestiary, Monster, Ruleset};

use crate::{attacks, doubts, haul, monster, names, problems, understood, workbook};

fn figures(monster: &Monster) -> (&str, u16, u8, f64) {
    (monster.name(), monster.creature.hit_points, monster.creature.armor_class, monster.dpr)
}

#[test]
fn a_monster_of_three_figures_gets_a_stand_in_attack_and_says_so() {
    let read = understood("rows.csv", "name,hp,ac,dpr,attack bonus\nOoze King,60,9,21,+6");
    assert_eq!(figures(&read.monster), ("Ooze King", 60, 9, 21.0));
    assert_eq!(attacks(&read.monster.creature), ["Stand-in Attack +6 1d6+7 bludgeoning"]);
    assert_eq!(read.monster.creature.unmodelled, ["Its own attacks: a plain stand-in is played"]);
    assert!(doubts(&read)[0].starts_with("It has no challenge rating"));
    assert_eq!(doubts(&read)[1], "It has no actions, so a plain stand-in attack deals 21 damage a round.");
}

#[test]
fn figures_may_have_exponents() {
    let read = monster("rows.csv", "name;hp;ac;dpr\n1e3;4.50E+01;1.5E+01;1,25e1");
    assert_eq!(figures(&read), ("1e3", 45, 15, 12.5));
}

#[test]
fn damage_per_round_is_one_number_and_a_sum_is_refused() {
    for cell in ["20 (2 x 10)", "20 [2 hits]", "20 a round"] {
        assert_eq!(monster("rows.csv", format!("name,hp,ac,dpr\nEel,40,15,{cell}")).dpr, 20.0, "{cell}");
    }
    for cell in ["2 x 10", "10 + 7", "10 (bite) + 7", "20 to 30"] {
        let haul = haul("rows.csv", format!("name,hp,ac,dpr\nEel,40,15,{cell}"));
        assert!(haul.monsters.is_empty() && problems(&haul)[0].contains(cell), "{cell}");
    }
}

#[test]
fn a_stand_in_deals_the_damage_that_it_is_given() {
    for dpr in (2..400).map(|halves| f64::from(halves) / 2.0) {
        assert_eq!(monster("rows.csv", format!("name,hp,ac,dpr\nThing,30,12,{dpr}")).dpr, dpr);
    }
}

#[test]
fn an_estimate_is_near_the_rating_of_a_built_in_monster_with_those_figures() {
    for name in ["goblin", "ogre", "troll", "young red dragon", "adult red dragon"] {
        let known = Bestiary::built_in().get(name).unwrap();
        let row = monster("rows.csv", format!("name,hp,ac,dpr\nThing,{},15,{}", known.creature.hit_points, known.dpr));
        assert!((0.5..=2.0).contains(&(row.cr.value() / known.cr.value())), "{name} is rated {}", row.cr);
    }
}

#[test]
fn a_table_is_read_as_spreadsheets_and_people_write_it() {
    for table in [
        "name,hp,ac,dpr\n\"Hob, Elder\",1200,15,12.5\n",
        "My monsters\n\nName;Hit Points;Armor Class;DPR (avg);Notes\nHob, Elder;1200;15;12,5;\n;;;;\n",
        "sep=,\r\n AC , Monster , HP , Damage per round \r\n15.0,\"Hob, Elder\",\"1,200\",12.50\r\n",
        "| Name | HP | AC | DPR |\n|:--|--|--|--|\n| Hob, Elder | 1200 | 15 | 1.25E+01 |\n| Total | 1200 | 15 | 12.5 |",
        "```csv\nname,hp,ac,dpr\n\"Hob, Elder\",１２００,15,12.5\n```\n",
        "NAME\tHP\tAC\tDPR\rHob, Elder\t1200\t15 (mail)\t12.5",
    ] {
        assert_eq!(figures(&monster("Pasted text", table)), ("Hob, Elder", 1_200, 15, 12.5), "{table}");
    }
}

#[test]
fn one_bad_row_is_reported_at_its_line_and_the_rest_are_read() {
    let table = "name,hp,ac,cr\r\nEel,9,12,4-Jan\r\n\r\nHob, Elder,30,15,1\r\nCarp,20,11,1\r\nPike,,12,1\r\n,5,5,1\r\n\"Gar,5,5,1\r\nDace,5,5,1\r\n";
    let haul = haul("fish.csv", table);
    assert_eq!(names(&haul), ["Carp"]);
    assert_eq!(
        problems(&haul),
        [
            "fish.csv:2: Eel: the challenge rating `4-Jan` is a date, which a spreadsheet has made of a fraction",
            "fish.csv:4: the row has more cells than there are headings",
            "fish.csv:6: Pike: the stat block has no Hit Points",
            "fish.csv:7: the stat block has no name",
            "fish.csv:8: a quote is opened in this row and never closed",
        ]
    );
}

#[test]
fn a_row_may_have_actions_tags_and_a_ruleset() {
    let bite = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage.";
    let eel = monster(
        "rows.csv",
        format!("name,hp,ac,cr,tags,ruleset,actions\nEel,9,12,1,\"Beast,deep one\",Mire Quest,\"{bite}\""),
    );
    assert_eq!(attacks(&eel.creature), ["Bite +4 1d4+2 piercing"]);
    assert_eq!(Vec::from_iter(eel.tags()), ["beast", "deep-one", "melee"]);
    assert_eq!(Ok(eel.creature.ruleset), "mire quest".parse::<Ruleset>());
}

#[test]
fn a_workbook_is_read_as_its_rows() {
    let text = |at: &str, text: &str| format!(r#"<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let number = |at: &str, style: u8, number: f64| format!(r#"<c r="{at}" s="{style}"><v>{number}</v></c>"#);
    let rows = [
        [text("B2", "Name"), text("C2", "HP"), text("D2", "AC"), text("E2", "CR")],
        [text("B3", "Carp"), number("C3", 0, 20.0), number("D3", 0, 11.0), number("E3", 0, 0.25)],
        [text("B9", "Eel"), number("C9", 0, 9.0), number("D9", 0, 12.0), number("E9", 1, 45_295.0)],
    ];
    let haul = haul("fish.xlsx", workbook(&rows.map(|cells| format!("<row>{}</row>", cells.concat())).concat()));
    assert_eq!((names(&haul), haul.monsters[0].understood.monster.xp), (vec!["Carp"], 50));
    assert_eq!(
        problems(&haul),
        ["fish.xlsx:9: Eel: the challenge rating `2024-01-04` is a date, which a spreadsheet has made of a fraction"]
    );
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_and_comes_back() {
    for name in ["=SUM(A1*2)", "+1 Sword", "-Null_Thing-", "@here|now"] {
        let imported = monster("rows.csv", format!("name,hp,ac,cr\n{name},9,12,1"));
        let table = String::from_utf8(formats::bestiary_csv([&imported])).unwrap();
        assert!(table.contains(&format!("\n'{name},")), "{table}");
        assert_eq!(monster("again.csv", table).name(), name);
    }
}

#[test]
fn the_bestiary_as_csv_imports_to_the_same_figures() {
    let built_in = Bestiary::built_in().all();
    let haul = haul("bestiary.csv", formats::bestiary_csv(built_in.iter().map(AsRef::as_ref)));
    assert_eq!((haul.monsters.len(), problems(&haul)), (built_in.len(), vec![]));
    for (known, read) in built_in.iter().zip(haul.monsters.iter().map(|found| &found.understood.monster)) {
        let facts = |it: &Monster| {
            (it.name().to_owned(), it.cr, it.creature.hit_points, it.creature.armor_class, it.creature.kind)
        };
        assert_eq!(facts(read), facts(known));
        assert!((read.dpr - known.dpr).abs() <= 0.5 && known.tags().all(|tag| read.has_tag(tag)), "{}", known.name());
    }
}
