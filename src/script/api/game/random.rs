//! Random draws.

use crate::script::api::declare::{Anything, Array, Section, declare};
use crate::script::cache::RandomDraw;
use crate::script::context::{ScriptContext, decimal};
use crate::script::value::{AreaHandle, GameHandle, ScriptResult, ScriptValue};
use crate::world::Cell;

/// A probability is rounded to whole parts of this, so that only whole numbers are compared. Replays depend on it.
const CERTAIN: u64 = 1_000_000_000;

/// The method whose result the compiler may find to be only compared.
pub const RANDOM: &str = "random";

pub fn all() -> Section {
    let declarations = declare!(
        /// A random number from 0 to `bound - 1`.
        #[api(Method, RANDOM)]
        fn random(context: &mut ScriptContext, game: GameHandle, bound: i64) -> ScriptResult<i64> {
            if bound < 1 {
                return Err(format!("there is no random number from 0 up to {bound}; the bound is at least 1").into());
            }
            Ok(context.draw_random(bound as u64) as i64)
        }

        /// True with this probability, from 0 to 1, to nine decimal places.
        #[api(Method)]
        fn chance(context: &mut ScriptContext, game: GameHandle, probability: Anything) -> ScriptResult<bool> {
            let probability = decimal(probability)?;
            if !(0.0..=1.0).contains(&probability) {
                return Err(format!("a probability is from 0 to 1, not {probability}").into());
            }
            let parts = (probability * CERTAIN as f64).round() as u64;
            Ok(context.draw(RandomDraw { bound: CERTAIN, within: Some(0..parts) }) == 1)
        }

        /// A random item or cell, or `()` when there is none.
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
            let place = context.draw_random(area.count_ones(..) as u64) as usize;
            Ok(area.ones().nth(place).map(|number| context.grid_size().cell(number)))
        }

        /// The items in a random order.
        #[api(Method)]
        fn shuffle(context: &mut ScriptContext, game: GameHandle, items: Array) -> ScriptResult<Vec<ScriptValue>> {
            let mut items = items.to_vec();
            context.charge(items.len())?;
            for at in (1..items.len()).rev() {
                items.swap(at, context.draw_random(at as u64 + 1) as usize);
            }
            Ok(items)
        }
    );
    let introduction = "Draws depend on the seed alone, and are the same on every platform.";
    Section { title: "Chance", introduction, declarations }
}
