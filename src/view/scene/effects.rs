//! The effects that are under way. They follow from events, and are no part of a game.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::game::Game;
use crate::limits;
use crate::pack::{Effect, EventRules, Rules};
use crate::script::{EmittedEvent, EventLocation};
use crate::world::{Cell, Player, Presence};

#[derive(Clone, Default)]
pub struct Effects {
    /// Oldest first.
    running: Vec<Running>,
    /// The moment before an ending, when that stays on screen.
    kept_moment: Option<Rc<Game>>,
    /// Where each player's figure last stood, so that the place of its end is known once it is gone.
    figures: BTreeMap<Player, Cell>,
    board_number: u32,
}

#[derive(Clone)]
pub struct Running {
    pub emitted_event: EmittedEvent,
    /// In sixtieths of a second.
    pub age: u32,
    lasts: u32,
    /// It came with the ending, and so stops at its last frame.
    pub stays: bool,
}

impl Running {
    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        f64::from(self.age) / f64::from(self.lasts)
    }

    pub fn is_done(&self) -> bool {
        self.age >= self.lasts
    }
}

impl Effects {
    /// For a moment that was jumped to, where nothing is under way but what stays with an ending.
    pub fn at(game: &Game) -> Effects {
        let mut effects = Effects::default();
        effects.start(game.last_events(), game, true);
        effects.finish();
        effects
    }

    /// For the step that led to `game`. Without `freezes`, the time of each event's freeze counts as over.
    pub fn start(&mut self, events: &[EmittedEvent], game: &Game, freezes: bool) {
        self.follow(game);
        let event_of = |emitted_event: &EmittedEvent| &game.rules().presentation.events[emitted_event.event];
        let has_freeze = events.iter().map(event_of).any(|event| event.freeze > 0);
        let before = if has_freeze { Some(game.before_step()) } else { None };
        for emitted_event in events {
            let event = event_of(emitted_event);
            let Some(effect) = event.effect.as_ref().filter(|effect| effect.lasts > 0) else { continue };
            let shown = before.as_ref().filter(|_| event.freeze > 0).unwrap_or(game);
            let first_there =
                || shown.world().entities_of(effect.at, Presence::OnBoard).next().map(EventLocation::from);
            self.running.push(Running {
                emitted_event: EmittedEvent { spot: emitted_event.spot.or_else(first_there), ..emitted_event.clone() },
                age: if freezes { 0 } else { event.freeze },
                lasts: effect.lasts,
                stays: event.stays && game.is_over(),
            });
        }
        self.running.drain(..self.running.len().saturating_sub(limits::EFFECTS));
        let keeps_its_moment = |event: &EventRules| event.stays && event.freeze > 0 && game.is_over();
        self.kept_moment = before.filter(|_| events.iter().map(event_of).any(keeps_its_moment)).map(Rc::new);
        self.advance(0);
    }

    fn follow(&mut self, game: &Game) {
        let board_number = game.state().board_number();
        if board_number != self.board_number {
            *self = Effects { board_number, ..Effects::default() };
        }
        for (id, kind) in game.rules().kinds.iter() {
            if let Some(player) = kind.player
                && let Some(figure) = game.world().entities_of(id.into(), Presence::OnBoard).next()
            {
                self.figures.insert(player, figure.cell);
            }
        }
    }

    pub fn advance(&mut self, frames: u32) {
        for running in &mut self.running {
            running.age = running.age.saturating_add(frames).min(running.lasts);
        }
        self.running.retain(|running| running.stays || !running.is_done());
    }

    pub fn finish(&mut self) {
        self.advance(u32::MAX);
    }

    /// For a still picture of an ending: those that stay are at their last frame, and those of earlier ticks are gone.
    pub fn settle(&mut self) {
        self.running.retain(|running| running.stays || running.age == 0);
        for running in self.running.iter_mut().filter(|running| running.stays) {
            running.age = running.lasts;
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.running.iter().any(|running| !running.is_done())
    }

    pub fn kept_moment(&self) -> Option<&Game> {
        self.kept_moment.as_deref()
    }

    pub fn figures(&self) -> impl Iterator<Item = Cell> {
        self.figures.values().copied()
    }

    pub fn running<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a Running, &'a Effect)> {
        let effect_of = |running: &Running| rules.presentation.events[running.emitted_event.event].effect.as_ref();
        self.running.iter().filter_map(move |running| Some((running, effect_of(running)?)))
    }
}
