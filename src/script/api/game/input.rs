//! The API for the player's input: keys, the pointer, and the lists that a hook offers to choose from.

use smol_str::SmolStr;

use crate::script::api::declare::{Array, Declaration, GameOrEntity, HookName, Section, Text, declare};
use crate::script::cache::UncacheableReason;
use crate::script::context::{CellArgument, ScriptContext};
use crate::script::value::{BotPress, EntityRef, GameHandle, Query, ScriptResult, ScriptValue, Typed, type_mismatch};
use crate::world::{ActionId, ActionSet, Area, Cell, Offer, Player, Pointer, Value, Way, cells_between};

/// `Query::Pressed` or `Query::Held`.
type KeyQuery = fn(Player) -> Query;

pub fn keys() -> Section {
    let mut declarations = keys_of::<EntityRef>();
    declarations.extend(keys_of::<GameHandle>());
    let introduction = "On an entity, these read the keys of its kind's `player`. On the game, they read every \
        player's. A key that is pressed also counts as held.";
    Section { title: "Keys", introduction, declarations }
}

fn keys_of<T: GameOrEntity>() -> Vec<Declaration> {
    declare!(
        /// Whether the action's key went down in this tick: `me.pressed("fire")`.
        #[api(Method)]
        fn pressed(context: &mut ScriptContext, owner: T, action: ActionId) -> ScriptResult<bool> {
            Ok(actions(context, owner.entity(), Query::Pressed)?.contains(action))
        }

        /// Whether the action's key is being held down.
        #[api(Method)]
        fn holds(context: &mut ScriptContext, owner: T, action: ActionId) -> ScriptResult<bool> {
            Ok(actions(context, owner.entity(), Query::Held)?.contains(action))
        }

        /// The direction whose key went down in this tick, or `()`.
        #[api(Getter)]
        fn pressed_way(context: &mut ScriptContext, owner: T) -> ScriptResult<Option<Way>> {
            Ok(ways(context, owner.entity(), Query::Pressed)?.first().copied())
        }

        /// An array of the directions whose keys are held down, in the order of the ruleset's `actions`.
        #[api(Getter)]
        fn held_ways(context: &mut ScriptContext, owner: T) -> ScriptResult<Vec<Way>> {
            ways(context, owner.entity(), Query::Held)
        }
    )
}

/// The actions that `query` finds for the entity's player, or for any player if there is no entity.
fn actions(context: &mut ScriptContext, entity: Option<EntityRef>, query: KeyQuery) -> ScriptResult<ActionSet> {
    let players = match entity.map(|entity| &context.rules().kinds[entity.kind()]) {
        Some(kind) => {
            let no_keys = || format!("the kind `{}` has no `player`, so it gets no keys", kind.name);
            let Player(number) = kind.player.ok_or_else(no_keys)?;
            number..number + 1
        }
        None => 0..context.rules().players as u8,
    };
    let mut down = ActionSet::default();
    for player in players.map(Player) {
        if let Value::Int(bits) = context.read(query(player))? {
            down.0 |= bits as u32;
        }
    }
    Ok(down)
}

fn ways(context: &mut ScriptContext, entity: Option<EntityRef>, query: KeyQuery) -> ScriptResult<Vec<Way>> {
    let down = actions(context, entity, query)?;
    Ok(down.iter().filter_map(|action| context.rules().actions[action].way).collect())
}

