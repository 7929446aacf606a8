//! Areas: sets of cells, for questions about the whole board.

use std::any::TypeId;

use rhai::Dynamic;

use super::Registry;
use crate::script::convert::{AreaHandle, GameHandle, IntoScript};
use crate::world::Area;

pub fn register(api: &mut Registry) {
    function!(api, "area", |stage, _: GameHandle, of: Dynamic| stage.area(&of).map(Dynamic::from));
    getter!(api, "len", |stage, area: AreaHandle| stage.charge(area.len() / 4096).map(|()| area.count_ones(..)));
    getter!(api, "is_empty", |_, area: AreaHandle| Ok(area.is_clear()));
    getter!(api, "first", |stage, area: AreaHandle| Ok(area.minimum().map(|number| stage.shape().cell(number))));
    getter!(api, "cells", |stage, area: AreaHandle| stage.array(area.ones().map(|number| stage.shape().cell(number))));
    getter!(api, "grown", |stage, area: AreaHandle| stage.charge_for_board().map(|()| stage.shape().grown(&area)));
    function!(api, "contains", |stage, area: AreaHandle, place: Dynamic| {
        let cell = stage.cell_of(&place)?;
        Ok(stage.shape().number(cell).is_some_and(|number| area[number]))
    });
    function!(api, "connected_to", |stage, area: AreaHandle, place: Dynamic| {
        let start = stage.cell_of(&place)?;
        stage.charge_for_board()?;
        let is_inside = stage.shape().number(start).is_some_and(|number| area[number]);
        Ok(if is_inside {
            stage.shape().explore(start, |number| area[number], None).1
        } else {
            Area::with_capacity(area.len())
        })
    });
    function!(api, "clear", |stage, area: AreaHandle, kinds: Dynamic| {
        let kinds = stage.kinds(&kinds)?;
        stage.world_mut()?;
        stage.charge_for_board()?;
        area.ones().try_for_each(|number| super::cell::clear(stage, stage.shape().cell(number), kinds))
    });
    let shape = api.stage.borrow().shape();
    api.module.set_iter(TypeId::of::<AreaHandle>(), move |area| {
        let numbers = Area::clone(&area.cast::<AreaHandle>()).into_ones();
        Box::new(numbers.map(move |number| shape.cell(number).into_script()))
    });
    let operators =
        [("&", Area::intersect_with as fn(&mut Area, &Area)), ("|", Area::union_with), ("-", Area::difference_with)];
    for (operator, combine) in operators {
        function!(api, operator, |stage, area: AreaHandle, other: Dynamic| {
            stage.charge(area.len() / 4096)?;
            let mut result = Area::clone(&area);
            combine(&mut result, &*stage.area(&other)?);
            Ok(result)
        });
    }
}
