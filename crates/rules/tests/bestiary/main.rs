mod dpr;
mod lints;
mod names;
mod printed;
mod reference;

use rules::{Bestiary, Monster};

fn monster(name: &str) -> &'static Monster {
    Bestiary::built_in().get(name).unwrap()
}

fn monsters() -> impl Iterator<Item = &'static Monster> {
    Bestiary::built_in().all().iter().map(|monster| &**monster)
}
