use std::collections::BTreeSet;

use balance::Difficulty::{Deadly, Easy, Hard, Medium};
use balance::{Budget, BuildError, Builder, Built, Difficulty, Limits, Obstacle, Party, Role, Rule, Slot, Tuning};
use enumset::EnumSet;
use rules::{Bestiary, Dice, MAX_LEVEL, Monster, Ruleset, Size, Stream};

use crate::{assert_near, classic_party, example_party, read_party, typical_party};

/// Everything that a build takes but its seed.
struct Order {
    bestiary: Bestiary,
    party: Party,
    slot: Slot,
    limits: Limits,
}

impl Order {
    fn new(party: Party, difficulty: Difficulty) -> Self {
        Self { bestiary: Bestiary::built_in().clone(), party, slot: difficulty.into(), limits: Limits::default() }
    }

    fn tags(mut self, tags: &[&str]) -> Self {
        self.slot.tags = tags.iter().map(|&tag| tag.to_owned()).collect();
        self
    }

    fn roles(mut self, roles: impl Into<EnumSet<Role>>) -> Self {
        self.slot.roles = roles.into();
        self
    }

    fn pinning(mut self, monsters: &str) -> Self {
        self.slot.pinned = vec![monsters.to_owned()];
        self
    }

    fn among(self, monsters: &str) -> Self {
        let groups = self.bestiary.parse_list(monsters).unwrap();
        Self { bestiary: Bestiary::new(groups.iter().map(|group| Monster::clone(&group.monster)).collect()), ..self }
    }

    fn within(self, squares: u32, largest: Size) -> Self {
        Self { limits: Limits { squares, largest }, ..self }
    }

    fn try_seed(&self, seed: u64) -> Result<Built, BuildError> {
        let mut dice = Dice::seeded(seed, Stream::Stocking, 0);
        Builder::new(&self.bestiary, &self.party, &self.slot, self.limits, &Tuning::default())
            .map(|builder| builder.meet(builder.target(), &mut dice))
    }

    fn build(&self) -> Built {
        self.try_seed(0).unwrap()
    }

    /// The builds of many seeds, each of which must fit.
    fn fitting(&self) -> impl Iterator<Item = Built> {
        let builds = (0..30).map(|seed| self.try_seed(seed).unwrap());
        builds.inspect(|built| {
            assert!(is_on_target(built) && built.fits(), "{}: {:?}", built.rated.roster, built.obstacle);
        })
    }
}

fn is_on_target(Built { rated, target, .. }: &Built) -> bool {
    let near = |total: f64, target: f64| (total - target).abs() <= (target / 10.0).max(1.0) + 1e-9;
    near(rated.total.hp, target.hp) && near(rated.total.dpr, target.dpr)
}

fn count(built: &Built, wanted: impl Fn(&Monster) -> bool) -> u32 {
    built.rated.roster.monsters().filter(|monster| wanted(monster)).count() as u32
}

fn all(built: &Built, wanted: impl Fn(&Monster) -> bool) -> bool {
    count(built, wanted) == built.rated.roster.headcount()
}

fn roles(built: &Built) -> EnumSet<Role> {
    built.rated.roster.groups.iter().map(|group| group.role).collect()
}

#[test]
fn the_example_party_gets_an_undead_leader_and_minions_on_every_seed() {
    for built in Order::new(example_party(), Deadly).tags(&["Undead"]).roles(Role::Leader | Role::Minion).fitting() {
        assert_eq!((built.target, built.rated.budget), (Budget { hp: 195.0, dpr: 73.0 }, Deadly.into()));
        assert!(all(&built, |monster| monster.has_tag("undead")));
        assert!(roles(&built).is_superset(Role::Leader | Role::Minion));
    }
}

#[test]
fn nineteen_builds_in_twenty_fit_and_all_keep_the_rules() {
    let (mut builds, mut fitted) = (0, 0);
    for (level, size) in (1..=MAX_LEVEL).flat_map(|level| (1..=6_u8).map(move |size| (level, size))) {
        let classes = ["wizard", "fighter", "rogue", "cleric"].iter().cycle().take(size.into());
        let list: String = classes.map(|class| format!("{class} {level},")).collect();
        let party = Party::from_list(&list).unwrap();
        for &difficulty in Difficulty::ALL {
            let built = Order::new(party.clone(), difficulty).try_seed(builds).unwrap();
            let roster = &built.rated.roster;
            assert_eq!(built.fits(), is_on_target(&built), "{roster}");
            assert!(roster.groups.len() <= 3 && roster.headcount() <= 3 * u32::from(size), "{roster}");
            assert!(all(&built, |monster| !monster.has_tag("aquatic") && !monster.has_tag("harmless")), "{roster}");
            assert!(all(&built, |monster| !monster.creature.main_threat_unmodelled), "{roster}");
            builds += 1;
            fitted += u64::from(built.fits());
        }
    }
    assert!(fitted * 100 >= builds * 95, "{fitted} of {builds} fit");
}

