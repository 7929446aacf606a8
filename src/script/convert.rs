//! Rhai's values as the world's.

use std::sync::Arc;

use rhai::{Array, Dynamic, ImmutableString};

use super::context::ScriptContext;
use super::error::{ScriptResult, look_up};
use super::intent::Intent;
use super::reads::{CellRef, EntityRef};
use super::types::{AreaHandle, mismatch};
use crate::pack::Rules;
use crate::source::unknown;
use crate::world::{Area, Cell, KindId, KindSet, Way};

/// A copy of the handle inside, if that is what it holds.
pub fn handle<T: Clone + 'static>(value: &Dynamic) -> Option<T> {
    value.read_lock::<T>().map(|inner| inner.clone())
}

pub fn text(value: &Dynamic) -> Option<ImmutableString> {
    handle(value)
}

/// A direction, or the name of one.
pub fn way(value: &Dynamic) -> ScriptResult<Way> {
    match handle(value) {
        Some(way) => Ok(way),
        None => way_named(&text(value).ok_or_else(|| mismatch("a direction", value))?),
    }
}

pub fn way_named(name: &str) -> ScriptResult<Way> {
    look_up(name, |name| Way::named(name).ok_or_else(|| unknown("direction", name, Way::NAMES)))
}

pub fn decimal(value: &Dynamic) -> ScriptResult<f64> {
    value.as_float().or(value.as_int().map(|number| number as f64)).map_err(|_| mismatch("a number", value))
}

/// A kind, or the name of one.
pub fn kind(value: &Dynamic, rules: &Rules) -> ScriptResult<KindId> {
    match handle(value) {
        Some(kind) => Ok(kind),
        None => look_up(&text(value).ok_or_else(|| mismatch("a kind", value))?, |name| rules.kinds.named(name)),
    }
}

/// A kind, the name of a kind or tag, or an array of those. `()` is none, as from a kind that lacks some `data`.
pub fn kinds(value: &Dynamic, rules: &Rules) -> ScriptResult<KindSet> {
    let one = |value: &Dynamic| match (handle::<KindId>(value), text(value)) {
        (Some(kind), _) => Ok(KindSet::from(kind)),
        (None, Some(name)) => look_up(&name, |name| rules.kinds.group(name)),
        (None, None) => Err(mismatch("a kind, a tag or an array of them", value)),
    };
    match value.read_lock::<Array>() {
        Some(items) => items.iter().try_fold(KindSet::EMPTY, |kinds, item| Ok(kinds | one(item)?)),
        None if value.is_unit() => Ok(KindSet::EMPTY),
        None => one(value),
    }
}

/// A cell, or an entity standing for its cell.
#[derive(Clone, Copy)]
pub enum Place {
    Cell(CellRef),
    Entity(EntityRef),
}

pub fn place(value: &Dynamic) -> ScriptResult<Place> {
    let place = handle(value).map(Place::Cell).or_else(|| handle(value).map(Place::Entity));
    place.ok_or_else(|| mismatch("a cell or an entity", value))
}

/// What a decision returned.
pub fn intent(value: &Dynamic, rules: &Rules) -> ScriptResult<Intent> {
    match handle(value) {
        Some(intent) => Ok(intent),
        None if value.is_unit() => Ok(Intent::Stay),
        None if value.is::<Way>() || value.is_string() => Ok(Intent::Move(rules.board.check_way(way(value)?)?)),
        None => Err(mismatch("a decision to return a direction, `act(..)` or ()", value)),
    }
}

/// These conversions read the world, so they are logged and charged like any other read.
impl ScriptContext {
    pub fn cell_ref_of(&mut self, place: Place) -> ScriptResult<CellRef> {
        match place {
            Place::Cell(cell) => Ok(cell),
            Place::Entity(entity) => self.cell_under(entity),
        }
    }

    pub fn cell_of(&mut self, place: Place) -> ScriptResult<Cell> {
        let cell = self.cell_ref_of(place)?;
        self.cell(cell)
    }

    pub fn cell_on_board(&mut self, place: Place) -> ScriptResult<Cell> {
        let cell = self.cell_of(place)?;
        if !self.shape().contains(cell) {
            return Err(format!("the cell {cell} is off the board").into());
        }
        Ok(cell)
    }

    /// An area, or the cells that kinds, cells, entities or an array of those stand for.
    pub fn area(&mut self, value: &Dynamic) -> ScriptResult<AreaHandle> {
        if let Some(area) = handle(value) {
            return Ok(area);
        }
        self.charge_for_board()?;
        let items = handle::<Array>(value).unwrap_or_else(|| vec![value.clone()]);
        self.charge(items.len())?;
        let mut area = Area::with_capacity(self.shape().area());
        let mut wanted = KindSet::EMPTY;
        for item in &items {
            if item.is::<CellRef>() || item.is::<EntityRef>() {
                let cell = self.cell_of(place(item)?)?;
                area.extend(self.shape().number(cell));
            } else {
                wanted = wanted | kinds(item, self.rules())?;
            }
        }
        if wanted != KindSet::EMPTY {
            let found = self.world.area_of(wanted);
            self.read_unrepeatable(|rules| (format!("area of {}", rules.kinds.describe(wanted)), cells_in(&found)));
            area.union_with(&found);
        }
        Ok(Arc::new(area))
    }
}

pub fn cells_in(area: &Area) -> String {
    format!("{} cells", area.count_ones(..))
}
