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
fn the_timeline_hides_neither_the_board_nor_the_hud() {
    for ruleset in ["waka", "snake", "caves"] {
        for screen in SCREENS.into_iter().chain([(448, 576, false), (390, 430, true)]) {
            let (_data, mut app) = bundled_game(ruleset, "");
            app.use_screen(screen);
            app.run(110);
            app.tap(",");
            let bar = timeline_area(&mut app).inset(0, 1);
            app.assert_fits(&format!("timeline-{ruleset}"));
            let (_, mut parts) = app.game().unwrap().panel_and_hud();
            parts.push(app.layout().area().overlap(app.game().unwrap().stage()));
            assert!(parts.iter().all(|part| part.overlap(bar).is_empty()), "{ruleset} {screen:?}: {bar:?} {parts:?}");
        }
    }
}
