//! Choosing a floor's theme, and making its encounter table for a party.

use std::ops::Range;
use std::sync::Arc;

use balance::{Fairness, ONLY_ON_REQUEST, Party, Profile, Rating};
use rules::{CreatureType, Dice, DiceExpression, Monster};

use crate::strain::Strain;
use crate::theme::Cast;
use crate::{DiceGroup, EncounterRow, EncounterTable, Error, Sources, Table};

/// The most squares that a room's monsters cover: six Huge ones.
const MOST_FOOTPRINT: usize = 54;
/// The most allies of each kind, weaker or stronger, on one floor.
const MOST_ALLIES: usize = 2;

/// What the rows of a table must come to, on the scale of [`Strain::overall`].
struct Aim {
    /// Every result lies in this range, and the mean in its lower half.
    results: Range<f64>,
    /// Whether there may be more monsters than a game master would usually run.
    horde: bool,
}

const MEDIUM: Aim = Aim { results: 2.0..4.0, horde: false };
const MEDIUM_HORDE: Aim = Aim { horde: true, ..MEDIUM };
const EASY: Aim = Aim { results: 1.0..3.0, horde: false };
const EASY_HORDE: Aim = Aim { horde: true, ..EASY };

/// Makes encounter tables for one party.
pub(crate) struct Populator<'a> {
    party: &'a Party,
    sources: Sources<'a>,
    fairness: Fairness<'a>,
}

impl<'a> Populator<'a> {
    pub fn new(party: &'a Party, sources: Sources<'a>) -> Self {
        Self { party, sources, fairness: Fairness::new(party) }
    }

    /// Picks a theme that suits the party, from those that have the name and the tags asked for, and makes its table.
    pub fn choose(
        &self,
        theme: Option<&str>,
        tags: &[String],
        dice: &mut Dice,
    ) -> Result<(String, EncounterTable), Error> {
        let Sources { bestiary, themes, .. } = self.sources;
        let mut casts = match theme {
            Some(name) => vec![themes.get(name, bestiary)?.cast(bestiary)?],
            None => self.casts(),
        };
        dice.shuffle(&mut casts);
        if !tags.is_empty() {
            let tags = bestiary.known_tags(tags)?;
            let has_tags = |monster: &&Arc<Monster>| tags.iter().all(|tag| monster.has_tag(tag));
            casts.retain(|cast| has_tags(&cast.main));
            for cast in &mut casts {
                cast.weaker.retain(has_tags);
                cast.stronger.retain(has_tags);
            }
            if theme.is_none() {
                casts.extend(improvise(bestiary.all().iter().filter(has_tags).collect(), dice));
            }
            if casts.is_empty() {
                return Err(Error::NoneWithTags(tags.join("`, `")));
            }
        }
        let aims = match is_frail(&self.party.profile) {
            true => [&EASY, &EASY_HORDE, &MEDIUM, &MEDIUM_HORDE],
            false => [&MEDIUM, &MEDIUM_HORDE, &EASY, &EASY_HORDE],
        };
        let lively = casts.iter().find_map(|cast| Some((cast, self.table(cast, aims[0], dice).filter(is_lively)?)));
        let found = lively.or_else(|| {
            aims.into_iter().find_map(|aim| casts.iter().find_map(|cast| Some((cast, self.table(cast, aim, dice)?))))
        });
        let found = found.map(|(cast, table)| (cast.name.clone(), table));
        found.ok_or_else(|| Error::Unsuited { instead: self.suitable().into_iter().take(3).collect() })
    }

    /// The names of the themes that give this party Medium fights of a usual size.
    pub fn suitable(&self) -> Vec<String> {
        let suits = |cast: &Cast<'_>| self.rows(cast, &MEDIUM).is_some();
        self.casts().into_iter().filter(suits).map(|cast| cast.name).collect()
    }