pub fn pointer() -> Section {
    let declarations = declare!(
        /// The cell at which an action that points is pressed or held, or `()` if there is none.
        #[api(Getter)]
        fn pointer(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Typed<Option<Cell>>> {
            context.read_typed(Query::Pointer)
        }

        /// For a `"drag"`, the cell where it began, which is never `game.pointer`. For another gesture, the cell that
        /// the pointer was on a tick ago, or `game.pointer` on the gesture's first tick.
        #[api(Getter)]
        fn dragged_from(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Typed<Option<Cell>>> {
            context.read_typed(Query::DraggedFrom)
        }

        /// An area with the line of cells from `game.dragged_from` to `game.pointer`, so a quick stroke has no gaps.
        #[api(Getter)]
        fn stroke(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Area> {
            let grid_size = context.grid_size();
            let mut area = Area::with_capacity(grid_size.cell_count());
            context.charge_for_board()?;
            let ends = (context.read(Query::DraggedFrom)?, context.read(Query::Pointer)?);
            if let (Value::Cell(from), Value::Cell(to)) = ends {
                area.extend(cells_between(from, to).filter_map(|cell| grid_size.index_of(cell)));
            }
            Ok(area)
        }

        /// The cell that the player points at without pressing, or `()`. Only the functions of cues and HUD items can
        /// read it, so it never affects the game. The ruleset needs no action that points.
        #[api(Getter)]
        fn hovered(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Typed<Option<Cell>>> {
            Ok(context.read_hovered()?.map_or(Value::Nothing, Value::Cell).into())
        }

        /// Whether the ruleset has an action that points at a cell.
        #[api(Getter)]
        fn has_pointer(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<bool> {
            Ok(context.rules().has_pointer())
        }

        /// The action's gesture: `"click"`, `"paint"` or `"drag"`, or `()` if the action does not point at a cell.
        #[api(Method)]
        fn gesture_of(context: &mut ScriptContext, game: GameHandle, action: ActionId) -> ScriptResult<Option<String>> {
            Ok(context.rules().actions[action].gesture.map(|gesture| gesture.name().to_owned()))
        }

        /// A result for a bot: presses the action at `place`, or drags it from one cell to another.
        #[api(Function)]
        fn press_at(context: &mut ScriptContext, action: ActionId, place: CellArgument) -> ScriptResult<BotPress> {
            press(context, action, place, place)
        }

        #[api(Function)]
        fn press_at(
            context: &mut ScriptContext,
            action: ActionId,
            from: CellArgument,
            to: CellArgument,
        ) -> ScriptResult<BotPress> {
            press(context, action, from, to)
        }
    );
    let introduction = "Except for `game.hovered`, these are for [actions that point](rulesets.md#the-pointer). Their \
        cells are always on the board.";
    Section { title: "The pointer", introduction, declarations }
}

fn press(context: &mut ScriptContext, id: ActionId, from: CellArgument, to: CellArgument) -> ScriptResult<BotPress> {
    let action = &context.rules().actions[id];
    if action.gesture.is_none() {
        return Err(format!("the action `{}` takes no cell; return its name alone", action.name).into());
    }
    let pointer = Pointer { from: context.cell_on_board(from)?, cell: context.cell_on_board(to)? };
    context.rules().actions[id].check_press(pointer)?;
    Ok(BotPress::Action(id, Some(pointer)))
}

pub fn offers() -> Section {
    let declarations = declare!(
        /// In a hook: shows the player a list of texts, and makes the game [wait for the answer](ticks.md#choices). The
        /// answer calls `hook(game, index)` with the index of the chosen option, counted from 0. `way_out` is the index
        /// of the option that Esc picks.
        #[api(Method)]
        fn offer(
            context: &mut ScriptContext,
            game: GameHandle,
            title: Text,
            options: Array,
            hook: HookName,
            way_out: Option<i64>,
        ) -> ScriptResult<()> {
            let hook = context.resolve_hook(hook, &["game", "index"])?;
            context.charge(options.len())?;
            let text = |item: &ScriptValue| {
                item.as_text().map(SmolStr::from).ok_or_else(|| type_mismatch("text for each option", item))
            };
            let options = options.iter().map(text).collect::<ScriptResult<_>>()?;
            let mut offer = Offer { title: title.into(), options, hook, way_out: None };
            offer.check()?;
            offer.way_out = way_out.map(|index| offer.check_index(index)).transpose()?.map(usize::from);
            context.world_mut().map(|world| world.set_offer(Some(offer)))
        }

        /// An array of the options that the player is being offered. It is empty if no offer is waiting.
        #[api(Method)]
        fn offered(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Vec<String>> {
            let options = context.world.state().offer.iter().flat_map(|offer| &offer.options);
            let options = context.array(options.map(SmolStr::to_string))?;
            context.read_uncacheable("`offered`", |_| ("game.offered()".into(), format!("{} options", options.len())));
            Ok(options)
        }

        /// A result for a bot: picks the offered option with this `index`, counted from 0.
        #[api(Function)]
        fn answer(context: &mut ScriptContext, index: i64) -> ScriptResult<BotPress> {
            context.log.stop(UncacheableReason::LongAnswer("`answer`"));
            let offer = context.world.state().offer.as_ref();
            Ok(BotPress::Answer(offer.ok_or("nothing is on offer; ask `game.offered()` first")?.check_index(index)?))
        }
    );
    Section { title: "Choices", introduction: "", declarations }
}
