//! Turns fingers on the picture into keys and clicks: taps, long presses, swipes, strokes and pinches.

use crate::app::{DeviceKey, InputEvent, TouchControls, TouchSurface, TouchTool};
use crate::pack::{Gesture, Key};

const LONG_PRESS_FRAMES: u32 = 27;
/// Fingers that part by so much zoom by a step.
const PINCH_STEP: f64 = 1.3;

/// In the draw list's pixels.
type Point = (i32, i32);

/// What a touch means just now.
pub struct Situation<'a> {
    pub controls: &'a TouchControls,
    /// The place of the chosen one among the controls' tools.
    pub tool: usize,
    /// How far a finger goes before it is no tap, in the draw list's pixels.
    pub reach: f64,
}

#[derive(Default)]
pub struct Fingers {
    /// No more than two, the first one first.
    down: Vec<(i64, Point)>,
    doing: Doing,
}

#[derive(Default)]
enum Doing {
    #[default]
    Nothing,
    /// It may yet become anything.
    Resting {
        at: Point,
        frames: u32,
    },
    /// `key` is that of the latest swipe.
    Swiping {
        from: Point,
        key: Option<DeviceKey>,
    },
    Scrolling {
        from: Point,
    },
    /// With this key down.
    Dragging(DeviceKey),
    Pinching {
        span: f64,
    },
}

impl Situation<'_> {
    fn is_in_play(&self) -> bool {
        matches!(self.controls.surface, TouchSurface::Turns | TouchSurface::RealTime)
    }

    fn chosen_tool(&self) -> Option<&TouchTool> {
        self.controls.tools.get(self.tool).filter(|_| self.is_in_play())
    }

    /// That of a long press: the second, or the first while the second is chosen.
    fn other_tool(&self) -> Option<&TouchTool> {
        self.controls.tools.get(usize::from(self.tool != 1)).filter(|_| self.is_in_play())
    }

    /// The key of the direction that is nearest to a swipe's, if any is near.
    fn key_towards(&self, from: Point, to: Point) -> Option<DeviceKey> {
        let angle = |(x, y): Point| f64::from(y).atan2(f64::from(x));
        let swipe = angle((to.0 - from.0, to.1 - from.1));
        let likenesses = self.controls.ways.iter().map(|(way, key)| ((angle(way.delta()) - swipe).cos(), key));
        let (likeness, key) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
        if likeness > 0.7 { Some(key.clone()) } else { None }
    }
}

impl Fingers {
    pub fn put_down(&mut self, finger: i64, at: Point) -> Vec<InputEvent> {
        match self.down[..] {
            [] => {
                self.down.push((finger, at));
                self.doing = Doing::Resting { at, frames: 0 };
                Vec::new()
            }
            [(_, first)] => {
                self.down.push((finger, at));
                let events = self.stop();
                self.doing = Doing::Pinching { span: distance(first, at) };
                events
            }
            _ => Vec::new(),
        }
    }

