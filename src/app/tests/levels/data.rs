//! Level data in a game and in the editor: scripts, the HUD, reloads, replays and saves.

use crate::app::testing::game;
use crate::app::tests::editing::{editor_on, read};
use crate::app::tests::progress::continued;
use crate::play::{Play, Replay};
use crate::source::TextFile;
use crate::testing::{Scratch, load_from, play_words, start_toy, toy, variable};

const MAP: &str = "resources/toy/map.txt";
const LEVELS: &str = "; One\n; par: 2\n; message: Hello\na.\n\n; Two\n; par: 5\na.\n\n; Three\na..\n";
const SCRIPT: &str = r#"
    fn par(game) { game.level_data.par }
    fn validate(game) { if par(game) > 50 { refuse("the par is too high"); } }
    fn decide(me, game) { act("note", par(game)) }
    fn note(me, game, par) { game.log += `${par} `; }
    fn end_tick(game) { if game.first("a").pressed("go") { game.win("Done"); } }"#;

fn game_with(map_fields: &str, more: &str, script: &str) -> Scratch {
    let patch = format!(
        r#"map: ({map_fields} data: (par: 1, message: "")), kinds: {{ "a": (player: 1) }}, {more}
        hud: {{ "par": (side: "top", text: "PAR {{level:par}}"),
            "say": (side: "top", when: "level:message", text: "SAYS") }}"#
    );
    let data = toy("turns", "", &patch, script);
    data.write(MAP, LEVELS);
    data
}

#[test]
fn scripts_read_the_data_of_each_board_and_a_replay_keeps_them() {
    let script =
        SCRIPT.replace("fn end_tick(game) {", r#"fn end_tick(game) { if game.tick == 5 { game.load_map("shop"); }"#);
    let more = r#"carry: ["log"], maps: { "shop": (file: "toy/shop.txt", start: false) },"#;
    let data = game_with("levels: (),", more, &script);
    data.write("resources/toy/shop.txt", "a.\n; par: 9");
    let mut play = start_toy(&data);
    play_words(&mut play, "stop go stop go stop stop");
    assert_eq!(variable(&play, "log"), "2 2 5 5 1 9 ");
    assert_replays_without_its_files(&play, &data);
}

#[test]
fn a_replay_of_one_level_keeps_its_data() {
    for levels in ["levels: (),", ""] {
        let data = game_with(levels, "", SCRIPT);
        data.write(MAP, "; par: 7\na.");
        let mut play = start_toy(&data);
        play_words(&mut play, "stop");
        assert_eq!(variable(&play, "log"), "7 ");
        assert_replays_without_its_files(&play, &data);
    }
}

fn assert_replays_without_its_files(play: &Play, data: &Scratch) {
    let replay = Replay::from_text(&TextFile::new("replay", play.to_replay().to_text().unwrap())).unwrap();
    data.write(MAP, "a");
    data.write("resources/toy/shop.txt", "a");
    let compiled = load_from(&data.load_options("toy").with_choices(replay.choices()));
    let mut playback = replay.play_back(&compiled).result.unwrap();
    while playback.step().result.unwrap() {}
    assert_eq!(playback.game.hash(), play.game().hash());
}

#[test]
fn the_hud_follows_the_level_and_an_edit_of_its_file() {
    let data = game_with("levels: (),", "", SCRIPT);
    let mut app = game(&data, data.load_options("toy"), "");
    app.assert_shows("PAR 2 SAYS");
    app.press("N S");
    app.assert_shows("PAR 5");
    app.assert_not_shown("SAYS");
    data.write(MAP, LEVELS.replace("par: 5", "par: 6"));
    app.reload_changed_files();
    app.assert_shows("PAR 6");
}

#[test]
fn a_save_keeps_the_data_of_a_begun_level_and_takes_the_others_anew() {
    for more in ["", r#"carry: ["log"],"#] {
        let data = game_with("levels: (),", more, SCRIPT);
        let levels = LEVELS.replace("5\na.", "5\na~");
        data.write(MAP, &levels);
        let mut app = game(&data, data.load_options("toy"), "");
        app.press("S");
        app.close();
        data.write(MAP, levels.replace("par: ", "par: 1"));
        let mut app = continued(&data.store(), &data.load_options("toy"));
        app.assert_shows("has changed");
        app.press("S");
        app.close();
        let mut app = continued(&data.store(), &data.load_options("toy"));
        app.assert_shows("PAR 2 ");
        app.press_and_settle("G");
        app.press("Enter");
        app.assert_shows("PAR 15");
    }
}

#[test]
fn a_level_that_has_only_gained_its_first_data_is_not_new_to_a_save_or_a_restart() {
    let data = game_with("levels: (),", r#"carry: ["log"],"#, SCRIPT);
    data.write(MAP, "a.\n\na..");
    let mut app = game(&data, data.load_options("toy"), "");
    app.press_and_settle("G");
    app.press("S");
    app.close();
    data.write(MAP, "a.\n\n; par: 5\na..");
    let mut app = continued(&data.store(), &data.load_options("toy"));
    app.assert_not_shown("has changed");
    app.press("R");
    app.assert_not_shown("new version");
    assert_eq!((app.play().game().level(), app.tick()), (2, 1));
}

#[test]
fn the_editor_changes_data_for_its_review_its_trial_its_draft_and_the_file() {
    let data = game_with("levels: (),", "", SCRIPT);
    let mut app = editor_on(&data, data.load_options("toy"));
    app.press("D Enter X Enter");
    app.assert_shows("must be a whole number");
    app.press("Backspace 9 9 Enter");
    app.assert_shows("the par is too high");
    app.keys("Ctrl+Z");
    app.run(10);
    app.assert_not_shown("the par is too high");
    app.press("D Enter 7 Enter F5");
    app.assert_shows("PAR 7");
    app.close();
    drop(app);
    let mut app = editor_on(&data, data.load_options("toy"));
    app.use_screen((1366, 768, false));
    app.assert_shows("par: 7");
    app.assert_fits("editor-level-data");
    app.keys("Ctrl+S");
    assert_eq!(read(&data.path().join(MAP)), LEVELS.replace("par: 2", "par: 7"));
    app.press("D");
    app.assert_fits("editor-level-data-list");
}

#[test]
fn reading_level_data_that_the_ruleset_lacks_says_what_to_declare() {
    let data = toy("turns", "a", "", "fn decide(me, game) {} fn start(game) { game.count = game.level_data.quota; }");
    let error = Play::start(&load_from(&data.load_options("toy")), 0).result.err().unwrap();
    assert!(error.message.contains("add `data: (quota: 0)` to its `map`"), "{}", error.message);
}
