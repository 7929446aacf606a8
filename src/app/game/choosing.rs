//! Lets the player answer a list that the game has offered.

use std::sync::Arc;

use super::pace::Pause;
use super::session::Session;
use crate::app::input::DeviceKey;
use crate::app::screen::AppContext;
use crate::pack::Command;
use crate::view::{OfferPanel, Scene};
use crate::world::{Input, Offer, Way};

impl Session {
    /// The list that the player can answer now.
    pub fn open_offer(&self) -> Option<Arc<Offer>> {
        let is_hidden = self.pace.pause == Pause::Asked || self.pace.is_holding() || self.travel.goal.is_some();
        self.game().offer().filter(|_| self.takes_actions() && !is_hidden).cloned()
    }

    /// `None` until the screen has come to the end of the turn that made the offer.
    pub fn offer_panel(&self, scene: &Scene) -> Option<OfferPanel> {
        scene.offer_panel(self.viewer.selected).filter(|_| self.staging.is_none() && !self.pace.is_holding())
    }

    /// Says whether the key was for the list. All the game's own keys are, though most do nothing.
    pub fn choose_by_key(&mut self, key: &DeviceKey, context: &mut AppContext) -> bool {
        let Some(offer) = self.open_offer() else { return false };
        let bindings = &self.assets.bindings;
        let action = bindings.button(key).map(|button| &self.game().rules().actions[button.action]);
        let is_action = action.is_some();
        let count = offer.options.len();
        let selected = self.viewer.selected.min(count - 1);
        match (key.key.name(), action.and_then(|action| action.way), bindings.command(key)) {
            ("Up" | "PadUp", ..) | (_, Some(Way::Up), _) => self.viewer.selected = (selected + count - 1) % count,
            ("Down" | "PadDown", ..) | (_, Some(Way::Down), _) => self.viewer.selected = (selected + 1) % count,
            ("Enter" | "PadA", ..) | (_, _, Some(Command::Confirm)) => self.answer(selected, context),
            ("Escape" | "PadB", ..) if offer.way_out.is_some() => self.answer(offer.way_out.unwrap_or(0), context),
            _ => match number_of(key).filter(|number| (1..=count).contains(number)) {
                Some(number) => self.answer(number - 1, context),
                None => return is_action,
            },
        }
        true
    }

    /// Marks the option under the mouse, and gives its place.
    pub fn point_at_option(&mut self, point: (i32, i32)) -> Option<usize> {
        self.open_offer()?;
        let scene = Scene::new(self.shown(), &self.assets.render_assets, &self.viewer.camera, 1.0);
        self.viewer.selected = self.offer_panel(&scene)?.option_at(point)?;
        Some(self.viewer.selected)
    }

    pub fn answer(&mut self, place: usize, context: &mut AppContext) {
        self.unpause();
        self.play_input(Input::answering(place as u8), context);
    }
}

/// By its place too, since some layouts have their digits under Shift. The keypad is left to steering.
fn number_of(key: &DeviceKey) -> Option<usize> {
    let place = key.place.as_ref().unwrap_or(&key.key);
    if place.is_keypad() {
        return None;
    }
    place.on_us_keyboard().name().parse().ok()
}
