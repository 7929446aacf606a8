//! Tells the player how to start a real-time game that waits for them.

use super::key_hints::move_keys;
use super::overlay::Overlay;
use crate::app::input::InputDevice;
use crate::app::widgets::{KeyGroup, KeyNames, key_name};
use crate::pack::{Command, Rules};
use crate::view::{MessageBox, TextStyle};
use crate::world::{Button, Player};

/// Draws the prompt in the lower part of the board. It hides no player, and if possible no other entity and no goal
/// such as an apple.
pub fn draw_start_prompt(overlay: &mut Overlay) {
    let scene = overlay.scene;
    let text = format!("{} to start", instruction(scene.game.rules(), overlay.keys));
    let mut message = MessageBox::new(&text, overlay.accent());
    message.style = TextStyle::HEADING.centred();
    let board = scene.board.area();
    let centre = (board.centre().0, board.y + board.height * 2 / 3);
    let extras = [scene.entity_areas(), scene.rare_tile_areas()].concat();
    overlay.draw_message(&message, centre, &scene.player_areas(), &extras);
}

/// What to do on the device in use, such as "Press an arrow key".
fn instruction(rules: &Rules, keys: KeyNames) -> String {
    if keys.device == InputDevice::Touch {
        let has_ways = rules.actions.iter().any(|action| action.way.is_some());
        return if has_ways { "Swipe or tap" } else { "Tap" }.to_owned();
    }
    match move_keys(Player(0), rules, keys) {
        Some(KeyGroup::Arrows) => return "Press an arrow key".to_owned(),
        Some(KeyGroup::DPad) => return "Press the D-pad".to_owned(),
        Some(listed) => return format!("Press {listed}"),
        None => {}
    }
    let of_action = |(action, _)| keys.main_key_of_button(Button { player: Player(0), action });
    let key =
        rules.actions.iter_enumerated().find_map(of_action).or_else(|| keys.main_key_of_command(Command::Confirm));
    let name = key.filter(|key| !key.is_mouse()).and_then(|key| key_name(&key, keys.device));
    name.map_or_else(|| "Click".to_owned(), |name| format!("Press {name}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::KeyBindings;
    use crate::play::PlayerKeys;
    use crate::testing::{load, load_from, toy};

    fn instructions(rules: &Rules) -> [String; 3] {
        let bindings = &KeyBindings::new(Some(rules), &PlayerKeys::default());
        let devices = [InputDevice::Keyboard, InputDevice::Pad, InputDevice::Touch];
        devices.map(|device| instruction(rules, KeyNames { bindings, device }))
    }

    #[test]
    fn the_prompt_names_something_that_the_game_and_the_device_both_have() {
        assert_eq!(instructions(&load("snake").setup.rules), ["Press an arrow key", "Press the D-pad", "Swipe or tap"]);
        assert_eq!(instructions(&load("meadow").setup.rules), ["Click", "Press A", "Tap"]);
        let data = toy("real_time", "a", "", "fn decide(me, game) {}");
        assert_eq!(instructions(&load_from(&data.load_options("toy")).setup.rules), ["Press G", "Press A", "Tap"]);
    }
}
