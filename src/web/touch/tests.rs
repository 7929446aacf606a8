//! Tests of gestures, and of the touch buttons of real games.

use super::buttons::PageButtons;
use super::context::{Point, TouchContext};
use super::gestures::GestureRecogniser;
use crate::app::{App, InputEvent, TouchControls, TouchSurface, TouchTool, device_key, format_events, game_on};
use crate::pack::Gesture;
use crate::testing::{Scratch, toy};
use crate::view::Rect;
use crate::world::Way;

const CLICK: &str = "@0,0 MouseLeft@0,0 -MouseLeft @away";
const TWO_TOOLS: [(&str, Gesture); 2] = [("MouseLeft", Gesture::Click), ("F", Gesture::Click)];
/// A button under the point at which every test's finger lands.
const TARGET: [Rect; 1] = [Rect::new(-5, -5, 44, 44)];

/// The controls of a game that has these tools, or four directions if there are none.
fn game(surface: TouchSurface, tools: &[(&str, Gesture)]) -> TouchControls {
    let tool = |&(key, gesture): &(&str, Gesture)| TouchTool { label: String::new(), key: device_key(key), gesture };
    let ways = if tools.is_empty() { &Way::STRAIGHT[..] } else { &[] };
    let ways = ways.iter().map(|&way| (way, device_key(way.name()))).collect();
    TouchControls { surface, ways, tools: tools.iter().map(tool).collect(), ..TouchControls::for_menu() }
}

fn on(controls: &TouchControls) -> TouchContext<'_> {
    TouchContext { controls, tool: 0, targets: &[], tap_radius: 10.0 }
}

/// Rests one finger at 0,0 for `frames` frames, moves it along `path` and lifts it. Returns the events.
fn touch(context: TouchContext, frames: u32, path: &[Point]) -> String {
    let mut fingers = GestureRecogniser::default();
    let mut events = fingers.touch_down(1, (0, 0), &context);
    (0..frames).for_each(|_| events.extend(fingers.count_frame(&context)));
    path.iter().for_each(|&point| events.extend(fingers.move_to(1, point, &context)));
    events.extend(fingers.lift(1, false, &context));
    format_events(&events)
}

#[test]
fn a_curved_swipe_is_one_turn_but_steers_in_real_time_even_from_a_pause() {
    let swipe = |surface| touch(on(&game(surface, &[])), 0, &[(12, 2), (40, 0), (41, 30), (0, 60)]);
    for surface in [TouchSurface::RealTime, TouchSurface::Paused { is_real_time: true }] {
        assert_eq!(swipe(surface), "+Right -Right +Down -Down +Left -Left");
    }
    for surface in [TouchSurface::Turns, TouchSurface::Paused { is_real_time: false }] {
        assert_eq!(swipe(surface), "+Right -Right");
    }
}

#[test]
fn a_swipe_may_be_short_or_start_with_a_hook_or_follow_a_rest() {
    let turns = game(TouchSurface::Turns, &[]);
    assert_eq!(touch(on(&turns), 0, &[(0, -12)]), "+Up -Up");
    assert_eq!(touch(on(&turns), 0, &[(0, -11), (30, -12)]), "+Right -Right");
    assert_eq!(touch(on(&turns), 99, &[(30, 0)]), "@0,0 @away +Right -Right");
}

#[test]
fn a_tap_uses_the_chosen_tool_and_a_long_press_the_other() {
    let other = "@0,0 +F -F @away";
    let playing = game(TouchSurface::Turns, &TWO_TOOLS);
    assert_eq!(touch(on(&playing), 5, &[(3, 3)]), CLICK);
    assert_eq!(touch(on(&playing), 99, &[]), other);
    assert_eq!(touch(TouchContext { tool: 1, ..on(&playing) }, 5, &[]), other);
    assert_eq!(touch(TouchContext { tool: 1, ..on(&playing) }, 99, &[]), CLICK);
    let ended = game(TouchSurface::InactiveGame, &TWO_TOOLS);
    assert_eq!(touch(TouchContext { tool: 1, ..on(&ended) }, 99, &[]), format!("@0,0 {CLICK}"));
}

