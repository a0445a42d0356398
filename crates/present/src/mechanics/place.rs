//! Where an action goes, what it leaves on the map, and how its user moves.

use rules::{Action, Area, Contact, Gait, Motion, Nature, Shape, Target, Whom, Zone};

use crate::words::{all_of, one_of};

pub(super) fn target(action: &Action) -> Option<String> {
    match action.target {
        Target::One | Target::User => None,
        Target::Creatures { range, count, whom, repeats } => {
            let (one, many) = nouns(whom);
            let picked = match count {
                1 => format!("one {one}"),
                _ if repeats => format!("{count} times, at the same or different {many}"),
                _ => format!("up to {count} {many}"),
            };
            Some(if action.attack.is_some() { picked } else { format!("{picked} within {range} ft") })
        }
        Target::Area(area @ Area { range, .. }) if action.zone.is_some() => {
            let place = if range == 0 { "starting from the user".to_owned() } else { format!("up to {range} ft away") };
            Some(format!("fills a {}, {place}", figure(area)))
        }
        Target::Area(area @ Area { shape, size, range, whom }) => {
            let place = match (shape, range) {
                (Shape::Sphere, 0) => format!("within {size} ft"),
                (Shape::Sphere, _) => format!("within {size} ft of a point up to {range} ft away"),
                (_, 0) => format!("in a {}", figure(area)),
                (_, _) => format!("in a {} up to {range} ft away", figure(area)),
            };
            Some(format!("every {} {place}", nouns(whom).0))
        }
        Target::Teleport(feet) => Some(format!("teleports up to {feet} ft to a square that it can see")),
    }
}

/// "20-ft radius", "60-ft cone".
pub(super) fn figure(Area { shape, size, .. }: Area) -> String {
    match shape {
        Shape::Sphere => format!("{size}-ft radius"),
        Shape::WideLine => format!("{size}-by-10-ft line"),
        Shape::Cone | Shape::Cube | Shape::Line | Shape::Wall => format!("{size}-ft {shape}"),
    }
}

const fn nouns(whom: Whom) -> (&'static str, &'static str) {
    match whom {
        Whom::Foes => ("foe", "foes"),
        Whom::Allies => ("ally", "allies"),
        Whom::Everyone => ("creature", "creatures"),
    }
}

/// What the area is like, and when it does what follows.
pub(super) fn zone(Zone { is, touches, once_a_turn }: Zone, has_impacts: bool) -> impl Iterator<Item = String> {
    let nature = (!is.is_empty()).then(|| format!("the area {}", all_of(is.iter().map(describe_nature))));
    let limit = if once_a_turn { "once a turn, " } else { "" };
    let contact = (has_impacts && !touches.is_empty())
        .then(|| format!("{limit}it affects whoever {}", one_of(touches.iter().map(contact))));
    nature.into_iter().chain(contact)
}

/// What a zone does to its squares, to follow its name.
pub(crate) const fn describe_nature(nature: Nature) -> &'static str {
    match nature {
        Nature::Difficult => "is difficult ground",
        Nature::Obscured => "blocks sight",
        Nature::Dark => "is too dark for darkvision",
        Nature::Solid => "is solid",
        Nature::Silent => "stops spoken spells and thunder",
        Nature::Windy => "turns arrows aside",
        Nature::Bright => "drives out magical darkness",
    }
}

const fn contact(contact: Contact) -> &'static str {
    match contact {
        Contact::Appears => "is there as it appears",
        Contact::Enters => "enters",
        Contact::Steps => "walks in it, for each 5 ft",
        Contact::StartsTurn => "starts a turn there",
        Contact::EndsTurn => "ends a turn there",
    }
}

/// To follow "it".
pub(super) fn motion(Motion { feet, away, gait }: Motion) -> String {
    let way = if away { "away from its foes" } else { "toward its target" };
    match gait {
        Gait::Walk => format!("moves up to {feet} ft {way}"),
        Gait::Slip => format!("moves up to {feet} ft {way}, provoking no opportunity attacks"),
        Gait::Teleport => format!("teleports up to {feet} ft {way}"),
    }
}
