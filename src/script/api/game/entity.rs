//! The API of an entity: its properties, finding paths for it, and moving or removing it.

use crate::pack::Clock;
use crate::script::api::declare::{Anything, Cells, Section, WayOrName, WayOrNothing, declare};
use crate::script::context::{CellArgument, ScriptContext, convert, describe_area};
use crate::script::value::{CellRef, EntityField, EntityRef, Predicate, Query, ScriptResult, ScriptValue, Typed};
use crate::world::{Area, Cell, KindId, KindSet, PathQuery, Route, Speed, Value, Way};

pub fn reading() -> Section {
    let declarations = declare!(
        /// The entity's id, a number that no other entity in this game ever has.
        #[api(Getter)]
        fn id(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<i64> {
            context.note_id_read();
            Ok(context.key(me)?.id.into())
        }

        /// The entity's kind.
        #[api(Getter)]
        fn kind(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<KindId> {
            Ok(me.kind())
        }

        /// Whether the entity is of one of `kinds`. A name also covers the kinds that are `like` it or tagged with it.
        #[api(Method)]
        fn is_a(context: &mut ScriptContext, me: EntityRef, kinds: KindSet) -> ScriptResult<bool> {
            Ok(kinds.contains(me.kind()))
        }

        /// The cell that the entity occupies. Between two cells, that is the one under its centre.
        #[api(Getter)]
        fn cell(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<CellRef> {
            context.cell_under(me)
        }

        /// The cell where the entity was created.
        #[api(Getter)]
        fn home(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Typed<Cell>> {
            context.read_typed(Query::Field(me, EntityField::Home))
        }

        /// The direction that the entity faces, or `()`. A hook can set it, but between cells only to turn it around.
        #[api(Getter)]
        fn heading(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Typed<Option<Way>>> {
            context.read_typed(Query::Field(me, EntityField::Heading))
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

        /// The entity's speed in pixels per tick. A hook can set it from 0 to 16, or to `()` for its kind's speed.
        #[api(Getter)]
        fn speed(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<f64> {
            match context.read(Query::Field(me, EntityField::Speed))? {
                Value::Int(units) => Ok(Speed(units as u16).pixels()),
                _ => Ok(context.setup.speeds[me.kind().index()].pixels()),
            }
        }

        #[api(Setter)]
        fn speed(context: &mut ScriptContext, me: EntityRef, pixels: Anything) -> ScriptResult<()> {
            let speed = if pixels.is_nothing() { None } else { Some(Speed::from_pixels(convert::float(pixels)?)?) };
            let (world, slot) = context.entity_mut(me)?;
            world.entity_mut(slot).speed = speed;
            Ok(())
        }

        /// Whether the entity is neither benched nor removed. Most other uses of a removed entity are errors.
        #[api(Getter)]
        fn in_play(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Typed<bool>> {
            context.read_typed(Query::InPlay(me))
        }

        /// Whether the entity stands exactly on a cell, and is not between two.
        #[api(Getter)]
        fn is_aligned(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Typed<bool>> {
            context.read_typed(Query::Field(me, EntityField::Aligned))
        }

        /// The kind in the next cell in the direction `way`, on the entity's own layer: `me.look(UP) == "crate"`.
        #[api(Method)]
        fn look(context: &mut ScriptContext, me: EntityRef, way: WayOrName) -> ScriptResult<KindId> {
            let here = context.cell_under(me)?;
            let kinds = &context.rules().kinds;
            Ok(context.kind_in(context.next(here, way)?, kinds.layers[kinds[me.kind()].layer].kinds))
        }

        /// Whether the entity can step in the direction `way`: the next cell is on the board, and holds nothing that is
        /// in its kind's `blocked_by`. It is false if `way` is `()`.
        #[api(Method)]
        fn can_step(context: &mut ScriptContext, me: EntityRef, way: WayOrNothing) -> ScriptResult<bool> {
            way.map_or(Ok(false), |way| can_step(context, me, way))
        }

        /// An array of the directions in which the entity can step.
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

        /// An area with every cell that the entity could walk to.
        #[api(Getter)]
        fn reach(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<Area> {
            let start = context.cell_of(CellArgument::Entity(me))?;
            context.charge_for_board()?;
            let blockers = context.rules().kinds[me.kind()].blocked_by;
            let is_open = |index| context.world.is_open_at(index, blockers);
            let ways = context.rules().board.ways();
            let (_, reach) = context.grid_size().breadth_first_search(start, ways, is_open, |_| false);
            context.read_uncacheable("`reach`", |_| (format!("reach from {start}"), describe_area(&reach)));
            Ok(reach)
        }

        /// The direction of the first step on a shortest walk to any of `cells` that never enters `avoid`:
        /// `me.way_to("coin", "trap")`. It is `()` if there is no such walk, or the entity is already there. The walk
        /// may end in a cell that blocks the entity, unless `cells` is an area.
        #[api(Method)]
        fn way_to(
            context: &mut ScriptContext,
            me: EntityRef,
            cells: Cells,
            avoid: Option<Cells>,
        ) -> ScriptResult<Option<Way>> {
            Ok(route(context, me, cells, avoid)?.and_then(|route| route.first_step))
        }

        /// The number of steps in a shortest walk to any of `cells` that never enters `avoid`, or else `()`.
        #[api(Method)]
        fn walk_length(
            context: &mut ScriptContext,
            me: EntityRef,
            cells: Cells,
            avoid: Option<Cells>,
        ) -> ScriptResult<Option<usize>> {
            Ok(route(context, me, cells, avoid)?.map(|route| route.steps))
        }
    );
    Section { title: "Entities", introduction: "These work on any entity, not only `me`.", declarations }
}

pub fn changing() -> Section {
    let declarations = declare!(
        /// Turns the entity to `way`, starts a step, and returns whether the way was open. In a game of turns it moves
        /// at once. In real time it moves when it next acts, if the way is still open. Between cells, nothing happens.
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
            if let (Some(cell), Clock::Turns) = (next, clock) {
                world.hop(slot, cell);
                context.arrivals.push(entity.key);
            }
            Ok(next.is_some())
        }

        /// Moves the entity straight to `place`, even from the bench. This calls neither `on_enter` nor `on_contact`,
        /// though `"after_all_moves"` then finds a shared cell as usual. `me.place(me)` cuts a step short.
        #[api(Method)]
        fn place(context: &mut ScriptContext, me: EntityRef, place: CellArgument) -> ScriptResult<()> {
            let cell = context.cell_on_board(place)?;
            context.entity_mut(me).map(|(world, slot)| world.place(slot, cell))
        }

        /// Moves the entity to exactly where `other` is, even between cells, and gives it the same heading. If the two
        /// have the same speed, it then rides along.
        #[api(Method)]
        fn place_on(context: &mut ScriptContext, me: EntityRef, other: EntityRef) -> ScriptResult<()> {
            let (_, carrier) = context.entity_mut(other)?;
            context.entity_mut(me).map(|(world, slot)| world.place_on(slot, carrier))
        }

        /// Takes the entity off the board, until `place` or a similar method brings it back. It keeps its variables and
        /// its position in the acting order, but does not act or get `on_press`.
        #[api(Method)]
        fn bench(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<()> {
            context.entity_mut(me).map(|(world, slot)| world.bench(slot))
        }

        /// Puts the entity back on its `home` cell with its first heading, speed and variables, and stops its timers.
        #[api(Method)]
        fn reset(context: &mut ScriptContext, me: EntityRef) -> ScriptResult<()> {
            let kind = &context.rules().kinds[me.kind()];
            let (heading, values) = (kind.heading, kind.initial_values.clone());
            context.has_called_reset = true;
            let (world, slot) = context.entity_mut(me)?;
            Ok(world.reset(slot, heading, &values.raw)?)
        }

        /// Removes the entity and its timers from the game for good.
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
    // An area often includes walls, as `game.board.area - seen` does, so a walk to one may not end in a blocked cell.
    let may_end_on_blocker = !matches!(goal, ScriptValue::Area(_));
    let start = context.cell_of(CellArgument::Entity(walker))?;
    let goal = context.cell_selector(goal)?;
    let avoided = avoid.map(|avoid| context.cell_selector(avoid)).transpose()?.unwrap_or_default();
    context.charge_for_board()?;
    let blockers = context.rules().kinds[walker.kind()].blocked_by;
    let query = PathQuery { goal, avoided, blockers, may_end_on_blocker, ways: context.rules().board.ways() };
    let route = context.world.shortest_path(start, &query);
    context.read_uncacheable("`way_to` or `walk_length`", |context| {
        let describe =
            |walk: &Route| format!("{} steps, {} first", walk.steps, walk.first_step.map_or("none", Way::name));
        let goals = describe_area(&context.world.selected_area(&query.goal));
        (format!("shortest walk from {start} to {goals}"), route.as_ref().map_or("none".to_owned(), describe))
    });
    Ok(route)
}
