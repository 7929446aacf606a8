//! Recognises taps, long presses, swipes, drags and pinches on the picture, and converts them to keys and clicks.

use crate::app::{DeviceKey, InputEvent, TouchControls, TouchSurface, TouchTool};
use crate::pack::{Gesture, Key};

const LONG_PRESS_FRAMES: u32 = 27;
/// A pinch zooms by one step each time the distance between the fingers changes by this factor.
const PINCH_STEP: f64 = 1.3;

/// A point in draw-list pixels.
type Point = (i32, i32);

/// The state of the app that decides what a touch means.
pub struct TouchContext<'a> {
    pub controls: &'a TouchControls,
    /// The index of the selected tool in `controls.tools`.
    pub tool: usize,
    /// How far a finger must move before its touch is no longer a tap, in draw-list pixels.
    pub tap_radius: f64,
}

#[derive(Default)]
pub struct GestureRecogniser {
    /// The id and position of up to two fingers, in the order in which they touched.
    down: Vec<(i64, Point)>,
    state: GestureState,
}

#[derive(Default)]
enum GestureState {
    /// No finger is down, or the gesture has already been handled.
    #[default]
    Idle,
    /// One finger is down and has hardly moved, so it may still become any gesture.
    Resting { start: Point, frames: u32 },
    /// A finger steers the game. `key` is the key of its latest direction.
    Swiping { from: Point, key: Option<DeviceKey> },
    /// A finger scrolls a menu.
    Scrolling { from: Point },
    /// A finger acts as the mouse, with this key held.
    Dragging(DeviceKey),
    /// Two fingers zoom. `span` is the distance between them at the last step.
    Pinching { span: f64 },
}

impl TouchContext<'_> {
    fn is_in_play(&self) -> bool {
        matches!(self.controls.surface, TouchSurface::Turns | TouchSurface::RealTime)
    }

    fn selected_tool(&self) -> Option<&TouchTool> {
        if self.is_in_play() { self.controls.tools.get(self.tool) } else { None }
    }

    /// The tool that a long press uses: the second, or the first if the second is selected.
    fn long_press_tool(&self) -> Option<&TouchTool> {
        let index = if self.tool == 1 { 0 } else { 1 };
        if self.is_in_play() { self.controls.tools.get(index) } else { None }
    }

    /// The key of the direction nearest to a swipe's, if one is within about 45 degrees.
    fn key_towards(&self, from: Point, to: Point) -> Option<DeviceKey> {
        let angle = |(x, y): Point| f64::from(y).atan2(f64::from(x));
        let swipe = angle((to.0 - from.0, to.1 - from.1));
        let cosines = self.controls.ways.iter().map(|(way, key)| ((angle(way.delta()) - swipe).cos(), key));
        let (cosine, key) = cosines.max_by(|a, b| a.0.total_cmp(&b.0))?;
        if cosine > 0.7 { Some(key.clone()) } else { None }
    }
}

impl GestureRecogniser {
    pub fn touch_down(&mut self, finger: i64, point: Point) -> Vec<InputEvent> {
        match self.down[..] {
            [] => {
                self.down.push((finger, point));
                self.state = GestureState::Resting { start: point, frames: 0 };
                Vec::new()
            }
            [(_, first)] => {
                self.down.push((finger, point));
                let events = self.finish();
                self.state = GestureState::Pinching { span: distance(first, point) };
                events
            }
            _ => Vec::new(),
        }
    }

