//! The timeline, by mouse and by touch.

use crate::app::app::App;
use crate::app::tests::helpers::bundled_game;
use crate::view::{MIN_TOUCH_TARGET, Rect, SCREENS};

/// The area in which a click chooses a tick. It is the widest thing that can be clicked.
pub fn timeline_area(app: &mut App) -> Rect {
    app.draw().targets.into_iter().max_by_key(|target| target.width).unwrap()
}

#[test]
fn a_finger_jumps_along_the_timeline_and_steps_with_its_buttons() {
    let (_data, mut app) = bundled_game("waka", "");
    app.use_screen(SCREENS[0]);
    app.run(190);
    app.tap("P ,");
    let (area, last) = (timeline_area(&mut app), *app.play().range().end());
    assert_eq!(area.height, MIN_TOUCH_TARGET);
    app.click(area.centre());
    let middle = app.tick();
    assert!(middle.abs_diff(last / 2) <= 1);
    app.click_on("›");
    assert_eq!(app.tick(), middle + 1);
    app.assert_not_shown("Tick");
    app.click_on("‹");
    assert_eq!(app.tick(), middle);
}

#[test]
fn the_timeline_stays_above_the_lives_in_waka_wakas_own_window() {
    const TOP_OF_LIVES: i32 = 541;
    let (_data, mut app) = bundled_game("waka", "");
    app.use_screen((448, 576, false));
    app.run(190);
    app.tap(",");
    let bar = timeline_area(&mut app).grown(-4);
    assert!((TOP_OF_LIVES - 8..=TOP_OF_LIVES).contains(&bar.bottom()), "{bar:?}");
}
