//! Hit points against damage, on scales that multiply, with what this party's fights should add up to.

use std::collections::BTreeMap;

use balance::{Budget, Difficulty, Profile, Tuning};
use maud::{Markup, html};

use super::BestiaryPage;
use crate::edition::rating_name;

const DPR: Axis = Axis { most: 400.0, from: 44.0, to: 470.0 };
const HP: Axis = Axis { most: 1_000.0, from: 286.0, to: 10.0 };
const TICKS: [f64; 7] = [1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1_000.0];
/// Monsters this near to each other, in the drawing's units, share a dot.
const GRAIN: f64 = 3.0;
/// The numbers of one kind whose line is drawn.
const CROWDS: [u8; 3] = [2, 4, 8];

/// From 1 to `most`. What lies beyond is drawn at the edge.
#[derive(Debug, Clone, Copy)]
struct Axis {
    most: f64,
    from: f64,
    to: f64,
}

impl Axis {
    fn at(self, figure: f64) -> f64 {
        (self.from + (self.to - self.from) * figure.clamp(1.0, self.most).log(self.most)).round()
    }

    fn ticks(self) -> impl Iterator<Item = (f64, f64)> {
        TICKS.into_iter().filter(move |&tick| tick <= self.most).map(move |tick| (tick, self.at(tick)))
    }
}

fn place(Budget { hp, dpr }: Budget) -> (f64, f64) {
    (DPR.at(dpr), HP.at(hp))
}

/// The dots are one path, since thousands of elements would be slow. The script finds which is pointed at.
pub(super) fn card(page: &BestiaryPage<'_>) -> Markup {
    let mut dots = BTreeMap::new();
    for monster in page.found {
        let (x, y) = place(Budget::of(monster));
        dots.entry(((x / GRAIN) as u16, (y / GRAIN) as u16)).or_insert((x as u16, y as u16, monster.name()));
    }
    let dots: Vec<_> = dots.into_values().collect();
    let path: String = dots.iter().map(|(x, y, _)| format!("M{x} {y}h0")).collect();
    html! {
        figure #scatter .card {
            h2 { "Hit points against damage" }
            svg.chart viewBox="0 0 480 322" role="img" data-dots=(serde_json::json!(dots))
                aria-label="The monsters of the list, with the tougher ones higher and the fiercer ones to the right" {
                @for (tick, x) in DPR.ticks() {
                    path.rule d={ "M" (x) " " (HP.from) "V" (HP.to) } {}
                    text.middle x=(x) y=(HP.from + 15.0) { (tick) }
                }
                @for (tick, y) in HP.ticks() {
                    path.rule d={ "M" (DPR.from) " " (y) "H" (DPR.to) } {}
                    text.end x=(DPR.from - 5.0) y=(y + 4.0) { (tick) }
                }
                text.middle x=(DPR.from.midpoint(DPR.to)) y="319" { "Damage a round" }
                text.middle transform={ "translate(11 " (HP.from.midpoint(HP.to)) ")rotate(-90)" } { "Hit points" }
                path.dots d=(path) {}
                g { @if let Some((profile, tuning)) = page.party { (targets(profile, tuning)) } }
                g {
                    @if let Some((x, y)) = page.chosen.map(|monster| place(Budget::of(monster))) {
                        circle.ring cx=(x) cy=(y) r="7" {}
                    }
                }
                g #pointed data-own {}
            }
            figcaption.muted {
                @if page.party.is_some() {
                    "The diamonds are what all of a fight's monsters should add up to for this party. Anywhere on the \
                    line marked ×4, four of a kind make a deadly fight by budget."
                } @else {
                    "Make a party to see its targets here."
                }
            }
        }
    }
}

fn targets(profile: &Profile, tuning: &Tuning) -> Markup {
    // Those of one strength lie on a line across the diagonal.
    let stretched = |each: Budget, times: f64| place(Budget { hp: each.hp * times, dpr: each.dpr / times });
    html! {
        @for crowd in CROWDS {
            @let each = tuning.deadly(profile) * f64::from(crowd).recip();
            @let stretch = each.hp.min(each.dpr).clamp(1.0, 2.2);
            @let ((x1, y1), (x2, y2)) = (stretched(each, stretch), stretched(each, stretch.recip()));
            path.crowd d={ "M" (x1) " " (y1) "L" (x2) " " (y2) } {}
            text.named.end x=(x1 - 3.0) y=(y1) { "×" (crowd) }
        }
        @for &difficulty in Difficulty::ALL {
            @let target = tuning.target(profile, difficulty);
            @let (x, y) = place(target);
            path.target data-rating=(difficulty) d={ "M" (x) " " (y - 6.0) "l6 6l-6 6l-6-6Z" } {
                title { (rating_name(difficulty.into(), profile.ruleset)) ": " (target.hp) " HP and " (target.dpr) " DPR" }
            }
            @match difficulty {
                Difficulty::Easy => text.named x=(x + 8.0) y=(y + 12.0) { "Easy" },
                Difficulty::Deadly => text.named.end x=(x - 4.0) y=(y - 9.0) { "Deadly" },
                Difficulty::Medium | Difficulty::Hard => {}
            }
        }
    }
}
