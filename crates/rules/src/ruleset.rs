use crate::vocabulary;

vocabulary! {
    /// The edition that a campaign or a piece of content belongs to.
    #[derive(Default)]
    Ruleset as "ruleset" {
        #[default]
        Edition2014 = "D&D 5e" | "2014",
        Edition2024 = "D&D 5e 2024" | "2024",
    }
}
