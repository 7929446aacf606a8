//! Mod folders as archives unpack them, and file names that differ only by case.

use crate::workspace::Workspace;

const PATCH: &str = r#"(variables: (gold: 7), hud: { "gold": (side: "top", text: "{gold}") })"#;

#[test]
fn a_mod_is_found_inside_the_folder_that_it_was_unpacked_into() {
    for inner in ["gold", "gold-main/gold"] {
        let workspace = Workspace::with(&[
            (&format!("data/mods/zip/{inner}/rulesets/sokoban.patch.ron"), PATCH),
            ("data/mods/zip/README.txt", ""),
            ("data/mods/zip/__MACOSX/gold/rulesets/._sokoban.patch.ron", ""),
            ("data/mods/zip/__MACOSX/rulesets/._sokoban.patch.ron", ""),
            ("data/mods/__MACOSX/gold/rulesets/._sokoban.patch.ron", ""),
            ("data/settings.json", r#"{"mods": ["zip"]}"#),
        ]);
        assert!(workspace.run("check sokoban --mod data/mods/zip").succeeds().contains("patched by the mod gold\n"));
        assert_eq!(workspace.run("run sokoban --mod data/mods/zip --record r.json --json").json()["vars"]["gold"], 7);
        assert_eq!(workspace.run("replay r.json --json").json()["vars"]["gold"], 7);
        assert!(workspace.run("list").succeeds().trim_end().ends_with("mods:\n  on  gold"));
    }
}

#[test]
fn a_folder_of_several_mods_is_not_loaded_and_the_warning_lists_them() {
    let workspace = Workspace::with(&[("all/a/rulesets/sokoban.patch.ron", PATCH), ("all/b/mod.ron", "()")]);
    let output = workspace.run("run sokoban --mod all").says(0, &["holds several mods", "all/a, all/b"]);
    assert!(!output.stdout.contains("gold"));
}

#[cfg(unix)]
#[test]
fn no_link_leads_to_a_mod_outside_the_folder() {
    let workspace = Workspace::with(&[("private/rulesets/sokoban.patch.ron", PATCH), ("m/README.txt", "")]);
    std::os::unix::fs::symlink(workspace.path("private"), workspace.path("m/inner")).unwrap();
    assert!(!workspace.run("run sokoban --mod m").says(0, &["has no rulesets"]).stdout.contains("gold"));
}

#[test]
fn check_names_a_file_or_folder_that_differs_only_by_case() {
    for (path, text, meant) in [
        ("m/scripts/waka/Ghost.rhai", "", "ghost.rhai"),
        ("m/Scripts/waka/a.rhai", "", "scripts"),
        ("m/scripts/Waka/a.rhai", "", "waka"),
        ("m/scripts/waka/Bots/a.rhai", "", "bots"),
        ("m/rulesets/Waka.patch.ron", "()", "waka.patch.ron"),
        ("m/resources/waka/Config.json", "{}", "config.json"),
        ("m/resources/common/Font.png", "", "font.png"),
        ("m/Mod.ron", "()", "mod.ron"),
    ] {
        let workspace = Workspace::with(&[(path, text), ("m/resources/notes.txt", "")]);
        let output = workspace.run("check waka --mod m").says(0, &[&format!("differs only by case from `{meant}`")]);
        assert!(output.stdout.ends_with("ok, with 1 warning\n"), "{path}:\n{}", output.stderr);
    }
}

#[test]
fn a_script_whose_name_differs_only_by_case_adds_to_the_game_and_replaces_no_file() {
    let script = "fn start(game) { super::start(game); game.lives = 9; }";
    let workspace = Workspace::with(&[("m/scripts/waka/Ghost.rhai", script)]);
    assert_eq!(workspace.run("run waka --mod m --ticks 30 --json").json()["vars"]["lives"], 9);
}

#[test]
fn a_resource_whose_name_differs_only_by_case_is_used_with_a_warning() {
    let workspace = Workspace::with(&[
        ("m/rulesets/sokoban.patch.ron", r#"(map: (file: "mine/map.txt"))"#),
        ("m/resources/mine/Map.TXT", "#####\n#@$.#\n#####"),
    ]);
    assert!(workspace.run("run sokoban --mod m").succeeds().starts_with("#####\n#@$.#\n#####\n"));
    workspace.run("check sokoban --mod m").says(0, &["Map.TXT differs only by case from `map.txt`"]);
}
