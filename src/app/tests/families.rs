//! Which game of a family its card shows, and what happens to the others under a mod that was made for one of them.

use super::helpers::play_and_close;
use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::{SETTLE_FRAMES, game, let_days_pass, menu};
use crate::testing::{Scratch, bundled};

/// A patch of `waka` or `waka-plus` with a variable that Waka Waka Arcade declares too.
const CLASHING_VARIABLE: &str = "(variables: (round_number: 0))";

/// The titles on the cards of Waka Waka and Penguin Hunt.
fn shown_titles(app: &mut App) -> [&'static str; 2] {
    // A narrower card would have only its family's name.
    app.use_screen((1920, 1080, false));
    let words = app.draw().words();
    let shown = |titles: &[(&'static str, &str)]| {
        let is_shown = |(title, description): &&(&str, &str)| words.contains(&format!("{title} {description}"));
        titles.iter().find(is_shown).map_or("", |&(title, _)| title)
    };
    [
        shown(&[("Waka Waka", "Collect"), ("Waka Waka Plus", "Four"), ("Waka Waka Arcade", "")]),
        shown(&[("Penguin Hunt Expedition", ""), ("Penguin Hunt", "")]),
    ]
}

fn with_mod(path: &str, text: &str) -> Scratch {
    Scratch::with(&[("settings.json", r#"{"mods": ["old"]}"#), (&format!("mods/old/{path}"), text)])
}

#[test]
fn a_new_player_finds_the_new_games_with_the_classics_as_tabs() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    assert_eq!(shown_titles(&mut app), ["Waka Waka Arcade", "Penguin Hunt Expedition"]);
    app.assert_shows("Arcade Classic Plus Options");
    app.assert_shows("Expedition Classic Options");
    // This is the last tab of that name, which is on the second card.
    app.click_on("Classic");
    app.tap("Enter");
    assert_eq!(app.play().game().rules().name, "antarctic");
}

#[test]
fn every_tab_shows_on_every_screen_and_a_long_title_becomes_the_family_name() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    for screen in [(390, 664, true), (320, 568, true), (844, 390, true), (1366, 768, false)] {
        app.use_screen(screen);
        for (title, tabs) in
            [("Waka Waka Arcade", "Arcade Classic Plus"), ("Penguin Hunt Expedition", "Expedition Classic")]
        {
            app.select_row(title);
            app.assert_shows(tabs);
            app.assert_fits("menu-families");
        }
    }
    app.use_screen((320, 568, true));
    app.assert_shows("Penguin Hunt Find");
}

#[test]
fn a_card_opens_on_the_game_that_was_saved_or_won_last() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("waka-plus"), "");
    app.run(3 * SETTLE_FRAMES);
    app.close();
    play_and_close(game(&data, bundled("antarctic"), "@..... ....p. ......"), "Right");
    assert_eq!(shown_titles(&mut menu(&data)), ["Waka Waka Plus", "Penguin Hunt"]);

    let_days_pass(1);
    let mut app = game(&data, bundled("waka"), "11111 1p701 11111");
    app.hold("Right", 4 * SETTLE_FRAMES);
    assert!(app.play().game().is_over());
    app.close();
    let mut app = menu(&data);
    assert_eq!(shown_titles(&mut app), ["Waka Waka", "Penguin Hunt"]);
    app.select_row("Sokoban");
    app.tap("Home");
    assert_eq!(shown_titles(&mut app), ["Waka Waka", "Penguin Hunt"]);
}

#[test]
fn a_card_opens_on_the_game_that_a_mod_is_made_for() {
    for (path, text, titles) in [
        ("rulesets/waka.patch.ron", CLASHING_VARIABLE, ["Waka Waka", "Penguin Hunt Expedition"]),
        ("rulesets/waka-plus.patch.ron", CLASHING_VARIABLE, ["Waka Waka Plus", "Penguin Hunt Expedition"]),
        ("resources/waka/map.txt", "1111\n1p71\n1111", ["Waka Waka", "Penguin Hunt Expedition"]),
        ("scripts/antarctic/more.rhai", "", ["Waka Waka Arcade", "Penguin Hunt"]),
    ] {
        let data = with_mod(path, text);
        assert_eq!(shown_titles(&mut menu(&data)), titles, "{path}");
    }
}

#[test]
fn a_game_that_does_not_work_with_a_mod_of_its_parent_says_so_until_the_mod_is_off() {
    let data = with_mod("rulesets/waka.patch.ron", CLASHING_VARIABLE);
    let mut app = menu(&data);
    app.assert_not_shown("Cannot start");
    app.click_on("Arcade");
    app.tap("Enter");
    app.assert_shows("This game does not work with the mod old.");
    app.press("Escape");
    app.click_on("Plus");
    app.click_on("Mods");
    app.assert_shows("Waka Waka Arcade cannot start while this mod is on.");
    app.press_and_settle("Enter Escape");
    assert_eq!(shown_titles(&mut app)[0], "Waka Waka Arcade");
    app.assert_not_shown("Cannot start");
}

#[test]
fn a_dropped_mod_opens_the_game_that_it_is_made_for_and_not_the_selected_child() {
    for patch in [CLASHING_VARIABLE, "()"] {
        let data = Scratch::with(&[("old/rulesets/waka.patch.ron", patch)]);
        let mut app = menu(&data);
        app.handle(&InputEvent::Drop(data.path().join("old")));
        assert_eq!(app.play().game().rules().name, "waka");
    }
}
