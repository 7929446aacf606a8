//! What a press means to a game, and the presses that wait for a jump through its history.

use std::collections::VecDeque;

use super::session::Session;
use crate::app::input::{Bindings, DeviceKey};
use crate::pack::Command;
use crate::world::{Button, Cell};

pub struct Press {
    pub key: DeviceKey,
    pub with_control: bool,
    /// Where the cursor showed.
    pub cell: Option<Cell>,
}

impl Press {
    pub fn button(&self, bindings: &Bindings) -> Option<Button> {
        bindings.button(&self.key).filter(|_| !self.with_control || bindings.plays_with_control())
    }

    /// With Ctrl only rewinding counts, since Ctrl+R and its like are habits from other programs.
    pub fn command(&self, bindings: &Bindings) -> Option<Command> {
        bindings.command(&self.key).filter(|&command| !self.with_control || command == Command::Rewind)
    }
}

/// Oldest first. A turn played half way through a jump would replace moves that the player meant to keep.
#[derive(Default)]
pub struct DeferredPresses(VecDeque<Press>);

impl DeferredPresses {
    /// Gives the press back unless it has to wait.
    pub fn let_through(&mut self, press: Press, session: &Session) -> Option<Press> {
        if !self.must_wait(&press, session) {
            return Some(press);
        }
        self.0.push_back(press);
        None
    }

    fn must_wait(&self, press: &Press, session: &Session) -> bool {
        if session.is_real_time() || session.travel.goal.is_none() && self.0.is_empty() {
            return false;
        }
        let bindings = &session.assets.bindings;
        if press.button(bindings).is_some() && session.driver.is_person() {
            return !session.pace.is_covered;
        }
        match press.command(bindings) {
            // These end at the same tick wherever they set out from.
            Some(Command::First | Command::Last) => !self.0.is_empty(),
            Some(Command::Rewind | Command::Forward | Command::StepBack | Command::StepForward) => true,
            Some(Command::Restart | Command::Compare) => true,
            _ => false,
        }
    }

    pub fn next_due(&mut self, session: &Session) -> Option<Press> {
        if session.travel.goal.is_some() || session.pace.is_covered { None } else { self.0.pop_front() }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
