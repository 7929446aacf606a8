//! Areas: sets of cells, for questions about the whole board.

use rhai::Dynamic;

use super::Registry;
use crate::script::convert::{AreaHandle, GameHandle};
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
