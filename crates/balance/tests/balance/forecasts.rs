use balance::{Challengers, Matchup, Start};
use rules::{Bestiary, Hero};

use crate::{assert_near, on_threads};

/// A monster that only ever makes the same melee attacks, with its numbers copied from the SRD.
struct Duellist {
    name: &'static str,
    armor_class: i32,
    hit_points: usize,
    initiative: i32,
    /// The bonus to hit, then the damage as the number of dice, their sides and a modifier.
    attacks: &'static [(i32, usize, usize, usize)],
}

const fn duellist(
    name: &'static str,
    armor_class: i32,
    hit_points: usize,
    initiative: i32,
    attacks: &'static [(i32, usize, usize, usize)],
) -> Duellist {
    Duellist { name, armor_class, hit_points, initiative, attacks }
}

const BANDIT: Duellist = duellist("bandit", 12, 11, 1, &[(3, 1, 6, 1)]);
const BROWN_BEAR: Duellist = duellist("brown bear", 11, 34, 0, &[(6, 1, 8, 4), (6, 2, 6, 4)]);
const COMMONER: Duellist = duellist("commoner", 10, 4, 0, &[(2, 1, 4, 0)]);
const GOBLIN: Duellist = duellist("goblin", 15, 7, 2, &[(4, 1, 6, 2)]);
const HILL_GIANT: Duellist = duellist("hill giant", 13, 105, -1, &[(8, 3, 8, 5), (8, 3, 8, 5)]);
const KOBOLD: Duellist = duellist("kobold", 12, 5, 2, &[(4, 1, 4, 2)]);
const OGRE: Duellist = duellist("ogre", 11, 59, -1, &[(6, 2, 8, 4)]);
const ORC: Duellist = duellist("orc", 13, 15, 1, &[(5, 1, 12, 3)]);
const OWLBEAR: Duellist = duellist("owlbear", 13, 59, 1, &[(7, 1, 10, 5), (7, 2, 8, 5)]);
const POLAR_BEAR: Duellist = duellist("polar bear", 12, 42, 0, &[(7, 1, 8, 5), (7, 2, 6, 5)]);
const SKELETON: Duellist = duellist("skeleton", 13, 13, 2, &[(4, 1, 6, 2)]);

/// The chance of each total, from 0 up, for the sum of two independent amounts.
fn convolve(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; a.len() + b.len() - 1];
    for (i, p) in a.iter().enumerate() {
        b.iter().enumerate().for_each(|(j, q)| sum[i + j] += p * q);
    }
    sum
}

/// The chance of each amount of damage in one turn.
fn turn_damage(attacker: &Duellist, defender: &Duellist) -> Vec<f64> {
    attacker.attacks.iter().fold(vec![1.0], |so_far, &(bonus, count, sides, modifier)| {
        let die: Vec<f64> = (0..=sides).map(|face| if face == 0 { 0.0 } else { 1.0 / sides as f64 }).collect();
        let mut damage = vec![0.0; 2 * count * sides + modifier + 1];
        for face in 1..=20 {
            let (dice, added) = match face {
                20 => (2 * count, modifier),
                2.. if face + bonus >= defender.armor_class => (count, modifier),
                _ => (0, 0),
            };
            let rolled = (0..dice).fold(vec![1.0], |sum, _| convolve(&sum, &die));
            rolled.iter().enumerate().for_each(|(total, chance)| damage[total + added] += chance / 20.0);
        }
        convolve(&so_far, &damage)
    })
}

/// The chance that `a` wins, from the Markov chain over both creatures' hit points and whose turn it is.
fn exact_win_rate(a: &Duellist, b: &Duellist) -> f64 {
    let (by_a, by_b) = (turn_damage(a, b), turn_damage(b, a));
    // For each pair of hit points: the chance when `a` is to strike, and when `b` is.
    let mut wins = vec![vec![(0.0, 0.0); b.hit_points + 1]; a.hit_points + 1];
    for i in 1..=a.hit_points {
        for j in 1..=b.hit_points {
            let a_hurts: f64 = (1..by_a.len()).map(|d| by_a[d] * if d >= j { 1.0 } else { wins[i][j - d].1 }).sum();
            let b_hurts: f64 = (1..by_b.len().min(i)).map(|d| by_b[d] * wins[i - d][j].0).sum();
            // When both miss, the chain is back where it was.
            let a_to_strike = (a_hurts + by_a[0] * b_hurts) / (1.0 - by_a[0] * by_b[0]);
            wins[i][j] = (a_to_strike, b_hurts + by_b[0] * a_to_strike);
        }
    }
    let leads =
        (1..=20).flat_map(|own| (1..=20).map(move |other| (own + a.initiative - other - b.initiative).signum()));
    let a_first = leads.map(|lead| f64::from(lead + 1) / 2.0).sum::<f64>() / 400.0;
    let (if_first, if_second) = wins[a.hit_points][b.hit_points];
    a_first * if_first + (1.0 - a_first) * if_second
}

#[test]
fn plain_duels_are_within_two_points_of_their_exact_odds() {
    let duels = [
        (ORC, ORC),
        (GOBLIN, SKELETON),
        (GOBLIN, BANDIT),
        (KOBOLD, COMMONER),
        (BANDIT, ORC),
        (ORC, SKELETON),
        (OGRE, BROWN_BEAR),
        (POLAR_BEAR, OGRE),
        (OGRE, OWLBEAR),
        (OWLBEAR, HILL_GIANT),
    ];
    for (a, b) in duels {
        let [first, second] = [a.name, b.name].map(|name| Bestiary::built_in().parse_list(name).unwrap());
        let matchup = Matchup::new(Challengers::Monsters(&first), &second, None, Start::Adjacent).unwrap();
        let (forecast, exact) = (matchup.forecast(1, 10_000).win_rate, exact_win_rate(&a, &b));
        println!("{} against {}: forecast {forecast:.4}, exact {exact:.4}", a.name, b.name);
        assert_near(forecast, exact, 0.02);
    }
}

#[test]
fn a_seed_gives_the_same_forecast_on_one_thread_and_on_two() {
    let heroes = ["fighter", "cleric", "rogue", "wizard"].map(|class| Hero::ready_made(class, 2).unwrap());
    let monsters = Bestiary::built_in().parse_list("3 goblins, 2 wolves, bugbear").unwrap();
    let matchup = Matchup::new(Challengers::Heroes(&heroes), &monsters, None, Start::Room).unwrap();
    let on = |threads, seed| on_threads(threads, || matchup.forecast(seed, 200));
    assert_eq!(on(1, 7), on(2, 7));
    assert_ne!(on(2, 7), on(2, 8));
}
