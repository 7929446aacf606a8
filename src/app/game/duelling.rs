//! What changes when several people share the keyboard.

use super::pace::Pause;
use super::session::Session;
use crate::pack::Command;

impl Session {
    pub fn is_duel(&self) -> bool {
        self.driver.is_person() && self.game().setup().people() > 1
    }

    /// With several hands on the keys some will stray, so whatever could spoil the match needs a pause first.
    pub fn in_place_of(&self, command: Command) -> Option<Command> {
        if !self.is_duel() || self.pace.pause != Pause::None || self.is_stopped() {
            return Some(command);
        }
        match command {
            Command::Menu | Command::Confirm if self.shows_ending() => Some(command),
            Command::Menu | Command::Pause => Some(Command::Pause),
            Command::Help | Command::Mute | Command::Quieter | Command::Louder => Some(command),
            Command::MusicQuieter | Command::MusicLouder | Command::Fullscreen => Some(command),
            Command::Cursor(_) => Some(command),
            Command::Edit if self.is_trial => Some(command),
            _ => None,
        }
    }
}
