//! The API of `game`: finding things on the board, creating and removing them, events, and ending the game.

use std::rc::Rc;

use crate::limits;
use crate::pack::{Clock, EventId, TextPiece};
use crate::script::api::board::entities_at;
use crate::script::api::declare::{Anything, Cells, EntityKinds, HookName, KindOrName, Section, Text, declare};
use crate::script::context::{CellArgument, ScriptContext};
use crate::script::link::GAME_PARAMETERS;
use crate::script::value::{
    AreaHandle, BoardHandle, CellRef, ConvertedOnce, EmittedEvent, EventLocation, GameHandle, Query, ScriptResult,
    ScriptValue, SettingsHandle, StepKind, Typed, type_mismatch,
};
use crate::source::printable;
use crate::world::{Area, BoardOrigin, Cell, Ending, EntityKey, KindId, KindSet, Outcome, PlaneId, Presence};

pub fn reading() -> Section {
    let kinds = ConvertedOnce::default();
    let actions = ConvertedOnce::default();
    let declarations = declare!(
        /// The number of the current tick, counted from 1. It is 0 before the first tick, as in `start`.
        #[api(Getter)]
        fn tick(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Typed<i64>> {
            context.read_typed(Query::Tick)
        }

        /// The game's settings, each as a property: `game.settings.speed`.
        #[api(Getter)]
        fn settings(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<SettingsHandle> {
            Ok(SettingsHandle)
        }

        /// The current board, for its size and its parts: `game.board.width`, `game.board.edge`.
        #[api(Getter)]
        fn board(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<BoardHandle> {
            Ok(BoardHandle)
        }

        /// Whether the current board was loaded from a map, and did not start empty.
        #[api(Getter)]
        fn has_map(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<bool> {
            let progress = context.world.state().level_progress.as_ref();
            Ok(progress.map_or(context.setup.map.is_some(), |progress| progress.origin != BoardOrigin::Blank))
        }

        /// An array of all the ruleset's kinds, in the order in which they act.
        #[api(Getter)]
        fn kinds(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Typed<Vec<KindId>>> {
            Ok(kinds.get(|| context.rules().kinds.iter().map(|(id, _)| id).collect()))
        }

        /// An array of the names of the ruleset's `actions`.
        #[api(Getter)]
        fn actions(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Typed<Vec<String>>> {
            Ok(actions.get(|| context.rules().actions.iter().map(|action| action.name.clone()).collect()))
        }

        /// The kind with this name: `game.kind("wall")`.
        #[api(Method)]
        fn kind(context: &mut ScriptContext, game: GameHandle, name: KindOrName) -> ScriptResult<KindId> {
            Ok(name)
        }

        /// The cell in column `x` and row `y`, counted from 0 at the top left.
        #[api(Method)]
        fn cell(context: &mut ScriptContext, game: GameHandle, x: i64, y: i64) -> ScriptResult<CellRef> {
            context.offset(CellRef::At(Cell::default()), x, y)
        }

        /// The first entity of `kinds` on the board, or `()`: `game.first("hero")`. Naming only tiles is an error.
        #[api(Method)]
        fn first(
            context: &mut ScriptContext,
            game: GameHandle,
            kinds: EntityKinds,
        ) -> ScriptResult<Typed<Option<EntityKey>>> {
            context.read_typed(Query::First(kinds))
        }

        /// An array of the entities of `kinds` on the board, in acting order. Naming only tiles is an error.
        #[api(Method)]
        fn all(context: &mut ScriptContext, game: GameHandle, kinds: EntityKinds) -> ScriptResult<Vec<EntityKey>> {
            list_entities(context, kinds, Presence::OnBoard)
        }

        /// An array of the entities of `kinds` that `me.bench()` has taken off the board.
        #[api(Method)]
        fn benched(context: &mut ScriptContext, game: GameHandle, kinds: EntityKinds) -> ScriptResult<Vec<EntityKey>> {
            list_entities(context, kinds, Presence::Benched)
        }

        /// The number of tiles and entities of `kinds` on the board: `game.count("coin")`.
        #[api(Method)]
        fn count(context: &mut ScriptContext, game: GameHandle, kinds: KindSet) -> ScriptResult<Typed<i64>> {
            context.read_typed(Query::Count(kinds))
        }

        /// Makes an area from `cells`. For example, `game.area("wall")` has every cell with a wall.
        #[api(Method)]
        fn area(context: &mut ScriptContext, game: GameHandle, cells: Cells) -> ScriptResult<AreaHandle> {
            context.area(cells)
        }
    );
    Section { title: "The game", introduction: "", declarations }
}

pub fn changing() -> Section {
    let declarations = declare!(
        /// Creates an entity of `kind` at `place`, and returns it. If `kind` is a tile, it replaces any tile on the
        /// same layer there, and the result is `()`.
        #[api(Method)]
        fn create(
            context: &mut ScriptContext,
            game: GameHandle,
            kind: KindOrName,
            place: CellArgument,
        ) -> ScriptResult<Option<EntityKey>> {
            let cell = context.cell_on_board(place)?;
            create(context, kind, cell)
        }

        /// Creates `count` tiles or entities of `kind` on random free cells, chosen from `cells` if you give that. A
        /// cell is free if it is empty on the kind's layer and does not block the kind. Too few free cells is an error.
        #[api(Method)]
        fn scatter(
            context: &mut ScriptContext,
            game: GameHandle,
            kind: KindOrName,
            count: i64,
            cells: Option<Cells>,
        ) -> ScriptResult<()> {
            let within = cells.map(|cells| context.area(cells)).transpose()?;
            scatter(context, kind, count, within.as_deref())
        }

        /// Creates a tile or entity of `kind` on each of `cells`. Cells off the board are ignored.
        #[api(Method)]
        fn fill(context: &mut ScriptContext, game: GameHandle, kind: KindOrName, cells: Cells) -> ScriptResult<()> {
            let area = context.area(cells)?;
            context.charge_for_board()?;
            for index in area.ones() {
                create(context, kind, context.grid_size().cell_at(index))?;
            }
            Ok(())
        }

        /// Ends the game as a win, a loss or a draw for the first player. If it has already ended, nothing changes.
        #[api(Method)]
        fn win(context: &mut ScriptContext, game: GameHandle, reason: Text) -> ScriptResult<()> {
            end(context, Outcome::Won, reason)
        }

        #[api(Method)]
        fn lose(context: &mut ScriptContext, game: GameHandle, reason: Text) -> ScriptResult<()> {
            end(context, Outcome::Lost, reason)
        }

        #[api(Method)]
        fn draw(context: &mut ScriptContext, game: GameHandle, reason: Text) -> ScriptResult<()> {
            end(context, Outcome::Drawn, reason)
        }

        /// Announces one of the ruleset's `events`, which can play a sound or show an effect: `game.emit("hit")`.
        #[api(Method)]
        fn emit(context: &mut ScriptContext, game: GameHandle, event: EventId) -> ScriptResult<()> {
            emit(context, event.into())
        }

        /// Announces one of the ruleset's `events`, and shows its [effect](art.md#effects) at `place`. If you give
        /// `text`, which is a number or text with the HUD's placeholders, the effect shows that in place of its own.
        #[api(Method)]
        fn emit_at(
            context: &mut ScriptContext,
            game: GameHandle,
            event: EventId,
            place: CellArgument,
            text: Option<Anything>,
        ) -> ScriptResult<()> {
            let location = event_location(context, place)?;
            let text = text.map(|text| parse_text(context, text)).transpose()?;
            emit(context, EmittedEvent { event, location: Some(location), origin: None, text: text.map(Into::into) })
        }

        /// Announces one of the ruleset's `events`, whose effect goes from one cell or entity to another, as
        /// [a shot or a beam](art.md#shots-and-beams) does: `game.emit_between("arrow", me, target)`.
        #[api(Method)]
        fn emit_between(
            context: &mut ScriptContext,
            game: GameHandle,
            event: EventId,
            from: CellArgument,
            to: CellArgument,
        ) -> ScriptResult<()> {
            let (origin, location) = (event_location(context, from)?.position, event_location(context, to)?);
            emit(context, EmittedEvent { event, location: Some(location), origin: Some(origin), text: None })
        }

        /// Skips the rest of this tick, such as the monsters' turn after a key that did nothing. The current hook still
        /// runs to its end. Timers that were due wait for the next tick.
        #[api(Method)]
        fn stop_tick(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<()> {
            context.expect_hook()?;
            context.is_tick_stopped = true;
            Ok(())
        }

        /// Adds another [step to this turn](ticks.md#staged-turns), without waiting for a key. In that step the
        /// entities act and `end_tick` runs. If you name a `hook`, only `hook(game)` runs.
        #[api(Method)]
        fn again(context: &mut ScriptContext, game: GameHandle, hook: Option<HookName>) -> ScriptResult<()> {
            let hook = hook.map(|hook| context.resolve_hook(hook, GAME_PARAMETERS)).transpose()?;
            let step = hook.map_or(StepKind::Moves, StepKind::Hook);
            context.expect_hook()?;
            if context.rules().clock != Clock::Turns {
                return Err("only a turn-based game can ask for another step; in real time, start a timer".into());
            }
            if !context.steps.contains(&step) {
                context.steps.push(step);
            }
            Ok(())
        }

        /// Removes the tiles and entities of `kinds` from the cell or area: `me.cell.clear("coin")`.
        #[api(Method)]
        fn clear(context: &mut ScriptContext, cell: CellRef, kinds: KindSet) -> ScriptResult<()> {
            let cell = context.cell(cell)?;
            clear(context, cell, kinds)
        }

        #[api(Method)]
        fn clear(context: &mut ScriptContext, area: AreaHandle, kinds: KindSet) -> ScriptResult<()> {
            context.expect_hook()?;
            context.charge_for_board()?;
            for index in area.ones() {
                if !context.world.is_open_at(index, kinds) {
                    clear(context, context.grid_size().cell_at(index), kinds)?;
                }
            }
            Ok(())
        }
    );
    Section { title: "Changing the game", introduction: Section::HOOKS_ONLY, declarations }
}

fn list_entities(context: &mut ScriptContext, kinds: KindSet, presence: Presence) -> ScriptResult<Vec<EntityKey>> {
    let keys = context.array(context.world.entities_of(kinds, presence).map(|entity| entity.key))?;
    context.read_uncacheable("`all` or `benched`", |context| {
        (format!("list of {}", context.rules().kinds.describe(kinds)), format!("{} found", keys.len()))
    });
    Ok(keys)
}

/// Creates a tile or an entity on `cell`, which must be on the board.
fn create(context: &mut ScriptContext, kind: KindId, cell: Cell) -> ScriptResult<Option<EntityKey>> {
    if kind == KindId::NOTHING {
        return Err("`nothing` cannot be created; `cell.clear(kinds)` empties a cell".into());
    }
    context.meter.poll()?;
    context.expect_hook()?;
    Ok(context.setup.rules.kinds.spawn(Rc::make_mut(&mut context.world), kind, cell)?)
}

/// Creates `count` of a kind. It picks from a list of the free cells, so a crowded board takes no longer.
fn scatter(context: &mut ScriptContext, id: KindId, count: i64, within: Option<&Area>) -> ScriptResult<()> {
    context.expect_hook()?;
    context.charge_for_board()?;
    let kinds = &context.rules().kinds;
    let grid_size = context.grid_size();
    let taken = kinds.layers.get(kinds[id].layer).map(|layer| layer.kinds).unwrap_or_default() | kinds[id].blocked_by;
    let mut free = context.world.area_of(taken);
    free.toggle_range(..);
    if let Some(within) = within {
        free.intersect_with(within);
    }
    let mut free: Vec<usize> = free.ones().collect();
    if !usize::try_from(count).is_ok_and(|count| count <= free.len()) {
        return Err(format!("cannot scatter {count} of `{}` on {} free cells", kinds[id].name, free.len()).into());
    }
    for _ in 0..count {
        let cell = grid_size.cell_at(free.swap_remove(context.random.below(free.len() as u64) as usize));
        create(context, id, cell)?;
    }
    Ok(())
}

/// Records an event, at most once for each origin and location. Past `limits::MAX_EFFECTS`, an event loses its
/// places and its text.
fn emit(context: &mut ScriptContext, emitted: EmittedEvent) -> ScriptResult<()> {
    context.expect_hook()?;
    let emitted = if context.events.len() < limits::MAX_EFFECTS { emitted } else { emitted.event.into() };
    let identity = |event: &EmittedEvent| (event.event, event.origin, event.location);
    if !context.events.iter().any(|other| identity(other) == identity(&emitted)) {
        context.events.push(emitted);
    }
    Ok(())
}

fn event_location(context: &mut ScriptContext, place: CellArgument) -> ScriptResult<EventLocation> {
    let slot = if let CellArgument::Entity(entity) = place { context.viewpoint().slot(entity) } else { None };
    match slot {
        Some(slot) => Ok(context.world.entity(slot).into()),
        None => context.cell_of(place).map(EventLocation::from),
    }
}

fn parse_text(context: &ScriptContext, value: &ScriptValue) -> ScriptResult<Vec<TextPiece>> {
    match value {
        ScriptValue::Text(text) => Ok(context.rules().placeholders().for_layer(context.caller).parse(text.as_str())?),
        ScriptValue::Int(_) | ScriptValue::Float(_) => Ok(vec![TextPiece::Text(value.to_dynamic().to_string())]),
        _ => Err(type_mismatch("text or a number", value)),
    }
}

fn end(context: &mut ScriptContext, outcome: Outcome, reason: &str) -> ScriptResult<()> {
    context.world_mut()?.end(Ending { outcome, reason: printable(reason, 200).into() });
    Ok(())
}

fn clear(context: &mut ScriptContext, cell: Cell, kinds: KindSet) -> ScriptResult<()> {
    let present = context.world.kinds_at(cell) & kinds;
    let planes: Vec<PlaneId> = present.iter().filter_map(|kind| context.rules().kinds[kind].plane).collect();
    let keys = entities_at(context, cell, kinds)?;
    let world = context.world_mut()?;
    for plane in planes {
        world.set_tile(plane, cell, KindId::NOTHING);
    }
    for key in keys {
        if let Some(slot) = world.slot_of(key) {
            world.remove(slot);
        }
    }
    Ok(())
}
