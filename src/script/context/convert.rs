//! A script's values as the world's.

use std::sync::Arc;

use super::context::ScriptContext;
use crate::pack::Rules;
use crate::script::value::{AreaHandle, CellRef, EntityRef, Intent, ScriptResult, ScriptValue, look_up, mismatch};
use crate::source::unknown;
use crate::world::{Area, Cell, KindId, KindSet, Region, Way};

/// A direction, or the name of one.
#[inline]
pub fn way(value: &ScriptValue) -> ScriptResult<Way> {
    match value {
        ScriptValue::Way(way) => Ok(way.get()),
        ScriptValue::Text(name) => way_named(name.as_str()),
        other => Err(mismatch("a direction", other)),
    }
}

pub fn way_named(name: &str) -> ScriptResult<Way> {
    look_up(name, |name| Way::named(name).ok_or_else(|| unknown("direction", name, Way::NAMES)))
}

pub fn decimal(value: &ScriptValue) -> ScriptResult<f64> {
    match value {
        ScriptValue::Float(number) => Ok(number.get()),
        ScriptValue::Int(number) => Ok(*number as f64),
        other => Err(mismatch("a number", other)),
    }
}

/// A kind, or the name of one.
pub fn kind(value: &ScriptValue, rules: &Rules) -> ScriptResult<KindId> {
    match value {
        ScriptValue::Kind(kind) => Ok(kind.get()),
        ScriptValue::Text(name) => look_up(name.as_str(), |name| rules.kinds.named(name)),
        other => Err(mismatch("a kind", other)),
    }
}

/// A kind, the name of a kind or tag, or an array of those. `()` is none, as from a kind that lacks some `data`.
#[inline]
pub fn kinds(value: &ScriptValue, rules: &Rules) -> ScriptResult<KindSet> {
    let known = match value {
        ScriptValue::Nothing => Some(KindSet::EMPTY),
        ScriptValue::Kind(kind) => Some(KindSet::from(kind.get())),
        ScriptValue::Text(name) => name.kinds.get(),
        ScriptValue::Array(list) => list.kinds.get(),
        _ => None,
    };
    known.map_or_else(|| look_up_kinds(value, rules), Ok)
}

fn look_up_kinds(value: &ScriptValue, rules: &Rules) -> ScriptResult<KindSet> {
    let mut all = KindSet::EMPTY;
    for item in value.one_or_many() {
        match item {
            ScriptValue::Kind(kind) => all.insert(kind.get()),
            ScriptValue::Text(name) => {
                let look = || look_up(name.as_str(), |name| rules.kinds.group(name));
                let group = name.kinds.get().map_or_else(look, Ok)?;
                name.kinds.set(Some(group));
                all = all | group;
            }
            other => return Err(mismatch("a kind, a tag or an array of them", other)),
        }
    }
    if let ScriptValue::Array(list) = value {
        list.kinds.set(Some(all));
    }
    Ok(all)
}

/// A cell, or an entity standing for its cell.
#[derive(Clone, Copy)]
pub enum CellArgument {
    Cell(CellRef),
    Entity(EntityRef),
}

impl CellArgument {
    #[inline]
    pub fn of(value: &ScriptValue) -> Option<CellArgument> {
        match value {
            ScriptValue::Cell(cell) => Some(CellArgument::Cell(cell.get())),
            ScriptValue::Entity(entity) => Some(CellArgument::Entity(entity.get())),
            _ => None,
        }
    }
}

#[inline]
pub fn place(value: &ScriptValue) -> ScriptResult<CellArgument> {
    CellArgument::of(value).ok_or_else(|| mismatch("a cell or an entity", value))
}

/// What a decision returned.
pub fn intent(value: &ScriptValue, rules: &Rules) -> ScriptResult<Intent> {
    match value {
        ScriptValue::Act(act) => Ok(Intent::Act(act.clone())),
        ScriptValue::Nothing => Ok(Intent::Stay),
        ScriptValue::Way(_) | ScriptValue::Text(_) => Ok(Intent::Move(rules.board.check_way(way(value)?)?)),
        other => Err(mismatch("a decision to return a direction, `act(..)` or ()", other)),
    }
}

/// These conversions read the world, so they are logged and charged like any other read.
impl ScriptContext {
    #[inline]
    pub fn cell_of(&mut self, place: CellArgument) -> ScriptResult<Cell> {
        let cell = match place {
            CellArgument::Cell(cell) => cell,
            CellArgument::Entity(entity) => self.cell_under(entity)?,
        };
        self.cell(cell)
    }

    pub fn cell_on_board(&mut self, place: CellArgument) -> ScriptResult<Cell> {
        let cell = self.cell_of(place)?;
        if !self.grid_size().contains(cell) {
            return Err(format!("the cell {cell} is off the board").into());
        }
        Ok(cell)
    }

    /// An area, or the cells that kinds, cells, entities or an array of those stand for.
    pub fn area(&mut self, value: &ScriptValue) -> ScriptResult<AreaHandle> {
        let region = self.region(value)?;
        Ok(self.world.area_in(&region))
    }

    /// The same, without looking for the kinds yet.
    pub fn region(&mut self, value: &ScriptValue) -> ScriptResult<Region> {
        if let ScriptValue::Area(area) = value {
            return Ok(Region { cells: Some(area.clone()), kinds: KindSet::EMPTY });
        }
        self.charge_for_board()?;
        self.charge(value.one_or_many().len())?;
        let grid_size = self.grid_size();
        let mut cells = None;
        let mut wanted = KindSet::EMPTY;
        for item in value.one_or_many() {
            match CellArgument::of(item) {
                Some(place) => cells
                    .get_or_insert_with(|| Area::with_capacity(grid_size.area()))
                    .extend(grid_size.number(self.cell_of(place)?)),
                None => wanted = wanted | kinds(item, self.rules())?,
            }
        }
        if wanted != KindSet::EMPTY {
            self.read_unrepeatable("the cells of a kind, as `area` and `way_to` do", |context| {
                (
                    format!("area of {}", context.rules().kinds.describe(wanted)),
                    cells_in(&context.world.area_of(wanted)),
                )
            });
        }
        Ok(Region { cells: cells.map(Arc::new), kinds: wanted })
    }
}

pub fn cells_in(area: &Area) -> String {
    format!("{} cells", area.count_ones(..))
}
