//! Which existing files an export may replace, and the id that it takes over from an earlier export.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::helpers::{new_game, write_fake_player};
use crate::workspace::{CommandOutput, GRIDLING, Workspace, files_under};

#[test]
fn an_exported_collection_keeps_its_id_through_edits_and_over_an_earlier_export() {
    let workspace = Workspace::with(&[("a.xsb", "#####\n#@$.#\n#####")]);
    write_fake_player(&workspace);
    let export = |options: &str| {
        let printed = workspace.run(&format!("export sokoban --map a.xsb {options}")).succeeds();
        printed.lines().find_map(|line| line.strip_prefix("id for its players' progress: ")).unwrap().to_owned()
    };
    let forget = || fs::remove_file(workspace.path("data/exports.json")).unwrap();
    let id = export("--web a.html --player player.wasm").strip_suffix(" (new)").unwrap().to_owned();
    workspace.write("a.xsb", "#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####");
    assert_eq!(export("--program game"), format!("{id} (as before)"));
    for over_earlier in ["--program game", "--web a.html --player player.wasm"] {
        forget();
        assert_eq!(export(over_earlier), format!("{id} (as before)"));
    }
    forget();
    assert!(!export("--program other").starts_with(&id));
    export(&format!("--program third --id {id}"));
    workspace.write("b.xsb", "######\n#@ $.#\n######");
    let over_another = workspace.run("export sokoban --map b.xsb --web a.html --player player.wasm");
    over_another.says(0, &["earlier a.html will not find their progress", &format!("--id {id}")]);
    workspace.run("export sokoban --program plain --id x").says(1, &["--id is not needed"]);
    let data_folder =
        |program: &str| CommandOutput::of(workspace.command(workspace.path(program)).arg("--data-folder")).succeeds();
    assert!(data_folder("game") == data_folder("third") && data_folder("game") != data_folder("other"));
}

#[test]
fn a_broken_game_is_refused_and_the_old_export_stays() {
    let workspace = new_game();
    workspace.write("mine/scripts/mine/late.rhai", "fn never(game) { game.gemz }");
    for flag in ["--zip", "--program", "--web"] {
        workspace.write("old", "old");
        workspace.run(&format!("export mine --mod mine {flag} old")).says(1, &["late.rhai:1", "nothing was exported"]);
        assert_eq!(workspace.read("old"), "old");
    }
    workspace.run("export mine --mod mine").says(2, &["--web"]);
}

#[test]
fn no_export_overwrites_its_input() {
    let workspace = new_game();
    workspace.run("export mine --mod mine --zip m.zip").succeeds();
    workspace.write("level.txt", "@*");
    workspace.write("data/saves/mine.json", "a save");
    let contents = || Vec::from_iter(files_under(&workspace.path("")).iter().map(|file| fs::read(file).unwrap()));
    let before = contents();
    for (options, cause) in [
        ("--mod m.zip --zip m.zip", "reads it"),
        ("--mod mine --map level.txt --program level.txt", "reads it"),
        ("--mod mine --web mine/rulesets/mine.ron", "reads it"),
        ("--mod mine --zip mine/LICENSE", "reads it"),
        ("--mod mine --zip mine/scripts/mine/tests/rules.ron", "reads it"),
        ("--mod mine --zip mine/resources/mine/sketch.kra", "among the game's own files"),
        ("--mod mine --zip data/saves/mine.json", "one of your saves"),
        ("--mod mine --program mine", "it is a folder"),
        ("--mod mine --web nowhere/a.html", "folder does not exist"),
        ("--mod mine --zip a --program a", "two options name it"),
        (&format!("--mod mine --program {GRIDLING}"), "reads it"),
    ] {
        workspace.run(&format!("export mine {options}")).says(1, &[cause]);
        workspace.run(&format!("export mine {options} --force")).says(1, &[cause]);
    }
    assert!(contents() == before);
    for _ in 0..2 {
        workspace.run("export mine --mod mine --zip mine/out.zip --program mine/game").succeeds();
    }
}

#[test]
fn an_export_replaces_another_file_only_when_forced() {
    let workspace = new_game();
    write_fake_player(&workspace);
    workspace.run("export mine --mod mine --zip a.zip --web a.html --player player.wasm").succeeds();
    let (zip, page) = (fs::read(workspace.path("a.zip")).unwrap(), workspace.read("a.html"));
    let zip_with = |name: &str, date: DateTime| {
        let mut writer = ZipWriter::new_append(Cursor::new(zip.clone())).unwrap();
        writer.start_file(name, SimpleFileOptions::default().last_modified_time(date)).unwrap();
        writer.write_all(b"my notes").unwrap();
        writer.finish().unwrap().into_inner()
    };
    let others: [(&str, Vec<u8>); 9] = [
        ("notes.txt", b"my notes".into()),
        ("mine/notes.txt", b"my notes".into()),
        ("mark.txt", b"a program ends in gridling-parcel1".into()),
        ("mark.bin", b"\x7fELF PK\x02\0\0\0\0\0\0\0gridling-parcel1".into()),
        ("pk.txt", b"PK: see mine/LICENSE-GRIDLING.txt".into()),
        ("blog.html", page[..page.find("</head>").unwrap()].into()),
        ("quoted.md", format!("My page:\n{page}").into()),
        ("added.zip", zip_with("mine/notes.txt", DateTime::from_date_and_time(2020, 1, 1, 0, 0, 0).unwrap())),
        ("backup.zip", zip_with("notes.txt", DateTime::DEFAULT)),
    ];
    for (name, bytes) in others {
        workspace.write(name, &bytes);
        for option in ["--zip", "--program", "--player player.wasm --web"] {
            let refusal = [name, "not an earlier export", "--force"];
            workspace.run(&format!("export mine --mod mine {option} {name}")).says(1, &refusal);
        }
        assert!(fs::read(workspace.path(name)).unwrap() == bytes, "{name}");
        workspace.run(&format!("export mine --mod mine --force --zip {name}")).says(0, &[]);
        assert!(fs::read(workspace.path(name)).unwrap() == zip, "{name}");
    }
    workspace.write("gridling", fs::read(GRIDLING).unwrap());
    workspace.run("export mine --mod mine --program gridling").says(1, &["not an earlier export"]);
}

#[test]
fn an_export_replaces_an_earlier_export_or_an_empty_file() {
    let workspace = new_game();
    write_fake_player(&workspace);
    workspace.write("game", "");
    let export =
        || workspace.run("export mine --mod mine --zip a.zip --program game --web a.html --player player.wasm");
    export().succeeds();
    export().succeeds();
    // A program that an earlier release exported has no hash inside. It is recognised by the bundle at its end.
    let program = fs::read(workspace.path("game")).unwrap();
    workspace.write("game", [b"\x7fELF", &program[fs::metadata(GRIDLING).unwrap().len() as usize..]].concat());
    export().succeeds();
}
