//! The main menu's gallery: its order, the Continue card, families, and moving the selection.

use super::helpers::{menu_at, play_and_close};
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, game, menu, test_context};
use crate::testing::{Scratch, bundled, test_platform};

fn selected(app: &App) -> String {
    app.gallery().unwrap().selected_title()
}

fn selections_after(app: &mut App, keys: &str) -> Vec<String> {
    keys.split(' ')
        .map(|key| {
            app.tap(key);
            selected(app)
        })
        .collect()
}

/// Plays a real-time game until well past the hold at its start, and saves it. Returns the number of ticks played.
fn play_for_a_while(data: &Scratch, ruleset: &str) -> u64 {
    let mut app = game(data, bundled(ruleset), "");
    app.run(2 * SETTLE_FRAMES);
    app.close();
    app.tick()
}

#[test]
fn the_two_main_games_lead_with_larger_pictures() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.assert_not_shown("Continue");
    let [waka, penguin, sokoban] = ["Waka Waka Arcade", "Penguin Hunt Expedition", "Sokoban"].map(|title| {
        let point = app.position_of(title);
        app.draw().targets.into_iter().find(|card| card.contains(point)).unwrap()
    });
    assert!(waka.y == penguin.y && waka.x < penguin.x && waka.bottom() < sokoban.y);
    assert!(waka.width > sokoban.width * 3 / 2);
}

#[test]
fn continue_comes_first_and_resumes_the_game_that_was_played_last() {
    let data = Scratch::with(&[]);
    play_for_a_while(&data, "waka");
    menu(&data).assert_shows("Continue Waka Waka");
    play_and_close(game(&data, bundled("sokoban"), ""), "Right Right Right N Down");
    let mut app = menu(&data);
    assert_eq!(selected(&app), "Continue");
    app.assert_shows("Continue Sokoban Level 2");
    app.assert_shows("1 of 10 levels solved");
    app.tap("Enter");
    assert_eq!((app.play().game().level(), app.tick()), (2, 1));
}

#[test]
fn a_real_time_game_without_points_says_how_long_it_has_been_played() {
    let data = Scratch::with(&[]);
    let seconds = play_for_a_while(&data, "blast") / 60;
    menu(&data).assert_shows(&format!("Continue Blast 0:0{seconds} played"));
}

#[test]
fn a_key_that_is_pressed_before_the_games_have_loaded_reaches_continue() {
    let data = Scratch::with(&[]);
    play_and_close(game(&data, bundled("sokoban"), ""), "Right");
    let mut app = App::new(test_context(test_platform(), data.store()), None);
    app.assert_not_shown("Waka Waka");
    app.tap("Enter");
    assert_eq!((app.play().game().rules().name.as_str(), app.tick()), ("sokoban", 1));
}

#[test]
fn the_arrows_reach_every_variant_and_tool() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    let seen =
        selections_after(&mut app, "Right Right Right Right Up Right PadRight PadDown Left End Right Home Escape");
    let expected = "Waka Waka,Waka Waka Plus,Penguin Hunt Expedition,Penguin Hunt,Create,Mods,Settings,\
        Waka Waka Arcade,Quit,Life,Create,Waka Waka Arcade,Quit"
        .split(',');
    assert_eq!(seen, Vec::from_iter(expected));
}

#[test]
fn a_tab_chooses_a_variant_which_its_card_keeps_after_the_game() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.assert_not_shown("Four ghosts");
    app.click_on("Plus");
    app.click_on("Four ghosts");
    assert_eq!(app.play().game().rules().name, "waka-plus");
    app.leave_game();
    assert_eq!(selected(&app), "Waka Waka Plus");
}

#[test]
fn a_family_is_joined_by_name_and_is_not_inherited() {
    let data = Scratch::with(&[
        ("settings.json", r#"{"mods": ["m"]}"#),
        ("mods/m/rulesets/hard.ron", r#"(extends: "waka", title: "Waka Waka: Hard", family: "Waka Waka")"#),
        ("mods/m/rulesets/other.ron", r#"(extends: "waka", title: "Other Maze")"#),
    ]);
    let mut app = menu(&data);
    app.assert_shows("Arcade Classic Plus Hard");
    app.tap("End");
    app.assert_shows("Other Maze");
    assert_eq!(selected(&app), "Other Maze");
}

#[test]
fn every_variant_of_a_large_family_can_be_reached_with_the_mouse() {
    let data = Scratch::with(&[("settings.json", r#"{"mods": ["m"]}"#)]);
    for number in 10..22 {
        let ruleset = format!(r#"(extends: "mines", title: "Pit {number}x", family: "Pit")"#);
        data.write(&format!("mods/m/rulesets/pit{number}.ron"), ruleset);
    }
    let mut app = menu_at(&data, "Pit 10x");
    for number in 11..22 {
        app.click_on(&format!("{number}x"));
    }
    assert_eq!(selected(&app), "Pit 21x");
    app.assert_fits("menu-large-family");
}

#[test]
fn a_games_options_lead_to_its_own_controls() {
    let data = Scratch::with(&[]);
    let mut app = menu_at(&data, "Blast");
    app.tap("Tab");
    app.select_row("Controls");
    app.tap("Enter");
    app.assert_shows("Blast");
    app.assert_shows("Bomb");
}

#[test]
fn a_game_that_a_mod_breaks_keeps_its_card_and_names_the_mod() {
    for (file, text) in [("resources/waka/map.txt", "1p1"), ("rulesets/waka.patch.ron", "(title: ")] {
        let data = Scratch::with(&[("settings.json", r#"{"mods": ["maze"]}"#), (&format!("mods/maze/{file}"), text)]);
        let mut app = menu(&data);
        app.assert_shows("Waka Waka Collect every fruit in the maze while the ghosts hunt you. Cannot start");
        app.assert_shows("Arcade Classic Plus Options Penguin Hunt");
        app.tap("Enter");
        app.assert_shows("a mistake in the mod maze");
    }
}

#[test]
fn the_wheel_scrolls_and_a_click_then_plays_the_card_under_the_mouse() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.point_at("Sokoban");
    app.handle(&InputEvent::Wheel(-20));
    let title = selected(&app);
    assert_ne!(title, "Sokoban");
    app.click(app.context.mouse.unwrap());
    app.run(SETTLE_FRAMES);
    assert_eq!(app.play().game().rules().title, title);
}
