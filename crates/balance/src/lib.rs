//! Budgets, rosters and forecasts.
