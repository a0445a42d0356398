//! `campaign export` and `campaign import`.

use std::path::PathBuf;

use clap::Args;

use super::context::CAMPAIGN_HELP;
use super::export::show_written;
use super::out::OutFile;
use super::{Context, Error};

#[derive(Debug, Args)]
pub struct ExportCampaign {
    #[arg(help = CAMPAIGN_HELP)]
    name: String,
    /// The .json file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(Debug, Args)]
pub struct ImportCampaign {
    /// What `campaign export` wrote
    file: PathBuf,
    /// What to call it here, to keep it beside one of its own name
    #[arg(long)]
    name: Option<String>,
    /// Say what would happen, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl ExportCampaign {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let (file, name) = (OutFile::begin(&self.out)?, context.service.campaign(&self.name)?.name);
        file.finish(context.service.export_campaign(&name)?)?;
        show_written(context, &name, &self.out)
    }
}

impl ImportCampaign {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        let Self { file, name, dry_run } = self;
        let imported = context.service.import_campaign(&formats::read_campaign(&file)?, name.as_deref(), dry_run);
        context.show(&imported.map_err(|error| Error::InFile { file, error: error.into() })?, |page, imported| {
            page.lines(imported.lines().into_iter().chain(dry_run.then(|| "Nothing was saved.".to_owned())));
        })
    }
}
