//! What the menu says about a game's progress, its latest save and its earlier games.

use super::helpers::{HALL, ONE_FRUIT, continued, corridors};
use crate::app::menu::GameListing;
use crate::app::testing::{SETTLE_FRAMES, game, game_on, let_days_pass, test_context};
use crate::app::tests::helpers::{bundled_game, menu_at, play_and_close, sokoban_on};
use crate::pack::MapChoice;
use crate::play::LoadOptions;
use crate::source::TextFile;
use crate::testing::{Scratch, bundled, test_platform};

fn listing(data: &Scratch, options: LoadOptions) -> GameListing {
    let mut context = test_context(test_platform(), data.store());
    let mut listing = GameListing::new(&options.ruleset, Vec::new(), &context);
    listing.load_options = options;
    listing.load(&mut context);
    while listing.loaded.as_mut().unwrap().read_level_records(&mut context) {}
    listing
}

#[test]
fn a_game_of_separate_levels_counts_the_solved_ones_and_describes_its_save() {
    let data = Scratch::with(&[]);
    let options = sokoban_on(&data.write("a.xsb", corridors(&[2, 4, 5])));
    let unplayed = listing(&data, options.clone());
    assert!(unplayed.progress().is_none() && unplayed.saved_game().is_none());
    play_and_close(game_on(data.store(), options.clone()), "Right");
    let begun = listing(&data, options.clone());
    assert_eq!(begun.progress().unwrap(), "In progress");
    let mut app = continued(&data.store(), &options);
    app.win_corridor();
    play_and_close(app, "Enter Right Right");
    let played = listing(&data, options);
    assert_eq!(played.progress().unwrap(), "1 of 3 levels solved");
    assert_eq!(played.saved_game().unwrap().description, "Level 2, 2 moves");
    assert!(played.saved_game().unwrap().written_at > begun.saved_game().unwrap().written_at);
}

#[test]
fn a_game_with_a_score_shows_its_best() {
    let data = Scratch::with(&[]);
    let options = bundled("waka").with_map(MapChoice::Text(TextFile::new("map", ONE_FRUIT.replace(' ', "\n"))));
    let mut app = game_on(data.store(), options.clone());
    app.tap("Left");
    app.run(2 * SETTLE_FRAMES);
    app.close();
    assert_eq!(listing(&data, options).progress().unwrap(), "Best: 10 points");
}

#[test]
fn a_restarted_game_that_is_left_before_its_first_move_is_not_listed_as_saved() {
    let (data, app) = bundled_game("sokoban", HALL);
    play_and_close(app, "Right Right R");
    assert!(listing(&data, bundled("sokoban")).saved_game().is_none());
    let_days_pass(1);
    play_and_close(game(&data, bundled("sokoban"), HALL), "Right");
    play_and_close(game(&data, bundled("sokoban"), HALL), "Down");
    let mut app = menu_at(&data, "Sokoban");
    app.tap("Tab");
    app.assert_shows("Earlier games 2");
    app.click_on("Earlier games");
    app.assert_shows("1 move 3 Jan 2027, 09:00 Delete 2 moves 2 Jan 2027, 09:00 Delete");
}
