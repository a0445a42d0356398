mod dpr;
mod lints;
mod names;
mod printed;
mod reference;
mod revised;
mod usage;

use rules::{Bestiary, Monster, Ruleset};

fn monster(name: &str) -> &'static Monster {
    Bestiary::built_in().get(name).unwrap()
}

fn monsters() -> impl Iterator<Item = &'static Monster> {
    monsters_of(Ruleset::Edition2014)
}

fn monsters_of(edition: Ruleset) -> impl Iterator<Item = &'static Monster> {
    Bestiary::of(edition).all().iter().map(|monster| &**monster)
}

fn revised(name: &str) -> &'static Monster {
    Bestiary::of(Ruleset::Edition2024).get(name).unwrap()
}