#[test]
fn a_button_in_the_picture_is_clicked_whatever_the_tool_and_a_long_press_only_hovers() {
    for gesture in [Gesture::Click, Gesture::Drag] {
        let playing = game(TouchSurface::Turns, &[("MouseLeft", gesture), ("F", gesture)]);
        let hold = |frames| touch(TouchContext { tool: 1, targets: &TARGET, ..on(&playing) }, frames, &[]);
        assert_eq!(hold(3), CLICK);
        assert_eq!(hold(15), format!("@0,0 {CLICK}"));
        assert_eq!(hold(99), "@0,0 @away");
    }
}

#[test]
fn in_real_time_a_button_in_the_picture_is_down_for_as_long_as_the_finger() {
    let playing = game(TouchSurface::RealTime, &TWO_TOOLS);
    let context = &TouchContext { tool: 1, targets: &TARGET, ..on(&playing) };
    let mut fingers = GestureRecogniser::default();
    assert_eq!(format_events(&fingers.touch_down(1, (0, 0), context)), "@0,0 MouseLeft@0,0");
    assert!((0..99).all(|_| fingers.count_frame(context).is_empty()));
    assert_eq!(format_events(&fingers.lift(1, false, context)), "-MouseLeft @away");
}

#[test]
fn one_thumb_steers_while_the_other_holds_a_button_in_the_picture() {
    let playing = game(TouchSurface::RealTime, &[]);
    let context = &TouchContext { targets: &TARGET, ..on(&playing) };
    let mut fingers = GestureRecogniser::default();
    let events = [
        fingers.touch_down(1, (200, 0), context),
        fingers.move_to(1, (230, 0), context),
        fingers.touch_down(2, (0, 0), context),
        fingers.move_to(2, (2, 2), context),
        fingers.move_to(1, (230, 30), context),
        fingers.lift(2, false, context),
        fingers.lift(1, false, context),
    ];
    assert_eq!(format_events(&events.concat()), "+Right @0,0 MouseLeft@0,0 -Right +Down -MouseLeft @away -Down");
}

#[test]
fn a_long_press_with_no_other_meaning_hovers_over_the_board() {
    let playing = game(TouchSurface::Turns, &[("MouseLeft", Gesture::Click)]);
    assert_eq!(touch(on(&playing), 99, &[]), "@0,0 @away");
    assert_eq!(touch(on(&playing), 99, &[(0, 30)]), "@0,0 @0,30 @away");
}

#[test]
fn a_drag_paints_with_a_brush_and_else_moves_the_board_or_a_list() {
    let drag = |controls: TouchControls| touch(on(&controls), 0, &[(0, -30)]);
    let with_tool = |gesture| game(TouchSurface::Turns, &[("MouseLeft", gesture)]);
    assert_eq!(drag(with_tool(Gesture::Drag)), "@0,0 MouseLeft@0,0 @0,-30 -MouseLeft @away");
    assert_eq!(drag(with_tool(Gesture::Click)), "@0,0 Finger@0,0 @0,-30 -Finger @away");
    assert_eq!(drag(TouchControls::for_menu()), "Scroll(30)");
    assert_eq!(drag(TouchControls { logs: TARGET.to_vec(), ..game(TouchSurface::Turns, &[]) }), "Scroll(30)");
}

/// Drags a menu up by 20 pixels in each of five frames, rests for `frames` frames, and lifts the finger.
fn flick(frames: u32, context: &TouchContext) -> GestureRecogniser {
    let mut fingers = GestureRecogniser::default();
    fingers.touch_down(1, (0, 0), context);
    for step in 1..=5 {
        fingers.move_to(1, (0, -20 * step), context);
        fingers.count_frame(context);
    }
    (0..frames).for_each(|_| _ = fingers.count_frame(context));
    fingers.lift(1, false, context);
    fingers
}

#[test]
fn a_flicked_menu_slows_to_a_stop_and_a_finger_that_catches_it_does_not_tap() {
    let menu = TouchControls::for_menu();
    let context = &on(&menu);
    let coast = |mut fingers: GestureRecogniser| -> Vec<i32> {
        let events = (0..600).flat_map(|_| fingers.count_frame(context));
        events.map(|event| if let InputEvent::Scroll(pixels) = event { pixels } else { 0 }).collect()
    };
    let steps = coast(flick(0, context));
    assert!(steps.is_sorted_by(|a, b| a >= b) && steps.len() < 60, "{steps:?}");
    assert_eq!((steps.first(), steps.last()), (Some(&18), Some(&1)));
    assert!(coast(flick(10, context)).is_empty());

    let mut fingers = flick(0, context);
    assert!(fingers.touch_down(1, (0, 0), context).is_empty() && fingers.lift(1, false, context).is_empty());
    assert!(coast(fingers).is_empty());
}

