//! The menu and the games with no key pressed.

use crate::app::input::InputEvent;
use crate::app::testing::{A_WHILE, device_key, game, menu};
use crate::testing::{Scratch, bundled, pixels, variable};
use crate::world::Cell;

#[test]
fn a_game_is_set_up_started_and_left() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.shows("> Waka Waka Options Penguin Hunt Waka Waka Plus");
    app.shows("Life Mods Settings Quit");
    app.point_at("Blast");
    app.click_on("Options");
    app.point_at("Pick-up chance");
    app.click_on(">");
    app.shows("> Pick-up chance 40");
    app.click_on("Preset");
    app.shows("> Preset Duel");
    app.click_on("Details");
    app.shows("lowest first blast from");
    app.click_on("< Back");
    app.click_on("New game");
    assert_eq!(app.play().game().setup().people(), 2);
    app.click_on("P pause");
    app.click_on("Esc menu");
    app.click_on("H help");
    app.shows("Drop a bomb");
    app.handle(&InputEvent::MouseDown(device_key("MouseRight"), (5, 300)));
    app.click_on("Settings");
    app.click_on("Shaking and flashing");
    app.handle(&InputEvent::MouseDown(device_key("MouseBack"), (5, 300)));
    app.click_on("Quit");
    assert!(app.wants_to_quit && !menu(&data).context.preferences.shake_and_flash);
}

#[test]
fn a_click_after_the_wheel_opens_the_row_that_is_marked() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    app.point_at("Penguin Hunt");
    let point = app.context.mouse.unwrap();
    app.handle(&InputEvent::Wheel(-2));
    app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), point));
    assert_eq!(app.play().game().rules().name, "sokoban");
}

#[test]
fn the_menus_hints_stay_put_while_the_mouse_crosses_the_rows() {
    let data = Scratch::with(&[]);
    let mut app = menu(&data);
    let places = ["Penguin Hunt", "Quit"].map(|row| {
        app.point_at(row);
        app.point_at("H help");
        app.context.mouse
    });
    assert_eq!(places[0], places[1]);
}

#[test]
fn many_mods_scroll_and_are_switched_on_and_put_in_order() {
    let data = Scratch::with(&[]);
    for number in 10..50 {
        data.write(&format!("mods/mod{number}/rulesets/waka.patch.ron"), "()");
    }
    let mut app = menu(&data);
    app.click_on("Mods");
    app.does_not_show("mod49");
    app.handle(&InputEvent::Wheel(-30));
    app.click_on("mod49");
    app.click_on("mod40");
    app.shows("> mod40 on, 2 < > mod41");
    app.point_at("on, 2");
    app.click_on("<");
    assert_eq!(app.context.preferences.mods, ["mod40", "mod49"]);
}

#[test]
fn a_click_walks_round_boxes_and_pushes_only_one_that_is_beside() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), "####### #@$--.# #---#-# #######");
    let mut click = |x, y| {
        app.click(app.layout().rect(Cell::new(x, y)).centre());
        app.run(A_WHILE);
        let (x, y) = pixels(&app.play(), "keeper")[0];
        (x / 16, y / 16, variable(&app.play(), "moves"), variable(&app.play(), "pushes"))
    };
    let at = |x, y, moves: &str, pushes: &str| (x, y, moves.to_owned(), pushes.to_owned());
    assert_eq!(click(5, 2), at(5, 2, "7", "0"));
    assert_eq!(click(2, 1), at(5, 2, "7", "0"));
    assert_eq!(click(4, 2), at(5, 2, "7", "0"));
    assert_eq!(click(1, 1), at(1, 1, "14", "0"));
    assert_eq!(click(2, 1), at(2, 1, "15", "1"));
}

#[test]
fn a_key_ends_a_walk() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), "#@---------$.#");
    app.click(app.layout().rect(Cell::new(9, 0)).centre());
    app.run(6);
    app.press("Z");
    app.run(A_WHILE);
    assert_eq!(variable(&app.play(), "moves"), "1");
}

#[test]
fn a_double_click_deletes_no_game() {
    let data = Scratch::with(&[]);
    let mut app = game(&data, bundled("sokoban"), "#@--$.#");
    app.press("Right R Right Escape Right");
    app.click_on("Earlier games");
    let button = app.place_of("Delete");
    let kept = || data.store().list("saves/sokoban.earlier").len();
    app.click(button);
    app.click(button);
    app.run(A_WHILE);
    assert_eq!(kept(), 1);
    app.click(button);
    assert_eq!(kept(), 0);
}
