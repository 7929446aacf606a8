//! Entities: `me`, and any other.

use rhai::{Dynamic, ImmutableString};

use super::Registry;
use crate::pack::Clock;
use crate::script::convert::{self, AreaHandle, cells_in};
use crate::script::reads::{Field, Read, Test, Who};
use crate::script::stage::{Api, Stage};
use crate::world::{Player, Route, Speed, Value, Way};

pub const PROPERTIES: [&str; 12] = [
    "id",
    "kind",
    "cell",
    "home",
    "heading",
    "speed",
    "in_play",
    "is_aligned",
    "open_ways",
    "reach",
    "pressed_way",
    "held_ways",
];

pub fn register(api: &mut Registry) {
    getter!(api, "id", |stage, who: Who| Ok(i64::from(stage.key(who)?.id)));
    getter!(api, "kind", |_, who: Who| Ok(who.kind()));
    getter!(api, "cell", |stage, who: Who| stage.place_of(who));
    getter!(api, "in_play", |stage, who: Who| stage.read(Read::InPlay(who)));
    for (name, field) in [("home", Field::Home), ("heading", Field::Heading), ("is_aligned", Field::Aligned)] {
        getter!(api, name, |stage, who: Who| stage.read(Read::Field(who, field)));
    }
    getter!(api, "speed", |stage, who: Who| match stage.read(Read::Field(who, Field::Speed))? {
        Value::Int(units) => Ok(Speed(units as u16).pixels()),
        _ => Ok(stage.setup.speeds[who.kind().index()].pixels()),
    });
    function!(api, "is_a", |stage, who: Who, kinds: Dynamic| Ok(stage.kinds(&kinds)?.contains(who.kind())));
    function!(api, "look", |stage, who: Who, way: Dynamic| {
        let here = stage.place_of(who)?;
        let kinds = &stage.rules().kinds;
        stage.read(Read::KindIn(stage.next(here, convert::way(&way)?)?, kinds.layers[kinds[who.kind()].layer].kinds))
    });
    function!(api, "can_step", |stage, who: Who, way: Dynamic| match convert::optional_way(&way)? {
        Some(way) => can_step(stage, who, way),
        None => Ok(false),
    });
    getter!(api, "open_ways", |stage, who: Who| {
        let open = Way::ALL
            .into_iter()
            .filter_map(|way| can_step(stage, who, way).map(|open| open.then_some(way)).transpose());
        open.collect::<Api<Vec<Way>>>()
    });
    register_walks(api);
    register_input(api);
    register_changes(api);
}

fn can_step(stage: &mut Stage, who: Who, way: Way) -> Api<bool> {
    let here = stage.place_of(who)?;
    stage.test(Test::Open(stage.next(here, way)?, stage.rules().kinds[who.kind()].blocked_by))
}

fn register_walks(api: &mut Registry) {
    getter!(api, "reach", |stage, who: Who| {
        let start = stage.cell_of(&Dynamic::from(who))?;
        stage.charge_for_board()?;
        let blockers = stage.rules().kinds[who.kind()].blocked_by;
        let (_, reach) = stage.shape().explore(start, |number| stage.world.is_open_at(number, blockers), None);
        stage.read_unrepeatable(|_| (format!("reach from {start}"), cells_in(&reach)));
        Ok(reach)
    });
    function!(api, "way_to", |stage, who: Who, goal: Dynamic| Ok(
        route(stage, who, &goal, None)?.map(|route| route.first)
    ));
    function!(api, "way_to", |stage, who: Who, goal: Dynamic, avoid: Dynamic| {
        Ok(route(stage, who, &goal, Some(&avoid))?.map(|route| route.first))
    });
    function!(api, "walk_length", |stage, who: Who, goal: Dynamic| Ok(
        route(stage, who, &goal, None)?.map(|route| route.steps)
    ));
    function!(api, "walk_length", |stage, who: Who, goal: Dynamic, avoid: Dynamic| {
        Ok(route(stage, who, &goal, Some(&avoid))?.map(|route| route.steps))
    });
}

fn route(stage: &mut Stage, who: Who, goal: &Dynamic, avoid: Option<&Dynamic>) -> Api<Option<Route>> {
    // An area is often all that is left of the board, walls included, so only a goal that was named may be shut.
    let may_be_shut = !goal.is::<AreaHandle>();
    let (start, goal) = (stage.cell_of(&Dynamic::from(who))?, stage.area(goal)?);
    let avoid = avoid.map(|avoid| stage.area(avoid)).transpose()?;
    stage.charge_for_board()?;
    let blockers = stage.rules().kinds[who.kind()].blocked_by;
    let is_open = |number: usize| {
        let is_free = stage.world.is_open_at(number, blockers) || may_be_shut && goal[number];
        is_free && !avoid.as_ref().is_some_and(|avoid| avoid[number])
    };
    let (route, _) = stage.shape().explore(start, is_open, Some(&goal));
    stage.read_unrepeatable(|_| {
        let found = route
            .as_ref()
            .map(|route| format!("{} steps, {} first", route.steps, route.first.map_or("none", Way::name)));
        (format!("shortest walk from {start} to {}", cells_in(&goal)), found.unwrap_or("none".to_owned()))
    });
    Ok(route)
}

