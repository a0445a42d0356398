//! What the manual points to exists. `examples` runs its commands.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::pages::{PROJECT, Page};

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links().into_iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let is_there = |own: &&String| *own == anchor;
            // GitHub numbers a heading that is repeated, so a link to one may lead to the wrong place.
            if !target.exists()
                || !anchor.is_empty() && Page::read(target).anchors().iter().filter(is_there).count() != 1
            {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let links = Page::read(Path::new(PROJECT).join("README.md")).links();
    for page in Page::all().iter().filter(|page| page.path.parent().unwrap().ends_with("docs")) {
        assert!(links.iter().any(|link| page.path.ends_with(link)), "{}", page.path.display());
    }
}

#[test]
fn every_command_of_cargo_npm_or_a_script_names_something_real() {
    let metadata = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let npm: Value = serde_json::from_str(include_str!("../../package.json")).unwrap();
    let is_real = |words: &[&str]| {
        let after = |flag: &str| words.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1]);
        let mut packages = metadata["packages"].as_array().unwrap().iter().filter(|package| match after("-p") {
            Some(name) => package["name"] == name,
            None => package["name"] == "undercroft" || words.contains(&"--workspace"),
        });
        let has = |package: &Value, kind: &str| {
            let mut targets = package["targets"].as_array().unwrap().iter();
            after(&format!("--{kind}"))
                .is_none_or(|name| targets.any(|own| own["name"] == name && own["kind"][0] == kind))
        };
        match words {
            ["cargo", ..] => packages.any(|package| has(package, "bench") && has(package, "test")),
            ["npm", "run", script, ..] => npm["scripts"][script].is_string(),
            ["node", "--test", file, ..] | ["python", file, ..] => Path::new(PROJECT).join(file).exists(),
            [file, ..] if file.starts_with("scripts/") || file.starts_with(".ci/") => {
                Path::new(PROJECT).join(file).exists()
            }
            _ => true,
        }
    };

    let mut lines: Vec<String> = Page::all().iter().flat_map(Page::code).collect();
    assert!(lines.iter().any(|line| line.starts_with("cargo bench")));
    lines.retain(|line| !is_real(&line.split_whitespace().skip_while(|word| word.contains('=')).collect::<Vec<_>>()));
    assert!(lines.is_empty(), "{lines:#?}");
}
