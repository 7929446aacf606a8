//! `replay` and `compare`, and the pictures that `--png` and `--gif` draw.

use serde_json::json;

use crate::workspace::Workspace;

const LATE_CHANGE: &str = "fn target(me, game) { if game.tick > 100 { me.home } else { super::target(me, game) } }";

#[test]
fn a_replay_prints_what_run_printed_without_the_original_files() {
    let workspace = Workspace::with(&[
        ("c.json", r#"{"map": "m.txt", "speed": 2}"#),
        ("m.txt", "1111111\n18p07c1\n1111111"),
        ("k.txt", "+left 20 -left,right 30"),
    ]);
    let played = workspace
        .run("run waka-plus --config c.json --input k.txt --seed 18446744073709551615 --record r.json --json --trace")
        .succeeds();
    ["c.json", "m.txt"].iter().for_each(|file| std::fs::remove_file(workspace.path(file)).unwrap());
    assert_eq!(workspace.run("replay r.json --json --trace").succeeds(), played);
    assert!(workspace.read("r.json").len() < 2500 && workspace.read("r.json").contains("\"+left 20 -left,right"));
}

#[test]
fn a_damaged_replay_gets_a_clear_error_but_a_reformatted_one_plays() {
    let workspace = Workspace::with(&[]);
    workspace.run("run waka --ticks 50 --record r.json").succeeds();
    let text = workspace.read("r.json");
    for (changed, cause) in [
        (text[..text.len() / 2].to_owned(), "is cut short"),
        (text.replace("\"lives\":3", "\"lives\":4"), "was edited or damaged"),
        (text.replace("\"format\": 3", "\"format\": 4"), "needs a newer Gridling"),
        ("{}".to_owned(), "no valid format number"),
        ("[1, 2]".to_owned(), "is not a JSON object"),
        (
            include_str!("../../fixtures/released/data/best/sokoban.ead524119ee26d69.json").to_owned(),
            "lacks the fields",
        ),
    ] {
        workspace.write("bad.json", changed);
        workspace.run("replay bad.json").says(1, &[cause, "bad.json"]);
    }
    workspace.write(
        "tidy.json",
        format!("{:#}", serde_json::from_str::<serde_json::Value>(&text).unwrap()).replace('\n', "\r\n"),
    );
    assert_eq!(workspace.run("replay tidy.json --json").json()["tick"], 50);
}

#[test]
fn saves_of_the_second_release_play_to_their_last_checked_state() {
    for save in [
        include_str!("../../fixtures/second-release/sokoban.save.json"),
        include_str!("../../fixtures/second-release/waka-plus.save.json"),
    ] {
        let fields: serde_json::Value = serde_json::from_str(save).unwrap();
        let last_checked = &fields["checks"].as_array().unwrap().last().unwrap()[0];
        let line = format!("replay save.json --ticks {last_checked} --json");
        let state = Workspace::with(&[("save.json", save)]).run(&line).json();
        assert_eq!(&state["tick"], last_checked);
    }
}

#[test]
fn a_replay_names_a_missing_mod_and_the_first_checked_tick_that_differs() {
    let workspace = Workspace::with(&[
        ("m/mod.ron", r#"(name: "homing", version: "1.2")"#),
        ("m/scripts/waka/m.rhai", "// Nothing yet"),
    ]);
    workspace.run("run waka --mod m --ticks 500 --record r.json").succeeds();
    workspace.run("replay r.json").says(1, &["needs the mod `homing 1.2`"]);
    workspace.write("m/scripts/waka/m.rhai", "// Still nothing");
    workspace
        .run("replay r.json --mod m")
        .says(0, &["warning: the rules of `waka` have changed", "`homing` is different"]);
    workspace.write("m/scripts/waka/m.rhai", "fn scheduled_mode(game) { \"scatter\" }");
    std::fs::create_dir_all(workspace.path("data/mods")).unwrap();
    std::fs::rename(workspace.path("m"), workspace.path("data/mods/m")).unwrap();
    workspace.run("replay r.json").says(1, &["have changed", "the first checked tick that differs is 424"]);
}

#[test]
fn compare_finds_the_exact_tick_at_which_adding_or_removing_a_mod_matters() {
    let workspace = Workspace::with(&[
        ("late/scripts/waka/m.rhai", LATE_CHANGE),
        ("quick/rulesets/waka.patch.ron", r#"(settings: { "modeLengths": (default: [2, 9]) })"#),
        ("idle/rulesets/waka.patch.ron", "()"),
    ]);
    let plain = workspace.run("run waka --ticks 400 --record plain.json --json --trace").succeeds();
    let modded = workspace.run("run waka --ticks 400 --record modded.json --json --trace --mod late").succeeds();
    let first_difference = plain.lines().zip(modded.lines()).position(|(a, b)| a != b).unwrap();
    assert_eq!(workspace.run("compare plain.json --with late --json").json()["tick"], first_difference);
    assert_eq!(workspace.run("compare modded.json --mod late --without late --json").json()["tick"], first_difference);
    assert_eq!(
        workspace.run("compare plain.json --with quick").succeeds(),
        "the first tick that differs is 121\n  mode: was scatter, now chase\n  phase: was 0, now 1\n"
    );
    assert_eq!(
        workspace.run("compare plain.json --with idle --json").json(),
        json!({"same": true, "tick": 400, "differences": []})
    );
}

#[test]
fn the_last_frame_of_a_gif_is_the_png_of_that_tick() {
    let workspace = Workspace::with(&[]);
    workspace.run("run waka --ticks 30 --record r.json --png last.png").succeeds();
    workspace.run("replay r.json --gif game.gif").succeeds();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(workspace.path("game.gif")).unwrap()).unwrap();
    let (mut screen, mut frames) = (image::RgbaImage::new(448, 576), 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let patch = image::RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec()).unwrap();
        image::imageops::overlay(&mut screen, &patch, frame.left.into(), frame.top.into());
        frames += 1;
    }
    assert_eq!(frames, 12);
    assert!(screen == image::open(workspace.path("last.png")).unwrap().into_rgba8());
}

#[test]
fn effects_change_pictures_but_not_the_state() {
    let workspace = Workspace::with(&[
        ("map.txt", "111111111\n1g0000p71\n111111111"),
        ("plain/rulesets/waka.patch.ron", r#"(events: { "hit": (effect: None) })"#),
    ]);
    let run = |name: &str, mods: &str| {
        let state = workspace
            .run(&format!("run waka --map map.txt --ticks 40 --json --png {name}.png --gif {name}.gif {mods}"));
        let bytes = |ending: &str| std::fs::read(workspace.path(&format!("{name}.{ending}"))).unwrap();
        let mut gif = gif::Decoder::new(std::io::Cursor::new(bytes("gif"))).unwrap();
        (state.json(), bytes("png"), std::iter::from_fn(|| gif.read_next_frame().unwrap().map(drop)).count())
    };
    let (with, without) = (run("with", ""), run("without", "--mod plain"));
    assert_eq!((&with.0, &with.0["vars"]["lives"]), (&without.0, &2.into()));
    assert!(with.1 != without.1);
    assert_eq!(with.2 - without.2, 78 / 3);
}
