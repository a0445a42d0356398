//! The party's figures: what they are, how they were reached, what they ask of a fight, and the overrides.

use balance::{Contribution, Difficulty, Method, PartySpec, Profile, Reckoning, Yardstick};
use combat::Grade;
use maud::{Markup, html};
use present::words::{all_of, joined, percent, tenths};
use rules::Hero;

use super::PartyPage;
use crate::icons::Icon;
use crate::inputs::input;
use crate::prepare::figures::rating;
use crate::prepare::{Frame, revision};

/// Each figure's label and name.
const FIGURES: [(&str, &str); 6] = [
    ("Level", "apl"),
    ("Heroes", "party_size"),
    ("Damage a round", "budgets.dpr"),
    ("Effective hit points", "budgets.effective_hp"),
    ("Armor Class", "budgets.primary_ac_avg"),
    ("Save DC", "budgets.primary_save_dc_avg"),
];

/// In the order of [`FIGURES`].
fn in_order(Profile { apl, party_size, budgets, .. }: &Profile) -> [f64; 6] {
    [*apl, (*party_size).into(), budgets.dpr, budgets.effective_hp, budgets.primary_ac_avg, budgets.primary_save_dc_avg]
}

fn given(PartySpec { apl, party_size, budgets, .. }: &PartySpec) -> [Option<f64>; 6] {
    let size = party_size.map(|size| size as f64);
    [*apl, size, budgets.dpr, budgets.effective_hp, budgets.primary_ac_avg, budgets.primary_save_dc_avg]
}

pub(super) fn tiles(page: &PartyPage<'_>, reckoning: &Reckoning) -> Markup {
    let party = page.party;
    let figures = in_order(&party.profile).into_iter().zip(in_order(&reckoning.calculated));
    let absent: Vec<&str> = party.absent().map(Hero::name).collect();
    html! {
        section #profile aria-label="The party's profile" .stack {
            dl.tiles {
                @for ((label, _), (figure, calculated)) in FIGURES.iter().zip(figures) {
                    div {
                        dt { (label) }
                        dd { (tenths(figure)) }
                        @if figure != calculated && !party.stand_ins {
                            dd { "Overridden, from " (tenths(calculated)) }
                        }
                    }
                }
            }
            @if !absent.is_empty() {
                p { "Tonight's figures, forecasts and play leave out " strong { (all_of(absent)) } "." }
            }
        }
    }
}

pub(super) fn working(page: &PartyPage<'_>, reckoning: &Reckoning) -> Markup {
    let Yardstick { armor_class, attack_bonus, save_dc, save_bonus, fights, rounds_per_fight } = reckoning.yardstick;
    let company = page.party.company().into_iter().zip(&reckoning.contributions);
    let present: Vec<(&Hero, &Contribution)> =
        company.filter_map(|((hero, absent), own)| (!absent).then_some((hero, own))).collect();
    let each = |figure: fn(&Hero, &Contribution) -> f64| {
        joined(present.iter().map(|&(hero, own)| tenths(figure(hero, own))), ", ")
    };
    let totals = reckoning.calculated.budgets;
    html! {
        section #working .card {
            h2 { "How the figures were reached" }
            p {
                strong { "Damage a round" } " counts hits, misses, criticals and saves against a typical monster of \
                the party's level, with AC " (armor_class) " and saves of " (format!("{save_bonus:+}")) ". Slots and \
                features are spread over a day of " (fights) " fights of " (rounds_per_fight) " rounds."
            }
            table.ledger {
                thead {
                    tr { th { "Hero" } th { "At will" } th.number { "Slots and features" } th.number { "In all" } }
                }
                @for (hero, own) in &present {
                    tr {
                        th scope="row" { (hero.name()) }
                        td { (tenths(own.at_will_dpr)) " " small { (own.routine.as_deref().unwrap_or_default()) } }
                        td.number { "+ " (tenths(own.dpr - own.at_will_dpr)) }
                        td.number { (tenths(own.dpr)) }
                    }
                }
                tfoot { tr { th colspan="3" scope="row" { "The party" } td.number { (tenths(totals.dpr)) } } }
            }
            p {
                strong { "Effective hit points" } " are the listed damage that it takes to down everyone. Only a \
                share of a typical monster's gets past armor, saves and resistances, at " (format!("{attack_bonus:+}"))
                " to hit and DC " (save_dc) "."
            }
            table.ledger {
                thead {
                    tr { th { "Hero" } th.number { "Hit points" } th.number { "Gets past" } th.number { "Effective" } }
                }
                @for (hero, own) in &present {
                    tr {
                        th scope="row" { (hero.name()) }
                        td.number { (hero.creature.hit_points) }
                        td.number { "÷ " (percent(own.share_taken)) }
                        td.number { (tenths(own.effective_hp)) }
                    }
                }
                tfoot { tr { th colspan="3" scope="row" { "The party" } td.number { (totals.effective_hp) } } }
            }
            p {
                strong { "Armor Class" } " is the mean of "
                (each(|hero, _| hero.creature.standing_armor_class().into())) ". "
                strong { "Save DC" } " is the mean of " (each(|_, own| own.save_dc))
                ", where a hero with no spell slots has what their best ability would give."
            }
        }
    }
}

