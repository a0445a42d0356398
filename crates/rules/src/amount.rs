use std::fmt;
use std::str::FromStr;

use crate::{DiceError, DiceExpression, serde_as_text};

/// Dice that may also depend on whoever uses them: `1d8+mod`, `1d10+level`, `5*level`.
///
/// `mod` is the spellcasting modifier. Both words are folded into the dice when a creature learns the action.
#[derive(Debug, Clone, Default, PartialEq, Eq, schemars::JsonSchema)]
#[schemars(with = "String", extend("type" = ["string", "number"]))]
pub struct Amount {
    pub dice: DiceExpression,
    pub adds_modifier: bool,
    pub per_level: u8,
}

impl Amount {
    pub(crate) fn bind(&mut self, modifier: i8, level: u8) {
        if std::mem::take(&mut self.adds_modifier) {
            self.dice.add_bonus(modifier.into());
        }
        self.dice.add_bonus(i16::from(std::mem::take(&mut self.per_level)).saturating_mul(level.into()));
    }
}

impl From<DiceExpression> for Amount {
    fn from(dice: DiceExpression) -> Self {
        Self { dice, ..Self::default() }
    }
}

impl FromStr for Amount {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let mut amount = Self::default();
        let mut dice = Vec::new();
        for part in text.split('+').map(str::trim) {
            match (part, part.strip_suffix("*level").and_then(|times| times.parse().ok())) {
                ("mod", _) => amount.adds_modifier = true,
                ("level", _) => amount.per_level = 1,
                (_, Some(times)) => amount.per_level = times,
                (_, None) => dice.push(part),
            }
        }
        if !dice.is_empty() {
            amount.dice = dice.join("+").parse()?;
        }
        Ok(amount)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dice)?;
        if self.adds_modifier {
            f.write_str("+mod")?;
        }
        match self.per_level {
            0 => Ok(()),
            1 => f.write_str("+level"),
            times => write!(f, "+{times}*level"),
        }
    }
}

serde_as_text!(Amount);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binding_folds_in_the_modifier_and_the_level() {
        for (written, bound) in [("1d8+mod", "1d8+3"), ("1d10 + level", "1d10+4"), ("5*level", "20")] {
            let mut amount: Amount = written.parse().unwrap();
            assert_eq!(amount.to_string().parse(), Ok(amount.clone()));
            amount.bind(3, 4);
            assert_eq!(amount.to_string(), bound);
        }
    }
}
