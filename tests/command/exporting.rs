//! `export`, but for playing its pages, which `web/tests/` does.

use std::fs::{self, File};
use std::path::Path;

use zip::ZipArchive;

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

/// A program ends in a zip too.
fn names_in(file: &Path) -> Vec<String> {
    let bytes = fs::read(file).unwrap();
    let length = bytes.strip_suffix(b"gridling-parcel1").map(|rest| u64::from_le_bytes(*rest.last_chunk().unwrap()));
    let zip = length.map_or(&bytes[..], |length| &bytes[bytes.len() - 24 - length as usize..bytes.len() - 24]);
    ZipArchive::new(std::io::Cursor::new(zip)).unwrap().file_names().map(str::to_owned).collect()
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
    let contents = || Vec::from_iter(files_under(&workspace.path("")).iter().map(|file| fs::read(file).unwrap()));
    let before = contents();
    for (options, cause) in [
        ("--mod m.zip --zip m.zip", "reads it"),
        ("--mod mine --map level.txt --program level.txt", "reads it"),
        ("--mod mine --web mine/rulesets/mine.ron", "reads it"),
        ("--mod mine --zip mine/LICENSE", "reads it"),
        ("--mod mine --zip mine/scripts/mine/tests/rules.ron", "among the game's own files"),
        ("--mod mine --zip mine/notes.txt", "one of the mod's files"),
        ("--mod mine --program mine", "it is a folder"),
        ("--mod mine --web nowhere/a.html", "folder does not exist"),
        ("--mod mine --zip a --program a", "two options name it"),
        (&format!("--mod mine --program {GRIDLING}"), "reads it"),
    ] {
        workspace.run(&format!("export mine {options}")).says(1, &[cause]);
    }
    assert!(contents() == before);
    for _ in 0..2 {
        workspace.run("export mine --mod mine --zip mine/out.zip --program mine/game").quiet();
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
    let desktop = Desktop::new(&workspace);
    let open = || desktop.open_titled("Sokoban", desktop.command(workspace.path("game").to_str().unwrap()), "");
    let window = open();
    assert_eq!(window.title(), "Sokoban (level 1)");
    window.send("key Right");
    window.until_title_has("level 2");
    window.close();
    assert_eq!(open().title(), "Sokoban (level 2)");
    let data = Ran::of(workspace.command(workspace.path("game")).arg("--data-folder")).quiet();
    assert!(Path::new(data.trim()).join("saves").is_dir() && !workspace.path("data/saves").exists());
}
