//! A game's page in the menu: the wording of its rows, invalid options, and the player's own maps.

use super::helpers::menu_at;
use crate::app::app::App;
use crate::app::screen::ClosedGame;
use crate::app::testing::SETTLE_FRAMES;
use crate::source::Report;
use crate::testing::{Scratch, toy};
use crate::view::SCREENS;

const SMALL_MAZE: &str = "11111\n17p01\n11111";

fn page_of(data: &Scratch, title: &str) -> App {
    let mut app = menu_at(data, title);
    app.tap("Tab");
    app
}

fn press_in_row(app: &mut App, row: &str, keys: &str) {
    app.select_row(row);
    app.press(keys);
}

#[test]
fn every_bundled_games_page_is_in_a_players_words_and_fits() {
    let data = Scratch::with(&[]);
    let titles =
        ["Waka Waka", "Penguin Hunt", "Sokoban", "Snake", "Blast", "Caves", "Gems", "Mines", "Delve", "Meadow", "Life"];
    for title in titles {
        let mut app = page_of(&data, title);
        // A tall phone shows every row with its explanation.
        app.use_screen((400, 2000, true));
        let words = app.draw().words().to_lowercase();
        assert!(words.contains("new game"), "{words}");
        for jargon in ["tick", "pixel", "seed", ".ron", "true", "b3/", "7, 20"] {
            assert!(!words.contains(jargon), "`{jargon}` in: {words}");
        }
        app.use_screen(SCREENS[2]);
        app.assert_fits(&format!("options-{title}"));
    }
}

#[test]
fn values_have_names_units_and_percentages_and_are_typed_as_they_are_shown() {
    let data = Scratch::with(&[]);
    let mut app = page_of(&data, "Waka Waka");
    press_in_row(&mut app, "Speed", "Enter");
    app.assert_shows("> Speed Fast");
    page_of(&data, "Blast").assert_shows("Pick-up chance 30% ‹ › Time limit 180 s");

    let mut app = page_of(&data, "Meadow");
    press_in_row(&mut app, "Catch chance", "Right");
    app.assert_shows("> Catch chance 45%");
    app.press("Enter 2 0 0 Enter");
    app.assert_shows("It must be a number from 0 to 100.");
    app.press("7 5 Enter");
    app.assert_shows("> Catch chance 75%");
    press_in_row(&mut app, "Details", "Enter");
    app.assert_shows("--set catches=0.75");
}