#[test]
fn the_search_finds_a_fit_whenever_trying_every_count_does() {
    let order = Order::new(example_party(), Deadly).among("ogre zombie, skeleton, ghoul");
    let (kinds, tuning) = (order.bestiary.all(), Tuning::default());
    let builder = Builder::new(&order.bestiary, &order.party, &order.slot, order.limits, &tuning).unwrap();
    let counts = (1..13 * 13 * 13).map(|code| [code % 13, code / 13 % 13, code / 169]);
    let totals: Vec<Budget> = (counts.filter(|counts| counts.iter().sum::<u32>() <= 12))
        .map(|counts| kinds.iter().zip(counts).map(|(kind, count)| Budget::of(kind) * count.into()).sum())
        .collect();
    for (hp, dpr) in (10..400).step_by(23).flat_map(|hp| (3..130).step_by(11).map(move |dpr| (hp, dpr))) {
        let target = Budget { hp: hp.into(), dpr: dpr.into() };
        let least_miss = totals.iter().map(|total| total.miss(target)).fold(f64::INFINITY, f64::min);
        let built = builder.meet(target, &mut Dice::seeded(1, Stream::Stocking, 0));
        assert_eq!(built.fits(), least_miss <= 1.0, "{target:?}");
        assert_near(built.rated.total.miss(target).max(1.0), least_miss.max(1.0), 0.01);
    }
}

#[test]
fn a_seed_always_gives_the_same_roster_and_other_seeds_give_others() {
    let order = Order::new(classic_party(3), Hard);
    assert_eq!(order.build(), order.build());
    let rosters: BTreeSet<String> = order.fitting().map(|built| built.rated.roster.to_string()).collect();
    assert!(rosters.len() >= 15, "{rosters:?}");
}

#[test]
fn foes_are_preferred_to_good_creatures() {
    for built in Order::new(typical_party(9, 4), Hard).fitting() {
        assert!(all(&built, |monster| !monster.has_tag("good")), "{}", built.rated.roster);
    }
}

