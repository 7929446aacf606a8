//! Tracks the visual effects that are running. They follow from a game's events, and are no part of its state.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::game::Game;
use crate::limits;
use crate::pack::{Effect, EventRules, Rules};
use crate::script::{EmittedEvent, EventLocation};
use crate::world::{Cell, Player, Presence};

#[derive(Clone, Default)]
pub struct Effects {
    /// The running effects, oldest first.
    running: Vec<RunningEffect>,
    /// The moment before the ending, if the board stays frozen at it under the end screen.
    frozen_moment: Option<Rc<Game>>,
    /// Where each player's entity last stood. The end screen leaves that cell in view, even if the entity is gone.
    last_player_cells: BTreeMap<Player, Cell>,
    board_number: u32,
}

#[derive(Clone)]
pub struct RunningEffect {
    pub emitted: EmittedEvent,
    /// The time since the effect began, in sixtieths of a second.
    pub age: u32,
    duration: u32,
    /// Whether the effect came with the ending, and so stays on screen at its last frame.
    pub stays: bool,
}

impl RunningEffect {
    /// How far the effect has got, from 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from(self.age) / f64::from(self.duration)
    }

    pub fn is_done(&self) -> bool {
        self.age >= self.duration
    }
}

impl Effects {
    /// The effects of a moment that was jumped to: only those that stay on screen after an ending.
    pub fn at(game: &Game) -> Effects {
        let mut effects = Effects::default();
        effects.start(game.ending_events(), game, true);
        effects.finish();
        effects
    }

    /// Starts the effects of the step that led to `game`. If `shows_freezes` is false, each event's freeze is skipped,
    /// and its effect starts that much older.
    pub fn start(&mut self, events: &[EmittedEvent], game: &Game, shows_freezes: bool) {
        self.track_players(game);
        let event_of = |emitted: &EmittedEvent| &game.rules().presentation.events[emitted.event];
        let has_freeze = events.iter().map(event_of).any(|event| event.freeze > 0);
        let before = if has_freeze { Some(game.before_step()) } else { None };
        for emitted in events {
            let event = event_of(emitted);
            let Some(effect) = event.effect.as_ref().filter(|effect| effect.lasts > 0) else { continue };
            let shown = if event.freeze > 0 { before.as_ref().unwrap_or(game) } else { game };
            let first_entity = || shown.world().entities_of(effect.at, Presence::OnBoard).next();
            let location = emitted.location.or_else(|| first_entity().map(EventLocation::from));
            self.running.push(RunningEffect {
                emitted: EmittedEvent { location, ..emitted.clone() },
                age: if shows_freezes { 0 } else { event.freeze },
                duration: effect.lasts,
                stays: event.stays && game.is_over(),
            });
        }
        self.running.drain(..self.running.len().saturating_sub(limits::MAX_EFFECTS));
        let freezes_board = |event: &EventRules| event.stays && event.freeze > 0 && game.is_over();
        self.frozen_moment = if events.iter().map(event_of).any(freezes_board) { before.map(Rc::new) } else { None };
        self.advance(0);
    }

    /// Notes where the players' entities stand, and drops all effects if the game has moved to another board.
    fn track_players(&mut self, game: &Game) {
        let board_number = game.state().board_number();
        if board_number != self.board_number {
            *self = Effects { board_number, ..Effects::default() };
        }
        for (id, kind) in game.rules().kinds.iter() {
            if let Some(player) = kind.player
                && let Some(entity) = game.world().entities_of(id.into(), Presence::OnBoard).next()
            {
                self.last_player_cells.insert(player, entity.cell);
            }
        }
    }

    pub fn advance(&mut self, frames: u32) {
        for running in &mut self.running {
            running.age = running.age.saturating_add(frames).min(running.duration);
        }
        self.running.retain(|running| running.stays || !running.is_done());
    }

    pub fn finish(&mut self) {
        self.advance(u32::MAX);
    }

    /// Prepares a still picture of an ending: effects that stay jump to their last frame, and older ones are dropped.
    pub fn settle(&mut self) {
        self.running.retain(|running| running.stays || running.age == 0);
        for running in self.running.iter_mut().filter(|running| running.stays) {
            running.age = running.duration;
        }
    }

    pub fn is_animating(&self) -> bool {
        self.running.iter().any(|running| !running.is_done())
    }

    pub fn frozen_moment(&self) -> Option<&Game> {
        self.frozen_moment.as_deref()
    }

    pub fn last_player_cells(&self) -> impl Iterator<Item = Cell> {
        self.last_player_cells.values().copied()
    }

    pub fn running<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a RunningEffect, &'a Effect)> {
        let events = &rules.presentation.events;
        self.running.iter().filter_map(|running| Some((running, events[running.emitted.event].effect.as_ref()?)))
    }
}
