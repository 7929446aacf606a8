//! Presses a held action again, where the ruleset asks for that.

use std::rc::Rc;

use crate::pack::Rules;
use crate::world::{HeldButton, Input, World};

/// Counts a tick for each such button, and gives the input with the presses that are due.
pub fn with_repeats(mut input: Input, rules: &Rules, world: &mut Rc<World>) -> Input {
    let before = &world.state().held_buttons;
    let mut now = Vec::new();
    for button in input.held_buttons() {
        let Some(repeat) = rules.actions[button.action].repeat else { continue };
        let earlier = before.iter().find(|held| held.button == button && !input.is_pressed(button));
        let ticks = earlier.map_or(0, |held| held.ticks + 1);
        if repeat.is_due(ticks) {
            input.press(button);
        }
        now.push(HeldButton { button, ticks });
    }
    if *before != now {
        Rc::make_mut(world).set_held_buttons(now);
    }
    input
}
