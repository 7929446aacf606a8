//! Converts gilrs's gamepad events to input events.

use ggez::input::gamepad::gilrs::{Axis, Button, Event, EventType, GamepadId};

use crate::app::{InputEvent, Pads, StickAxis};

pub fn translate(event: &Event, pads: &mut Pads<GamepadId>) -> Vec<InputEvent> {
    let (button, is_down) = match event.event {
        EventType::ButtonPressed(button, _) => (button, true),
        EventType::ButtonReleased(button, _) => (button, false),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => {
            return pads.stick(event.id, StickAxis::Rightwards, value);
        }
        EventType::AxisChanged(Axis::LeftStickY, value, _) => return pads.stick(event.id, StickAxis::Upwards, value),
        _ => return Vec::new(),
    };
    Vec::from_iter(name_of(button).and_then(|name| pads.button(event.id, name, is_down)))
}

fn name_of(button: Button) -> Option<&'static str> {
    Some(match button {
        Button::DPadLeft => "PadLeft",
        Button::DPadRight => "PadRight",
        Button::DPadUp => "PadUp",
        Button::DPadDown => "PadDown",
        Button::South => "PadA",
        Button::East => "PadB",
        Button::West => "PadX",
        Button::North => "PadY",
        Button::LeftTrigger | Button::LeftTrigger2 => "PadL",
        Button::RightTrigger | Button::RightTrigger2 => "PadR",
        Button::Start => "PadStart",
        Button::Select => "PadSelect",
        _ => return None,
    })
}
