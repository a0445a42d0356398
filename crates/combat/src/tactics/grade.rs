//! How well the autopilot plays. The grades differ in what they think of, never in their dice.

use rules::vocabulary;

vocabulary! {
    #[derive(Default)]
    Grade as "grade" {
        /// It hits whoever is nearest, and casts only to harm or to heal.
        New = "new",
        /// It focuses fire, hinders foes, helps friends and aims areas with care.
        #[default]
        Practised = "practised" | "practiced",
        /// It also works out exact odds, searches further and keeps its distance.
        Expert = "expert",
    }
}
