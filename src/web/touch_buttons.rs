//! The buttons that a page shows on a touch screen, and the keys that they press.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::app::{DeviceKey, InputEvent, TouchControls, TouchTool};

/// What the page needs to draw a touch button. Keep it in step with `ButtonAppearance` in `web/types.d.ts`.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ButtonAppearance {
    group: ButtonGroup,
    label: String,
    /// For a direction button, its step as (right, down).
    step: Option<(i32, i32)>,
    /// For a tool's button, whether the tool is selected.
    is_chosen: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum ButtonGroup {
    Ways,
    Actions,
    Commands,
}

enum ButtonEffect {
    Key(DeviceKey),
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
        let mut add = |group, label: &str, step, is_chosen, effect| {
            self.appearances.push(ButtonAppearance { group, label: label.to_owned(), step, is_chosen });
            self.effects.push(effect);
        };
        for (way, key) in &controls.ways {
            add(ButtonGroup::Ways, way.name(), Some(way.delta()), None, ButtonEffect::Key(key.clone()));
        }
        if controls.tools.len() > 1 {
            for (index, TouchTool { button, .. }) in controls.tools.iter().enumerate() {
                add(ButtonGroup::Actions, &button.label, None, Some(index == self.tool), ButtonEffect::Tool(index));
            }
        }
        for button in &controls.actions {
            add(ButtonGroup::Actions, &button.label, None, None, ButtonEffect::Key(button.key.clone()));
        }
        for button in &controls.commands {
            add(ButtonGroup::Commands, &button.label, None, None, ButtonEffect::Key(button.key.clone()));
        }
        self.appearances != previous
    }

    /// Presses the button at `index`. If the finger has slid there from another button, that one is released first.
    pub fn press(&mut self, finger: i64, index: usize) -> Vec<InputEvent> {
        let mut events = Vec::from_iter(self.release(finger));
        match self.effects.get(index) {
            Some(ButtonEffect::Key(key)) => {
                self.held.insert(finger, key.clone());
                events.push(InputEvent::Press(key.clone()));
            }
            Some(&ButtonEffect::Tool(tool)) => self.tool = tool,
            None => {}
        }
        events
    }

    pub fn release(&mut self, finger: i64) -> Option<InputEvent> {
        self.held.remove(&finger).map(InputEvent::Release)
    }
}
