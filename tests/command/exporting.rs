//! `export`, but for playing its pages, which `web/tests/` does.

use std::fs::{self, File};
use std::io::{Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::desktop::Desktop;
use crate::workspace::{GRIDLING, Ran, Workspace, files_under};

const JUNK: [&str; 8] = [
    ".git/config",
    "notes.txt",
    "LICENSE~",
    "rulesets/mine.ron~",
    "scripts/mine/rules.rhai.bak",
    "scripts/mine/.rules.rhai.swp",
    "resources/mine/sketch.kra",
    "resources/unused/LICENSE",
];

fn new_game() -> Workspace {
    let workspace = Workspace::with(&[]);
    workspace.run("new mine").quiet();
    JUNK.iter().for_each(|path| workspace.write(&format!("mine/{path}"), "private"));
    workspace.write("mine/LICENSE", "the maker's terms");
    workspace.write("mine/resources/mine/Credits.txt", "the painter's terms");
    workspace
}

/// Opens an exported zip, or the zip at the end of a program or a page.
fn zip_in(file: &Path) -> ZipArchive<Cursor<Vec<u8>>> {
    let mut bytes = fs::read(file).unwrap();
    if let Some(rest) = bytes.strip_suffix(b"gridling-parcel1") {
        let (rest, length) = rest.split_last_chunk().unwrap();
        bytes = rest[rest.len() - u64::from_le_bytes(*length) as usize..].to_vec();
    } else if let Ok(page) = str::from_utf8(&bytes) {
        let (_, element) = page.split_once(r#"<script id="parcel""#).unwrap();
        let (text, _) = element.split_once('>').unwrap().1.split_once('<').unwrap();
        bytes = z85::decode(text.replace('_', "<")).unwrap();
    }
    ZipArchive::new(Cursor::new(bytes)).unwrap()
}

fn names_in(file: &Path) -> Vec<String> {
    zip_in(file).file_names().map(str::to_owned).collect()
}

/// Writes a file that `--player` accepts, since building a real player takes minutes.
fn write_player(workspace: &Workspace) {
    workspace.write("player.wasm", concat!("\0asm", env!("GRIDLING_STAMP")));
}

#[test]
fn an_exported_collection_keeps_its_id_through_edits_and_over_an_earlier_export() {
    let workspace = Workspace::with(&[("a.xsb", "#####\n#@$.#\n#####")]);
    write_player(&workspace);
    let export = |options: &str| {
        let said = workspace.run(&format!("export sokoban --map a.xsb {options}")).quiet();
        said.lines().find_map(|line| line.strip_prefix("id for its players' progress: ")).unwrap().to_owned()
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
    let data_folder = |program: &str| Ran::of(workspace.command(workspace.path(program)).arg("--data-folder")).quiet();
    assert!(data_folder("game") == data_folder("third") && data_folder("game") != data_folder("other"));
}

#[test]
fn a_zip_has_only_what_the_game_needs_and_works_as_its_folder_does() {
    let workspace = new_game();
    let said = workspace.run("export mine --mod mine --zip out.zip").quiet();
    assert!(
        said.starts_with("licence: mine/LICENSE\nlicence: mine/resources/mine/Credits.txt\nwrote out.zip ("),
        "{said}"
    );
    let expected = "LICENSE LICENSE-GRIDLING.txt mod.ron resources/mine/Credits.txt resources/mine/map.txt \
        rulesets/mine.ron scripts/mine/rules.rhai scripts/mine/tests/rules.ron";
    assert_eq!(
        names_in(&workspace.path("out.zip")),
        Vec::from_iter(expected.split(' ').map(|it| format!("mine/{it}")))
    );
    workspace.run("test mine --mod out.zip").quiet();
    let played = workspace.run("run mine --mod mine --bot random --ticks 50 --record r.json --json").json();
    assert_eq!(workspace.run("replay r.json --mod out.zip --json").json(), played);
}

#[test]
fn a_zip_is_the_same_from_a_copy_of_another_age_and_from_itself() {
    let workspace = new_game();
    for file in files_under(&workspace.path("mine")) {
        let copy = Path::new("elsewhere").join(file.strip_prefix(workspace.path("")).unwrap());
        workspace.write(copy.to_str().unwrap(), fs::read(&file).unwrap());
        File::options().write(true).open(file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let zips = [("mine", "a.zip"), ("elsewhere/mine", "b.zip"), ("a.zip", "c.zip")].map(|(from, to)| {
        workspace.run(&format!("export mine --mod {from} --zip {to}")).quiet();
        fs::read(workspace.path(to)).unwrap()
    });
    assert!(zips[0] == zips[1] && zips[0] == zips[2]);
}

#[test]
fn a_zip_says_what_it_lacks() {
    let workspace = new_game();
    workspace.write("mine/rulesets/waka.patch.ron", "()");
    workspace.write("top/scripts/mine/more.rhai", "fn end_tick(game) { super::end_tick(game); }");
    workspace.run("export mine --mod mine --seed 1 --zip a.zip").says(0, &["rulesets/waka.patch.ron", "game options"]);
    workspace.run("export mine --mod mine --mod top --zip a.zip").says(0, &["also uses the mod mine"]);
    workspace.run("export waka --zip b.zip").says(1, &["name one with --mod"]);
    workspace.run("export mines --mod top --zip b.zip").says(1, &["has no file that `mines` uses"]);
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
    workspace.run("export mine --mod mine --zip m.zip").quiet();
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
        workspace.run("export mine --mod mine --zip mine/out.zip --program mine/game").quiet();
    }
}

#[test]
fn an_export_replaces_another_file_only_when_forced() {
    let workspace = new_game();
    write_player(&workspace);
    workspace.run("export mine --mod mine --zip a.zip --web a.html --player player.wasm").quiet();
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
    write_player(&workspace);
    workspace.write("game", "");
    let export =
        || workspace.run("export mine --mod mine --zip a.zip --program game --web a.html --player player.wasm");
    export().quiet();
    export().quiet();
    // A released program has no hash inside, and is known by the parcel at its end.
    let program = fs::read(workspace.path("game")).unwrap();
    workspace.write("game", [b"\x7fELF", &program[fs::metadata(GRIDLING).unwrap().len() as usize..]].concat());
    export().quiet();
}

#[test]
fn no_export_holds_a_path_that_its_maker_typed() {
    let workspace = Workspace::with(&[
        ("maker/l.xsb", "#####\n#@$.#\n#####"),
        ("maker/m/rulesets/sokoban.patch.ron", "()"),
        ("maker/m/LICENSE", "terms"),
        ("maker/loose/other.ron", r#"(extends: "sokoban")"#),
        ("maker/pack/rulesets/third.ron", r#"(extends: "sokoban")"#),
    ]);
    write_player(&workspace);
    let maker = workspace.path("maker").display().to_string();
    workspace.write("maker/c.json", serde_json::json!({ "map": format!("{maker}/l.xsb") }).to_string());
    let private = workspace.path("").file_name().unwrap().to_str().unwrap().to_owned();
    for game in [
        "sokoban --mod MAKER/m --map MAKER/l.xsb",
        "sokoban --mod MAKER/m --config MAKER/c.json",
        "sokoban --mod MAKER/m --config MAKER/c.json --set map=MAKER/l.xsb",
        "MAKER/loose/other.ron",
        "MAKER/pack/rulesets/third.ron",
    ] {
        let game = game.replace("MAKER", &maker);
        workspace
            .run(&format!("export {game} --zip a.zip --program game --web a.html --player player.wasm"))
            .says(0, &[]);
        for export in ["a.zip", "game", "a.html"] {
            let mut bytes = fs::read(workspace.path(export)).unwrap();
            let mut zip = zip_in(&workspace.path(export));
            for index in 0..zip.len() {
                let mut entry = zip.by_index(index).unwrap();
                bytes.extend(entry.name_raw());
                entry.read_to_end(&mut bytes).unwrap();
            }
            assert_eq!(memchr::memmem::find(&bytes, private.as_bytes()), None, "{export} of {game}");
        }
    }
}

#[test]
fn a_program_carries_its_licences_and_no_other_game_or_private_file() {
    let workspace = new_game();
    workspace.run("export mine --mod mine --program game").quiet();
    let names = names_in(&workspace.path("game"));
    assert!(names.contains(&".bundled/resources/common/hero.png".to_owned()), "{names:?}");
    assert!(
        !names.iter().any(|name| name.contains("waka") || JUNK.iter().any(|junk| name.ends_with(junk))),
        "{names:?}"
    );
    let licences = Ran::of(workspace.command(workspace.path("game")).arg("--licences")).quiet();
    for words in ["the maker's terms", "the painter's terms", "The Gridling contributors", "ggez", "Mozilla"] {
        assert!(licences.contains(words), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_is_named_like_a_licence_gives_no_other_file_away() {
    let workspace = new_game();
    std::os::unix::fs::symlink("notes.txt", workspace.path("mine/COPYING")).unwrap();
    workspace.run("export mine --mod mine --zip a.zip").says(1, &["mine/COPYING", "put the file itself there"]);
}

/// Export loads what it has packed, and fails unless that is the same game.
#[test]
fn a_game_can_be_packed_wherever_its_files_come_from() {
    let workspace = new_game();
    workspace.run("new child --from waka-plus").quiet();
    workspace.run("copy snake --to own").quiet();
    workspace.write("here/config.json", r#"{"map": "sub\\l.xsb"}"#);
    workspace.write("here/named.json", r#"{"map": "garden", "lives": "7", "unknown": 1}"#);
    workspace.write("here/sub/l.xsb", "#@$.#");
    workspace.write("loose/other.ron", r#"(extends: "sokoban")"#);
    workspace.write("loose/scripts/other/a.rhai", "fn start(game) {}");
    workspace.write("scripts/mod.ron", r#"(name: "../scripts", needs: ["gems"])"#);
    workspace.write("scripts/rulesets/sokoban.patch.ron", r#"(map: (file: "sokoban/L.XSB"))"#);
    workspace.write("scripts/resources/sokoban/l.xsb", "#@ $.#");
    let export = |folder: &str, game: &str| {
        let mut command = workspace.command(GRIDLING);
        command.current_dir(workspace.path(folder)).arg("export").args(game.split(' '));
        Ran::of(command.arg("--program").arg(workspace.path("game"))).says(0, &[]);
    };
    export("", "child --mod child --map garden --set lives=9 --seed 3");
    export("", "snake --mod own");
    export("", "sokoban --config here/config.json");
    export("", "waka --config here/named.json");
    export("", "sokoban --set map=here/sub/l.xsb");
    export("", "sokoban --mod scripts");
    export("", "loose/other.ron");
    export("", "mine/rulesets/mine.ron --mod mine");
    export("mine", "mine");
    export("mine/rulesets", "mine.ron");
    export("loose", "other.ron");
}

#[test]
fn without_a_player_the_one_command_that_is_needed_is_named() {
    let workspace = new_game();
    let mut command = workspace.command(GRIDLING);
    command
        .env("PATH", "")
        .env("GRIDLING_CACHE", workspace.path("cache"))
        .args(["export", "sokoban", "--web", "a.html"]);
    Ran::of(&mut command).says(1, &["rustup target add wasm32-unknown-unknown", "--player"]);
    for (player, cause) in [("<html>", "no WebAssembly file"), ("\0asm\u{1}\0\0\0", "another version")] {
        workspace.write("player.wasm", player);
        workspace.run("export sokoban --web a.html --player player.wasm").says(1, &[cause]);
    }
    assert!(!workspace.path("a.html").exists());
}

#[test]
#[ignore = "needs Xvfb; run test.sh"]
fn a_program_opens_into_its_game_from_any_folder_and_keeps_its_own_saves() {
    let workspace = new_game();
    workspace.write("two.xsb", "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######");
    workspace.run("export sokoban --map two.xsb --program game").quiet();
    fs::remove_file(workspace.path("two.xsb")).unwrap();
    workspace.write("rulesets/sokoban.ron", "a stranger's broken file");
    workspace.write("resources.zip", "a stranger's broken file");
    let desktop = Desktop::new(&workspace);
    let open = || desktop.open_titled("Sokoban", desktop.command(workspace.path("game").to_str().unwrap()), "");
    let window = open();
    assert_eq!(window.title(), "Sokoban (level 1)");
    window.send("key Right");
    window.until_title_has("won");
    window.send("key Return");
    window.until_title_has("level 2");
    window.close();
    assert_eq!(open().title(), "Sokoban (level 2)");
    let data = Ran::of(workspace.command(workspace.path("game")).arg("--data-folder")).quiet();
    assert!(Path::new(data.trim()).join("saves").is_dir() && !workspace.path("data/saves").exists());
}