    pub fn move_to(&mut self, finger: i64, to: Point, situation: &Situation) -> Vec<InputEvent> {
        let Some((_, point)) = self.down.iter_mut().find(|(known, _)| *known == finger) else { return Vec::new() };
        *point = to;
        let mut events = Vec::new();
        if let Doing::Resting { at, .. } = self.doing
            && distance(at, to) >= situation.reach
        {
            events = self.set_off(at, situation);
        }
        match &mut self.doing {
            Doing::Swiping { from, key } if distance(*from, to) >= situation.reach => {
                let new = situation.key_towards(std::mem::replace(from, to), to);
                if let Some(new) = new.filter(|new| Some(new) != key.as_ref()) {
                    events.extend(key.replace(new.clone()).map(InputEvent::Release));
                    events.push(InputEvent::Press(new.clone()));
                    // A held key would repeat, and make several turns of one slow swipe.
                    if situation.controls.surface == TouchSurface::Turns {
                        events.push(InputEvent::Release(new));
                    }
                }
            }
            Doing::Scrolling { from } if f64::from(to.1 - from.1).abs() >= 2.0 * situation.reach => {
                events.push(InputEvent::Wheel((to.1 - std::mem::replace(from, to).1).signum()));
            }
            Doing::Dragging(_) => events.push(InputEvent::MouseMove(Some(to))),
            Doing::Pinching { span } if let [(_, a), (_, b)] = self.down[..] => {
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

    pub fn lift(&mut self, finger: i64, is_cancelled: bool, situation: &Situation) -> Vec<InputEvent> {
        let Some(place) = self.down.iter().position(|(known, _)| *known == finger) else { return Vec::new() };
        self.down.remove(place);
        match self.doing {
            Doing::Resting { at, .. } if !is_cancelled => {
                let key = situation.chosen_tool().map(|tool| tool.button.key.clone());
                self.tap(key.or_else(|| Key::named("MouseLeft").ok().map(DeviceKey::of_mouse)), at)
            }
            _ => self.stop(),
        }
    }

    pub fn count_frame(&mut self, situation: &Situation) -> Vec<InputEvent> {
        let Doing::Resting { at, frames } = &mut self.doing else { return Vec::new() };
        *frames += 1;
        let at = *at;
        // A brush may rest before it paints.
        let is_a_brush = situation.chosen_tool().is_some_and(|tool| tool.gesture != Gesture::Click);
        match situation.other_tool() {
            Some(tool) if *frames == LONG_PRESS_FRAMES && !is_a_brush => self.tap(Some(tool.button.key.clone()), at),
            _ => Vec::new(),
        }
    }

    /// For a finger that has left the place where it came down.
    fn set_off(&mut self, at: Point, situation: &Situation) -> Vec<InputEvent> {
        let brush = situation.chosen_tool().filter(|tool| tool.gesture != Gesture::Click);
        if let Some(tool) = brush {
            return self.hold(tool.button.key.clone(), at);
        }
        if situation.controls.surface == TouchSurface::Menu {
            self.doing = Doing::Scrolling { from: at };
        } else if situation.is_in_play() && !situation.controls.ways.is_empty() {
            self.doing = Doing::Swiping { from: at, key: None };
        } else {
            return self.hold(DeviceKey::of_mouse(Key::finger()), at);
        }
        Vec::new()
    }

    fn hold(&mut self, key: DeviceKey, at: Point) -> Vec<InputEvent> {
        self.doing = Doing::Dragging(key.clone());
        let is_of_the_mouse = key.key.is_mouse() || key.key == Key::finger();
        let press = if is_of_the_mouse { InputEvent::MouseDown(key, at) } else { InputEvent::Press(key) };
        vec![InputEvent::MouseMove(Some(at)), press]
    }

    fn tap(&mut self, key: Option<DeviceKey>, at: Point) -> Vec<InputEvent> {
        let mut events = key.map(|key| self.hold(key, at)).unwrap_or_default();
        events.extend(self.stop());
        events
    }

    fn stop(&mut self) -> Vec<InputEvent> {
        match std::mem::take(&mut self.doing) {
            Doing::Swiping { key: Some(key), .. } => vec![InputEvent::Release(key)],
            Doing::Dragging(key) => vec![InputEvent::Release(key), InputEvent::MouseMove(None)],
            Doing::Pinching { .. } => vec![InputEvent::MouseMove(None)],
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
    use crate::app::{TouchButton, device_key, spelt};

    fn game(surface: TouchSurface, tools: &[(&str, Gesture)]) -> TouchControls {
        let tool = |&(key, gesture): &(&str, Gesture)| TouchTool {
            button: TouchButton { label: String::new(), key: device_key(key) },
            gesture,
        };
        let ways = if tools.is_empty() { TouchControls::of_menu().ways } else { Vec::new() };
        TouchControls { surface, ways, tools: tools.iter().map(tool).collect(), ..TouchControls::of_menu() }
    }

    /// One finger rests at 0,0 for so many frames, goes along the path and lifts.
    fn touch(controls: &TouchControls, tool: usize, frames: u32, path: &[Point]) -> String {
        let situation = &Situation { controls, tool, reach: 10.0 };
        let mut fingers = Fingers::default();
        let mut events = fingers.put_down(1, (0, 0));
        (0..frames).for_each(|_| events.extend(fingers.count_frame(situation)));
        path.iter().for_each(|&point| events.extend(fingers.move_to(1, point, situation)));
        events.extend(fingers.lift(1, false, situation));
        spelt(&events)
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
        assert_eq!(touch(&game(TouchSurface::StillGame, &tools), 1, 99, &[]), left);
    }

    #[test]
    fn a_drag_paints_with_a_brush_and_else_moves_the_board_or_a_list() {
        let drag = |controls: TouchControls| touch(&controls, 0, 0, &[(0, -30)]);
        assert_eq!(
            drag(game(TouchSurface::Turns, &[("MouseLeft", Gesture::Drag)])),
            "@0,0 MouseLeft@0,0 @0,-30 -MouseLeft @away"
        );
        assert_eq!(
            drag(game(TouchSurface::Turns, &[("MouseLeft", Gesture::Click)])),
            "@0,0 Finger@0,0 @0,-30 -Finger @away"
        );
        assert_eq!(drag(TouchControls::of_menu()), "Wheel(-1)");
    }

    #[test]
    fn a_pinch_zooms_and_neither_finger_taps() {
        let situation = &Situation { controls: &game(TouchSurface::Turns, &[]), tool: 0, reach: 10.0 };
        let mut fingers = Fingers::default();
        let events = [
            fingers.put_down(1, (0, 0)),
            fingers.put_down(2, (40, 0)),
            fingers.move_to(2, (60, 0), situation),
            fingers.lift(2, false, situation),
            fingers.lift(1, false, situation),
        ];
        assert_eq!(spelt(&events.concat()), "@30,0 Wheel(1) @away");
    }
}
