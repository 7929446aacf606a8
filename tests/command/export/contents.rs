//! What an export contains, what it leaves out, and which games can be exported.

use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use super::helpers::{PRIVATE_FILES, new_game, write_fake_player};
use crate::workspace::{CommandOutput, GRIDLING, Workspace, files_under};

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

#[test]
fn a_zip_has_only_what_the_game_needs_and_works_as_its_folder_does() {
    let workspace = new_game();
    let printed = workspace.run("export mine --mod mine --zip out.zip").succeeds();
    assert!(
        printed.starts_with("licence: mine/LICENSE\nlicence: mine/resources/mine/Credits.txt\nwrote out.zip ("),
        "{printed}"
    );
    let expected = "LICENSE LICENSE-GRIDLING.txt mod.ron resources/mine/Credits.txt resources/mine/map.txt \
        rulesets/mine.ron scripts/mine/rules.rhai scripts/mine/tests/rules.ron";
    assert_eq!(
        names_in(&workspace.path("out.zip")),
        Vec::from_iter(expected.split(' ').map(|name| format!("mine/{name}")))
    );
    workspace.run("test mine --mod out.zip").succeeds();
    let played = workspace.run("run mine --mod mine --bot random --ticks 50 --record r.json --json").json();
    assert_eq!(workspace.run("replay r.json --mod out.zip --json").json(), played);
}

#[test]
fn a_zip_has_the_same_bytes_whatever_the_files_dates_or_source() {
    let workspace = new_game();
    for file in files_under(&workspace.path("mine")) {
        let copy = Path::new("elsewhere").join(file.strip_prefix(workspace.path("")).unwrap());
        workspace.write(copy.to_str().unwrap(), fs::read(&file).unwrap());
        File::options().write(true).open(file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let zips = [("mine", "a.zip"), ("elsewhere/mine", "b.zip"), ("a.zip", "c.zip")].map(|(from, to)| {
        workspace.run(&format!("export mine --mod {from} --zip {to}")).succeeds();
        fs::read(workspace.path(to)).unwrap()
    });
    assert!(zips[0] == zips[1] && zips[0] == zips[2]);
}

#[test]
fn exporting_a_zip_says_what_is_left_out() {
    let workspace = new_game();
    workspace.write("mine/rulesets/waka.patch.ron", "()");
    workspace.write("top/scripts/mine/more.rhai", "fn end_tick(game) { super::end_tick(game); }");
    workspace.run("export mine --mod mine --seed 1 --zip a.zip").says(0, &["rulesets/waka.patch.ron", "game options"]);
    workspace.run("export mine --mod mine --mod top --zip a.zip").says(0, &["also uses the mod mine"]);
    workspace.run("export waka --zip b.zip").says(1, &["name one with --mod"]);
    workspace.run("export mines --mod top --zip b.zip").says(1, &["has no file that `mines` uses"]);
}

#[test]
fn no_export_contains_a_path_that_its_author_typed() {
    let workspace = Workspace::with(&[
        ("maker/l.xsb", "#####\n#@$.#\n#####"),
        ("maker/m/rulesets/sokoban.patch.ron", "()"),
        ("maker/m/LICENSE", "terms"),
        ("maker/loose/other.ron", r#"(extends: "sokoban")"#),
        ("maker/pack/rulesets/third.ron", r#"(extends: "sokoban")"#),
    ]);
    write_fake_player(&workspace);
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
    workspace.write("mine/rulesets/mine.patch.ron", r#"(window: (icon: "common/hero.png"))"#);
    workspace.run("export mine --mod mine --program game").succeeds();
    let names = names_in(&workspace.path("game"));
    assert!(names.contains(&".bundled/resources/common/hero.png".to_owned()), "{names:?}");
    assert!(
        !names
            .iter()
            .any(|name| name.contains("waka") || PRIVATE_FILES.iter().any(|private_file| name.ends_with(private_file))),
        "{names:?}"
    );
    let licences = CommandOutput::of(workspace.command(workspace.path("game")).arg("--licences")).succeeds();
    for words in ["the maker's terms", "the painter's terms", "The Gridling contributors", "ggez", "Mozilla"] {
        assert!(licences.contains(words), "{words}");
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_named_like_a_licence_is_refused() {
    let workspace = new_game();
    std::os::unix::fs::symlink("notes.txt", workspace.path("mine/COPYING")).unwrap();
    workspace.run("export mine --mod mine --zip a.zip").says(1, &["mine/COPYING", "put the file itself there"]);
}

/// A successful exit is enough here, because `export` loads what it has packed and fails unless that is the same game.
#[test]
fn a_game_can_be_packed_wherever_its_files_come_from() {
    let workspace = new_game();
    workspace.run("new child --from waka-plus").succeeds();
    workspace.run("copy snake --to own").succeeds();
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
        CommandOutput::of(command.arg("--program").arg(workspace.path("game"))).says(0, &[]);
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
fn a_missing_or_unusable_player_is_explained() {
    let workspace = new_game();
    let mut command = workspace.command(GRIDLING);
    command
        .env("PATH", "")
        .env("GRIDLING_CACHE", workspace.path("cache"))
        .args(["export", "sokoban", "--web", "a.html"]);
    CommandOutput::of(&mut command).says(1, &["rustup target add wasm32-unknown-unknown", "--player"]);
    for (player, cause) in [("<html>", "not a WebAssembly file"), ("\0asm\u{1}\0\0\0", "another version")] {
        workspace.write("player.wasm", player);
        workspace.run("export sokoban --web a.html --player player.wasm").says(1, &[cause]);
    }
    assert!(!workspace.path("a.html").exists());
}