    /// A bestiary of another edition may lack a theme's monsters, and then it does without the theme.
    fn casts(&self) -> Vec<Cast<'a>> {
        self.sources.themes.themes.iter().filter_map(|theme| theme.cast(self.sources.bestiary).ok()).collect()
    }

    fn table(&self, cast: &Cast<'_>, aim: &Aim, dice: &mut Dice) -> Option<EncounterTable> {
        let mut rows = Vec::new();
        for (mut kind, most) in self.rows(cast, aim)?.into_iter().zip([1, MOST_ALLIES, MOST_ALLIES, 1]) {
            dice.shuffle(&mut kind);
            rows.extend(kind.into_iter().take(most));
        }
        let mut rows = Table(rows);
        // The first row takes up the slack, so that the table is one die with no rerolls.
        let faces = if rows.0.len() == 1 { 1 } else { rows.faces().next_multiple_of(2).min(12) };
        rows.0[0].faces = (usize::from(rows.0[0].faces) + faces - rows.faces()) as u8;
        Some(EncounterTable { rows, eased: aim.results.start < f64::from(Rating::Medium as u8) })
    }

    /// The rows that meet the aim: the main monster alone, with each weaker ally, each stronger one, and each dragon.
    /// There are none unless some row is without a dragon.
    fn rows(&self, cast: &Cast<'_>, aim: &Aim) -> Option<[Vec<EncounterRow>; 4]> {
        let most = self.most_monsters(aim);
        let group = |count, monster: &Arc<Monster>| DiceGroup { count, monster: Arc::clone(monster) };
        let mains = |least, most| counts(least, most).map(|count| group(count, cast.main));
        let fair = |row: &EncounterRow| row.groups.iter().all(|group| self.fairness.allows(&group.monster.creature));

        let alone = self.best(4, mains(1, most).map(|main| vec![main]), aim).filter(fair);
        let with_weaker = |&ally| {
            let pairs = (1..=most / 2).flat_map(|leaders| {
                let leaders_group = group(DiceExpression::flat(leaders), cast.main);
                counts(leaders + 1, most - leaders).map(move |count| vec![leaders_group.clone(), group(count, ally)])
            });
            self.best(2, pairs, aim)
        };
        let with_stronger = |&ally: &&Arc<Monster>| {
            let one = || group(DiceExpression::flat(1), ally);
            let dragon = ally.creature.kind == CreatureType::Dragon;
            let faces = if dragon { 1 } else { 2 };
            let led_at = |faces, aim| self.best(faces, mains(1, most - 1).map(|main| vec![main, one()]), aim);
            // Even an easy day can bear a harder room now and then.
            let led = led_at(faces, aim).or_else(|| led_at(1, &MEDIUM));
            // A dragon is worth meeting even when the budget leaves nothing for its servants.
            let row = led.or_else(|| self.best(faces, dragon.then(|| vec![one()]).into_iter(), aim))?;
            Some(EncounterRow { dragon, ..row })
        };
        let weaker: Vec<_> = cast.weaker.iter().filter_map(with_weaker).filter(fair).collect();
        let (dragons, stronger): (Vec<_>, Vec<_>) =
            cast.stronger.iter().filter_map(with_stronger).filter(fair).partition(|row| row.dragon);
        let rows = [Vec::from_iter(alone), weaker, stronger, dragons];
        rows[..3].iter().any(|kind| !kind.is_empty()).then_some(rows)
    }

    /// Of the rows that meet the aim, the one nearest to its easier end, with a liking for dice over fixed numbers.
    fn best(&self, faces: u8, candidates: impl Iterator<Item = Vec<DiceGroup>>, aim: &Aim) -> Option<EncounterRow> {
        let judge = |groups| {
            let row = EncounterRow { faces, groups, dragon: false };
            let (mut mean, mut highest, mut outcomes, mut within) = (0.0, 0.0_f64, 0.0, true);
            row.each_outcome(&mut |groups, chance| {
                if within {
                    let Strain { overall, budget, xp } = Strain::of(groups, self.party, self.sources.tuning);
                    within = aim.results.contains(&overall) && budget.max(xp) < Rating::Overwhelming;
                    let above = overall - aim.results.start;
                    (mean, highest, outcomes) = (mean + above * chance, highest.max(above), outcomes + 1.0);
                }
            });
            let flaws = (mean - 0.3_f64).abs() + (highest - 1.0).max(0.0) - 0.3 * f64::min(outcomes, 2.5);
            (within && mean < 1.0 && row.fullest().footprint() <= MOST_FOOTPRINT).then_some((flaws, row))
        };
        candidates.filter_map(judge).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, row)| row)
    }

    fn most_monsters(&self, aim: &Aim) -> i16 {
        if aim.horde { 30 } else { (3 * i16::from(self.party.profile.party_size)).min(12) }
    }
}

/// One or two heroes, or any at level 1, are wiped out by a day of Medium fights one time in six or more.
fn is_frail(profile: &Profile) -> bool {
    profile.party_size <= 2 || profile.apl < 2.0
}

/// Whether a table has some variety, and usually gives a fight that is quick to play.
fn is_lively(table: &EncounterTable) -> bool {
    let usual = &table.rows.0[0].groups;
    table.rows.0.len() > 1 && usual.iter().map(|group| group.count.max()).sum::<i32>() <= 7
}

/// The counts that stay within a range: a number, or a d2, d3 or d4 and a number.
fn counts(least: i16, most: i16) -> impl Iterator<Item = DiceExpression> {
    (least..=most).flat_map(move |lowest| {
        let dice = (2..=4.min(most - lowest + 1)).map(move |sides| DiceExpression::new(1, sides as u8, lowest - 1));
        std::iter::once(DiceExpression::flat(lowest)).chain(dice)
    })
}

/// Makes a theme around each of some monsters, with those nearest to it in experience as its allies.
fn improvise<'a>(mut monsters: Vec<&'a Arc<Monster>>, dice: &mut Dice) -> Vec<Cast<'a>> {
    // Sharks and sparrows are used only when nothing else has the tags.
    let is_usual = |monster: &&Arc<Monster>| !ONLY_ON_REQUEST.iter().any(|tag| monster.has_tag(tag));
    if monsters.iter().any(is_usual) {
        monsters.retain(is_usual);
    }
    dice.shuffle(&mut monsters);
    let mut by_strength = monsters.clone();
    by_strength.sort_by_key(|monster| monster.xp);
    let cast = |main: &'a Arc<Monster>| {
        let kin = by_strength
            .iter()
            .copied()
            .filter(|other| other.creature.kind == main.creature.kind && other.has_tag("good") == main.has_tag("good"));
        Cast {
            name: main.name().to_lowercase(),
            main,
            weaker: kin.clone().rev().filter(|other| 2 * other.xp < main.xp).take(MOST_ALLIES).collect(),
            stronger: kin.filter(|other| other.xp > main.xp).take(MOST_ALLIES).collect(),
        }
    };
    monsters.into_iter().map(cast).collect()
}
