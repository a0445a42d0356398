//! Reads a typed line into a verb and its words. It knows nothing of the game that is going on.

use dungeon::Harshness;
use rules::UnknownName;

use super::Puzzled;

const LONGEST_LINE: usize = 400;
/// Words that people put in to make a sentence.
pub const FILLERS: [&str; 10] = ["at", "on", "with", "to", "the", "and", "for", "an", "of", "up"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Order {
    /// An empty line.
    Suggested,
    /// An entry of the menu, or the faces of dice.
    Numbers(Vec<u8>),
    Typed(Verb, Vec<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Fight(FightVerb),
    Crawl(CrawlVerb),
    Table(TableVerb),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FightVerb {
    Attack,
    Cast,
    Find,
    Potion,
    Move,
    End,
    Dash,
    Disengage,
    Dodge,
    Hide,
    Distract,
    Ready,
    Grapple,
    Shove,
    Push,
    Escape,
    Release,
    Aid,
    Wake,
    Drag,
    Stand,
    Prone,
    Search,
    Stop,
    Knock,
    Kill,
    Leave,
    Yes,
    Flee,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CrawlVerb {
    Explore,
    Go,
    Listen,
    Sneak,
    Search,
    Pick,
    Force,
    Disarm,
    Heal,
    Potion,
    Rest,
    Spend,
    Camp,
    Descend,
    Town,
    Buy,
    Market,
    Give,
    Sell,
    Level,
    Prepare,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableVerb {
    Map,
    Look,
    Sheet,
    Auto,
    Play,
    Dice,
    Ask,
    Odds,
    Coach,
    Harshness(Harshness),
    Details,
    Undo,
    Help,
    Quit,
}

/// A verb, the words for it, an example and what it does. Of the words that an abbreviation fits, the first wins.
type Entry<V> = (V, &'static [&'static str], &'static str, &'static str);

const FIGHT: &[Entry<FightVerb>] = &[
    (FightVerb::Attack, &["attack", "hit", "shoot"], "attack gob 2 with bow", "walks into reach first if need be"),
    (FightVerb::Cast, &["cast", "use"], "cast bless fi ro slot 2", "a spell or feature, at creatures or a square"),
    (FightVerb::Potion, &["potion", "drink"], "potion [HERO]", "drink one, or give it"),
    (FightVerb::Move, &["move", "go", "walk"], "move k12", "to a square, or toward a creature"),
    (FightVerb::End, &["end", "done", "pass", "no"], "end", "end the turn, or let a reaction go"),
    (FightVerb::Dash, &["dash"], "dash", "move as far again"),
    (FightVerb::Disengage, &["disengage"], "disengage", "move with no opportunity attacks"),
    (FightVerb::Dodge, &["dodge"], "dodge", "attackers have disadvantage"),
    (FightVerb::Hide, &["hide"], "hide", "takes a wall or a pillar to hide behind"),
    (FightVerb::Distract, &["distract"], "help FOE", "the next ally to attack it has advantage"),
    (FightVerb::Ready, &["ready"], "ready [SPELL]", "hold an attack for the first foe in range"),
    (FightVerb::Grapple, &["grapple", "grab"], "grapple FOE", "hold it in place"),
    (FightVerb::Release, &["release"], "release", "let go"),
    (FightVerb::Shove, &["shove", "trip"], "shove FOE", "knock it prone"),
    (FightVerb::Push, &["push"], "push FOE", "shove it 5 ft away"),
    (FightVerb::Escape, &["escape"], "escape", "break out of a grapple or a web"),
    (FightVerb::Aid, &["aid", "first", "stabilize"], "aid HERO", "first aid for the dying"),
    (FightVerb::Wake, &["wake", "douse"], "wake HERO", "shake, douse or cut loose"),
    (FightVerb::Drag, &["drag"], "drag HERO", "take a fallen friend along"),
    (FightVerb::Stand, &["stand"], "stand", "get up"),
    (FightVerb::Prone, &["prone"], "prone", "lie down"),
    (FightVerb::Search, &["search"], "search", "look for hidden foes"),
    (FightVerb::Stop, &["stop"], "stop", "stop concentrating on a spell"),
    (FightVerb::Knock, &["knock"], "knock out", "melee attacks knock out from now on"),
    (FightVerb::Kill, &["lethal"], "lethal", "strike to kill again"),
    (FightVerb::Yes, &["yes"], "yes", "take the reaction that is offered"),
    (FightVerb::Leave, &["leave"], "leave", "step out by the way out, <<"),
    (FightVerb::Find, &["find", "spells"], "find fire", "spells and features by name or effect"),
    (FightVerb::Flee, &["flee", "retreat"], "flee", "everyone runs for the way out"),
];

const CRAWL: &[Entry<CrawlVerb>] = &[
    (CrawlVerb::Explore, &["explore", "open"], "explore", "on to the next door or unseen place"),
    (CrawlVerb::Go, &["go", "move", "walk"], "go k12", "to a square, or a room by name"),
    (CrawlVerb::Listen, &["listen"], "listen [SQUARE]", "at the nearest closed door"),
    (CrawlVerb::Search, &["search"], "search", "for traps and secret doors"),
    (CrawlVerb::Sneak, &["sneak"], "sneak [on|off]", "try to surprise monsters"),
    (CrawlVerb::Pick, &["pick", "unlock"], "pick [SQUARE]", "a lock, with thieves' tools"),
    (CrawlVerb::Force, &["force"], "force [SQUARE]", "a stuck or locked door, loudly"),
    (CrawlVerb::Descend, &["descend", "down"], "descend", "down the stairs, or down from town"),
    (CrawlVerb::Disarm, &["disarm"], "disarm [SQUARE]", "a trap that has been found"),
    (CrawlVerb::Heal, &["heal", "cast", "use"], "heal [HERO]", "choose a spell, a feature or a potion"),
    (CrawlVerb::Potion, &["potion", "drink"], "potion [HERO]", "the same, for potions only"),
    (CrawlVerb::Rest, &["rest", "short"], "rest [only]", "a short rest; `only` spends no hit dice"),
    (CrawlVerb::Spend, &["spend", "hitdie"], "spend HERO", "one hit die, just after a short rest"),
    (CrawlVerb::Camp, &["camp", "long"], "camp", "a long rest, on a cleared floor"),
    (CrawlVerb::Town, &["town", "flee", "retreat"], "town", "go home; an uncleared floor fills up again"),
    (CrawlVerb::Buy, &["buy"], "buy [ITEM] [HERO]", "in town; with no item, a potion of healing"),
    (CrawlVerb::Market, &["wares", "shop"], "wares", "what is on sale"),
    (CrawlVerb::Give, &["give", "items"], "give [ITEM HERO]", "a potion or a magic item"),
    (CrawlVerb::Sell, &["sell"], "sell [ITEM] [HERO]", "for half its price, in town"),
    (CrawlVerb::Level, &["level"], "level [HERO]", "choose what a new level brings"),
    (CrawlVerb::Prepare, &["prepare"], "prepare [HERO]", "other spells, in town"),
];

const TABLE: &[Entry<TableVerb>] = &[
    (TableVerb::Map, &["map"], "map", "all that the party has seen"),
    (TableVerb::Look, &["look"], "look NAME", "a monster's stat block"),
    (TableVerb::Sheet, &["sheet", "party"], "sheet [HERO]", "abilities, spells and what is left"),
    (TableVerb::Auto, &["auto"], "auto [HERO|all]", "the autopilot plays this turn, or that hero"),
    (TableVerb::Play, &["play"], "play [HERO]", "take heroes back from the autopilot"),
    (TableVerb::Dice, &["dice"], "dice [HERO] [off]", "roll real dice and type them in"),
    (TableVerb::Ask, &["ask"], "ask [HERO]", "be asked about every reaction again"),
    (TableVerb::Details, &["details"], "details", "hide or show the dice in the log"),
    (TableVerb::Undo, &["undo"], "undo", "take back the last command"),
    (TableVerb::Help, &["help", "?"], "help", "this list"),
    (TableVerb::Coach, &["coach"], "coach", "in a fight, the best few choices and their odds"),
    (TableVerb::Odds, &["odds"], "odds", "of clearing this floor, or the next"),
    (TableVerb::Harshness(Harshness::Gentler), &["gentler"], "gentler", "ask for easier floors"),
    (TableVerb::Harshness(Harshness::Fair), &["fair"], "fair", "ask for the usual ones"),
    (TableVerb::Harshness(Harshness::Harsher), &["harsher"], "harsher", "ask for harder ones"),
    (TableVerb::Quit, &["quit", "exit"], "quit", "the game is saved already"),
];

/// The verbs of a fight, or else those of exploring, and then those for any time.
fn entries(fighting: bool) -> impl Iterator<Item = Entry<Verb>> + Clone {
    fn lifted<V: Copy>(table: &[Entry<V>], lift: fn(V) -> Verb) -> Vec<Entry<Verb>> {
        table.iter().map(|&(verb, words, example, meaning)| (lift(verb), words, example, meaning)).collect()
    }
    let own = if fighting { lifted(FIGHT, Verb::Fight) } else { lifted(CRAWL, Verb::Crawl) };
    own.into_iter().chain(lifted(TABLE, Verb::Table))
}

/// One line for each command that can be typed now.
pub fn help(fighting: bool) -> String {
    let commands = entries(fighting).map(|(_, _, example, meaning)| format!("  {example:<25}{meaning}\n"));
    commands.collect::<String>() + "Enter takes the suggestion. Commands and names can be shortened, as in `a g2`.\n"
}

pub fn parse(line: &str, fighting: bool) -> Result<Order, Puzzled> {
    if line.len() > LONGEST_LINE {
        return Err(Puzzled::new("that line is too long", format!("keep to {LONGEST_LINE} characters")));
    }
    let line = line.to_lowercase();
    let is_gap = |letter: char| letter.is_whitespace() || letter.is_control() || matches!(letter, ',' | '\u{feff}');
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    let Some((&first, rest)) = words.split_first() else { return Ok(Order::Suggested) };
    if first.starts_with(|letter: char| letter.is_ascii_digit()) {
        let numbers: Result<Vec<u8>, _> = words.iter().map(|word| word.parse()).collect();
        let fix = "type a number from the menu, or the face of each die";
        return numbers.map(Order::Numbers).map_err(|_| Puzzled::new("that is not a number to choose or roll", fix));
    }
    let rest: Vec<String> = rest.iter().filter(|word| !FILLERS.contains(word)).map(|&word| word.to_owned()).collect();
    Ok(match verb(first, fighting)? {
        Verb::Table(TableVerb::Help) if fighting && !rest.is_empty() => {
            Order::Typed(Verb::Fight(FightVerb::Distract), rest)
        }
        verb => Order::Typed(verb, rest),
    })
}

pub fn is_slot_word(word: Option<&String>) -> bool {
    word.is_some_and(|word| word == "slot" || word == "level")
}

/// Takes `slot 2` or `level 2` out of the words, wherever it is.
pub fn take_slot(words: &mut Vec<String>) -> Result<Option<u8>, Puzzled> {
    let Some(at) = words.iter().position(|word| is_slot_word(Some(word))) else { return Ok(None) };
    let level = words.get(at + 1).and_then(|level| level.parse().ok());
    let level = level.ok_or_else(|| Puzzled::new("a slot needs its level", "write `slot 2`"))?;
    words.drain(at..at + 2);
    Ok(Some(level))
}

fn verb(typed: &str, fighting: bool) -> Result<Verb, Puzzled> {
    let words = |fighting| entries(fighting).flat_map(|(verb, words, ..)| words.iter().map(move |&word| (word, verb)));
    let whole = |fighting| words(fighting).find(|&(word, _)| word == typed);
    if whole(fighting).is_none() && whole(!fighting).is_some() {
        let when = if fighting { "has to wait until the fight is over" } else { "is for fights" };
        return Err(Puzzled::new(format!("`{typed}` {when}"), "type `help` for what can be done now"));
    }
    let found = whole(fighting).or_else(|| words(fighting).find(|(word, _)| word.starts_with(typed)));
    found.map(|(_, verb)| verb).ok_or_else(|| {
        let UnknownName { name, fix, .. } = UnknownName::among("command", typed, words(fighting).map(|(word, _)| word));
        Puzzled::new(format!("`{name}` is not a command"), format!("{fix}, or `help` for the list"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(verb: Verb, words: &[&str]) -> Order {
        Order::Typed(verb, words.iter().map(|&word| word.to_owned()).collect())
    }

    #[test]
    fn case_spacing_and_small_words_do_not_matter() {
        let attack = typed(Verb::Fight(FightVerb::Attack), &["goblin", "2", "bow"]);
        assert_eq!(parse("\u{feff}  ATTACK the Goblin 2, with bow\r\n", true).unwrap(), attack);
        assert_eq!(parse("a goblin 2 bow", true).unwrap(), attack);
    }

    #[test]
    fn an_empty_line_takes_the_suggestion_and_numbers_stay_numbers() {
        assert_eq!(parse(" \r\n", false).unwrap(), Order::Suggested);
        assert_eq!(parse("17, 4", true).unwrap(), Order::Numbers(vec![17, 4]));
        assert!(parse("300", true).is_err());
    }

    #[test]
    fn an_abbreviation_means_what_suits_the_moment() {
        assert_eq!(parse("e", true).unwrap(), typed(Verb::Fight(FightVerb::End), &[]));
        assert_eq!(parse("e", false).unwrap(), typed(Verb::Crawl(CrawlVerb::Explore), &[]));
    }

    #[test]
    fn help_with_a_name_is_the_help_action() {
        assert_eq!(parse("help", true).unwrap(), typed(Verb::Table(TableVerb::Help), &[]));
        assert_eq!(parse("help ogre", true).unwrap(), typed(Verb::Fight(FightVerb::Distract), &["ogre"]));
    }

    #[test]
    fn every_example_in_the_help_is_read_as_its_own_verb() {
        for fighting in [false, true] {
            for (verb, _, example, _) in entries(fighting) {
                assert!(matches!(parse(example, fighting), Ok(Order::Typed(read, _)) if read == verb), "{example}");
            }
        }
    }

    #[test]
    fn a_wrong_command_says_what_to_type_instead() {
        let complaint = |line: &str, fighting| parse(line, fighting).unwrap_err().to_string();
        assert!(complaint("atack ogre", true).contains("write `attack`"));
        assert!(complaint("rest", true).contains("until the fight is over"));
        assert!(complaint(&"a".repeat(LONGEST_LINE + 1), true).contains("too long"));
    }
}
