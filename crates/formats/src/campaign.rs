//! The envelope of a campaign file: what it is, its format, its name, and a checksum over the rest.
//!
//! A saved game is full of numbers that refer to each other, so a file that has been damaged is refused whole.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::path::Path;

use fnv::FnvHasher;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::LoadError;
use crate::document::{read_bytes, text_of};

/// About five hundred floors, each with its monsters.
pub const MAX_CAMPAIGN_BYTES: usize = 64 << 20;

/// It rises when an earlier release could not read the contents whole.
const FORMAT: u32 = 1;
/// About three times what a game needs.
const DEEPEST: u8 = 64;
const KIND: &str = "undercroft-campaign";

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    kind: String,
    format: u32,
    name: String,
    checksum: String,
    #[serde(borrow)]
    contents: &'a RawValue,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CampaignFileError {
    #[error("that is not a campaign file\n  fix: write one with `undercroft campaign export`, or from Prepare")]
    Foreign,
    #[error("the campaign file is larger than {} MiB\n  fix: copy the data folder instead", MAX_CAMPAIGN_BYTES >> 20)]
    TooLarge,
    #[error(
        "the campaign file is from a newer Undercroft (its format is {0}, and this one reads {FORMAT})\n  fix: update Undercroft"
    )]
    Newer(u32),
    #[error("the campaign file is cut off\n  fix: copy or download it again")]
    CutOff,
    #[error(
        "the campaign file has been changed since it was written\n  fix: export it again, and edit nothing in it but the campaign's own `name`"
    )]
    Changed,
}

/// It does not parse the text, so a file that is cut off is still known for what it is.
pub(crate) fn is_campaign_file(text: &str) -> bool {
    text.contains(&format!("\"{KIND}\""))
}

/// The text of a file that may be a campaign's.
pub fn read_campaign(path: &Path) -> Result<String, LoadError> {
    let bytes = read_bytes(path, MAX_CAMPAIGN_BYTES).map_err(|problem| LoadError::new(path, None, problem))?;
    Ok(text_of(&bytes).into_owned())
}

pub fn campaign_text(name: &str, contents: &impl Serialize) -> String {
    let write = || {
        let contents = &serde_json::value::to_raw_value(contents)?;
        let (kind, name, checksum) = (KIND.to_owned(), name.to_owned(), checksum(contents)?);
        serde_json::to_string_pretty(&Envelope { kind, format: FORMAT, name, checksum, contents })
    };
    write().expect("a campaign is kept as JSON already") + "\n"
}

/// Returns the campaign's name and the contents.
pub fn parse_campaign<T: DeserializeOwned>(text: &str) -> Result<(String, T), CampaignFileError> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }
    if text.len() > MAX_CAMPAIGN_BYTES {
        return Err(CampaignFileError::TooLarge);
    } else if !is_campaign_file(text) {
        return Err(CampaignFileError::Foreign);
    }
    let damaged =
        |error: serde_json::Error| if error.is_eof() { CampaignFileError::CutOff } else { CampaignFileError::Changed };
    let Version { format } = serde_json::from_str(text).map_err(damaged)?;
    if format > FORMAT {
        return Err(CampaignFileError::Newer(format));
    }
    let envelope: Envelope<'_> = serde_json::from_str(text).map_err(damaged)?;
    if envelope.checksum != checksum(envelope.contents).map_err(damaged)? {
        return Err(CampaignFileError::Changed);
    }
    Ok((envelope.name, serde_json::from_str(envelope.contents.get()).map_err(damaged)?))
}

/// The same for equal values, on every machine and in every release.
pub fn fingerprint(value: &impl Serialize) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(&serde_json::to_vec(value).unwrap_or_default());
    hasher.finish()
}

/// Of what the JSON means, so that another program may indent it, sort its keys or spell it otherwise.
fn checksum(contents: &RawValue) -> serde_json::Result<String> {
    let mut hasher = FnvHasher::default();
    digest(contents.get(), DEEPEST, &mut hasher)?;
    Ok(format!("{:016x}", hasher.finish()))
}

/// It works on the text, since a tree of values would round the long numbers that dice are kept as.
fn digest(json: &str, depth_left: u8, hasher: &mut FnvHasher) -> serde_json::Result<()> {
    let depth_left = depth_left.checked_sub(1).ok_or_else(|| serde::de::Error::custom("too deep"))?;
    match json.as_bytes().first() {
        Some(b'{') => {
            hasher.write(b"{");
            for (key, value) in serde_json::from_str::<BTreeMap<String, &RawValue>>(json)? {
                hasher.write(key.as_bytes());
                digest(value.get(), depth_left, hasher)?;
            }
        }
        Some(b'[') => {
            hasher.write(b"[");
            let items: Vec<&RawValue> = serde_json::from_str(json)?;
            items.into_iter().try_for_each(|item| digest(item.get(), depth_left, hasher))?;
        }
        Some(b'"') => hasher.write(serde_json::to_string(&serde_json::from_str::<String>(json)?)?.as_bytes()),
        Some(b'-' | b'0'..=b'9') if json.contains(['.', 'e', 'E']) => {
            hasher.write(serde_json::from_str::<f64>(json)?.to_string().as_bytes());
        }
        _ => hasher.write(json.as_bytes()),
    }
    hasher.write(b",");
    Ok(())
}
