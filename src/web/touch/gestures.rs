//! Recognises taps, long presses, swipes, drags and pinches on the picture, and converts them to keys and clicks.

use super::context::{Point, TouchContext};
use super::scroller::Scroller;
use crate::app::{DeviceKey, InputEvent, TouchSurface};
use crate::pack::Key;

/// A finger that rests on a button for this long hovers over it, which shows its tooltip.
const HOVER_FRAMES: u32 = 8;
const LONG_PRESS_FRAMES: u32 = 27;
/// A swipe makes its turn when it is this many tap radii long, or else when the finger lifts. Its first few pixels
/// would be a poor guide to its direction.
const SWIPE_RADII: f64 = 2.0;
/// A pinch zooms by one step each time the distance between the fingers changes by this factor.
const PINCH_STEP: f64 = 1.3;

#[derive(Default)]
pub struct GestureRecogniser {
    /// The id and position of up to two fingers, in the order in which they touched.
    down: Vec<(i64, Point)>,
    state: GestureState,
    /// The finger that holds a button in the picture of a real-time game. It is no part of any gesture, so that another
    /// finger can steer meanwhile.
    finger_on_button: Option<i64>,
}

#[derive(Default)]
enum GestureState {
    /// No finger is down, or the gesture has already been handled.
    #[default]
    Idle,
    /// One finger is down and has hardly moved, so it may still become any gesture.
    Resting { start: Point, frames: u32, is_hovering: bool },
    /// After a long press, a finger moves over the board like a mouse with no button down.
    Hovering,
    /// A finger is making a swipe that will be one turn.
    Swiping { start: Point },
    /// A finger steers a real-time game. `key` is the key of its latest direction.
    Steering { from: Point, key: Option<DeviceKey> },
    /// A finger scrolls a menu or a log.
    Scrolling(Scroller),
    /// A menu scrolls on after the finger has lifted.
    Coasting(Scroller),
    /// A finger acts as the mouse, with this key held.
    Dragging(DeviceKey),
    /// Two fingers zoom. `span` and `centre` are the distance and the point between them at the last step.
    Pinching { span: f64, centre: Point },
    /// Two fingers drag the board, and can still zoom.
    Panning { span: f64 },
}

impl GestureRecogniser {
    pub fn touch_down(&mut self, finger: i64, point: Point, context: &TouchContext) -> Vec<InputEvent> {
        if context.controls.surface == TouchSurface::RealTime && context.is_on_target(point) {
            return self.press_button(finger, point);
        }
        match self.down[..] {
            [] => {
                self.down.push((finger, point));
                self.begin_touch(point);
                Vec::new()
            }
            [(_, first)] => {
                self.down.push((finger, point));
                let events = self.finish();
                if context.controls.surface != TouchSurface::Menu {
                    self.state = GestureState::Pinching { span: distance(first, point), centre: middle(first, point) };
                }
                events
            }
            _ => Vec::new(),
        }
    }

    pub fn move_to(&mut self, finger: i64, to: Point, context: &TouchContext) -> Vec<InputEvent> {
        let Some((_, point)) = self.down.iter_mut().find(|(id, _)| *id == finger) else { return Vec::new() };
        *point = to;
        if let [(_, first), (_, second)] = self.down[..] {
            return self.move_two_fingers(distance(first, second), middle(first, second), context);
        }
        let mut events = Vec::new();
        if let GestureState::Resting { start, frames, .. } = self.state
            && distance(start, to) >= context.tap_radius
        {
            events = self.begin_move(start, frames >= LONG_PRESS_FRAMES, context);
        }
        match &mut self.state {
            GestureState::Swiping { start } if distance(*start, to) >= SWIPE_RADII * context.tap_radius => {
                if let Some(key) = context.key_towards(*start, to) {
                    self.state = GestureState::Idle;
                    events.extend(press_and_release(key));
                }
            }
            GestureState::Steering { from, key } if distance(*from, to) >= context.tap_radius => {
                let new = context.key_towards(std::mem::replace(from, to), to);
                if let Some(new) = new.filter(|new| Some(new) != key.as_ref()) {
                    events.extend(key.replace(new.clone()).map(InputEvent::Release));
                    events.push(InputEvent::Press(new));
                }
            }
            GestureState::Scrolling(scroller) => events.extend(scroller.drag_to(to.1)),
            GestureState::Dragging(_) | GestureState::Hovering => events.push(InputEvent::MouseMove(Some(to))),
            _ => {}
        }
        events
    }

