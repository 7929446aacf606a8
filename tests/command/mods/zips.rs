//! Mods in zip archives: those that other programs make, and those that are damaged or unsafe.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::workspace::Workspace;

const PATCH: &str = r#"(variables: (gold: 7), hud: { "gold": (side: "top", text: "{gold}") })"#;

fn zip_of(entries: &[(impl AsRef<str>, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(name.as_ref(), SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Overwrites the field at `offset` in every entry of the zip's central directory.
fn with_field(mut zip: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let starts: Vec<usize> = (0..zip.len()).filter(|&start| zip[start..].starts_with(b"PK\x01\x02")).collect();
    starts.into_iter().for_each(|start| zip[start + offset..][..bytes.len()].copy_from_slice(bytes));
    zip
}

// The offsets of fields in an entry of the central directory.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const UNPACKED_SIZE: usize = 24;

#[test]
fn a_zip_loads_as_finder_explorer_and_code_hosts_make_it() {
    let workspace = Workspace::with(&[]);
    for (entries, name) in [
        (vec![("rulesets/sokoban.patch.ron", PATCH)], "m"),
        (vec![("/", ""), ("./rulesets/", ""), ("./rulesets/sokoban.patch.ron", PATCH)], "m"),
        (vec![("gold\\rulesets\\", ""), ("gold\\rulesets\\sokoban.patch.ron", PATCH)], "gold"),
        (vec![("repo-main/README.md", ""), ("repo-main/gold/rulesets/sokoban.patch.ron", PATCH)], "gold"),
        (
            vec![
                ("__MACOSX/gold/rulesets/._sokoban.patch.ron", "\0"),
                ("gold/.DS_Store", "\0"),
                ("gold/scripts/sokoban/._rules.rhai", "\0"),
                ("gold/rulesets/sokoban.patch.ron", PATCH),
            ],
            "gold",
        ),
    ] {
        workspace.write("m.ZIP", zip_of(&entries));
        let checked = workspace.run("check sokoban --mod m.ZIP").succeeds();
        assert!(checked.contains(&format!("patched by the mod {name}\n")), "{entries:?}: {checked}");
        assert_eq!(workspace.run("run sokoban --mod m.ZIP --json").json()["vars"]["gold"], 7);
    }
}

#[test]
fn an_accented_name_matches_in_either_unicode_form() {
    let patch = r#"(map: (file: "sokoban/caf\u{e9}.xsb"))"#;
    let zip =
        zip_of(&[("rulesets/sokoban.patch.ron", patch), ("resources/sokoban/cafe\u{301}.xsb", "#####\n#@$.#\n#####")]);
    let workspace = Workspace::with(&[]);
    workspace.write("m.zip", with_field(zip, FLAGS, &[0, 0]));
    assert!(workspace.run("check sokoban --mod m.zip").succeeds().contains("read 1 level\n"));
}

#[test]
fn an_installed_zip_is_listed_and_found_by_a_replay_of_its_folder() {
    let workspace = Workspace::with(&[
        ("gold/rulesets/sokoban.patch.ron", PATCH),
        ("data/mods/._g.zip", ""),
        ("data/settings.json", r#"{"mods": ["g.zip"]}"#),
    ]);
    workspace.write("data/mods/g.zip", zip_of(&[("gold/rulesets/sokoban.patch.ron", PATCH)]));
    assert!(workspace.run("list").succeeds().trim_end().ends_with("mods:\n  on  gold (g.zip)"));
    workspace.write("data/mods/half.zip", "PK");
    workspace.run("list").says(0, &["warning: cannot use", "half.zip"]);
    workspace.run("run sokoban --mod gold --record r.json").succeeds();
    assert_eq!(workspace.run("replay r.json --json").json()["vars"]["gold"], 7);
}

#[test]
fn a_friend_who_has_only_the_zip_is_told_how_to_play_it() {
    let workspace = Workspace::with(&[]);
    let zip = zip_of(&[("coins/rulesets/coins.ron", r#"(extends: "sokoban")"#)]);
    workspace.write("gift.zip", &zip);
    workspace.run("play gift.zip").says(1, &["gridling play coins --mod gift.zip"]);
    workspace.write("data/mods/gift.zip", &zip);
    workspace.run("play coins").says(1, &["this game is in the installed mod coins"]);
}

#[test]
fn an_error_names_its_location_in_the_zip() {
    let workspace = Workspace::with(&[]);
    workspace.write("m.zip", zip_of(&[("gold/scripts/sokoban/a.rhai", "\nfn (")]));
    workspace.run("check sokoban --mod m.zip").says(1, &["m.zip/gold/scripts/sokoban/a.rhai:2:"]);
}

#[test]
fn a_zip_that_is_unsafe_or_damaged_is_refused_with_the_cause() {
    let valid = zip_of(&[("rulesets/sokoban.patch.ron", PATCH)]);
    let many = |count: usize| zip_of(&Vec::from_iter((0..count).map(|number| (number.to_string(), ""))));
    let sized = |zip, mebibytes: u32| with_field(zip, UNPACKED_SIZE, &(mebibytes << 20).to_le_bytes());
    let mut edited = valid.clone();
    edited[70] ^= 1;
    let workspace = Workspace::with(&[]);
    for (zip, cause) in [
        (zip_of(&[("a/../../evil", "")]), "`a/../../evil` leads outside"),
        (zip_of(&[("..\\evil", "")]), "leads outside"),
        (zip_of(&[("/etc/evil", "")]), "leads outside"),
        (zip_of(&[("C:\\evil", "")]), "leads outside"),
        (many(20_001), "limit of 20000 entries"),
        (many(150_000), "limit of 20000 entries"),
        (sized(many(1), 65), "limit of 64 MiB for one file"),
        (sized(many(9), 60), "limit of 512 MiB once unpacked"),
        (with_field(valid.clone(), FLAGS, &[1]), "needs a password"),
        (with_field(valid.clone(), METHOD, &[14]), "zip it again with Deflate"),
        (edited, "the zip is damaged"),
        (valid[..valid.len() / 2].to_vec(), "cut short"),
        (Vec::new(), "not a zip"),
    ] {
        workspace.write("m.zip", zip);
        workspace.run("run sokoban --mod m.zip").says(1, &["m.zip", cause]);
    }
}

#[test]
fn a_link_in_a_zip_is_never_followed() {
    let workspace = Workspace::with(&[("secret.ron", PATCH)]);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_symlink("rulesets/sokoban.patch.ron", "../secret.ron", SimpleFileOptions::default()).unwrap();
    workspace.write("m.zip", zip.finish().unwrap().into_inner());
    workspace.run("run sokoban --mod m.zip").says(1, &["symbolic link"]);
}
