//! English plurals of monsters' names.

/// Endings and their plurals. The first that fits is used, and a name that none fits takes an `s`.
const ENDINGS: &[(&str, &str)] = &[
    ("deer", "deer"),
    ("djinni", "djinn"),
    ("drow", "drow"),
    ("duergar", "duergar"),
    ("efreeti", "efreet"),
    ("elk", "elk"),
    ("fish", "fish"),
    ("folk", "folk"),
    ("sahuagin", "sahuagin"),
    ("sheep", "sheep"),
    ("shaman", "shamans"),
    ("human", "humans"),
    ("man", "men"),
    ("mouse", "mice"),
    ("bus", "bi"),
    ("culus", "culi"),
    ("fungus", "fungi"),
    ("pegasus", "pegasi"),
    ("arf", "arves"),
    ("ief", "ieves"),
    ("lf", "lves"),
    ("ay", "ays"),
    ("ey", "eys"),
    ("oy", "oys"),
    ("y", "ies"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("s", "ses"),
    ("x", "xes"),
    ("z", "zes"),
];

/// The name with its head noun in the plural: "Swarms of Rats", "Werewolves, Wolf Form".
pub fn plural(name: &str) -> String {
    if let Some((one, other)) = name.split_once('/') {
        return format!("{}/{}", plural(one), plural(other));
    }
    let qualifiers = [" of ", ",", " ("].iter().filter_map(|mark| name.find(mark)).min();
    let (head, qualifiers) = name.split_at(qualifiers.unwrap_or(name.len()));
    let lower = head.to_ascii_lowercase();
    let (one, many) = ENDINGS.iter().find(|(ending, _)| lower.ends_with(ending)).unwrap_or(&("", "s"));
    // The letters that both forms share keep their case.
    let shared = one.bytes().zip(many.bytes()).take_while(|(a, b)| a == b).count();
    format!("{}{}{qualifiers}", &head[..head.len() - one.len() + shared], &many[shared..])
}

#[cfg(test)]
mod tests {
    use super::plural;

    #[test]
    fn the_head_noun_takes_the_plural() {
        for (one, many) in [
            ("Goblin", "Goblins"),
            ("Dire Wolf", "Dire Wolves"),
            ("Harpy", "Harpies"),
            ("Lich", "Liches"),
            ("Drow", "Drow"),
            ("Swarm of Rats", "Swarms of Rats"),
            ("Werewolf, Wolf Form", "Werewolves, Wolf Form"),
            ("Giant Rat (Diseased)", "Giant Rats (Diseased)"),
            ("Succubus/Incubus", "Succubi/Incubi"),
        ] {
            assert_eq!(plural(one), many);
        }
    }
}
