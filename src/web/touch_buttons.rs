//! The buttons that a page shows on a touch screen.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::app::{DeviceKey, InputEvent, TouchButton, TouchControls};

/// What the page needs to show one.
#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ButtonFace {
    group: Group,
    label: String,
    /// For a direction, its step rightwards and downwards.
    step: Option<(i32, i32)>,
    /// For a tool.
    is_chosen: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
enum Group {
    Ways,
    Actions,
    Commands,
}

enum Meaning {
    Key(DeviceKey),
    Tool(usize),
}

#[derive(Default)]
pub struct Buttons {
    pub faces: Vec<ButtonFace>,
    meanings: Vec<Meaning>,
    /// The place of the chosen one among the controls' tools.
    pub tool: usize,
    /// By finger.
    held: BTreeMap<i64, DeviceKey>,
}

impl Buttons {
    /// Says whether they look different now.
    pub fn follow(&mut self, controls: &TouchControls) -> bool {
        let face = |group, label: &str| ButtonFace { group, label: label.to_owned(), step: None, is_chosen: None };
        let plain = |group, button: &TouchButton| (face(group, &button.label), Meaning::Key(button.key.clone()));
        let mut all = Vec::new();
        for (way, key) in &controls.ways {
            all.push((
                ButtonFace { step: Some(way.delta()), ..face(Group::Ways, way.name()) },
                Meaning::Key(key.clone()),
            ));
        }
        if controls.tools.len() > 1 {
            for (place, tool) in controls.tools.iter().enumerate() {
                let is_chosen = Some(place == self.tool);
                all.push((ButtonFace { is_chosen, ..face(Group::Actions, &tool.button.label) }, Meaning::Tool(place)));
            }
        }
        all.extend(controls.actions.iter().map(|button| plain(Group::Actions, button)));
        all.extend(controls.commands.iter().map(|button| plain(Group::Commands, button)));
        let (faces, meanings) = all.into_iter().unzip();
        self.meanings = meanings;
        std::mem::replace(&mut self.faces, faces) != self.faces
    }

    /// A finger may slide from one button to the next.
    pub fn press(&mut self, finger: i64, place: usize) -> Vec<InputEvent> {
        let mut events = Vec::from_iter(self.release(finger));
        match self.meanings.get(place) {
            Some(Meaning::Key(key)) => {
                self.held.insert(finger, key.clone());
                events.push(InputEvent::Press(key.clone()));
            }
            Some(&Meaning::Tool(tool)) => self.tool = tool,
            None => {}
        }
        events
    }

    pub fn release(&mut self, finger: i64) -> Option<InputEvent> {
        self.held.remove(&finger).map(InputEvent::Release)
    }
}
