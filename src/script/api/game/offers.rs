//! Lists that a hook offers the player.

use smol_str::SmolStr;

use crate::script::api::declare::{Array, HookName, Section, Text, declare};
use crate::script::cache::UncacheableReason;
use crate::script::context::ScriptContext;
use crate::script::value::{BotPress, GameHandle, ScriptResult, ScriptValue, mismatch};
use crate::world::Offer;

pub fn all() -> Section {
    let declarations = declare!(
        /// In a hook: shows a list of texts, and has the game [wait for the answer](ticks.md#choices), which calls
        /// `hook(game, place)`. Places count from 0. `way_out` is the place of the option that Esc picks.
        #[api(Method)]
        fn offer(
            context: &mut ScriptContext,
            game: GameHandle,
            title: Text,
            options: Array,
            hook: HookName,
        ) -> ScriptResult<()> {
            offer(context, title, options, hook, None)
        }

        #[api(Method)]
        fn offer(
            context: &mut ScriptContext,
            game: GameHandle,
            title: Text,
            options: Array,
            hook: HookName,
            way_out: i64,
        ) -> ScriptResult<()> {
            offer(context, title, options, hook, Some(way_out))
        }

        /// The options that wait for an answer, or an empty array.
        #[api(Method)]
        fn offered(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Vec<String>> {
            let options = context.world.state().offer.iter().flat_map(|offer| &offer.options);
            let options = context.array(options.map(SmolStr::to_string))?;
            context.read_unrepeatable("`offered`", |_| {
                ("game.offered()".to_owned(), format!("{} options", options.len()))
            });
            Ok(options)
        }

        /// For a bot to return: the option at that place.
        #[api(Function)]
        fn answer(context: &mut ScriptContext, place: i64) -> ScriptResult<BotPress> {
            context.log.stop(UncacheableReason::LongAnswer("`answer`"));
            let offer =
                context.world.state().offer.as_ref().ok_or("nothing is on offer; ask `game.offered()` first")?;
            Ok(BotPress::Answer(offer.check_place(place)?))
        }
    );
    Section { title: "Choices", introduction: "", declarations }
}

fn offer(
    context: &mut ScriptContext,
    title: &str,
    options: &[ScriptValue],
    hook: &str,
    way_out: Option<i64>,
) -> ScriptResult<()> {
    let hook = context.hook(hook, &["game", "place"])?;
    context.charge(options.len())?;
    let text = |option: &ScriptValue| {
        option.as_text().map(SmolStr::from).ok_or_else(|| mismatch("text for each option", option))
    };
    let options = options.iter().map(text).collect::<ScriptResult<_>>()?;
    let mut offer = Offer { title: title.into(), options, hook, way_out: None };
    offer.check()?;
    offer.way_out = way_out.map(|place| offer.check_place(place)).transpose()?.map(usize::from);
    context.world_mut()?.set_offer(Some(offer));
    Ok(())
}
