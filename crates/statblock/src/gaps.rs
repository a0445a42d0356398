//! Accounting for whatever does not become mechanics.

use rules::Creature;

use crate::entry::Entry;
use crate::wording::{pattern, sentences};

/// Passages that stand for what an attack does not say.
pub const UNKNOWN_DAMAGE: &str = "damage of no known type";
pub const NO_RANGE: &str = "no range is given";
/// The part that is listed when a limit is not understood.
pub const ODD_LIMIT: &str = "its limit, which is played as once a day";
/// The part that is listed for "(Wolf Form Only)".
pub const SOME_FORMS: &str = "its limit to some forms";

/// Words that show what an unread passage is about, and the name that its gap then gets. The first that fits is used.
const TOPICS: &[(&str, &str)] = &[
    (UNKNOWN_DAMAGE, "its type of damage, which is played as force"),
    (NO_RANGE, "its range, which is played as 30 feet"),
    ("swallowed", "swallowing"),
    ("petrif", "petrification"),
    ("disease", "disease"),
    ("curse", "curse"),
    ("attaches", "attaching"),
    ("shillelagh", "shillelagh"),
    ("by 5 or more", "a badly failed save"),
    ("5 or lower", "a badly failed save"),
    ("stable but", "paralysis at 0 hit points"),
    ("cumulative", "corrosion"),
    ("at the start of each", "ongoing damage"),
    ("damage at the end of each", "ongoing damage"),
    ("pulled", "pulling"),
    ("can then fly", "moving away"),
    ("with disadvantage if", "disadvantage on later saves"),
    ("avert its eyes", "averting the eyes"),
    ("automatically hit", "automatic hits"),
    ("critical hit", "critical hits"),
    ("score is reduced", "ability drain"),
    ("the charmed", "control of the charmed"),
    ("to sleep", "immunity to sleep"),
    ("advantage on saving throws against", "some of its saves"),
    ("and on saving throws against", "some of its saves"),
    ("speed is halved", "slowing"),
    ("webbing has", "destroying the web"),
    ("webbing can", "destroying the web"),
];

/// The two lists on which a creature owns up to what is not played.
pub trait Gaps {
    /// Lists a whole ability.
    fn leave_out(&mut self, entry: &Entry);
    /// Lists a part of an ability, as "Bite: disease".
    fn leave_out_part(&mut self, name: &str, part: &str);
    /// Lists the parts of an ability that these passages tell of, unless they could not change a fight.
    fn leave_out_passages(&mut self, name: &str, passages: &[&str]);
}

impl Gaps for Creature {
    fn leave_out(&mut self, entry: &Entry) {
        let harms = pattern!(r"d[0-9+]+ [a-z]+ damage|advantage on attack").is_in(&entry.text)
            && !pattern!(r"underwater|running water|moves in water|to objects|included in the attack")
                .is_in(&entry.text);
        let idle = sentences(&entry.text).next().is_some_and(is_idle)
            && !harms
            && !pattern!(r"[0-9] to hit|attack roll:").is_in(&entry.text);
        list_once(if idle { &mut self.no_effect_in_play } else { &mut self.unmodelled }, entry.name.clone());
    }

    fn leave_out_part(&mut self, name: &str, part: &str) {
        const LONGEST: usize = 60;
        list_once(&mut self.unmodelled, format!("{name}: {}", part.chars().take(LONGEST).collect::<String>()));
    }

    fn leave_out_passages(&mut self, name: &str, passages: &[&str]) {
        let mut live = Vec::new();
        for &passage in passages {
            match idle_topic(passage) {
                Some(topic) => list_once(&mut self.no_effect_in_play, format!("{name}: {topic}")),
                None => live.push(passage),
            }
        }
        if !live.is_empty() {
            let topic = TOPICS.iter().find(|(cue, _)| live.iter().any(|passage| passage.contains(cue)));
            self.leave_out_part(name, topic.map_or("part of its effect", |topic| topic.1));
        }
    }
}

fn list_once(list: &mut Vec<String>, name: String) {
    if !list.contains(&name) {
        list.push(name);
    }
}

/// What a passage is about, if it is something that comes too late, or to the wrong things, to change a fight.
fn idle_topic(passage: &str) -> Option<&'static str> {
    [
        (pattern!(r"lycanthropy"), "lycanthropy"),
        (pattern!(r"(?:slain|dies from).* rises|under (?:its|his|her) control at one time"), "raising the slain"),
        (pattern!(r"flammable objects?(?: that| in)"), "burning objects"),
        (pattern!(r"underwater"), "under water"),
        (pattern!(r"can eat through"), "eating through objects"),
    ]
    .into_iter()
    .find_map(|(cue, topic)| cue.is_in(passage).then_some(topic))
}

/// Whether an ability that opens with this sentence could not change a fight on a dry, level dungeon floor.
fn is_idle(sentence: &str) -> bool {
    pattern!(
        // Water, weather and terrain.
        r"can breathe|hold its breath|underwater|running water|moves in water|icy surfaces|snowy terrain|can climb|",
        r"long jump|living tree|contact with a web|",
        // Talk, knowledge and disguise.
        r"telepath|simple messages|communicate with|can mimic|thoughts|emotional state|hears a lie|",
        r"recall any path|senses magic|",
        r"can pinpoint|can see [0-9]+ ft into|given a quarry|magical illusion that makes|",
        r"polymorphs into a small or medium|",
        // Light, objects and the days after.
        r"sheds bright light|set itself ablaze|damage to objects|carrying capacity|",
        r"can't wear or carry|magic items that|anyone riding|enter a residence|its resting place|",
        r"(?:returns|comes back) to life|gains a new body|body disintegrates|sleeping humanoid|is awake|",
        // Reminders of what the numbers already hold, and what nothing in the game brings about.
        r"included in the attack|following flaws|deafened and unable to smell"
    )
    .is_in(sentence)
}
