//! Entities: `me`, and any other.

use crate::pack::Clock;
use crate::script::api::declare::{Anything, Cells, Section, WayOrName, WayOrNothing, declare};
use crate::script::context::{CellArgument, ScriptContext, cells_in, convert};
use crate::script::value::{CellRef, EntityRef, Field, Made, Predicate, Query, ScriptResult, ScriptValue};
use crate::world::{Area, Cell, KindId, KindSet, PathQuery, Route, Speed, Value, Way};

pub fn reading() -> Section {
    let declarations = declare!(
        /// A number that no other entity of this game ever has.
        #[api(Getter)]
        fn id(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<i64> {
            context.note_id_read();
            Ok(context.key(me)?.id.into())
        }

        /// Its kind.
        #[api(Getter)]
        fn kind(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<KindId> {
            Ok(me.kind())
        }

        /// Whether it is one of those kinds.
        #[api(Method)]
        fn is_a(context: &mut ScriptContext, me: EntityRef, kinds: KindSet) -> ScriptResult<bool> {
            Ok(kinds.contains(me.kind()))
        }

        /// The cell that it occupies.
        #[api(Getter)]
        fn cell(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<CellRef> {
            context.cell_under(me)
        }

        /// The cell where it was created.
        #[api(Getter)]
        fn home(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Made<Cell>> {
            context.answer(Query::Field(me, Field::Home))
        }

        /// Its direction, or `()`. A hook can set it; between cells, only to turn it around.
        #[api(Getter)]
        fn heading(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Made<Option<Way>>> {
            context.answer(Query::Field(me, Field::Heading))
        }

        #[api(Setter)]
        fn heading(context: &mut ScriptContext, me: EntityRef, way: WayOrNothing) -> ScriptResult<()> {
            way.map(|way| context.rules().board.check_way(way)).transpose()?;
            let (world, slot) = context.entity_mut(me)?;
            let entity = world.entity_mut(slot);
            if !entity.position.allows(way) {
                return Err("between two cells an entity can only turn around; check `is_aligned` first".into());
            }
            // A step that was found open for the old heading says nothing about the new one.
            entity.pushed &= entity.heading == way;
            entity.heading = way;
            Ok(())
        }

        /// Pixels a tick. A hook can set it from 0 to 16, or to `()` for its kind's own.
        #[api(Getter)]
        fn speed(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<f64> {
            match context.read(Query::Field(me, Field::Speed))? {
                Value::Int(units) => Ok(Speed(units as u16).pixels()),
                _ => Ok(context.setup.speeds[me.kind().index()].pixels()),
            }
        }

        #[api(Setter)]
        fn speed(context: &mut ScriptContext, me: EntityRef, pixels: Anything) -> ScriptResult<()> {
            let speed = if pixels.is_nothing() { None } else { Some(Speed::from_pixels(convert::decimal(pixels)?)?) };
            let (world, slot) = context.entity_mut(me)?;
            world.entity_mut(slot).speed = speed;
            Ok(())
        }

        /// False once it is benched or removed. Most other uses of a removed entity are errors.
        #[api(Getter)]
        fn in_play(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Made<bool>> {
            context.answer(Query::InPlay(me))
        }

        /// Whether it stands exactly on a cell.
        #[api(Getter)]
        fn is_aligned(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Made<bool>> {
            context.answer(Query::Field(me, Field::Aligned))
        }

        /// The kind on its own layer in the next cell that way.
        #[api(Method)]
        fn look(context: &mut ScriptContext, me: EntityRef, way: WayOrName) -> ScriptResult<KindId> {
            let here = context.cell_under(me)?;
            let kinds = &context.rules().kinds;
            Ok(context.kind_in(context.next(here, way)?, kinds.layers[kinds[me.kind()].layer].kinds))
        }

        /// Whether that cell is on the board and free of its `blocked_by`. False for `()`.
        #[api(Method)]
        fn can_step(context: &mut ScriptContext, me: EntityRef, way: WayOrNothing) -> ScriptResult<bool> {
            way.map_or(Ok(false), |way| can_step(context, me, way))
        }

        /// The directions that it can step in.
        #[api(Getter)]
        fn open_ways(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Vec<Way>> {
            let mut open = Vec::new();
            for &way in context.rules().board.ways() {
                if can_step(context, me, way)? {
                    open.push(way);
                }
            }
            Ok(open)
        }

        /// Every cell that it could walk to.
        #[api(Getter)]
        fn reach(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Area> {
            let start = context.cell_of(CellArgument::Entity(me))?;
            context.charge_for_board()?;
            let blockers = context.rules().kinds[me.kind()].blocked_by;
            let is_open = |number| context.world.is_open_at(number, blockers);
            let (_, reach) = context.grid_size().explore(start, context.rules().board.ways(), is_open, |_| false);
            context.read_unrepeatable("`reach`", |_| (format!("reach from {start}"), cells_in(&reach)));
            Ok(reach)
        }

        /// The first step of a shortest walk to any of `cells`, never entering `avoid`. It is `()` when there is no
        /// walk, or it is already there. The last step may be into a cell that blocks it, unless `cells` is an area.
        #[api(Method)]
        fn way_to(context: &mut ScriptContext, me: EntityRef, cells: Cells) -> ScriptResult<Option<Way>> {
            Ok(route(context, me, cells, None)?.and_then(|route| route.first))
        }

        #[api(Method)]
        fn way_to(context: &mut ScriptContext, me: EntityRef, cells: Cells, avoid: Cells) -> ScriptResult<Option<Way>> {
            Ok(route(context, me, cells, Some(avoid))?.and_then(|route| route.first))
        }

        /// The number of steps in a shortest walk, or `()` when there is none.
        #[api(Method)]
        fn walk_length(context: &mut ScriptContext, me: EntityRef, cells: Cells) -> ScriptResult<Option<usize>> {
            Ok(route(context, me, cells, None)?.map(|route| route.steps))
        }

        #[api(Method)]
        fn walk_length(
            context: &mut ScriptContext,
            me: EntityRef,
            cells: Cells,
            avoid: Cells,
        ) -> ScriptResult<Option<usize>> {
            Ok(route(context, me, cells, Some(avoid))?.map(|route| route.steps))
        }
    );
    Section { title: "Entities", introduction: "These work on any entity, not only `me`.", declarations }
}

pub fn changing() -> Section {
    let declarations = declare!(
        /// Turns it and sets it off, and says whether the way was open. In turns it moves at once, and in real time
        /// when it next acts, if the way is still open then. Between cells it does nothing.
        #[api(Method)]
        fn step(context: &mut ScriptContext, me: EntityRef, way: WayOrName) -> ScriptResult<bool> {
            context.rules().board.check_way(way)?;
            let clock = context.rules().clock;
            let blockers = context.rules().kinds[me.kind()].blocked_by;
            let (world, slot) = context.entity_mut(me)?;
            let entity = *world.entity(slot);
            if !entity.is_on_board() || !entity.position.is_aligned() {
                return Ok(false);
            }
            let next = world.face(slot, way, blockers);
            world.entity_mut(slot).pushed = next.is_some() && clock == Clock::RealTime;
            if let Some(cell) = next.filter(|_| clock == Clock::Turns) {
                world.hop(slot, cell);
                context.arrivals.push(entity.key);
            }
            Ok(next.is_some())
        }

        /// Makes it jump there, from the bench too. A jump runs no `on_enter` and no `on_contact`, though under
        /// `"after_all_moves"` whatever then shares its cell touches it as usual. `me.place(me)` cuts a step short.
        #[api(Method)]
        fn place(context: &mut ScriptContext, me: EntityRef, place: CellArgument) -> ScriptResult<()> {
            let cell = context.cell_on_board(place)?;
            context.entity_mut(me).map(|(world, slot)| world.place(slot, cell))
        }

        /// Makes it jump to exactly where the other is, even between cells, with the other's heading.
        /// At the same speed it rides along.
        #[api(Method)]
        fn place_on(context: &mut ScriptContext, me: EntityRef, other: EntityRef) -> ScriptResult<()> {
            let (_, carrier) = context.entity_mut(other)?;
            context.entity_mut(me).map(|(world, slot)| world.place_on(slot, carrier))
        }

        /// Takes it off the board, keeping its variables and its place in the order. It does not act, and gets no
        /// `on_press`.
        #[api(Method)]
        fn bench(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<()> {
            context.entity_mut(me).map(|(world, slot)| world.bench(slot))
        }

        /// Puts it at home with its first heading, speed and variables, and no timers.
        #[api(Method)]
        fn reset(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<()> {
            let kind = &context.rules().kinds[me.kind()];
            let heading = kind.heading;
            let values = kind.values.clone();
            context.has_called_reset = true;
            let (world, slot) = context.entity_mut(me)?;
            Ok(world.reset(slot, heading, &values.raw)?)
        }

        /// Removes it for good, with its timers.
        #[api(Method)]
        fn remove(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<()> {
            context.entity_mut(me).map(|(world, slot)| world.remove(slot))
        }
    );
    Section { title: "Changing an entity", introduction: Section::HOOKS_ONLY, declarations }
}

fn can_step(context: &mut ScriptContext, entity: EntityRef, way: Way) -> ScriptResult<bool> {
    context.rules().board.check_way(way)?;
    let here = context.cell_under(entity)?;
    Ok(context.test(Predicate::Open(context.next(here, way)?, context.rules().kinds[entity.kind()].blocked_by)))
}

fn route(
    context: &mut ScriptContext,
    walker: EntityRef,
    goal: &ScriptValue,
    avoid: Option<&ScriptValue>,
) -> ScriptResult<Option<Route>> {
    // An area is often all that is left of the board, walls included, so only a goal that was named may be shut.
    let may_end_shut = !matches!(goal, ScriptValue::Area(_));
    let start = context.cell_of(CellArgument::Entity(walker))?;
    let goal = context.region(goal)?;
    let avoided = avoid.map(|avoid| context.region(avoid)).transpose()?.unwrap_or_default();
    context.charge_for_board()?;
    let blockers = context.rules().kinds[walker.kind()].blocked_by;
    let path_query = PathQuery { goal, avoided, blockers, may_end_shut, ways: context.rules().board.ways() };
    let route = context.world.shortest_walk(start, &path_query);
    context.read_unrepeatable("`way_to` or `walk_length`", |context| {
        let found = route
            .as_ref()
            .map(|route| format!("{} steps, {} first", route.steps, route.first.map_or("none", Way::name)));
        let goals = cells_in(&context.world.area_in(&path_query.goal));
        (format!("shortest walk from {start} to {goals}"), found.unwrap_or("none".to_owned()))
    });
    Ok(route)
}
