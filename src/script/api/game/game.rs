//! `game`.

use std::rc::Rc;

use crate::limits;
use crate::pack::{Clock, EventId, TextPiece};
use crate::script::api::board::entities_at;
use crate::script::api::declare::{Anything, Cells, EntityKinds, HookName, KindOrName, Section, Text, declare};
use crate::script::context::{CellArgument, ScriptContext};
use crate::script::link::OF_GAME;
use crate::script::value::{
    AreaHandle, BoardHandle, CellRef, EmittedEvent, EventLocation, GameHandle, Made, Query, ScriptResult, ScriptValue,
    SettingsHandle, StepKind, Unchanging, mismatch,
};
use crate::source::printable;
use crate::world::{Area, BoardOrigin, Cell, Ending, EntityKey, KindId, KindSet, Outcome, PlaneId, Presence};

pub fn reading() -> Section {
    let kinds = Unchanging::default();
    let actions = Unchanging::default();
    let declarations = declare!(
        /// The number of the tick under way, from 1; 0 before the first.
        #[api(Getter)]
        fn tick(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Made<i64>> {
            context.answer(Query::Tick)
        }

        /// The settings, each as a property: `game.settings.speed`.
        #[api(Getter)]
        fn settings(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<SettingsHandle> {
            Ok(SettingsHandle)
        }

        /// The board.
        #[api(Getter)]
        fn board(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<BoardHandle> {
            Ok(BoardHandle)
        }

        /// Whether the board came from a map.
        #[api(Getter)]
        fn has_map(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<bool> {
            let level_progress = context.world.state().level_progress.as_ref();
            Ok(level_progress
                .map_or(context.setup.map.is_some(), |level_progress| level_progress.origin != BoardOrigin::Blank))
        }

        /// Every kind, in acting order.
        #[api(Getter)]
        fn kinds(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Made<Vec<KindId>>> {
            Ok(kinds.get(|| context.rules().kinds.iter().map(|(id, _)| id).collect()))
        }

        /// The names of the ruleset's actions.
        #[api(Getter)]
        fn actions(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<Made<Vec<String>>> {
            Ok(actions.get(|| context.rules().actions.iter().map(|action| action.name.clone()).collect()))
        }

        /// The kind of that name.
        #[api(Method)]
        fn kind(context: &mut ScriptContext, game: GameHandle, name: KindOrName) -> ScriptResult<KindId> {
            Ok(name)
        }

        /// A cell by column and row.
        #[api(Method)]
        fn cell(context: &mut ScriptContext, game: GameHandle, x: i64, y: i64) -> ScriptResult<CellRef> {
            context.offset(CellRef::At(Cell::default()), x, y)
        }

        /// The first such entity on the board, or `()`. Asking for a tile is an error, here and in `all` and `entity`.
        #[api(Method)]
        fn first(
            context: &mut ScriptContext,
            game: GameHandle,
            kinds: EntityKinds,
        ) -> ScriptResult<Made<Option<EntityKey>>> {
            context.answer(Query::First(kinds))
        }

        /// Such entities on the board, in acting order.
        #[api(Method)]
        fn all(context: &mut ScriptContext, game: GameHandle, kinds: EntityKinds) -> ScriptResult<Vec<EntityKey>> {
            list(context, kinds, Presence::OnBoard)
        }

        /// Such entities on the bench.
        #[api(Method)]
        fn benched(context: &mut ScriptContext, game: GameHandle, kinds: EntityKinds) -> ScriptResult<Vec<EntityKey>> {
            list(context, kinds, Presence::Benched)
        }

        /// How many such tiles and entities are on the board.
        #[api(Method)]
        fn count(context: &mut ScriptContext, game: GameHandle, kinds: KindSet) -> ScriptResult<Made<i64>> {
            context.answer(Query::Count(kinds))
        }

        /// Those cells as an area.
        #[api(Method)]
        fn area(context: &mut ScriptContext, game: GameHandle, cells: Cells) -> ScriptResult<AreaHandle> {
            context.area(cells)
        }
    );
    Section { title: "The game", introduction: "", declarations }
}

pub fn changing() -> Section {
    let declarations = declare!(
        /// Creates an entity and returns it, or lays a tile over any on its layer and returns `()`.
        #[api(Method)]
        fn create(
            context: &mut ScriptContext,
            game: GameHandle,
            kind: KindOrName,
            place: CellArgument,
        ) -> ScriptResult<Option<EntityKey>> {
            let cell = context.cell_on_board(place)?;
            add(context, kind, cell)
        }

        /// Creates that many on random cells that are empty on the kind's layer and not blocked to it.
        /// Too few cells is an error.
        #[api(Method)]
        fn scatter(context: &mut ScriptContext, game: GameHandle, kind: KindOrName, count: i64) -> ScriptResult<()> {
            scatter(context, kind, count, None)
        }

        #[api(Method)]
        fn scatter(
            context: &mut ScriptContext,
            game: GameHandle,
            kind: KindOrName,
            count: i64,
            cells: Cells,
        ) -> ScriptResult<()> {
            let within = context.area(cells)?;
            scatter(context, kind, count, Some(&within))
        }

        /// Creates one on each cell. Cells off the board are ignored.
        #[api(Method)]
        fn fill(context: &mut ScriptContext, game: GameHandle, kind: KindOrName, cells: Cells) -> ScriptResult<()> {
            let area = context.area(cells)?;
            context.charge_for_board()?;
            for number in area.ones() {
                add(context, kind, context.grid_size().cell(number))?;
            }
            Ok(())
        }

        /// Ends the game, as the first player sees it. The first ending stands.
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

        /// Announces one of the ruleset's `events`.
        #[api(Method)]
        fn emit(context: &mut ScriptContext, game: GameHandle, event: EventId) -> ScriptResult<()> {
            announce(context, event.into())
        }

        /// The same at a place, where its [effect](art.md#effects) shows, with that text or number in place of its own.
        /// The text takes the HUD's placeholders.
        #[api(Method)]
        fn emit_at(
            context: &mut ScriptContext,
            game: GameHandle,
            event: EventId,
            place: CellArgument,
        ) -> ScriptResult<()> {
            let spot = spot_of(context, place)?;
            announce(context, EmittedEvent { event, spot: Some(spot), text: None })
        }

        #[api(Method)]
        fn emit_at(
            context: &mut ScriptContext,
            game: GameHandle,
            event: EventId,
            place: CellArgument,
            text: Anything,
        ) -> ScriptResult<()> {
            let spot = spot_of(context, place)?;
            let text = pieces_of(context, text)?;
            announce(context, EmittedEvent { event, spot: Some(spot), text: Some(text.into()) })
        }

        /// Leaves out the rest of this tick, such as the monsters' turn after a key that did nothing.
        /// The hook itself runs on, and timers that were due wait a tick.
        #[api(Method)]
        fn stop_tick(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<()> {
            context.expect_hook()?;
            context.is_tick_stopped = true;
            Ok(())
        }

        /// Asks for another [step of this turn](ticks.md#staged-turns), with no key. In it the entities act and
        /// `end_tick` runs, or else only `hook(game)`.
        #[api(Method)]
        fn again(context: &mut ScriptContext, game: GameHandle) -> ScriptResult<()> {
            ask_for(context, StepKind::Moves)
        }

        #[api(Method)]
        fn again(context: &mut ScriptContext, game: GameHandle, hook: HookName) -> ScriptResult<()> {
            let hook = context.hook(hook, OF_GAME)?;
            ask_for(context, StepKind::Hook(hook))
        }

        /// Removes such tiles and entities from there.
        #[api(Method)]
        fn clear(context: &mut ScriptContext, cell: CellRef, kinds: KindSet) -> ScriptResult<()> {
            let cell = context.cell(cell)?;
            clear(context, cell, kinds)
        }

        #[api(Method)]
        fn clear(context: &mut ScriptContext, area: AreaHandle, kinds: KindSet) -> ScriptResult<()> {
            context.expect_hook()?;
            context.charge_for_board()?;
            for number in area.ones() {
                if !context.world.is_open_at(number, kinds) {
                    clear(context, context.grid_size().cell(number), kinds)?;
                }
            }
            Ok(())
        }
    );
    Section { title: "Changing the game", introduction: Section::HOOKS_ONLY, declarations }
}

fn list(context: &mut ScriptContext, kinds: KindSet, presence: Presence) -> ScriptResult<Vec<EntityKey>> {
    let keys = context.array(context.world.entities_of(kinds, presence).map(|entity| entity.key))?;
    context.read_unrepeatable("`all` or `benched`", |context| {
        (format!("list of {}", context.rules().kinds.describe(kinds)), format!("{} found", keys.len()))
    });
    Ok(keys)
}

/// Lays a tile or creates an entity, on a cell of the board.
fn add(context: &mut ScriptContext, kind: KindId, cell: Cell) -> ScriptResult<Option<EntityKey>> {
    if kind == KindId::NOTHING {
        return Err("`nothing` cannot be created; `cell.clear(kinds)` empties a cell".into());
    }
    context.meter.poll()?;
    context.expect_hook()?;
    Ok(context.setup.rules.kinds.add_to(Rc::make_mut(&mut context.world), kind, cell)?)
}

/// Draws from the list of free cells, so a full board takes no longer than an empty one.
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
        let cell = grid_size.cell(free.swap_remove(context.random.below(free.len() as u64) as usize));
        add(context, id, cell)?;
    }
    Ok(())
}

/// Once for each place. Past the limit, an event is still heard, but has no place.
fn announce(context: &mut ScriptContext, emitted_event: EmittedEvent) -> ScriptResult<()> {
    context.expect_hook()?;
    let emitted_event = if context.events.len() < limits::EFFECTS { emitted_event } else { emitted_event.event.into() };
    if !context.events.iter().any(|known| known.event == emitted_event.event && known.spot == emitted_event.spot) {
        context.events.push(emitted_event);
    }
    Ok(())
}

fn spot_of(context: &mut ScriptContext, place: CellArgument) -> ScriptResult<EventLocation> {
    let slot = if let CellArgument::Entity(entity) = place { context.viewpoint().slot(entity) } else { None };
    match slot {
        Some(slot) => Ok(context.world.entity(slot).into()),
        None => context.cell_of(place).map(EventLocation::from),
    }
}

fn pieces_of(context: &ScriptContext, value: &ScriptValue) -> ScriptResult<Vec<TextPiece>> {
    match value {
        ScriptValue::Text(text) => Ok(context.rules().vocabulary().for_layer(context.caller).parse(text.as_str())?),
        ScriptValue::Int(_) | ScriptValue::Float(_) => Ok(vec![TextPiece::Text(value.to_dynamic().to_string())]),
        _ => Err(mismatch("text or a number", value)),
    }
}

fn ask_for(context: &mut ScriptContext, step: StepKind) -> ScriptResult<()> {
    context.expect_hook()?;
    if context.rules().clock != Clock::Turns {
        return Err("only a turn has further steps; in real time, start a timer".into());
    }
    if !context.steps.contains(&step) {
        context.steps.push(step);
    }
    Ok(())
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
