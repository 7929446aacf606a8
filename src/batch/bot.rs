//! Lets a script press the first player's keys.

use crate::game::Game;
use crate::pack::{Clock, Diagnostic};
use crate::world::{Button, Input, KindSet, Player, Presence, Random};

pub struct Bot {
    random: Random,
    own_kinds: KindSet,
}

impl Bot {
    /// `None` when the game was loaded without a bot.
    pub fn of(game: &Game, seed: u64) -> Option<Bot> {
        let own = game.rules().kinds.iter().filter(|(_, kind)| kind.player == Some(Player(0)));
        // Its numbers must not echo the game's.
        let bot = Bot { random: Random::new(!seed), own_kinds: own.map(|(id, _)| id).collect() };
        game.runtime().options.bot.is_some().then_some(bot)
    }

    /// In real time, the bot is asked only while its entity stands on a cell.
    pub fn input(&mut self, game: &Game) -> Result<Input, Diagnostic> {
        let (mut input, me) = (Input::default(), game.world().entities_of(self.own_kinds, Presence::OnBoard).next());
        if me.is_some_and(|me| !me.position.is_aligned()) {
            return Ok(input);
        }
        for action in game.runtime().choose_actions(game.world(), me.map(|me| me.key), &mut self.random)? {
            input.press(Button { player: Player(0), action });
        }
        if game.rules().clock == Clock::Turns && !input.has_press() {
            let place = game.runtime().place_of("choose_action", 2);
            return Err(
                Diagnostic::error("the bot chose no action, but a turn-based game has no waiting").at(place.as_ref())
            );
        }
        Ok(input)
    }
}
