//! Going from level to level, and the level picker.

use crate::app::input::InputEvent;
use crate::app::testing::game;
use crate::app::tests::helpers::{bundled_game, menu_at, play_and_close, toy_game};
use crate::pack::MapChoice;
use crate::testing::{Scratch, bundled, toy};

const THREE_LEVELS: &str = "#@$.#  #@-$.#  #@--$.#";

#[test]
fn the_picker_shows_what_is_solved_and_the_last_level_is_acknowledged() {
    let (_data, mut app) = bundled_game("sokoban", THREE_LEVELS);
    app.press("B");
    app.assert_shows("This is the first level.");
    app.press("N N N");
    app.assert_shows("This is the last level.");
    assert_eq!(app.title(), "Sokoban (level 3) - Gridling");
    app.press_and_settle("Right Right Right");
    app.assert_shows("That was the last of 3 levels");
    app.press("Enter");
    app.assert_shows("1 of 3 solved");
    app.assert_shows("3 SOLVED 3 moves");
    app.press("Left Enter");
    app.assert_shows("LEVEL 2 OF 3 BEST -");
    app.press("N");
    app.assert_shows("LEVEL 3 OF 3 BEST 3");
}

#[test]
fn leaving_a_level_keeps_the_game_that_was_under_way() {
    let data = Scratch::with(&[]);
    play_and_close(game(&data, bundled("sokoban"), THREE_LEVELS), "N Right N Right O");
    let mut app = menu_at(&data, "Sokoban");
    app.tap("Tab");
    app.click_on("Earlier games");
    app.assert_shows("> Level 2, 1 move");
    app.press("Escape Home Enter");
    assert_eq!((app.play().game().level(), app.tick()), (3, 1));
}

#[test]
fn a_level_that_does_not_start_is_named_and_can_be_skipped() {
    let (_data, mut app) = bundled_game("sokoban", "#@$.#  #-$.#  #@--$.#");
    app.press("O Right Enter");
    app.assert_shows("no keeper");
    app.press("Escape N");
    app.assert_shows("level 2 does not start");
    app.press("N");
    assert_eq!(app.play().game().level(), 3);
}

#[test]
fn any_of_ten_thousand_levels_is_a_few_keys_away() {
    let (_data, mut app) = bundled_game("sokoban", &["#@$.#"; 10_000].join("  "));
    app.tap("O End Left Enter");
    assert_eq!(app.play().game().level(), 9_999);
    app.tap("O 4 3 2 1");
    app.handle(&InputEvent::Wheel(-1));
    app.click_on("4322");
    assert_eq!(app.play().game().level(), 4_322);
}

#[test]
fn levels_that_make_one_game_are_marked_as_each_is_won() {
    let patch = r#"variables: (gold: 0), carry: ["gold"], best: (highest: "gold"), map: (levels: ())"#;
    let script = r#"fn decide(me, game) {} fn end_tick(game) { game.gold += 5; game.win("done"); }"#;
    let (_data, mut app) = toy_game("turns", "a  a.  a..", patch, script);
    app.press_and_settle("G G");
    app.press("O");
    for words in ["2 of 3 solved", "1 SOLVED gold 5", "2 SOLVED gold 10"] {
        app.assert_shows(words);
    }
}

#[test]
fn a_list_of_maps_is_played_from_the_chosen_map_onwards() {
    let data = Scratch::with(&[]);
    let mut options = bundled("waka-plus");
    options.choices.map = Some(MapChoice::Named("tour".to_owned()));
    let mut app = game(&data, options, "");
    let third = app.play().game().setup().level_map(3).unwrap().lines.clone();
    app.press("O 3 Enter");
    app.assert_shows("MAZE 3 OF 4");
    app.press("N O");
    app.assert_shows("1 Classic 2 Garden 3 Vault 4 Arcade");
    app.press_and_settle("Escape B");
    app.press("Left N");
    app.assert_shows("Press it again");
    app.press("P");
    app.press("Up");
    app.leave_game();
    app.press("Enter Enter");
    app.assert_shows("MAZE 3 OF 4");
    assert_eq!(app.play().game().setup().map_lines(), Some(&third[..]));
    app.press("O");
    app.assert_shows("1 Classic 2 Garden 3 Vault 4 Arcade");
    app.press("1 Enter");
    app.assert_shows("MAZE 1 OF 4");
}

#[test]
fn a_won_level_leads_to_the_next_that_loads() {
    let (data, mut app) = bundled_game("sokoban", "#@$.#  #@$$.#  #@$-.#");
    app.tap("Right");
    app.run(200);
    app.tap("Enter");
    app.assert_shows("differ in number");
    app.tap("Enter");
    assert_eq!((app.play().game().setup().start_level(), app.tick()), (3, 0));
    app.close();
    let mut app = menu_at(&data, "Sokoban");
    app.tap("Enter Enter");
    assert_eq!(app.play().game().setup().start_level(), 3);
}

#[test]
fn a_board_that_a_script_has_made_has_no_level_number() {
    let script = r#"fn decide(me, game) {} fn press(game) { game.new_board(3, 3); }"#;
    let (_data, mut app) =
        toy_game("turns", "a  a.", r#"map: (levels: ()), carry: ["log"], on_press: "press""#, script);
    assert!(app.title().contains("level 1"));
    app.press("G");
    assert!(!app.title().contains("level"), "{}", app.title());
}

#[test]
fn the_first_map_of_a_list_has_its_own_name_in_the_picker() {
    let patch =
        r#"map: (file: "all"), maps: { "all": ["hall", "crypt"], "hall": "toy/map.txt", "crypt": "crypt.txt" }"#;
    let data = toy("turns", "a", patch, "fn decide(me, game) {}");
    data.write("resources/crypt.txt", "a.");
    let mut app = game(&data, data.load_options("toy"), "");
    app.press_and_settle("O");
    app.assert_shows("1 Hall");
}
