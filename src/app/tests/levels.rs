//! Going from level to level, and the level picker.

use crate::app::input::InputEvent;
use crate::app::testing::{A_WHILE, game, menu};
use crate::pack::MapChoice;
use crate::testing::{Scratch, bundled, toy};

const THREE: &str = "#@$.#  #@-$.#  #@--$.#";

#[test]
fn the_picker_shows_what_is_solved_and_the_last_level_is_acknowledged() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), THREE);
    app.press("B");
    app.shows("This is the first level.");
    app.press("N N N");
    app.shows("This is the last level.");
    assert_eq!(app.title(), "Sokoban (level 3) - Gridling");
    app.press("Right Right Right");
    app.run(A_WHILE);
    app.shows("That was the last of 3 levels");
    app.press("Enter");
    app.shows("1 of 3 solved");
    app.shows("3 SOLVED 3 moves");
    app.press("Left Enter");
    app.shows("LEVEL 2 OF 3 BEST -");
    app.press("N");
    app.shows("LEVEL 3 OF 3 BEST 3");
}

#[test]
fn leaving_a_level_keeps_the_game_that_was_under_way() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), THREE);
    app.press("N Right N Right O");
    app.close();
    let mut app = menu(&data);
    app.choose("Sokoban");
    app.tap("Right");
    app.click_on("Earlier games");
    app.shows("> Level 2 1 turn");
    app.press("Escape Home Enter");
    assert_eq!((app.play().game().level(), app.tick()), (3, 1));
}

#[test]
fn a_level_that_does_not_start_is_named_and_can_be_stepped_over() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), "#@$.#  #-$.#  #@--$.#");
    app.press("O Right Enter");
    app.shows("no keeper");
    app.press("Escape N");
    app.shows("level 2 does not start");
    app.press("N");
    assert_eq!(app.play().game().level(), 3);
}

#[test]
fn any_of_ten_thousand_levels_is_a_few_keys_away() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), &["#@$.#"; 10_000].join("  "));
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
    let data = toy("turns", "a  a.  a..", patch, script);
    let mut app = game(&data, data.load_options("toy"), "");
    app.press("G G");
    app.run(A_WHILE);
    app.press("O");
    for words in ["2 of 3 solved", "1 SOLVED gold 5", "2 SOLVED gold 10"] {
        app.shows(words);
    }
}

#[test]
fn a_list_of_maps_is_played_on_from_the_chosen_one() {
    let data = Scratch::with(&[]);
    let mut load_options = bundled("waka-plus");
    load_options.choices.map = Some(MapChoice::Named("tour".to_owned()));
    let mut app = game(&data, load_options, "");
    let third = app.play().game().setup().level_map(3).unwrap().lines.clone();
    app.press("O 3 Enter");
    app.shows("MAZE 3 OF 4");
    app.press("N O");
    app.shows("1 Classic 2 Garden 3 Vault 4 Arcade");
    app.press("Escape B");
    app.run(A_WHILE);
    app.press("Left N");
    app.shows("Press it again");
    app.press("P");
    app.press("Up Escape Enter Enter");
    app.shows("MAZE 3 OF 4");
    assert_eq!(app.play().game().setup().map_lines(), Some(&third[..]));
    app.press("O");
    app.shows("1 Classic 2 Garden 3 Vault 4 Arcade");
    app.press("1 Enter");
    app.shows("MAZE 1 OF 4");
}

#[test]
fn a_dropped_file_opens_in_the_game_that_it_suits() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    let mut drop = |name: &str, text: &str| {
        app.handle(&InputEvent::Drop(data.write(name, text)));
        (app.title(), app.draw().words())
    };
    assert!(drop("notes.txt", "Dear diary").1.contains("does not know: `D`"));
    assert_eq!(drop("two.xsb", "#@$.#\n\n#@$.#").0, "Sokoban (level 1) - Gridling");
    let (title, words) = drop("maze.txt", "11111\n1p001\n11111");
    assert!(title.starts_with("Sokoban") && words.contains("no fruit"), "{words}");
    assert!(drop("plus.txt", "11111\n1p8c1\n11111").0.starts_with("Waka Waka Plus"));
    assert!(drop("maze.txt", "11111\n1p701\n11111").0.starts_with("Waka Waka Plus"));
}
