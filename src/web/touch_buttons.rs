//! The buttons that a page shows on a touch screen, and the keys that they press.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::app::{DeviceKey, InputEvent, TouchButton, TouchControls};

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
        let labelled =
            |group, label: &str| ButtonAppearance { group, label: label.into(), step: None, is_chosen: None };
        let entry =
            |group, button: &TouchButton| (labelled(group, &button.label), ButtonEffect::Key(button.key.clone()));
        let mut all = Vec::new();
        for (way, key) in &controls.ways {
            let arrow = ButtonAppearance { step: Some(way.delta()), ..labelled(ButtonGroup::Ways, way.name()) };
            all.push((arrow, ButtonEffect::Key(key.clone())));
        }
        if controls.tools.len() > 1 {
            for (index, tool) in controls.tools.iter().enumerate() {
                let button = labelled(ButtonGroup::Actions, &tool.button.label);
                all.push((
                    ButtonAppearance { is_chosen: Some(index == self.tool), ..button },
                    ButtonEffect::Tool(index),
                ));
            }
        }
        all.extend(controls.actions.iter().map(|button| entry(ButtonGroup::Actions, button)));
        all.extend(controls.commands.iter().map(|button| entry(ButtonGroup::Commands, button)));
        let (appearances, effects) = all.into_iter().unzip();
        self.effects = effects;
        std::mem::replace(&mut self.appearances, appearances) != self.appearances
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
