//! `dungeon export`, `dungeon blueprint` and `monster export`, and the flags that say how a floor is written.

use std::path::{Path, PathBuf};

use clap::Args;
use dungeon::Floor;
use present::Part;
use present::words::counted;
use serde::Serialize;

use super::context::names_a_file;
use super::day::day_in;
use super::dungeon::Locked;
use super::out::OutFile;
use super::page::json;
use super::{Context, Error};
use crate::service::{FloorExport, FloorFormat, FloorView, MonsterFilter};

pub const OUT_HELP: &str = "The file to write: .html to print, a .png or .svg map, a .md key, .uvtt or .json";

#[derive(Debug, Args)]
#[command(next_help_heading = "Options for the file")]
pub struct FileOptions {
    /// html, png, svg, md, uvtt, foundry or json [default: the file's extension]
    #[arg(long, requires = "out")]
    format: Option<FloorFormat>,
    /// Leave out monsters, traps, secret doors and the key
    #[arg(long, requires = "out")]
    players: bool,
    /// What to print, of map, key, table, stat-blocks, procedure and battle-maps [default: all but battle-maps]
    #[arg(long, requires = "out", value_name = "A,B", value_delimiter = ',')]
    parts: Vec<Part>,
}

/// A floor's file, checked and begun before the floor is there.
pub struct FloorFile<'a> {
    file: OutFile<'a>,
    export: FloorExport,
}

impl FileOptions {
    pub fn begin<'a>(&self, path: &'a Path, battle_rooms: Vec<String>) -> Result<FloorFile<'a>, Error> {
        let by_name = || path.extension()?.to_str()?.parse().ok();
        let format = self.format.or_else(by_name).ok_or_else(|| Error::OutFormat(path.to_owned()))?;
        let export = FloorExport::new(format, self.players, self.parts.iter().copied().collect(), battle_rooms)?;
        Ok(FloorFile { file: OutFile::begin(path)?, export })
    }
}

impl FloorFile<'_> {
    pub fn apart_from(self, sources: &[PathBuf]) -> Result<Self, Error> {
        Ok(Self { file: self.file.apart_from(sources)?, ..self })
    }

    pub fn finish(self, floor: &Floor, view: Option<&FloorView>) -> Result<(), Error> {
        self.file.finish(self.export.write(floor, view)?)
    }
}

#[derive(Debug, Args)]
pub struct ExportDungeon {
    #[command(flatten)]
    locked: Locked,
    #[arg(long, value_name = "FILE", help = OUT_HELP)]
    out: PathBuf,
    #[command(flatten)]
    file: FileOptions,
    /// Print battle maps of these rooms, by their ids or names [default: the rooms with monsters]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    battle_rooms: Vec<String>,
}

impl ExportDungeon {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let file = self.file.begin(&self.out, self.battle_rooms)?;
        let dungeon = self.locked.find(context)?;
        // Playing the days takes a while, so only the format that must have them waits for it.
        let day = (file.export.format == FloorFormat::Json).then(|| day_in(context, &self.locked.campaign, &dungeon));
        let view = day.transpose()?.map(|day| FloorView::new(&dungeon.floor, dungeon.seed, day));
        file.finish(&dungeon.floor, view.as_ref())?;
        show_written(context, &dungeon.name, &self.out)
    }
}

#[derive(Debug, Args)]
pub struct ExportMonster {
    /// One monster [default: all of them]
    name: Vec<String>,
    /// The file to write: a .csv table, or .json for Foundry's Import Data
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Only the monsters that you have imported
    #[arg(long, conflicts_with = "name")]
    homebrew: bool,
}

impl ExportMonster {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let Self { name, out, homebrew } = self;
        let (service, ruleset) = (&context.service, context.ruleset());
        let monsters = match name.is_empty() {
            true => service.find_monsters(MonsterFilter { homebrew, ruleset, ..Default::default() })?,
            false => vec![service.monster(ruleset, &name.join(" "))?.monster],
        };
        let contents = match out.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "csv" => formats::bestiary_csv(monsters.iter().map(AsRef::as_ref)),
            Some(extension) if extension == "json" && !name.is_empty() => {
                json(&export::foundry_actor(&monsters[0]))?.into()
            }
            _ => return Err(Error::MonsterFormat(out)),
        };
        OutFile::begin(&out)?.finish(contents)?;
        let what = if name.is_empty() { counted(monsters.len(), "monster") } else { monsters[0].name().to_owned() };
        show_written(context, &what, &out)
    }
}

#[derive(Debug, Args)]
pub struct ExportBlueprint {
    /// A Watabou or donjon .json file, a blueprint file, or the name of a stored or built-in blueprint
    source: String,
    /// The .yaml, .toml or .json file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl ExportBlueprint {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let Self { source, out } = &self;
        let blueprint = if names_a_file(source) {
            formats::read_blueprint(source, context.ruleset())?
        } else {
            context.service.blueprint_called(source)?.0
        };
        OutFile::begin(out)?.apart_from([source])?.finish(formats::blueprint_text(&blueprint, out)?)?;
        show_written(context, &blueprint.name, out)
    }
}

pub fn show_written(context: &Context, name: &str, file: &Path) -> Result<(), Error> {
    #[derive(Serialize)]
    struct Written<'a> {
        name: &'a str,
        file: String,
    }
    let written = Written { name, file: file.display().to_string() };
    context.show(&written, |page, Written { name, file }| page.line(format!("Wrote {name} to {file}.")))
}
