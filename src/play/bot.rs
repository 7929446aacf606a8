//! A bot: a script that presses the first player's keys.

use crate::game::{Game, Output};
use crate::pack::Clock;
use crate::script::{BOT_FUNCTION, BotPress};
use crate::source::Diagnostic;
use crate::world::{Button, Input, KindSet, Player, Presence, Random, TICKS_PER_SECOND};

/// The tick at which a bot's game is cut off, unless the user sets another limit.
pub fn default_bot_ticks(clock: Clock) -> u64 {
    if clock == Clock::Turns { 1_000 } else { 600 * u64::from(TICKS_PER_SECOND) }
}

pub struct Bot {
    random: Random,
    player_kinds: KindSet,
}

impl Bot {
    /// The bot that `game` was loaded with, if any.
    pub fn of(game: &Game, seed: u64) -> Option<Bot> {
        game.compiled().options().bot.as_ref()?;
        // The seed is inverted so that the bot's random numbers differ from the game's.
        let random = Random::new(!seed);
        Some(Bot { random, player_kinds: game.rules().kinds.steered_by(|player| player == Player(0)) })
    }

    /// The input for the next tick. The script is not asked while its entity is between cells, unless an offer is open.
    pub fn input(&mut self, game: &Game) -> Output<Input> {
        let entity = game.world().entities_of(self.player_kinds, Presence::OnBoard).next();
        if entity.is_some_and(|entity| !entity.position.is_aligned()) && game.offer().is_none() {
            return Output::silent(Ok(Input::default()));
        }
        let Output { result, events, printed } = game.ask_bot(entity.map(|entity| entity.key), &mut self.random);
        Output { result: result.and_then(|presses| self.input_of(presses, game)), events, printed }
    }

    /// Turns presses into an input. An offer that the bot ignores is answered at random, so any bot can play any game.
    fn input_of(&mut self, presses: Vec<BotPress>, game: &Game) -> Result<Input, Diagnostic> {
        let Some(offer) = game.offer() else { return press_all(presses, game) };
        let answer_in = |press: &BotPress| if let BotPress::Answer(index) = press { Some(*index) } else { None };
        let answer = presses.iter().find_map(answer_in);
        Ok(Input::answering(answer.unwrap_or_else(|| self.random.below(offer.options.len() as u64) as u8)))
    }
}

fn press_all(presses: Vec<BotPress>, game: &Game) -> Result<Input, Diagnostic> {
    let error =
        |message: &str| Diagnostic::error(message).or_span(game.compiled().function_span(BOT_FUNCTION, 2).as_ref());
    if game.rules().clock == Clock::Turns && presses.is_empty() {
        return Err(error("the bot chose no action, but a turn-based game has no waiting"));
    }
    let mut input = Input::default();
    for press in presses {
        let BotPress::Action(action, pointer) = press else { continue };
        if pointer.zip(input.pointer).is_some_and(|(this, earlier)| this != earlier) {
            return Err(error("the bot chose two cells, but a tick has one pointer"));
        }
        input.pointer = pointer.or(input.pointer);
        input.press(Button { player: Player(0), action });
    }
    Ok(input)
}
