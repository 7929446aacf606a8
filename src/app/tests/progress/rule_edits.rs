//! What an edit of the rules, during play or between sessions, does to a game's save, history and best result.

use super::helpers::{HALL, SIX_STEPS, continue_sokoban, keeper_cell, open_earlier_game};
use crate::app::app::App;
use crate::app::testing::{SETTLE_FRAMES, game};
use crate::app::tests::helpers::{menu_at, play_and_close};
use crate::play::{LoadOptions, Saves, UnrankedReason};
use crate::testing::{Scratch, bundled, load_from, variable};

const PATCH: &str = "mods/m/rulesets/sokoban.patch.ron";
const WAKA_PATCH: &str = "mods/m/rulesets/waka.patch.ron";
const SCRIPT: &str = "mods/m/scripts/sokoban/m.rhai";
const DOUBLE_MOVES: &str = "fn end_tick(game) { game.moves += 1; super::end_tick(game); }";

fn modded_hall(keys: &str) -> (Scratch, App) {
    let data = Scratch::with(&[(PATCH, "()"), (SCRIPT, ""), ("settings.json", r#"{"mods": ["m"]}"#)]);
    let mut app = game(&data, LoadOptions { mods: vec![data.path().join("mods/m")], ..bundled("sokoban") }, HALL);
    app.press(keys);
    (data, app)
}

#[test]
fn a_game_whose_rules_were_edited_sets_no_best_result_after_it_is_continued() {
    for (edit_while_playing, edit_while_closed, counts) in
        [(false, false, true), (true, false, false), (false, true, false)]
    {
        let (data, mut app) = modded_hall(SIX_STEPS);
        if edit_while_playing {
            data.write(PATCH, "(variables: (unused: 0))");
            app.reload_changed_files();
        }
        app.close();
        if edit_while_closed {
            data.write(SCRIPT, DOUBLE_MOVES);
        }
        let mut app = continue_sokoban(&data);
        app.press("Right F3 F3 F3");
        app.assert_shows("Every box is on a goal");
        assert_eq!(app.draw().words().contains("A new best result"), counts);
        assert_eq!(app.draw().words().contains("Rules edited"), !counts);
        assert_eq!(data.path().join("best").exists(), counts);
    }
}

#[test]
fn new_art_sound_and_screens_do_not_cost_a_best_result() {
    let with_colour = |colour: &str| {
        format!(
            r#"(sprites: {{ "dot": (palette: {{ "a": "{colour}" }}, rows: ["a"]) }}, window: (accent: "{colour}"),
            kinds: {{ "box": (look: (frames: "dot")) }}, events: {{ "push": (sound: (make: "coin")) }})"#
        )
    };
    let (data, mut app) = modded_hall(SIX_STEPS);
    data.write(PATCH, with_colour("red"));
    app.reload_changed_files();
    app.close();
    data.write(PATCH, with_colour("blue"));
    let mut app = continue_sokoban(&data);
    app.press("Right F3 F3 F3");
    app.assert_shows("A new best result");
}

#[test]
fn editing_a_ruleset_that_is_not_in_a_mod_also_prevents_a_best_result() {
    for (script, counts) in [("", true), (DOUBLE_MOVES, false)] {
        let data = Scratch::with(&[("rulesets/own.ron", r#"(extends: "sokoban")"#), ("scripts/own/own.rhai", "")]);
        let options = bundled(data.path().join("rulesets/own.ron").to_str().unwrap());
        play_and_close(game(&data, options.clone(), HALL), "Right");
        data.write("scripts/own/own.rhai", script);
        let setup = load_from(&options).setup;
        let play = Saves::of(&data.store(), &setup.rules).peek(None, &options, &setup).unwrap().game.play;
        assert_eq!(play.unranked_reason().is_some(), !counts);
    }
}

#[test]
fn old_inputs_that_end_a_game_under_new_rules_do_not_remove_its_save() {
    let (data, mut app) = modded_hall(&format!("{SIX_STEPS} Home"));
    data.write(SCRIPT, r#"fn end_tick(game) { if game.tick == 3 { game.lose("late"); } }"#);
    app.reload_changed_files();
    app.press("End");
    assert!(app.play().game().is_over());
    app.close();
    assert_eq!(*continue_sokoban(&data).play().range().end(), 6);
}

#[test]
fn a_released_save_that_starts_after_its_last_key_survives_a_restart() {
    let save = include_str!("../../../../tests/fixtures/format-1/sokoban-reloaded.save.json");
    let data = Scratch::with(&[("saves/sokoban.json", save)]);
    let app = continue_sokoban(&data);
    assert!(app.play().unranked_reason() == Some(UnrankedReason::RulesEdited));
    play_and_close(app, "R Right");
    assert_eq!(open_earlier_game(&data, 0).tick(), 2);
}

#[test]
fn a_harmless_edit_keeps_the_history_and_reverting_a_real_edit_restores_it() {
    let (data, mut app) = modded_hall("Right Right Right");
    data.write(SCRIPT, "// only a comment");
    app.reload_changed_files();
    app.press("Z");
    assert_eq!(app.play().range(), 0..=3);

    data.write(SCRIPT, DOUBLE_MOVES);
    app.reload_changed_files();
    app.press("Z");
    app.assert_shows("The history starts here");
    assert_eq!((app.tick(), app.play().range()), (2, 2..=3));
    app.close();

    data.write(SCRIPT, "");
    let mut app = continue_sokoban(&data);
    app.press("Z");
    assert_eq!((variable(&app.play(), "moves").as_str(), app.play().range()), ("1", 0..=3));
}

#[test]
fn a_game_that_a_changed_map_restarts_is_kept() {
    const LEVELS: &str = "mods/m/resources/sokoban/levels.txt";
    let data = Scratch::with(&[(LEVELS, "#@--$.#"), ("settings.json", r#"{"mods": ["m"]}"#)]);
    let mut app = menu_at(&data, "Sokoban");
    app.press("Enter Right");
    data.write(LEVELS, "#@---$.#");
    app.reload_changed_files();
    app.close();
    let app = open_earlier_game(&data, 0);
    assert_eq!((keeper_cell(&app), app.play().game().state().grid_size.width), ((2, 0), 7));
}

#[test]
fn a_game_whose_mod_is_deleted_does_not_overwrite_the_unmodded_save() {
    for removed in ["m", "m/scripts"] {
        let data =
            Scratch::with(&[("m/scripts/waka/m.rhai", "fn lose_life(me, game) {}"), ("saves/waka.json", "mine")]);
        let mut app = game(&data, LoadOptions { mods: vec![data.path().join("m")], ..bundled("waka") }, "");
        app.run(SETTLE_FRAMES);
        std::fs::remove_dir_all(data.path().join(removed)).unwrap();
        app.reload_changed_files();
        app.close();
        assert_eq!(std::fs::read_to_string(data.path().join("saves/waka.json")).unwrap(), "mine");
        assert_eq!(std::fs::read_dir(data.path().join("saves")).unwrap().count(), 2);
    }
}

#[test]
fn a_save_that_no_longer_fits_the_rules_is_kept_as_an_earlier_game() {
    let data = Scratch::with(&[(WAKA_PATCH, "()"), ("settings.json", r#"{"mods": ["m"]}"#)]);
    let mut app = game(&data, LoadOptions { mods: vec![data.path().join("mods/m")], ..bundled("waka") }, "");
    app.run(SETTLE_FRAMES);
    app.close();
    data.write(WAKA_PATCH, r#"(kinds: { "wall_upright": None }, map: (legend: { "2": "wall" }))"#);
    let mut app = menu_at(&data, "Waka Waka");
    app.tap("Enter Enter");
    app.assert_shows("no longer fits the rules");

    data.write(WAKA_PATCH, "()");
    app.select_row("Earlier games");
    app.press("Enter Enter");
    assert_eq!(app.tick(), 10);
}
