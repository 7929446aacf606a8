//! The API for random numbers and random choices.

use crate::script::api::declare::{Anything, Array, Section, declare};
use crate::script::cache::RandomDraw;
use crate::script::context::{ScriptContext, float};
use crate::script::value::{AreaHandle, GameHandle, ScriptResult, ScriptValue};
use crate::world::Cell;

/// A probability is rounded to a whole number out of this, so that only integers are compared. Replays depend on it.
const PROBABILITY_SCALE: u64 = 1_000_000_000;

/// The name of `game.random`, which the compiler looks for in comparisons such as `game.random(100) < 5`.
pub const RANDOM: &str = "random";

pub fn section() -> Section {
    let declarations = declare!(
        /// A random whole number from 0 to `bound - 1`. `game.random(6) + 1` rolls a die.
        #[api(Method, RANDOM)]
        fn random(context: &mut ScriptContext, game: GameHandle, bound: i64) -> ScriptResult<i64> {
            if bound < 1 {
                return Err(format!("there is no random number from 0 up to {bound}; the bound is at least 1").into());
            }
            Ok(context.draw_random(bound as u64) as i64)
        }

        /// Returns `true` with this probability, from 0 to 1 and to nine decimal places: `game.chance(0.25)`.
        #[api(Method)]
        fn chance(context: &mut ScriptContext, game: GameHandle, probability: Anything) -> ScriptResult<bool> {
            let probability = float(probability)?;
            if !(0.0..=1.0).contains(&probability) {
                return Err(format!("a probability is from 0 to 1, not {probability}").into());
            }
            let parts = (probability * PROBABILITY_SCALE as f64).round() as u64;
            Ok(context.draw(RandomDraw { bound: PROBABILITY_SCALE, within: Some(0..parts) }) == 1)
        }

        /// A random item of the array or cell of the area, or `()` if it is empty: `game.pick(me.open_ways)`.
        #[api(Method)]
        fn pick(context: &mut ScriptContext, game: GameHandle, items: Array) -> ScriptResult<Option<ScriptValue>> {
            if items.is_empty() {
                return Ok(None);
            }
            Ok(Some(items[context.draw_random(items.len() as u64) as usize].clone()))
        }

        #[api(Method)]
        fn pick(context: &mut ScriptContext, game: GameHandle, area: AreaHandle) -> ScriptResult<Option<Cell>> {
            context.charge_for_board()?;
            if area.is_clear() {
                return Ok(None);
            }
            let drawn = context.draw_random(area.count_ones(..) as u64) as usize;
            Ok(area.ones().nth(drawn).map(|index| context.grid_size().cell_at(index)))
        }

        /// A copy of the array in a random order: `game.deck = game.shuffle(game.deck)`.
        #[api(Method)]
        fn shuffle(context: &mut ScriptContext, game: GameHandle, items: Array) -> ScriptResult<Vec<ScriptValue>> {
            let mut items = items.to_vec();
            context.charge(items.len())?;
            for index in (1..items.len()).rev() {
                items.swap(index, context.draw_random(index as u64 + 1) as usize);
            }
            Ok(items)
        }
    );
    let introduction = "Random results depend only on the game's seed, and are the same on every platform.";
    Section { title: "Chance", introduction, declarations }
}