    pub fn move_to(&mut self, finger: i64, to: Point, context: &TouchContext) -> Vec<InputEvent> {
        let Some((_, point)) = self.down.iter_mut().find(|(id, _)| *id == finger) else { return Vec::new() };
        *point = to;
        let mut events = Vec::new();
        if let GestureState::Resting { start, .. } = self.state
            && distance(start, to) >= context.tap_radius
        {
            events = self.begin_move(start, context);
        }
        match &mut self.state {
            GestureState::Swiping { from, key } if distance(*from, to) >= context.tap_radius => {
                let new = context.key_towards(std::mem::replace(from, to), to);
                if let Some(new) = new.filter(|new| Some(new) != key.as_ref()) {
                    events.extend(key.replace(new.clone()).map(InputEvent::Release));
                    events.push(InputEvent::Press(new.clone()));
                    // A held key would repeat, and make several turns of one slow swipe.
                    if context.controls.surface == TouchSurface::Turns {
                        events.push(InputEvent::Release(new));
                    }
                }
            }
            GestureState::Scrolling { from } if f64::from(to.1 - from.1).abs() >= 2.0 * context.tap_radius => {
                events.push(InputEvent::Wheel((to.1 - std::mem::replace(from, to).1).signum()));
            }
            GestureState::Dragging(_) => events.push(InputEvent::MouseMove(Some(to))),
            GestureState::Pinching { span } if let [(_, a), (_, b)] = self.down[..] => {
                let growth = distance(a, b) / span.max(1.0);
                if !(1.0 / PINCH_STEP..=PINCH_STEP).contains(&growth) {
                    *span = distance(a, b);
                    events.push(InputEvent::MouseMove(Some(((a.0 + b.0) / 2, (a.1 + b.1) / 2))));
                    events.push(InputEvent::Wheel(if growth > 1.0 { 1 } else { -1 }));
                }
            }
            _ => {}
        }
        events
    }

    pub fn lift(&mut self, finger: i64, is_cancelled: bool, context: &TouchContext) -> Vec<InputEvent> {
        let Some(index) = self.down.iter().position(|(id, _)| *id == finger) else { return Vec::new() };
        self.down.remove(index);
        match self.state {
            GestureState::Resting { start, .. } if !is_cancelled => {
                let key = context.selected_tool().map(|tool| tool.button.key.clone());
                self.tap(key.or_else(|| Key::named("MouseLeft").ok().map(DeviceKey::from_mouse)), start)
            }
            _ => self.finish(),
        }
    }

    /// Call this once per step, to detect a long press.
    pub fn count_frame(&mut self, context: &TouchContext) -> Vec<InputEvent> {
        let GestureState::Resting { start, frames } = &mut self.state else { return Vec::new() };
        *frames += 1;
        let start = *start;
        // With a tool that paints or drags, a resting finger is not a long press, because it may be about to move.
        let is_a_brush = context.selected_tool().is_some_and(|tool| tool.gesture != Gesture::Click);
        match context.long_press_tool() {
            Some(tool) if *frames == LONG_PRESS_FRAMES && !is_a_brush => self.tap(Some(tool.button.key.clone()), start),
            _ => Vec::new(),
        }
    }

    /// Chooses the gesture for a finger that has started to move from `start`.
    fn begin_move(&mut self, start: Point, context: &TouchContext) -> Vec<InputEvent> {
        if let Some(tool) = context.selected_tool().filter(|tool| tool.gesture != Gesture::Click) {
            return self.hold(tool.button.key.clone(), start);
        }
        if context.controls.surface == TouchSurface::Menu {
            self.state = GestureState::Scrolling { from: start };
        } else if context.is_in_play() && !context.controls.ways.is_empty() {
            self.state = GestureState::Swiping { from: start, key: None };
        } else {
            return self.hold(DeviceKey::from_mouse(Key::finger()), start);
        }
        Vec::new()
    }

    fn hold(&mut self, key: DeviceKey, start: Point) -> Vec<InputEvent> {
        self.state = GestureState::Dragging(key.clone());
        let is_mouse_button = key.key.is_mouse() || key.key == Key::finger();
        let press = if is_mouse_button { InputEvent::MouseDown(key, start) } else { InputEvent::Press(key) };
        vec![InputEvent::MouseMove(Some(start)), press]
    }

    fn tap(&mut self, key: Option<DeviceKey>, start: Point) -> Vec<InputEvent> {
        let mut events = key.map(|key| self.hold(key, start)).unwrap_or_default();
        events.extend(self.finish());
        events
    }

    fn finish(&mut self) -> Vec<InputEvent> {
        match std::mem::take(&mut self.state) {
            GestureState::Swiping { key: Some(key), .. } => vec![InputEvent::Release(key)],
            GestureState::Dragging(key) => vec![InputEvent::Release(key), InputEvent::MouseMove(None)],
            GestureState::Pinching { .. } => vec![InputEvent::MouseMove(None)],
            _ => Vec::new(),
        }
    }
}

