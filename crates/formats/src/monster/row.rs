//! A monster as one row of figures: a spreadsheet's, or one of Kobold+ Fight Club's.

use statblock::pattern;

use super::{Block, DEFENSES, Section, habitats, listed, noted, short};
use crate::Problem;
use crate::import::ImportProblem;
use crate::node::Node;

const NAME: &[&str] = &["name", "monster", "creature", "monster name", "creature name"];
const ARMOR_CLASS: &[&str] = &["ac", "armor class", "armour class", "armor"];
const HIT_POINTS: &[&str] = &["hp", "hit points", "max hp", "avg hp", "average hp", "health"];
const CHALLENGE: &[&str] = &["cr", "challenge", "challenge rating"];
const DPR: &[&str] = &["dpr", "damage per round", "damage/round", "avg dpr"];
const ATTACK_BONUS: &[&str] = &["primary attack bonus", "attack bonus", "to hit"];

/// Whether these are the keys or the headings of such a row.
pub(crate) fn is_row<'a>(has: impl Fn(&'a str) -> bool) -> bool {
    let any = |keys: &[&'a str]| keys.iter().any(|&key| has(key));
    any(NAME) && [ARMOR_CLASS, HIT_POINTS, CHALLENGE, DPR].into_iter().any(any)
}

pub(crate) fn block(row: &Node) -> Result<Block, Problem> {
    let text = |keys: &[&str]| listed(row.at_any(keys));
    let figure = |keys: &[&str]| without_exponent(text(keys));
    let mut block = Block::named(&text(NAME));
    let challenge = figure(CHALLENGE);
    if pattern!(r"(?i)^[0-9]{5}$|^[0-9]+[-/.][0-9]+[-/.][0-9]+|jan|feb|apr|aug").is_in(&challenge) {
        return Err(ImportProblem::RatingAsDate { name: block.title(), found: challenge }.into());
    }
    let ruleset = Some(text(&["ruleset"])).filter(|name| !name.is_empty());
    block.ruleset = ruleset.map(|name| name.trim_end_matches(".0").parse()).transpose().map_err(Problem::Unknown)?;
    // "Tome of Beasts: 11, Another Book: 3"
    block.source = pattern!(r"(?::|, ).*").replace(&text(&["sources"]), "") + &text(&["source"]);
    let tags = [vec![text(&["tags", "subtype"]).replace([';', '|'], ",")], habitats(&text(&["environment"]))].concat();
    block.kind(&text(&["size"]), &text(&["type", "creature type"]), &tags, &text(&["alignment"]));
    block.field("Armor Class", &figure(ARMOR_CLASS));
    block.field("Hit Points", &noted(&figure(HIT_POINTS), &text(&["hit dice"])));
    block.field("Speed", &text(&["speed"]));
    block.scores(|ability| figure(&[short(ability), ability.word()]));
    block.field("Saving Throws", &text(&["saves", "saving throws"]));
    for label in DEFENSES.into_iter().chain(["Skills", "Senses"]) {
        block.field(label, &text(&[label, label.trim_start_matches("Damage ")]));
    }
    block.field("Challenge", &challenge);
    // Much of the world writes 12,5.
    block.field("Damage per Round", &pattern!(r"^([0-9]+),([0-9]{1,2})$").replace(&figure(DPR), "$1.$2"));
    block.field("Attack Bonus", figure(ATTACK_BONUS).trim_end_matches(".0"));
    for section in Section::ALL {
        block.section(section, [(String::new(), text(&[section.heading()]))]);
    }
    Ok(block)
}

/// A spreadsheet may write 45 as 4.50E+01.
fn without_exponent(cell: String) -> String {
    let has_exponent = pattern!(r"^[+-]?[0-9]+(?:[.,][0-9]+)?[eE][+-]?[0-9]{1,2}$").is_in(&cell);
    let number = has_exponent.then(|| cell.replace(',', ".").parse::<f64>().ok()).flatten();
    number.map_or(cell, |number| number.to_string())
}
