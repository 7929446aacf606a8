//! Helpers for the tests of input: moving the mouse, tapping, and reading what a replay would hold.

use crate::app::app::App;
use crate::app::input::InputEvent;
use crate::app::testing::device_key;
use crate::app::tests::helpers::centre_of;

pub fn move_to(app: &mut App, cell: (i32, i32)) {
    app.handle(&InputEvent::MouseMove(Some(centre_of(app, cell))));
}

/// Sends what a page sends for a tap.
pub fn touch(app: &mut App, point: (i32, i32)) {
    app.handle(&InputEvent::MouseMove(Some(point)));
    app.handle(&InputEvent::MouseDown(device_key("MouseLeft"), point));
    app.handle(&InputEvent::Release(device_key("MouseLeft")));
    app.handle(&InputEvent::MouseMove(None));
}

/// The lines of the game's replay that hold its inputs, joined by spaces.
pub fn recorded_inputs(app: &App) -> String {
    let play = app.play();
    let recording: serde_json::Value = serde_json::from_str(&play.to_replay().to_text().unwrap()).unwrap();
    recording["inputs"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
