use combat::Grade;
use serde::{Deserialize, Serialize};

use crate::{Method, Tuning};

/// How a campaign's fights are built and rated.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub method: Method,
    /// How well the autopilot plays the heroes in forecasts.
    #[serde(default)]
    pub grade: Grade,
    pub tuning: Tuning,
}

impl From<Method> for Settings {
    fn from(method: Method) -> Self {
        Self { method, ..Self::default() }
    }
}