fn register_input(api: &mut Registry) {
    for (name, read) in [("pressed", Read::Pressed as fn(Player) -> Read), ("holds", Read::Held)] {
        function!(api, name, |stage, who: Who, action: ImmutableString| {
            Ok(buttons(stage, who, read)? >> stage.rules().action(&action)? & 1 == 1)
        });
    }
    getter!(api, "pressed_way", |stage, who: Who| Ok(ways(stage, who, Read::Pressed)?.first().copied()));
    getter!(api, "held_ways", |stage, who: Who| ways(stage, who, Read::Held));
}

/// One bit for each action.
fn buttons(stage: &mut Stage, who: Who, read: fn(Player) -> Read) -> Api<i64> {
    let kind = &stage.rules().kinds[who.kind()];
    let player = kind.player.ok_or_else(|| format!("the kind `{}` has no `player`, so it gets no keys", kind.name))?;
    Ok(if let Value::Int(bits) = stage.read(read(player))? { bits } else { 0 })
}

fn ways(stage: &mut Stage, who: Who, read: fn(Player) -> Read) -> Api<Vec<Way>> {
    let bits = buttons(stage, who, read)?;
    let down = stage.rules().actions.iter().enumerate().filter(|(action, _)| bits >> action & 1 == 1);
    Ok(down.filter_map(|(_, action)| action.way).collect())
}

fn register_changes(api: &mut Registry) {
    setter!(api, "heading", |stage, who: Who, way: Dynamic| {
        let (heading, (world, slot)) = (convert::optional_way(&way)?, stage.entity_mut(who)?);
        let entity = world.entity_mut(slot);
        if !entity.position.allows(heading) {
            return Err("between two cells an entity can only turn around; check `is_aligned` first".to_owned());
        }
        // A step that was found open for the old heading says nothing about the new one.
        entity.pushed &= entity.heading == heading;
        entity.heading = heading;
        Ok(())
    });
    setter!(api, "speed", |stage, who: Who, pixels: Dynamic| {
        let speed = (!pixels.is_unit()).then(|| Speed::from_pixels(convert::decimal(&pixels)?)).transpose()?;
        stage.entity_mut(who).map(|(world, slot)| world.entity_mut(slot).speed = speed)
    });
    function!(api, "step", |stage, who: Who, way: Dynamic| step(stage, who, convert::way(&way)?));
    function!(api, "place", |stage, who: Who, place: Dynamic| {
        let place = stage.place(&place)?;
        let cell = stage.cell_on_board(place)?;
        stage.entity_mut(who).map(|(world, slot)| world.place(slot, cell))
    });
    function!(api, "place_on", |stage, who: Who, other: Who| {
        let carrier = stage.entity_mut(other)?.1;
        stage.entity_mut(who).map(|(world, slot)| world.place_on(slot, carrier))
    });
    function!(api, "remove", |stage, who: Who| stage.entity_mut(who).map(|(world, slot)| world.remove(slot)));
    function!(api, "bench", |stage, who: Who| stage.entity_mut(who).map(|(world, slot)| world.bench(slot)));
    function!(api, "reset", |stage, who: Who| {
        let kind = &stage.rules().kinds[who.kind()];
        let (heading, values) = (kind.heading, kind.values.clone());
        stage.entity_mut(who).map(|(world, slot)| world.reset(slot, heading, &values))
    });
}

fn step(stage: &mut Stage, who: Who, way: Way) -> Api<bool> {
    let (clock, blockers) = (stage.rules().clock, stage.rules().kinds[who.kind()].blocked_by);
    let (world, slot) = stage.entity_mut(who)?;
    let entity = *world.entity(slot);
    if !entity.is_on_board() || !entity.position.is_aligned() {
        return Ok(false);
    }
    let next = world.face(slot, way, blockers);
    world.entity_mut(slot).pushed = next.is_some() && clock == Clock::RealTime;
    if let Some(cell) = next.filter(|_| clock == Clock::Turns) {
        world.hop(slot, cell);
        stage.arrivals.push(entity.key);
    }
    Ok(next.is_some())
}
