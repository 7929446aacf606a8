//! The functions that the engine calls: those with fixed names, and those that a ruleset names.

use rhai::Module;

use crate::pack::Rules;
use crate::script::interop::missing_name;
use crate::script::value::{EntityRef, GameHandle};
use crate::source::Named;

/// The function that a bot's script defines.
pub const BOT_FUNCTION: &str = "choose_action";

pub const GAME_PARAMETERS: &[&str] = &["game"];
pub const ENTITY_PARAMETERS: &[&str] = &["me", "game"];
const CONTACT_PARAMETERS: &[&str] = &["me", "other", "game"];

/// A hook with a fixed name, called if a script defines it. Mods extend it through `super::`, so they cannot collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameHook {
    Validate,
    Start,
    EndTick,
    Overlay,
}

impl GameHook {
    pub const NAMES: [&str; 4] = ["validate", "start", "end_tick", "overlay"];
    /// The hooks that a tick can call. It calls `validate` and `start` when it changes the board.
    pub const CALLED_IN_TICKS: [&str; 3] = ["validate", "start", "end_tick"];

    pub fn name(self) -> &'static str {
        GameHook::NAMES[self as usize]
    }
}

/// Every function that a ruleset names, with the names of the parameters that it must have.
pub fn named_by(rules: &Rules) -> Vec<(&Named, &'static [&'static str])> {
    read_only(rules).chain(called_in_ticks(rules)).chain(rules.solver.up_to_date.functions()).collect()
}

/// The functions that only read the game, to draw it or to judge whether its start is fair.
pub fn read_only(rules: &Rules) -> impl Iterator<Item = (&Named, &'static [&'static str])> {
    let looks = rules.kinds.iter().flat_map(|(_, kind)| &kind.pick_look);
    let judge = rules.fair_start.iter().flat_map(|fair_start| &fair_start.judge);
    let of_game = of_cues_and_hud(rules).chain(judge).map(|name| (name, GAME_PARAMETERS));
    of_game.chain(looks.map(|name| (name, ENTITY_PARAMETERS)))
}

/// The functions that may read the hovered cell.
pub fn of_cues_and_hud(rules: &Rules) -> impl Iterator<Item = &Named> {
    let hud = rules.presentation.hud.items().flat_map(|item| item.functions());
    let screens = rules.presentation.screens.iter().flat_map(|screen| screen.functions());
    hud.chain(screens).chain(rules.presentation.cues.iter().map(|cue| &cue.function))
}

/// The functions that a ruleset names and that a tick calls.
pub fn called_in_ticks(rules: &Rules) -> impl Iterator<Item = (&Named, &'static [&'static str])> {
    decisions(rules).chain(reactions(rules))
}

/// The functions that a ruleset names and whose results the engine uses.
pub fn with_used_results(rules: &Rules) -> impl Iterator<Item = &Named> {
    read_only(rules).chain(decisions(rules)).chain(rules.solver.all.functions()).map(|(named, _)| named)
}

fn decisions(rules: &Rules) -> impl Iterator<Item = (&Named, &'static [&'static str])> {
    rules.kinds.iter().flat_map(|(_, kind)| &kind.decide).map(|name| (name, ENTITY_PARAMETERS))
}

fn reactions(rules: &Rules) -> impl Iterator<Item = (&Named, &'static [&'static str])> {
    let of_kinds = rules.kinds.iter().flat_map(|(_, kind)| {
        let movement = kind.on_enter.iter().chain(&kind.on_blocked).map(|reaction| &reaction.hook);
        let contacts = kind.on_contact.iter().map(|reaction| (&reaction.hook, CONTACT_PARAMETERS));
        kind.on_press.iter().chain(movement).map(|hook| (hook, ENTITY_PARAMETERS)).chain(contacts)
    });
    rules.on_press.iter().map(|hook| (hook, GAME_PARAMETERS)).chain(of_kinds)
}

/// The hooks whose results are unused, so that `super::` may do nothing when no lower layer defines one.
pub fn optional_below(rules: &Rules) -> impl Iterator<Item = (&str, &'static [&'static str])> {
    let named = reactions(rules).map(|(hook, parameters)| (hook.name.as_str(), parameters));
    GameHook::NAMES.into_iter().map(|name| (name, GAME_PARAMETERS)).chain(named)
}

/// A module of empty hooks that lies below the lowest layer. A mod's hook can thus always call `super::`.
pub fn bottom_layer(rules: &Rules) -> Module {
    let mut module = Module::new();
    for (name, parameters) in optional_below(rules) {
        for name in [name.to_owned(), missing_name(name)] {
            match parameters.len() {
                1 => module.set_native_fn(name, |_: GameHandle| Ok(())),
                2 => module.set_native_fn(name, |_: EntityRef, _: GameHandle| Ok(())),
                _ => module.set_native_fn(name, |_: EntityRef, _: EntityRef, _: GameHandle| Ok(())),
            };
        }
    }
    module
}
