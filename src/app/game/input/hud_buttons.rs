//! Which of the HUD's buttons has the focus of the keys or a pad, and which is held down.

use crate::app::game::state::{Pause, Status};
use crate::app::input::DeviceKey;
use crate::pack::Rules;
use crate::view::{HudButton, HudPointer, Rect};
use crate::world::{ActionId, Way};

/// Each index in this type is an index among `HudLayout::buttons` in the latest layout.
#[derive(Default)]
pub struct HudButtons {
    buttons: Vec<ShownButton>,
    /// The button that has the focus, or that had it last and gets it back first.
    latest: Option<ShownButton>,
    has_focus: bool,
    /// Whether the latest layout was made at a moment when the keys could work the buttons.
    shows_focus: bool,
    /// The button that is down, and the key or mouse button that holds it.
    pressed: Option<(DeviceKey, ShownButton)>,
}

#[derive(Clone)]
struct ShownButton {
    index: usize,
    button: HudButton,
    /// The name of the button's action, which a reload leaves the same although it may change the action's id.
    action_name: String,
}

impl HudButtons {
    /// Takes the buttons of a new layout. If the focused button has gone, the nearest one gets the focus.
    pub fn follow_layout(&mut self, buttons: impl Iterator<Item = HudButton>, rules: &Rules, status: &Status) {
        let visible = buttons.enumerate().filter(|(_, button)| !button.area.is_empty());
        let shown = |(index, button): (usize, HudButton)| {
            Some(ShownButton { index, button, action_name: rules.actions.get(button.action)?.name.clone() })
        };
        self.buttons = visible.filter_map(shown).collect();
        self.shows_focus = takes_focus_keys(status);
        if let Some(successor) = self.latest.as_ref().and_then(|latest| self.successor_of(latest)) {
            self.latest = Some(successor);
        }
        self.pressed = self.pressed.take().and_then(|(key, pressed)| {
            Some((key, self.successor_of(&pressed).filter(|successor| successor.action_name == pressed.action_name)?))
        });
    }

    /// The button that stands for one of an earlier layout: the nearest with the same action, or else the nearest.
    fn successor_of(&self, earlier: &ShownButton) -> Option<ShownButton> {
        let (x, y) = earlier.button.area.centre();
        let rank = |shown: &&ShownButton| {
            let centre = shown.button.area.centre();
            (shown.action_name != earlier.action_name, (centre.0 - x).abs() + (centre.1 - y).abs())
        };
        self.buttons.iter().min_by_key(rank).cloned()
    }

    /// What the HUD's painter needs to know of the focus and the pressed button.
    pub fn pointer(&self) -> HudPointer {
        HudPointer {
            focused: self.focused_button().filter(|_| self.shows_focus).map(|focused| focused.index),
            pressed: self.pressed.as_ref().map(|(_, pressed)| pressed.index),
            ..HudPointer::default()
        }
    }

    /// The focus outlasts a time without any buttons, but takes no keys during it.
    fn focused_button(&self) -> Option<&ShownButton> {
        if self.has_focus && !self.buttons.is_empty() { self.latest.as_ref() } else { None }
    }

    /// The index of the button that the keys work now, if any.
    pub fn focused(&self, status: &Status) -> Option<usize> {
        if takes_focus_keys(status) { self.focused_button().map(|focused| focused.index) } else { None }
    }

    /// The index of the topmost button at `point`.
    pub fn index_at(&self, point: (i32, i32)) -> Option<usize> {
        self.buttons.iter().rfind(|shown| shown.button.area.contains(point)).map(|shown| shown.index)
    }

    /// Moves the focus to the next button. If no button has it, it goes to the one that had it last, or to the first.
    pub fn focus_next(&mut self, status: &Status) {
        if !takes_focus_keys(status) || self.buttons.is_empty() {
            return;
        }
        let first_index = self.latest.as_ref().map_or(0, |latest| latest.index + usize::from(self.has_focus));
        self.latest = self.buttons.iter().find(|shown| shown.index >= first_index).or(self.buttons.first()).cloned();
        self.has_focus = true;
    }

    /// Moves the focus to the nearest button in a direction, if there is one.
    pub fn move_focus(&mut self, way: Way) {
        let Some(from) = self.focused_button().map(|focused| focused.button.area) else { return };
        let ahead = self.buttons.iter().filter_map(|shown| Some((rank_move(from, shown.button.area, way)?, shown)));
        if let Some((_, nearest)) = ahead.min_by_key(|&(rank, _)| rank) {
            self.latest = Some(nearest.clone());
        }
    }

    /// Gives the keys back to the game.
    pub fn drop_focus(&mut self) {
        self.has_focus = false;
    }

    /// Holds a button down with `key`, and returns its action. Returns `None` if the button cannot be pressed now.
    pub fn press(&mut self, key: DeviceKey, index: usize, status: &Status) -> Option<ActionId> {
        let shown = self.buttons.iter().find(|shown| shown.index == index)?;
        if !shown.button.is_enabled || !takes_presses(status) {
            return None;
        }
        self.pressed = Some((key, shown.clone()));
        Some(shown.button.action)
    }

    pub fn release(&mut self, key: &DeviceKey) {
        self.pressed.take_if(|(holder, _)| holder == key);
    }

    pub fn release_all(&mut self) {
        self.pressed = None;
    }
}

/// Whether a button can be pressed. During a jump through the history, the HUD shows a moment that is about to go.
fn takes_presses(status: &Status) -> bool {
    status.takes_actions() && !status.has_offer && !status.is_seeking
}

/// Whether the keys work the focused button. In a paused game they resume it instead.
fn takes_focus_keys(status: &Status) -> bool {
    status.takes_actions() && !status.has_offer && !matches!(status.pause, Pause::Requested | Pause::Unfocused)
}

/// Ranks a move of the focus from one button to another, or returns `None` unless the other lies in that direction.
/// Buttons in the same row or column come first, then nearer ones, and then those straight ahead.
fn rank_move(from: Rect, to: Rect, way: Way) -> Option<(bool, i32, i32)> {
    let (dx, dy) = way.delta();
    let transposed = |area: Rect| Rect::new(area.y, area.x, area.height, area.width);
    let (from, to) = if dx == 0 { (transposed(from), transposed(to)) } else { (from, to) };
    let (is_ahead, distance) = if dx + dy > 0 {
        (to.centre().0 >= from.right(), to.x - from.right())
    } else {
        (to.centre().0 < from.x, from.x - to.right())
    };
    let is_in_line = to.y < from.bottom() && from.y < to.bottom();
    let sideways = (to.centre().1 - from.centre().1).abs();
    let distance = if is_in_line { distance } else { distance + sideways };
    if is_ahead { Some((!is_in_line, distance, sideways)) } else { None }
}
