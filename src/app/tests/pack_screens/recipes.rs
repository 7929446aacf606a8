//! Plays each recipe of `docs/how-to/recipes.md`, to see that it has the effect that the page promises.

use crate::app::app::App;
use crate::app::testing::game;
use crate::testing::{Scratch, variable};
use crate::view::SCREENS;
use crate::world::Cell;

/// Writes the page's files, and opens one of its rulesets.
fn recipe(ruleset: &str) -> (Scratch, App) {
    let data = Scratch::with(&[]);
    for block in include_str!("../../../../docs/how-to/recipes.md").split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        if let Some((_, path)) = heading.split_once("file=hunt/") {
            data.write(path, body);
        }
    }
    let app = game(&data, data.load_options(ruleset), "");
    (data, app)
}

fn assert_fits_everywhere(app: &mut App, name: &str) {
    app.run(60);
    for screen in SCREENS {
        app.use_screen(screen);
        app.assert_fits(name);
    }
}

#[test]
fn the_title_comes_before_the_game() {
    let (_data, mut app) = recipe("title");
    assert_fits_everywhere(&mut app, "recipe-title");
    app.pass_screen("GEM HUNT");
    app.assert_not_shown("GEM HUNT");
    assert_eq!(app.tick(), 0);
}

#[test]
fn the_messages_come_before_their_level_and_at_their_event() {
    let (_data, mut app) = recipe("message");
    assert_fits_everywhere(&mut app, "recipe-message");
    app.pass_screen("Collect every gem.");
    app.press("Right Right");
    app.pass_screen("Ouch!");
    app.press("N");
    app.assert_no_screen_comes();
}

#[test]
fn the_button_heals_for_a_gem() {
    let (_data, mut app) = recipe("button");
    app.click_on("Heal");
    assert_eq!(app.tick(), 0);
    app.press("Right Right");
    app.assert_shows("Health 7");
    app.click_on("Heal");
    app.assert_shows("Health 10");
    assert_eq!(variable(&app.play(), "gems"), "0");
}

#[test]
fn the_health_bar_lies_above_the_hero_and_shrinks_when_the_hero_is_hurt() {
    let (_data, mut app) = recipe("health");
    let mut filled_pixels = |keys: &str, column: i32| {
        app.press_and_settle(keys);
        app.assert_fits("recipe-health");
        let (cell, picture) = (app.layout().rect(Cell::new(column, 2)), app.picture());
        let row = cell.y - cell.height / 16;
        // The bar is green or yellow, and everything else in that row is dark.
        (cell.x..cell.right()).filter(|x| picture.pixels[(row * picture.width + x) as usize][1] > 140).count()
    };
    let (whole, hurt) = (filled_pixels("Right", 2), filled_pixels("Right", 3));
    assert!(whole > 0 && (10 * hurt).abs_diff(7 * whole) <= 20, "{hurt} of {whole}");
}

#[test]
fn the_score_table_has_the_initials_of_a_finished_game() {
    let (data, mut app) = recipe("scores");
    app.pass_screen("HIGH SCORES");
    app.press_and_settle("Right Right Right Right");
    app.press_and_settle("A D A Enter");
    app.close();
    let mut app = game(&data, data.load_options("scores"), "");
    app.assert_shows("ADA");
    assert_fits_everywhere(&mut app, "recipe-scores");
}
