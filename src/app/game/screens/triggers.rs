//! Finds the screens that a game asks for as it opens, and in each tick.

use crate::game::Game;
use crate::pack::{PackScreen, ScreenTrigger};
use crate::script::EmittedEvent;
use crate::world::Outcome;

/// A screen that a game asks for. Its `when` has not been tested.
pub struct TriggeredScreen<'a> {
    pub screen: &'a PackScreen,
    /// The index of the turn's stage that the screen belongs to, or `None` for the end of the tick.
    pub stage: Option<usize>,
}

/// The screens with this `on`, in the order of the ruleset.
pub fn screens_on(trigger: ScreenTrigger, game: &Game) -> impl Iterator<Item = &PackScreen> {
    game.rules().presentation.screens.iter().filter(move |screen| screen.trigger == Some(trigger))
}

/// The screens of a level that has just started with these events.
pub fn screens_of_start<'a>(events: &[EmittedEvent], game: &'a Game) -> Vec<&'a PackScreen> {
    screens_on(ScreenTrigger::BeforeLevel, game).chain(screens_of_events(events, game)).collect()
}

fn screens_of_events<'a>(events: &[EmittedEvent], game: &'a Game) -> Vec<&'a PackScreen> {
    let presentation = &game.rules().presentation;
    let mut screens: Vec<&PackScreen> = Vec::new();
    for name in events.iter().filter_map(|emitted| presentation.events[emitted.event].screen.as_ref()) {
        if screens.iter().all(|known| known.name.name != name.name) {
            screens.extend(presentation.screen(&name.name).ok());
        }
    }
    screens
}

/// The screens of the tick that has just been played, in order. `events` are those of all its stages, and
/// `level_before` is the level on which it began.
pub fn screens_of_tick<'a>(
    game: &'a Game,
    mut events: &[EmittedEvent],
    level_before: usize,
) -> Vec<TriggeredScreen<'a>> {
    let (setup, stages) = (game.setup(), game.stages());
    let level_at = |index: usize| stages.get(index).map_or(game.level(), |stage| setup.level_of(&stage.state));
    let mut triggered = Vec::new();
    for index in 0..=stages.len() {
        let own_events = match stages.get(index) {
            Some(stage) => events.split_off(..stage.events.len()).unwrap_or_default(),
            None => events,
        };
        let (previous, level) = (index.checked_sub(1).map_or(level_before, level_at), level_at(index));
        let mut screens = Vec::new();
        if level != previous {
            screens.extend(screens_on(ScreenTrigger::BeforeLevel, game));
        }
        screens.extend(screens_of_events(own_events, game));
        if stages.get(index).is_some_and(|stage| stage.is_won) {
            screens.extend(screens_on(ScreenTrigger::AfterLevel, game));
        }
        let stage = if index < stages.len() { Some(index) } else { None };
        if stage.is_none() {
            screens.extend(triggers_of_outcome(game).iter().flat_map(|&trigger| screens_on(trigger, game)));
        }
        triggered.extend(screens.into_iter().map(|screen| TriggeredScreen { screen, stage }));
    }
    triggered
}

fn triggers_of_outcome(game: &Game) -> &'static [ScreenTrigger] {
    match game.state().outcome() {
        Outcome::Won if game.level() < game.setup().level_count() => &[ScreenTrigger::AfterLevel],
        Outcome::Won => &[ScreenTrigger::AfterLevel, ScreenTrigger::Ending],
        Outcome::Lost => &[ScreenTrigger::Lost],
        Outcome::Running | Outcome::Drawn => &[],
    }
}
