//! The buttons that a page shows on a touch screen, and the keys that they press.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::app::{DeviceKey, InputEvent, TouchButton, TouchControls, TouchEffect, TouchIcon, TouchTool};
use crate::source::name_as_words;

/// What the page needs to draw a touch button. Keep it in step with `ButtonAppearance` in `web/scripts/types.d.ts`.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ButtonAppearance {
    group: ButtonGroup,
    label: String,
    icon: Option<TouchIcon>,
    /// For a direction button, its step as (right, down).
    step: Option<(i32, i32)>,
    /// For a tool's button, whether the tool is selected.
    is_chosen: Option<bool>,
}

impl ButtonAppearance {
    fn of(button: &TouchButton, group: ButtonGroup) -> ButtonAppearance {
        ButtonAppearance { group, label: button.label.clone(), icon: button.icon, step: None, is_chosen: None }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum ButtonGroup {
    Ways,
    Actions,
    Commands,
}

enum ButtonEffect {
    Input(TouchEffect),
    Tool(usize),
}

#[derive(Default)]
pub struct PageButtons {
    pub appearances: Vec<ButtonAppearance>,
    effects: Vec<ButtonEffect>,
    /// The index of the selected tool in `TouchControls::tools`.
    pub tool: usize,
    /// The key that each finger holds down.
    held: BTreeMap<i64, DeviceKey>,
}

impl PageButtons {
    /// Rebuilds the buttons from `controls`, and returns whether their appearance has changed.
    pub fn update(&mut self, controls: &TouchControls) -> bool {
        let previous = std::mem::take(&mut self.appearances);
        self.effects.clear();
        for (way, key) in &controls.ways {
            let button = TouchButton::new(&name_as_words(way.name()), key.clone());
            let appearance = ButtonAppearance::of(&button, ButtonGroup::Ways);
            self.add(ButtonAppearance { step: Some(way.delta()), ..appearance }, ButtonEffect::Input(button.effect));
        }
        if controls.tools.len() > 1 {
            for (index, TouchTool { label, key, .. }) in controls.tools.iter().enumerate() {
                let appearance = ButtonAppearance::of(&TouchButton::new(label, key.clone()), ButtonGroup::Actions);
                let is_chosen = Some(index == self.tool);
                self.add(ButtonAppearance { is_chosen, ..appearance }, ButtonEffect::Tool(index));
            }
        }
        for (group, buttons) in [(ButtonGroup::Actions, &controls.actions), (ButtonGroup::Commands, &controls.commands)]
        {
            for button in buttons {
                self.add(ButtonAppearance::of(button, group), ButtonEffect::Input(button.effect.clone()));
            }
        }
        self.appearances != previous
    }

    fn add(&mut self, appearance: ButtonAppearance, effect: ButtonEffect) {
        self.appearances.push(appearance);
        self.effects.push(effect);
    }

    /// Presses the button at `index`. If the finger has slid there from another button, that one is released first.
    pub fn press(&mut self, finger: i64, index: usize) -> Vec<InputEvent> {
        let mut events = Vec::from_iter(self.release(finger));
        match self.effects.get(index) {
            Some(ButtonEffect::Input(TouchEffect::Key(key))) => {
                self.held.insert(finger, key.clone());
                events.push(InputEvent::Press(key.clone()));
            }
            Some(ButtonEffect::Input(TouchEffect::ShowWholeBoard)) => events.push(InputEvent::ShowWholeBoard),
            Some(&ButtonEffect::Tool(tool)) => self.tool = tool,
            None => {}
        }
        events
    }

    pub fn release(&mut self, finger: i64) -> Option<InputEvent> {
        self.held.remove(&finger).map(InputEvent::Release)
    }
}