#[test]
fn a_flicked_menu_that_has_stopped_moving_takes_a_tap_at_once() {
    let menu = TouchControls::for_menu();
    let context = &on(&menu);
    let mut fingers = flick(0, context);
    fingers.stop_coasting();
    fingers.touch_down(1, (0, 0), context);
    assert_eq!(format_events(&fingers.lift(1, false, context)), CLICK);
}

#[test]
fn two_fingers_zoom_or_pan_and_neither_taps() {
    let playing = game(TouchSurface::Turns, &[]);
    let context = &on(&playing);
    let move_both = |first: Point, second: Point| {
        let mut fingers = GestureRecogniser::default();
        let events = [
            fingers.touch_down(1, (0, 0), context),
            fingers.touch_down(2, (100, 0), context),
            fingers.move_to(1, first, context),
            fingers.move_to(2, second, context),
            fingers.lift(2, false, context),
            fingers.lift(1, false, context),
        ];
        format_events(&events.concat())
    };
    assert_eq!(move_both((0, 0), (160, 0)), "@80,0 Wheel(1) @away");
    assert_eq!(move_both((0, 16), (100, 16)), "@50,0 Finger@50,0 @50,16 -Finger @away");
}

fn command_labels(app: &mut App) -> Vec<String> {
    app.draw();
    app.touch_controls().commands.into_iter().map(|button| button.label).collect()
}

fn tap_last_button(app: &mut App) {
    let mut buttons = PageButtons::default();
    buttons.update(&app.touch_controls());
    let mut events = buttons.press(1, buttons.appearances.len() - 1);
    events.extend(buttons.release(1));
    events.iter().for_each(|event| app.handle(event));
}

#[test]
fn a_game_has_only_the_commands_of_play() {
    let data = Scratch::with(&[]);
    let mut app = game_on(data.store(), data.load_options("sokoban"));
    assert_eq!(command_labels(&mut app), ["Pause", "Undo", "Hint"]);
    app.tap("P");
    assert_eq!(command_labels(&mut app), ["Resume", "Undo", "Hint"]);
    assert_eq!(app.touch_controls().surface, TouchSurface::Paused { is_real_time: false });
    assert!(app.touch_controls().logs.is_empty());
}

#[test]
fn an_action_needs_no_touch_button_if_the_hud_always_has_one() {
    let hud = r#"hud: {
        "always": (side: "bottom", layout: "row"), "go_button": (in: "always", button: "go"),
        "sometimes": (side: "top", layout: "row", when: "count"), "stop_button": (in: "sometimes", button: "stop"),
    }"#;
    let data = toy("turns", "a.", hud, "fn decide(me, game) { RIGHT }");
    let actions = game_on(data.store(), data.load_options("toy")).touch_controls().actions;
    assert_eq!(Vec::from_iter(actions.into_iter().map(|button| button.label)), ["Stop"]);
}

#[test]
fn one_button_switches_between_following_the_player_and_the_whole_board() {
    let data = Scratch::with(&[]);
    let mut app = game_on(data.store(), data.load_options("delve"));
    app.use_screen((390, 500, true));
    for (label, scrolls) in
        [("Show the whole board", true), ("Follow the player", false), ("Show the whole board", true)]
    {
        assert_eq!(command_labels(&mut app), ["Pause", "Undo", label]);
        assert_eq!(app.layout().layout.scrolls(), scrolls);
        tap_last_button(&mut app);
    }
    assert_eq!(app.touch_controls().logs.len(), 1);
}

#[test]
fn a_title_has_no_start_button_that_would_leave_the_game() {
    let data = Scratch::with(&[]);
    let mut app = game_on(data.store(), data.load_options("waka-arcade"));
    app.assert_shows("HIGH SCORES");
    assert_eq!(command_labels(&mut app), ["Pause", "Rewind"]);
}