/// Each setting is a form of its own, so that changing one cannot undo another tab's change to the rest.
pub(super) fn targets(frame: &Frame, page: &PartyPage<'_>) -> Markup {
    let (profile, settings, tuning) = (&page.party.profile, page.settings, &page.settings.tuning);
    let controls = [
        ("method", input("Fit fights by", "method").choice(Method::ALL, Some(settings.method.word()))),
        ("grade", input("Heroes play as", "grade").choice(Grade::ALL, Some(settings.grade.word()))),
        ("rounds", input("Rounds", "rounds").number(Some(tuning.rounds))),
    ];
    html! {
        section #targets .card {
            h2 { "What a fight should come to" }
            table.ledger {
                thead {
                    tr {
                        th { "Difficulty" }
                        @for heading in ["Monster HP", "Monster DPR", "Costs"] { th.number { (heading) } }
                    }
                }
                @for &difficulty in Difficulty::ALL {
                    @let target = tuning.target(profile, difficulty);
                    tr {
                        th scope="row" { (rating(difficulty, profile.ruleset)) }
                        td.number { (target.hp) }
                        td.number { (target.dpr) }
                        td.number { (percent(tuning.aim(difficulty))) }
                    }
                }
            }
            p.muted {
                "Deadly monsters take " (tuning.rounds) " rounds of the party's damage, and could down it in as many. \
                A fight's cost is the share of the party's hit points that it takes in play."
            }
            div.fields.narrow {
                @for (name, control) in controls {
                    form id={ "set-" (name) } data-api=(page.api("POST", "/settings")) data-auto { (control) }
                }
            }
            div.bar {
                a.button.primary href=(frame.link("/prepare/encounter")) { (Icon::Sword) "Build an encounter" }
                a.button href=(frame.link("/prepare/dungeons")) { (Icon::Stairs) "Make a dungeon" }
            }
        }
    }
}

pub(super) fn overrides(page: &PartyPage<'_>, reckoning: &Reckoning) -> Markup {
    let party = page.party;
    html! {
        form #figures .card data-api=(page.api("PUT", "/party/figures")) data-done="The figures are saved." {
            h2 { @if party.stand_ins { "The figures" } @else { "Overrides" } }
            p.muted {
                "Give them for the whole party, with nobody absent. "
                @if party.stand_ins {
                    "Forecasts are played by stand-ins who match them."
                } @else {
                    "They move the targets and the rating by budget. Forecasts still play the heroes themselves."
                }
            }
            (revision(page.revision))
            (figure_fields("", party.figures(), Some(&reckoning.everyone)))
            div { button { "Save the figures" } }
        }
    }
}

/// What is left blank shows as it is `calculated`. With no heroes yet, a level and a number of them are needed.
pub(super) fn figure_fields(prefix: &str, figures: &PartySpec, calculated: Option<&Profile>) -> Markup {
    let hints = calculated.map_or(["", "", "Typical", "Typical", "Typical", "Typical"].map(str::to_owned), |profile| {
        in_order(profile).map(tenths)
    });
    html! {
        div.fields {
            @for (((label, name), figure), hint) in FIGURES.iter().zip(given(figures)).zip(&hints) {
                (input(label, &format!("{prefix}{name}")).or(hint).number(figure))
            }
        }
        (input("Or everyone's plain hit points, in place of effective ones", &format!("{prefix}budgets.hit_points"))
            .number(figures.budgets.hit_points))
    }
}