fn distance(a: Point, b: Point) -> f64 {
    f64::from(a.0 - b.0).hypot(f64::from(a.1 - b.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::{TouchButton, device_key, format_events};

    fn game(surface: TouchSurface, tools: &[(&str, Gesture)]) -> TouchControls {
        let tool = |&(key, gesture): &(&str, Gesture)| TouchTool {
            button: TouchButton { label: String::new(), key: device_key(key) },
            gesture,
        };
        let ways = if tools.is_empty() { TouchControls::for_menu().ways } else { Vec::new() };
        TouchControls { surface, ways, tools: tools.iter().map(tool).collect(), ..TouchControls::for_menu() }
    }

    /// Rests one finger at 0,0 for `frames` frames, moves it along `path` and lifts it. Returns the events.
    fn touch(controls: &TouchControls, tool: usize, frames: u32, path: &[Point]) -> String {
        let context = &TouchContext { controls, tool, tap_radius: 10.0 };
        let mut fingers = GestureRecogniser::default();
        let mut events = fingers.touch_down(1, (0, 0));
        (0..frames).for_each(|_| events.extend(fingers.count_frame(context)));
        path.iter().for_each(|&point| events.extend(fingers.move_to(1, point, context)));
        events.extend(fingers.lift(1, false, context));
        format_events(&events)
    }

    #[test]
    fn a_swipe_is_one_press_for_each_direction_and_is_held_only_in_real_time() {
        let path = [(12, 2), (40, 0), (41, 30)];
        assert_eq!(touch(&game(TouchSurface::RealTime, &[]), 0, 0, &path), "+Right -Right +Down -Down");
        assert_eq!(touch(&game(TouchSurface::Turns, &[]), 0, 0, &path), "+Right -Right -Right +Down -Down -Down");
    }

    #[test]
    fn a_tap_uses_the_chosen_tool_and_a_long_press_the_other() {
        let tools = [("MouseLeft", Gesture::Click), ("F", Gesture::Click)];
        let (left, other) = ("@0,0 MouseLeft@0,0 -MouseLeft @away", "@0,0 +F -F @away");
        let playing = game(TouchSurface::Turns, &tools);
        assert_eq!(touch(&playing, 0, 5, &[(3, 3)]), left);
        assert_eq!(touch(&playing, 0, 99, &[]), other);
        assert_eq!(touch(&playing, 1, 5, &[]), other);
        assert_eq!(touch(&playing, 1, 99, &[]), left);
        assert_eq!(touch(&game(TouchSurface::InactiveGame, &tools), 1, 99, &[]), left);
    }

    #[test]
    fn a_drag_paints_with_a_brush_and_else_moves_the_board_or_a_list() {
        let drag = |controls: TouchControls| touch(&controls, 0, 0, &[(0, -30)]);
        let with_tool = |gesture| game(TouchSurface::Turns, &[("MouseLeft", gesture)]);
        assert_eq!(drag(with_tool(Gesture::Drag)), "@0,0 MouseLeft@0,0 @0,-30 -MouseLeft @away");
        assert_eq!(drag(with_tool(Gesture::Click)), "@0,0 Finger@0,0 @0,-30 -Finger @away");
        assert_eq!(drag(TouchControls::for_menu()), "Wheel(-1)");
    }

    #[test]
    fn a_pinch_zooms_and_neither_finger_taps() {
        let context = &TouchContext { controls: &game(TouchSurface::Turns, &[]), tool: 0, tap_radius: 10.0 };
        let mut fingers = GestureRecogniser::default();
        let events = [
            fingers.touch_down(1, (0, 0)),
            fingers.touch_down(2, (40, 0)),
            fingers.move_to(2, (60, 0), context),
            fingers.lift(2, false, context),
            fingers.lift(1, false, context),
        ];
        assert_eq!(format_events(&events.concat()), "@30,0 Wheel(1) @away");
    }
}
