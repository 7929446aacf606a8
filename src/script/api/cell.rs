//! Cells.

use rhai::{Array, Dynamic, ImmutableString};

use super::Registry;
use crate::script::convert;
use crate::script::reads::{Place, Read, Test};
use crate::script::stage::{Api, Stage};
use crate::world::{Cell, EntityKey, KindId, KindSet, Way};

pub fn register(api: &mut Registry) {
    getter!(api, "x", |stage, place: Place| Ok(stage.cell(place)?.x));
    getter!(api, "y", |stage, place: Place| Ok(stage.cell(place)?.y));
    getter!(api, "on_board", |stage, place: Place| stage.test(Test::Open(place, KindSet::EMPTY)));
    getter!(api, "neighbours", |stage, place: Place| {
        Way::ALL.into_iter().map(|way| stage.next(place, way)).collect::<Api<Vec<_>>>()
    });
    getter!(api, "around", |stage, place: Place| {
        let offsets = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))).filter(|&offset| offset != (0, 0));
        offsets.map(|(dx, dy)| stage.offset(place, dx, dy)).collect::<Api<Vec<_>>>()
    });
    function!(api, "next", |stage, place: Place, way: Dynamic| stage.next(place, convert::way(&way)?));
    function!(api, "offset", |stage, place: Place, dx: i64, dy: i64| stage.offset(place, dx, dy));
    function!(api, "ahead", |stage, place: Place, way: Dynamic, cells: i64| {
        let (dx, dy) = convert::optional_way(&way)?.map_or((0, 0), Way::delta);
        stage.offset(place, cells.saturating_mul(dx.into()), cells.saturating_mul(dy.into()))
    });
    function!(api, "distance", |stage, place: Place, other: Dynamic| {
        Ok((stage.cell(place)?.distance_squared(stage.cell_of(&other)?) as f64).sqrt())
    });
    function!(api, "steps_to", |stage, place: Place, other: Dynamic| {
        let (dx, dy) = stage.shape().delta(stage.cell(place)?, stage.cell_of(&other)?);
        Ok(dx.abs() + dy.abs())
    });
    function!(api, "nearest", |stage, place: Place, others: Array| {
        let from = stage.cell(place)?;
        stage.charge(others.len())?;
        let distances =
            others.iter().map(|other| Ok(from.distance_squared(stage.cell_of(other)?))).collect::<Api<Vec<_>>>()?;
        Ok(others.into_iter().zip(distances).min_by_key(|&(_, distance)| distance).map(|(other, _)| other))
    });

    function!(api, "has", |stage, place: Place, kinds: Dynamic| stage.test(Test::Has(place, stage.kinds(&kinds)?)));
    function!(api, "is_next_to", |stage, place: Place, kinds: Dynamic| stage
        .test(Test::NextTo(place, stage.kinds(&kinds)?)));
    function!(api, "kind_on", |stage, place: Place, layer: ImmutableString| {
        let kinds = &stage.rules().kinds;
        stage.read(Read::KindIn(place, kinds.layers[kinds.layer(&layer)?].kinds))
    });
    function!(api, "entity", |stage, place: Place, kinds: Dynamic| stage
        .read(Read::EntityIn(place, stage.entity_kinds(&kinds)?)));
    function!(api, "entities", |stage, place: Place, kinds: Dynamic| {
        let (cell, kinds) = (stage.cell(place)?, stage.entity_kinds(&kinds)?);
        let keys = entities_at(stage, cell, kinds)?;
        stage.read_unrepeatable(|rules| {
            (format!("{cell} holds which {}", rules.kinds.describe(kinds)), format!("{} found", keys.len()))
        });
        Ok(keys)
    });
    function!(api, "clear", |stage, place: Place, kinds: Dynamic| {
        let (cell, kinds) = (stage.cell(place)?, stage.kinds(&kinds)?);
        clear(stage, cell, kinds)
    });
}

pub(super) fn clear(stage: &mut Stage, cell: Cell, kinds: KindSet) -> Api<()> {
    let present = stage.world.kinds_at(cell) & kinds;
    let planes: Vec<usize> = present.iter().filter_map(|kind| stage.rules().kinds[kind].plane).collect();
    let keys = entities_at(stage, cell, kinds)?;
    let world = stage.world_mut()?;
    planes.into_iter().for_each(|plane| world.set_tile(plane, cell, KindId::NOTHING));
    for key in keys {
        world.slot_of(key).into_iter().for_each(|slot| world.remove(slot));
    }
    Ok(())
}

/// In acting order.
fn entities_at(stage: &Stage, cell: Cell, kinds: KindSet) -> Api<Vec<EntityKey>> {
    let mut keys = stage.array(stage.world.entities_at(cell, kinds).map(|entity| entity.key))?;
    keys.sort_unstable();
    Ok(keys)
}