    pub fn lift(&mut self, finger: i64, is_cancelled: bool, context: &TouchContext) -> Vec<InputEvent> {
        if self.finger_on_button == Some(finger) {
            return self.release_button();
        }
        let Some(index) = self.down.iter().position(|(id, _)| *id == finger) else { return Vec::new() };
        let (_, end) = self.down.remove(index);
        if is_cancelled {
            return self.finish();
        }
        match std::mem::take(&mut self.state) {
            GestureState::Resting { start, frames, .. } if is_tap(start, frames, context) => {
                self.tap(context.tool_at(start).or_else(left_button), start)
            }
            GestureState::Swiping { start } => {
                context.key_towards(start, end).map(press_and_release).unwrap_or_default()
            }
            GestureState::Scrolling(scroller) => {
                self.state = GestureState::Coasting(scroller);
                Vec::new()
            }
            state => state.closing_events(),
        }
    }

    /// Call this once per step, to detect a long press and to keep a menu coasting.
    pub fn count_frame(&mut self, context: &TouchContext) -> Vec<InputEvent> {
        match &mut self.state {
            GestureState::Resting { start, frames, is_hovering } => {
                *frames = frames.saturating_add(1);
                let start = *start;
                let delay = if context.is_on_target(start) { HOVER_FRAMES } else { LONG_PRESS_FRAMES };
                if *frames != delay {
                    return Vec::new();
                }
                // With a brush, a resting finger does not use the other tool, because it may be about to move.
                if let (Some(key), None) = (context.long_press_tool_at(start), context.brush_at(start)) {
                    return self.tap(Some(key), start);
                }
                *is_hovering = true;
                return vec![InputEvent::MouseMove(Some(start))];
            }
            GestureState::Scrolling(scroller) => scroller.measure_speed(),
            GestureState::Coasting(scroller) => match scroller.coast() {
                Some(event) if context.controls.surface == TouchSurface::Menu => return vec![event],
                _ => self.state = GestureState::Idle,
            },
            _ => {}
        }
        Vec::new()
    }

    /// Ends the coasting of a menu, so that the next touch can be a tap. Call this after a frame with no change.
    pub fn stop_coasting(&mut self) {
        if matches!(self.state, GestureState::Coasting(_)) {
            self.state = GestureState::Idle;
        }
    }

    fn begin_touch(&mut self, point: Point) {
        self.state = match self.state {
            // The finger catches a moving menu, and must not tap the row that happens to be under it.
            GestureState::Coasting(_) => GestureState::Scrolling(Scroller::new(point.1)),
            _ => GestureState::Resting { start: point, frames: 0, is_hovering: false },
        };
    }

    /// Holds the mouse down on a button. The app has only one mouse, so whatever else is using it ends first.
    fn press_button(&mut self, finger: i64, point: Point) -> Vec<InputEvent> {
        let mut events = self.release_button();
        if !matches!(self.state, GestureState::Resting { .. } | GestureState::Steering { .. }) {
            events.extend(self.finish());
        }
        self.finger_on_button = Some(finger);
        events.push(InputEvent::MouseMove(Some(point)));
        events.extend(left_button().map(|key| InputEvent::MouseDown(key, point)));
        events
    }

    fn release_button(&mut self) -> Vec<InputEvent> {
        match self.finger_on_button.take().and(left_button()) {
            Some(key) => vec![InputEvent::Release(key), InputEvent::MouseMove(None)],
            None => Vec::new(),
        }
    }

