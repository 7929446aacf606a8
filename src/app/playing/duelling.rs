//! What changes when several people share the keyboard, and the tally of rounds.

use super::pace::Pause;
use super::session::Session;
use crate::app::context::AppContext;
use crate::pack::Command;
use crate::play::Play;
use crate::view::Records;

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
            Command::MusicQuieter | Command::MusicLouder | Command::Fullscreen | Command::Debug => Some(command),
            Command::Cursor(_) => Some(command),
            _ => None,
        }
    }

    pub fn records<'a>(&self, context: &'a AppContext) -> Records<'a> {
        let rounds = context.rounds.get(&self.game().rules().name);
        Records { best: self.best.as_ref().map(|best| best.figure()), rounds: rounds.map_or(&[], Vec::as_slice) }
    }
}

/// For a game that leaves the screen. Only one that has ended counts.
pub fn count_round(play: &Play, context: &mut AppContext) {
    let game = play.game();
    if game.is_over() {
        context.rounds.entry(game.rules().name.clone()).or_default().push(game.state().outcome());
    }
}

/// For one that comes back.
pub fn take_back_round(play: &Play, context: &mut AppContext) {
    if let Some(rounds) = context.rounds.get_mut(&play.game().rules().name).filter(|_| play.game().is_over()) {
        rounds.pop();
    }
}