#[test]
fn a_name_for_a_value_that_is_not_allowed_is_an_error_unless_a_higher_layer_narrows_the_setting() {
    let settings = r#"settings: { "pace": (default: 1, min: 1, max: 2, names: { "3": "Wild" }) }"#;
    let mut report = Report::default();
    assert!(toy("turns", "a", settings, "").load_options("toy").rules(&mut report).is_err());
    assert!(report.to_string().contains("setting `pace`"), "{report}");

    let narrowed = Scratch::with(&[("rulesets/waka.patch.ron", r#"(settings: { "speed": (default: 2, min: 2) })"#)]);
    assert!(narrowed.load_options("waka").rules(&mut Report::default()).is_ok());
}

#[test]
fn a_results_unit_is_not_inherited_by_a_layer_that_ranks_by_something_else() {
    for (patch, unit) in [("()", Some("gold")), (r#"(best: (highest: "depth"))"#, None)] {
        let pack = Scratch::with(&[("rulesets/delve.patch.ron", patch)]);
        let (_, rules) = pack.load_options("delve").rules(&mut Report::default()).unwrap();
        assert_eq!(rules.best.as_ref().unwrap().unit.as_deref(), unit);
    }
}

#[test]
fn a_technical_setting_is_on_the_advanced_page() {
    let data = Scratch::with(&[]);
    let mut app = page_of(&data, "Waka Waka");
    app.assert_not_shown("Ghost timing");
    press_in_row(&mut app, "Advanced", "Enter Enter 0 Enter");
    app.assert_shows("Ghost timing: the lengths must add up to more than 0.");
    app.press("Enter 1 , 2 Enter Escape");
    press_in_row(&mut app, "New game", "Enter");
    assert_eq!(app.play().game().setup().settings.last().unwrap().value.to_string(), "[1, 2]");
}

#[test]
fn a_hidden_setting_has_no_row_on_any_page() {
    let patch = r#"(settings: { "lives": (hidden: true), "modeLengths": (hidden: true) })"#;
    let data = Scratch::with(&[("settings.json", r#"{"mods": ["m"]}"#), ("mods/m/rulesets/waka.patch.ron", patch)]);
    let mut app = page_of(&data, "Waka Waka");
    app.assert_shows("Speed");
    app.assert_not_shown("Lives");
    app.assert_not_shown("Advanced");
}

#[test]
fn a_default_value_that_other_options_make_invalid_is_explained_without_its_file() {
    let data = Scratch::with(&[]);
    let mut app = page_of(&data, "Mines");
    press_in_row(&mut app, "Width", "Enter 4 Enter");
    press_in_row(&mut app, "Height", "Enter 4 Enter");
    app.assert_shows("Preset Custom");
    for screen in SCREENS {
        app.use_screen(screen);
        app.assert_shows("Mines: this field has room for 7 mines.");
        app.assert_not_shown(".ron");
        app.assert_fits("options-invalid");
    }
}

#[test]
fn a_game_that_does_not_load_gets_a_plain_sentence_and_its_error_is_under_details() {
    let data = Scratch::with(&[("mods/m/rulesets/broken.ron", "(clock: 3"), ("settings.json", r#"{"mods": ["m"]}"#)]);
    let mut app = page_of(&data, "broken");
    app.assert_shows("because of a mistake in the mod m");
    app.assert_not_shown(".ron");
    app.assert_fits("options-broken");
    app.press("Enter");
    app.assert_shows("invalid RON");
    app.assert_shows("broken.ron:1:");
    app.assert_fits("options-broken-details");
}

#[test]
fn a_map_or_preset_that_equals_the_default_is_offered_once_under_its_name() {
    let data = Scratch::with(&[]);
    for (title, row, values) in [
        ("Waka Waka", "Map", ["Classic", "Garden", "Vault", "Classic"]),
        ("Mines", "Preset", ["Beginner", "Intermediate", "Expert", "Beginner"]),
    ] {
        let mut app = page_of(&data, title);
        app.select_row(row);
        for value in values {
            app.assert_shows(&format!("> {row} {value}"));
            app.press("Right");
        }
    }
}

/// Opens and closes a page over the game's page, as if that had been the editor and it had saved a copy of a map.
fn return_from_editor(app: &mut App, data: &Scratch, ruleset: &str, map: &str) {
    let new_map = Some(data.write(&format!("maps/{ruleset}/mine.txt"), map));
    app.tap("H");
    app.context.closed_game = Some(ClosedGame { name: ruleset.into(), ruleset: ruleset.into(), new_map });
    app.tap("Escape");
    app.run(SETTLE_FRAMES);
}

#[test]
fn a_map_of_ones_own_is_remembered_until_its_file_is_gone() {
    let data = Scratch::with(&[]);
    return_from_editor(&mut page_of(&data, "Waka Waka"), &data, "waka", SMALL_MAZE);
    let mut app = page_of(&data, "Waka Waka");
    app.assert_shows("Map Mine (yours)");
    app.press("Enter");
    assert_eq!(app.play().game().setup().grid_size.cell_count(), 15);

    std::fs::remove_file(data.path().join("maps/waka/mine.txt")).unwrap();
    app.leave_game();
    app.run(SETTLE_FRAMES);
    app.tap("Tab");
    for mut app in [app, page_of(&data, "Waka Waka")] {
        app.assert_shows("Map Classic");
        app.assert_not_shown("default options");
    }
}

#[test]
fn the_selection_stays_on_its_row_when_a_row_appears_above_it() {
    let data = Scratch::with(&[]);
    let mut app = page_of(&data, "Snake");
    app.assert_not_shown("Map");
    app.select_row("Level editor");
    return_from_editor(&mut app, &data, "snake", "........\n.@...a..\n........");
    app.assert_shows("Map Mine (yours)");
    app.assert_shows("> Level editor");
}