#[test]
fn strangers_are_not_mixed_to_make_up_the_numbers() {
    // Two owlbears and three zombies would meet these targets, but neither kind does alone.
    let party = read_party(r#"{"apl": 5, "party_size": 4, "budgets": {"dpr": 61, "effective_hp": 185}}"#).unwrap();
    let built = Order::new(party, Deadly).among("owlbear, zombie").build();
    assert_eq!(built.rated.roster.groups.len(), 1);
    assert_eq!(built.obstacle, Some(Obstacle::Rule(Rule::BelongTogether)));
}

#[test]
fn the_roster_fits_the_room() {
    for built in Order::new(example_party(), Hard).within(4, Size::Medium).fitting() {
        assert!(built.rated.roster.headcount() <= 4 && all(&built, |monster| monster.creature.size <= Size::Medium));
    }
    let cramped = Order::new(example_party(), Hard).among("troll").within(7, Size::Large).build();
    assert_eq!((cramped.rated.roster.headcount(), cramped.obstacle), (1, Some(Obstacle::Rule(Rule::FitsTheRoom))));
}

#[test]
fn a_troll_needs_fire_or_acid() {
    let against_trolls = |heroes| {
        let party = format!(r#"{{"heroes": "{heroes}", "budgets": {{"dpr": 56, "effective_hp": 174}}}}"#);
        Order::new(read_party(&party).unwrap(), Deadly).among("troll").build().obstacle
    };
    assert_eq!(against_trolls("4 fighters 5"), Some(Obstacle::Rule(Rule::PartyCanKill)));
    assert_eq!(against_trolls("3 fighters 5, wizard 5"), None);
}

#[test]
fn a_golem_needs_magic_weapons() {
    let against_golem = |level| Order::new(typical_party(level, 4), Deadly).pinning("stone golem").build().obstacle;
    assert_eq!(against_golem(5), Some(Obstacle::Rule(Rule::PartyCanKill)));
    assert_ne!(against_golem(6), Some(Obstacle::Rule(Rule::PartyCanKill)));
}

#[test]
fn short_of_deadly_no_hit_kills_a_healthy_hero_outright() {
    // An ogre's club deals up to 20, which is twice 10.
    let against_ogre = |hit_points: u16, difficulty| {
        let party = format!(r#"{{"heroes": ["3 fighters 1", {{"class": "wizard", "level": 1, "hp": {hit_points}}}]}}"#);
        let built = Order::new(read_party(&party).unwrap(), difficulty).among("ogre").build();
        built.obstacle == Some(Obstacle::Rule(Rule::NoOutrightKill))
    };
    assert_eq!([against_ogre(10, Hard), against_ogre(11, Hard), against_ogre(10, Deadly)], [true, false, false]);
}

#[test]
fn pinned_monsters_appear_whatever_their_tags() {
    for built in Order::new(example_party(), Deadly).tags(&["undead"]).pinning("2 orcs").fitting() {
        assert_eq!(count(&built, |monster| monster.name() == "Orc"), 2);
        assert!(all(&built, |monster| monster.name() == "Orc" || monster.has_tag("undead")));
    }
}

#[test]
fn pins_that_are_over_the_targets_are_offered_as_they_are() {
    let built = Order::new(example_party(), Easy).pinning("5 ogres").build();
    assert_eq!((built.rated.roster.to_string(), built.obstacle), ("5 Ogres".to_owned(), Some(Obstacle::Pinned)));
}

#[test]
fn every_role_asked_for_is_played() {
    let trio = Role::Brute | Role::Artillery | Role::Controller;
    for asked in Role::ALL.iter().map(|&role| role.into()).chain([trio]) {
        assert!(Order::new(example_party(), Hard).roles(asked).fitting().all(|built| roles(&built).is_superset(asked)));
    }
}

#[test]
fn a_role_that_nobody_can_play_is_named() {
    let built = Order::new(example_party(), Medium).among("ogre, bugbear").roles(Role::Artillery).build();
    assert_eq!(built.obstacle, Some(Obstacle::Roles(vec![Role::Artillery])));
}

#[test]
fn every_monster_has_all_the_tags_if_any_monster_does() {
    for built in Order::new(example_party(), Medium).tags(&["undead", "ranged"]).fitting() {
        assert!(all(&built, |monster| monster.has_tag("undead") && monster.has_tag("ranged")));
    }
}

#[test]
fn otherwise_each_monster_has_one_and_every_tag_is_represented() {
    for built in Order::new(example_party(), Medium).tags(&["undead", "goblinoid"]).fitting() {
        let [undead, goblinoids] = ["undead", "goblinoid"].map(|tag| count(&built, |monster| monster.has_tag(tag)));
        assert!(undead > 0 && goblinoids > 0 && undead + goblinoids == built.rated.roster.headcount());
    }
}

#[test]
fn a_tag_that_finds_no_place_is_named() {
    let built = Order::new(example_party(), Hard).tags(&["undead", "ooze", "fiend", "giant"]).build();
    assert!(matches!(built.obstacle, Some(Obstacle::Tag(_))), "{:?}", built.obstacle);
}

#[test]
fn sharks_come_when_asked_for() {
    let order = Order::new(example_party(), Medium).tags(&["aquatic"]);
    assert!(order.fitting().all(|built| all(&built, |monster| monster.has_tag("aquatic"))));
}

#[test]
fn every_tag_gives_monsters_that_have_it() {
    for (tag, party) in
        Bestiary::built_in().tags().into_iter().zip([classic_party(1), typical_party(14, 5)].iter().cycle())
    {
        match Order::new(party.clone(), Medium).tags(&[tag]).try_seed(0) {
            Ok(built) => assert!(all(&built, |monster| monster.has_tag(tag)), "{tag}: {}", built.rated.roster),
            Err(error) => assert!(matches!(error, BuildError::NoneWithTag { .. }), "{error}"),
        }
    }
}

#[test]
fn a_small_pool_reports_why_it_falls_short() {
    let obstacle = |party, monsters| Order::new(party, Deadly).among(monsters).build().obstacle;
    assert_eq!(obstacle(typical_party(10, 4), "orc"), Some(Obstacle::Rule(Rule::ThreeToAHero)));
    assert_eq!(obstacle(typical_party(1, 1), "hill giant"), Some(Obstacle::TooStrong));
    assert_eq!(obstacle(example_party(), "zombie"), Some(Obstacle::NoMix));
}

#[test]
fn an_unknown_tag_is_refused_with_the_nearest() {
    let error = Order::new(example_party(), Easy).tags(&["undaed"]).try_seed(0).unwrap_err();
    assert!(error.to_string().contains("`undead`"), "{error}");
}

#[test]
fn monsters_of_another_ruleset_are_not_used() {
    let party = read_party(r#"{"apl": 5, "party_size": 4, "ruleset": "D&D 5e 2024"}"#).unwrap();
    assert_eq!(Order::new(party, Easy).among("orc").try_seed(0), Err(BuildError::NoMonsters(Ruleset::Edition2024)));
}