    /// Chooses the gesture for a finger that has started to move from `start`.
    fn begin_move(&mut self, start: Point, follows_long_press: bool, context: &TouchContext) -> Vec<InputEvent> {
        if let Some(key) = context.brush_at(start) {
            return self.hold(key, start);
        }
        let next = if context.scrolls_at(start) {
            GestureState::Scrolling(Scroller::new(start.1))
        } else if context.takes_swipes() && context.is_real_time() {
            GestureState::Steering { from: start, key: None }
        } else if context.takes_swipes() {
            GestureState::Swiping { start }
        } else if follows_long_press && context.is_in_play() {
            self.state = GestureState::Hovering;
            return Vec::new();
        } else {
            return self.hold(DeviceKey::from_mouse(Key::finger()), start);
        };
        std::mem::replace(&mut self.state, next).closing_events()
    }

    /// Zooms or pans, now that two fingers are `new_span` apart and have `new_centre` between them.
    fn move_two_fingers(&mut self, new_span: f64, new_centre: Point, context: &TouchContext) -> Vec<InputEvent> {
        let mut events = Vec::new();
        // A pan stops the view from following the player, so a pinch that only drifts must not count as one.
        if let GestureState::Pinching { span, centre } = self.state
            && distance(centre, new_centre) >= context.tap_radius.max((new_span - span).abs())
        {
            events = self.hold(DeviceKey::from_mouse(Key::finger()), centre);
            self.state = GestureState::Panning { span };
        }
        let is_panning = matches!(self.state, GestureState::Panning { .. });
        let (GestureState::Pinching { span, .. } | GestureState::Panning { span }) = &mut self.state else {
            return events;
        };
        let growth = new_span / span.max(1.0);
        let zooms = !(1.0 / PINCH_STEP..=PINCH_STEP).contains(&growth);
        if zooms || is_panning {
            events.push(InputEvent::MouseMove(Some(new_centre)));
        }
        if zooms {
            *span = new_span;
            events.push(InputEvent::Wheel(if growth > 1.0 { 1 } else { -1 }));
            if let GestureState::Pinching { centre, .. } = &mut self.state {
                *centre = new_centre;
            }
        }
        events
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
        std::mem::take(&mut self.state).closing_events()
    }
}

impl GestureState {
    /// The events that release whatever the gesture holds down, and take the pointer away.
    fn closing_events(self) -> Vec<InputEvent> {
        let away = InputEvent::MouseMove(None);
        match self {
            GestureState::Steering { key: Some(key), .. } => vec![InputEvent::Release(key)],
            GestureState::Dragging(key) => vec![InputEvent::Release(key), away],
            GestureState::Panning { .. } => vec![InputEvent::Release(DeviceKey::from_mouse(Key::finger())), away],
            GestureState::Resting { is_hovering: true, .. } => vec![away],
            GestureState::Hovering | GestureState::Pinching { .. } => vec![away],
            _ => Vec::new(),
        }
    }
}

/// Whether a finger that has rested for `frames` taps when it lifts. In a turn-based game a long press only looks, so
/// that reading a tooltip costs no turn.
fn is_tap(start: Point, frames: u32, context: &TouchContext) -> bool {
    frames < LONG_PRESS_FRAMES || context.controls.surface != TouchSurface::Turns || context.brush_at(start).is_some()
}

fn left_button() -> Option<DeviceKey> {
    Key::named("MouseLeft").ok().map(DeviceKey::from_mouse)
}

fn press_and_release(key: DeviceKey) -> Vec<InputEvent> {
    vec![InputEvent::Press(key.clone()), InputEvent::Release(key)]
}

fn distance(a: Point, b: Point) -> f64 {
    f64::from(a.0 - b.0).hypot(f64::from(a.1 - b.1))
}

fn middle(a: Point, b: Point) -> Point {
    (a.0.midpoint(b.0), a.1.midpoint(b.1))
}
