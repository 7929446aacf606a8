//! `gridling sound`, and what `check` says about made sounds and tunes.

use crate::workspace::Workspace;

fn with_patch(fields: &str) -> Workspace {
    Workspace::with(&[("m/rulesets/sokoban.patch.ron", &format!("({fields})"))])
}

#[track_caller]
fn prints(workspace: &Workspace, command: &str, words: &[&str]) {
    let printed = workspace.run(command).succeeds();
    assert!(words.iter().all(|word| printed.contains(word)), "{printed}");
}

const TUNE: &str = r#"tunes: { "theme": (voices: { "lead": (notes: "C4 E4 | G4 -") }) }"#;

#[test]
fn a_preset_is_written_with_the_line_to_paste_and_sounds_as_that_line_does() {
    let line = r#"sound: (make: "laser", seed: 3, length: 0.5, pitch: "C6")"#;
    let workspace = with_patch(&format!(r#"events: {{ "won": ({line}) }}"#));
    prints(&workspace, "sound laser --seed 3 --set length=0.5 --set pitch=C6 --wav a.wav", &[line, "(0.50 s)"]);
    prints(&workspace, "sound won --game sokoban --mod m --wav b.wav", &[line]);
    let bytes = |name: &str| std::fs::read(workspace.path(name)).unwrap();
    assert!(bytes("a.wav") == bytes("b.wav"));
    workspace.write("m/resources/a.wav", bytes("a.wav"));
    workspace.write("m/rulesets/sokoban.patch.ron", r#"(events: { "won": (sound: "a.wav") })"#);
    prints(&workspace, "sound won --game sokoban --mod m --wav c.wav", &["(0.50 s)"]);
    workspace.run("sound won --game sokoban --mod m --wav m/resources/a.wav").says(1, &["this command reads it"]);
}

#[test]
fn variations_count_up_from_the_seed() {
    let workspace = with_patch(r#"events: { "won": (sound: (make: "win", seed: 7, volume: 0.5)) }"#);
    prints(
        &workspace,
        "sound coin --variations 3 --wav a.wav",
        &[r#"0.0 s  sound: (make: "coin", seed: 0)"#, "seed: 2"],
    );
    prints(&workspace, "sound won --game sokoban --mod m --variations 2 --wav a.wav", &["seed: 8, volume: 0.5"]);
}

#[test]
fn a_tune_is_written_once_or_looped() {
    let workspace = with_patch(&format!(r#"{TUNE}, events: {{ "start": (music: "theme") }}"#));
    prints(&workspace, "sound --game sokoban --mod m", &["theme, start"]);
    prints(&workspace, "sound theme --game sokoban --mod m --wav a.wav", &["(1.00 s)"]);
    prints(&workspace, "sound start --game sokoban --mod m --seconds 3 --wav a.wav", &["(3.00 s)"]);
    prints(&workspace, "check sokoban --mod m", &["sokoban: ok"]);
}

#[test]
fn a_wrong_request_says_what_to_do() {
    let workspace = with_patch(TUNE);
    workspace.write("notes.txt", "mine");
    prints(&workspace, "sound", &["coin, power_up"]);
    for (arguments, cause) in [
        ("cion", "did you mean `coin`?"),
        ("coin --set pich=3", "did you mean `pitch`?"),
        ("coin --set length=9", "from 0.01 to 5"),
        ("--set wave=sine --variations 2", "only a preset has variations"),
        ("--wav a.wav", "name one of the presets"),
        ("coin --wav notes.txt", "is not a WAV file"),
        ("theme --mod m", "--game"),
        ("thme --game sokoban --mod m", "did you mean `theme`?"),
        ("theme --game sokoban --mod m --seed 2", "cannot be varied"),
    ] {
        workspace.run(&format!("sound {arguments}")).says(1, &[cause]);
    }
    assert_eq!(workspace.read("notes.txt"), "mine");
}

#[test]
fn check_finds_misspelt_unused_uneven_and_overlong_tunes() {
    let long = TUNE.replace("(voices", "(tempo: 20, steps_per_beat: 1, voices").replace("G4 -", &"G4 - |".repeat(5));
    for (tunes, event, status, words) in [
        (TUNE, r#"music: "them""#, 1, "unknown tune `them`; did you mean `theme`?"),
        (TUNE, r#"sound: "coin""#, 1, r#"write `(make: "coin")`"#),
        (TUNE, "", 0, "nothing plays the tune `theme`"),
        (&TUNE.replace("G4 -", "G4 - -"), r#"music: "theme""#, 0, "has 3 steps, but the first has 2"),
        (&long, r#"sound: "theme""#, 1, "limit of 30 seconds"),
    ] {
        let workspace = with_patch(&format!(r#"{tunes}, events: {{ "won": ({event}) }}"#));
        workspace.run("check sokoban --mod m").says(status, &[words, "sokoban.patch.ron:1:"]);
    }
}
