//! Checks that `licences/` has the notices of the crates and fonts that an export contains.
//! `UPDATE_EXPECT=1 ./test.sh licences` rewrites those files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use expect_test::expect_file;
use serde_json::Value;

const DESKTOPS: [&str; 3] = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const FONT_LICENCE: &str = include_str!("../../src/pack/assets/fonts/OFL.txt");
const MIT_WORDS: &str = "Permission is hereby granted, free of charge";

fn cargo(command: &str, target_flag: &str, targets: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(command.split(' ')).args(["--locked", "--all-features"]);
    let output = cargo.args(targets.iter().flat_map(|target| [target_flag, target])).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Returns Cargo's metadata for each crate that is linked into a build for one of the targets.
fn linked_crates(targets: &[&str]) -> Vec<Value> {
    let tree = cargo("tree --edges normal,no-proc-macro --prefix none", "--target", targets);
    let linked: BTreeSet<&str> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value =
        serde_json::from_str(&cargo("metadata --format-version 1", "--filter-platform", targets)).unwrap();
    let is_linked =
        |package: &&Value| linked.contains(&*format!("{} v{}", text(package, "name"), text(package, "version")));
    metadata["packages"].as_array().unwrap().iter().filter(is_linked).cloned().collect()
}

fn text<'a>(package: &'a Value, field: &str) -> &'a str {
    package[field].as_str().unwrap_or_default()
}

/// Reads a crate's licence files. If the crate offers a choice that includes the MIT licence, returns only that one.
fn licence_texts(package: &Value) -> Vec<String> {
    let folder = Path::new(text(package, "manifest_path")).parent().unwrap();
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap().to_string_lossy().to_lowercase();
        // The GPL is left out: one crate offers it, but only as an alternative to another licence.
        path.is_file()
            && !name.contains("gpl")
            && ["licen", "copying", "notice"].iter().any(|word| name.starts_with(word))
    });
    paths.sort();
    let mut texts: Vec<String> = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    if !text(package, "license").contains("AND") && texts.iter().any(|text| text.contains(MIT_WORDS)) {
        texts.retain(|text| text.contains(MIT_WORDS));
    }
    texts
}

/// Builds a file of notices: each crate with its copyright lines, each distinct licence text once, and the fonts'.
fn notices(targets: &[&str]) -> String {
    let mut list = String::new();
    let mut wordings: BTreeMap<String, (String, BTreeSet<String>)> = BTreeMap::new();
    for package in linked_crates(targets) {
        let name = text(&package, "name");
        let source = if text(&package, "repository").is_empty() { "homepage" } else { "repository" };
        list += &format!(
            "{name} {} ({}) {}\n",
            text(&package, "version"),
            text(&package, "license"),
            text(&package, source)
        );
        for licence in licence_texts(&package) {
            let is_copyright = |line: &&str| line.starts_with("Copyright ") && !line.contains("[yyyy]");
            let (copyrights, rest): (Vec<&str>, Vec<&str>) = licence.lines().map(str::trim).partition(is_copyright);
            list.extend(copyrights.iter().map(|copyright| format!("    {copyright}\n")));
            let wording = rest.join("\n").trim().to_owned();
            let normalised =
                wording.trim_start_matches("The ").trim_start_matches("MIT License").trim_start_matches(" (MIT)");
            let normalised = normalised.chars().filter(|c| c.is_alphanumeric()).collect();
            wordings.entry(normalised).or_insert((wording, BTreeSet::new())).1.insert(name.to_owned());
        }
    }
    let mut notices = format!(
        "==== Rust's standard library (MIT, by The Rust Project Contributors), and these crates ====\n\n\
         They are unchanged, and the source of each is at the address after its name.\n\n{list}"
    );
    for (wording, names) in wordings.into_values() {
        let names = textwrap::fill(&Vec::from_iter(names).join(", "), 100);
        notices += &format!("\n==== The licence of ====\n{names}\n\n{wording}\n");
    }
    notices
        + "\n==== The licence of ====\nthe built-in fonts, which are subsets of Inter and Fira Code\n\n"
        + FONT_LICENCE
}

#[test]
#[ignore = "downloads the crates of other targets"]
fn the_notices_are_those_of_the_crates_in_use() {
    let player_notices = notices(&["wasm32-unknown-unknown"]);
    assert!(
        player_notices.contains("\nrhai ")
            && player_notices.contains("Mozilla Public License")
            && player_notices.contains("SIL OPEN FONT LICENSE")
            && !player_notices.contains("ggez")
    );
    expect_file!["../../licences/player.txt"].assert_eq(&player_notices);
    expect_file!["../../licences/program.txt"].assert_eq(&notices(&DESKTOPS));
}
