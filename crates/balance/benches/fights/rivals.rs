//! The other simulators, each run as a program that prints its figures as JSON.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde::Deserialize;

const PACKAGE: &str = "dnd-combat-simulator@0.3.15";

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Report {
    pub fights_per_second: f64,
    #[serde(default)]
    pub mean_turns: f64,
}

/// The command that starts a simulator. The size of the fight and the number of fights follow it.
pub struct Rival(Vec<PathBuf>);

impl Rival {
    /// Compiles the bare fight, which only walks and swings, from the folder of reference material.
    pub fn baseline(project: &Path) -> Result<Self, Box<dyn Error>> {
        let reference = env::var_os("UNDERCROFT_REFERENCE").map_or_else(|| project.join("../shared"), PathBuf::from);
        let (source, program) = (reference.join("baseline/bare_fight.rs"), scratch()?.join("bare_fight"));
        output(Command::new("rustc").args(["-O", "--edition", "2021", "-o"]).arg(&program).arg(source))?;
        Ok(Self(vec![program]))
    }

    pub fn npm() -> Result<Self, Box<dyn Error>> {
        let folder = scratch()?;
        output(Command::new("npm").args(["install", "--ignore-scripts", PACKAGE, "--prefix"]).arg(&folder))?;
        let driver = folder.join("simulator.js");
        fs::write(&driver, include_str!("simulator.js"))?;
        Ok(Self(vec!["node".into(), driver]))
    }

    pub fn run(&self, size: &str, fights: u32) -> Result<Report, Box<dyn Error>> {
        let printed = output(Command::new(&self.0[0]).args(&self.0[1..]).args([size, &fights.to_string()]))?;
        Ok(serde_json::from_slice(&printed)?)
    }
}

fn scratch() -> std::io::Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rivals");
    fs::create_dir_all(&folder).map(|()| folder)
}

fn output(command: &mut Command) -> Result<Vec<u8>, Box<dyn Error>> {
    let output = command.output().map_err(|error| format!("{}: {error}", command.get_program().display()))?;
    if output.status.success() { Ok(output.stdout) } else { Err(String::from_utf8_lossy(&output.stderr).trim().into()) }
}
