//! The best result and the tally of rounds, as the HUD shows them.

use super::session::Session;
use crate::app::screen::AppContext;
use crate::play::Play;
use crate::view::HudRecords;

impl Session {
    pub fn records<'a>(&self, context: &'a AppContext) -> HudRecords<'a> {
        let rounds = context.rounds.get(&self.game().rules().name);
        HudRecords { best: self.best.as_ref().map(|best| best.figure()), rounds: rounds.map_or(&[], Vec::as_slice) }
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
