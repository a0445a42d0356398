//! A hero's decision in a fight, as menus and typed commands.

mod abilities;
mod naming;
mod offers;
#[cfg(test)]
mod tests;
mod typed;

use crawl::Command;
use present::describe_plan;
use table::{Decision, Plan};

pub use self::abilities::open;
pub use self::naming::creatures;
pub use self::offers::menu;
pub use self::typed::read;
use super::menu::{Entry, Intent};

fn entry(decision: &Decision<'_>, plan: Plan) -> Entry {
    let label = describe_plan(&decision.fight, &plan);
    Entry { label, intent: Intent::Do(plan.into_iter().map(Command::Choose).collect()) }
}
