//! What the command line says to someone who has typed the wrong thing, or asks why.

use crate::workspace::Workspace;

const MAZE: &str = "11111\n1p701\n11111";

#[test]
fn a_file_or_a_title_in_place_of_a_name_gets_the_right_command() {
    let workspace = Workspace::with(&[
        ("config.json", r#"{"map": "map.txt", "lives": 2}"#),
        ("map.txt", MAZE),
        ("my levels/a.xsb", "#@$.#"),
        ("broken.json", "{"),
        ("own/rulesets/waka.patch.ron", "()"),
    ]);
    for (given, command) in [
        ("config.json", "gridling play waka --config config.json"),
        ("map.txt", "gridling play waka --map map.txt"),
        ("./map.txt", "gridling play waka --map ./map.txt"),
        ("broken.json", "gridling play GAME --config broken.json"),
        ("own", "gridling play GAME --mod own"),
        ("own/", "gridling play GAME --mod own/"),
        ("./own", "gridling play GAME --mod ./own"),
        ("penguin", "gridling play antarctic"),
        ("Penguin-Hunt", "gridling play antarctic"),
    ] {
        workspace.run(&format!("play {given}")).says(1, &[command]);
    }
}

#[test]
fn play_says_that_a_config_in_the_folder_is_not_in_use() {
    let workspace = Workspace::with(&[("config.json", r#"{"lives": 2}"#)]);
    workspace.run("play waka").says(1, &["config.json in this folder is not in use", "--config config.json"]);
    for line in ["play waka --config config.json", "play antarctic"] {
        assert!(!workspace.run(line).says(1, &["no display"]).err.contains("not in use"));
    }
}

#[test]
fn an_explanation_has_the_latest_real_choice_in_the_scripts_own_steps() {
    let workspace = Workspace::with(&[]);
    let told = workspace.run("run waka --ticks 20 --explain ghost").quiet();
    let (forced, real) = told.split_once("its latest real choice").unwrap();
    assert!(forced.contains("decided in tick 17") && !forced.contains("target"), "{told}");
    for step in ["decided in tick 1 ", "target → (0, 0)", "left: distance → 16.64", "up: can_step → false"] {
        assert!(real.contains(step), "{told}");
    }
    workspace.write("sea.txt", "@.....\n.w.p..\n......\n......");
    workspace.write("keys.txt", "up");
    let told = workspace.run("run antarctic --map sea.txt --input keys.txt --explain whale").quiet();
    assert!(told.contains("may_enter(left) → true") && !told.contains("next to nothing"), "{told}");
}

#[test]
fn pictures_have_effects_and_the_state_does_not() {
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
