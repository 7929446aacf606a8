//! Lets a script press the first player's keys.

use crate::game::{Game, Output};
use crate::pack::Clock;
use crate::script::{BOT_FUNCTION, BotPress};
use crate::source::Diagnostic;
use crate::world::{Button, Input, KindSet, Player, Presence, Random, TICKS_PER_SECOND};

/// Where a bot's game is cut off unless the user says otherwise.
pub fn default_ticks(clock: Clock) -> u64 {
    if clock == Clock::Turns { 1_000 } else { 600 * u64::from(TICKS_PER_SECOND) }
}

pub struct Bot {
    random: Random,
    own_kinds: KindSet,
}

impl Bot {
    /// `None` when the game was loaded without a bot.
    pub fn of(game: &Game, seed: u64) -> Option<Bot> {
        game.compiled().options().bot.as_ref()?;
        // Its numbers must not echo the game's.
        Some(Bot { random: Random::new(!seed), own_kinds: game.rules().kinds.steered_by(|player| player == Player(0)) })
    }

    /// In real time, the bot is asked only while its entity stands on a cell or a list is on offer.
    pub fn input(&mut self, game: &Game) -> Output<Input> {
        let me = game.world().entities_of(self.own_kinds, Presence::OnBoard).next();
        if me.is_some_and(|me| !me.position.is_aligned()) && game.offer().is_none() {
            return Output::silent(Ok(Input::default()));
        }
        let Output { result, events, printed } = game.ask_bot(me.map(|me| me.key), &mut self.random);
        Output { result: result.and_then(|presses| self.input_of(presses, game)), events, printed }
    }

    /// A bot that knows nothing of an offer answers at random, so that every bot can play every game.
    fn input_of(&mut self, presses: Vec<BotPress>, game: &Game) -> Result<Input, Diagnostic> {
        let Some(offer) = game.offer() else { return press_all(presses, game) };
        let own =
            presses.iter().find_map(|press| if let BotPress::Answer(place) = press { Some(*place) } else { None });
        Ok(Input::answering(own.unwrap_or_else(|| self.random.below(offer.options.len() as u64) as u8)))
    }
}

fn press_all(actions: Vec<BotPress>, game: &Game) -> Result<Input, Diagnostic> {
    let fault = |message: &str| Diagnostic::error(message).at(game.compiled().place_of(BOT_FUNCTION, 2).as_ref());
    if game.rules().clock == Clock::Turns && actions.is_empty() {
        return Err(fault("the bot chose no action, but a turn-based game has no waiting"));
    }
    let mut input = Input::default();
    for press in actions {
        let BotPress::Action(action, pointer) = press else { continue };
        if pointer.zip(input.pointer).is_some_and(|(this, earlier)| this != earlier) {
            return Err(fault("the bot chose two cells, but a tick has one pointer"));
        }
        input.pointer = pointer.or(input.pointer);
        input.press(Button { player: Player(0), action });
    }
    Ok(input)
}
