//! Between the world's values and Rhai's.

use std::rc::Rc;

use rhai::{Array, Dynamic, ImmutableString};

use super::reads::{Place, Who};
use super::stage::{Api, Intent, Stage};
use crate::limits;
use crate::pack::{Data, Node, SettingValue, unknown};
use crate::world::{Area, Cell, EntityKey, KindId, KindSet, Value, Way};

#[derive(Clone, Copy)]
pub struct GameHandle;

#[derive(Clone, Copy)]
pub struct BoardHandle;

#[derive(Clone, Copy)]
pub struct SettingsHandle;

pub type AreaHandle = Rc<Area>;

pub trait IntoScript {
    fn into_script(self) -> Dynamic;
}

macro_rules! into_script {
    ($($type:ty => $convert:expr,)*) => {$(
        impl IntoScript for $type {
            fn into_script(self) -> Dynamic {
                $convert(self)
            }
        }
    )*};
}

into_script! {
    Dynamic => std::convert::identity,
    () => Dynamic::from,
    bool => Dynamic::from,
    i64 => Dynamic::from,
    f64 => Dynamic::from,
    String => Dynamic::from,
    Way => Dynamic::from,
    KindId => Dynamic::from,
    Place => Dynamic::from,
    Intent => Dynamic::from,
    BoardHandle => Dynamic::from,
    SettingsHandle => Dynamic::from,
    i32 => |number| Dynamic::from(i64::from(number)),
    usize => |number| Dynamic::from(number as i64),
    Cell => |cell| Dynamic::from(Place::At(cell)),
    EntityKey => |key| Dynamic::from(Who::Other(key)),
    Area => |area| Dynamic::from(Rc::new(area)),
}

impl<T: IntoScript> IntoScript for Option<T> {
    fn into_script(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::into_script)
    }
}

impl<T: IntoScript> IntoScript for Vec<T> {
    fn into_script(self) -> Dynamic {
        Dynamic::from_array(self.into_iter().map(T::into_script).collect())
    }
}

impl IntoScript for Value {
    fn into_script(self) -> Dynamic {
        match self {
            Value::Nothing => Dynamic::UNIT,
            Value::Bool(value) => value.into(),
            Value::Int(number) => number.into(),
            Value::Text(text) => text.as_str().into(),
            Value::Way(way) => way.into_script(),
            Value::Cell(cell) => cell.into_script(),
            Value::Kind(kind) => kind.into_script(),
            Value::Entity(key) => key.into_script(),
        }
    }
}

impl IntoScript for &SettingValue {
    fn into_script(self) -> Dynamic {
        match self {
            SettingValue::Number(number) => (*number).into(),
            SettingValue::Numbers(numbers) => numbers.clone().into_script(),
            SettingValue::Switch(switch) => (*switch).into(),
            SettingValue::Text(text) => text.into(),
        }
    }
}

impl IntoScript for &Node {
    fn into_script(self) -> Dynamic {
        match &self.data {
            Data::None => Dynamic::UNIT,
            Data::Bool(value) => (*value).into(),
            Data::Int(number) => (*number).into(),
            Data::Float(number) => (*number).into(),
            Data::Text(text) => text.into(),
            Data::List(items) => items.iter().collect::<Vec<_>>().into_script(),
            Data::Table(entries) => {
                Dynamic::from_map(entries.iter().map(|(key, node)| (key.into(), node.into_script())).collect())
            }
        }
    }
}

/// A copy of the handle inside, if that is what it holds.
pub fn handle<T: Clone + 'static>(value: &Dynamic) -> Option<T> {
    value.read_lock::<T>().map(|inner| inner.clone())
}

pub fn text(value: &Dynamic) -> Option<ImmutableString> {
    handle(value)
}

/// "expected a direction, found a number"
pub fn mismatch(expected: &str, found: &Dynamic) -> String {
    let handles = [
        (found.is::<Who>(), "an entity"),
        (found.is::<Place>(), "a cell"),
        (found.is::<Way>(), "a direction"),
        (found.is::<KindId>(), "a kind"),
        (found.is::<AreaHandle>(), "an area"),
        (found.is::<Intent>(), "an action"),
        (found.is::<GameHandle>(), "the game"),
        (found.is::<BoardHandle>(), "the board"),
        (found.is::<SettingsHandle>(), "the settings"),
        (found.is_unit(), "()"),
        (found.is_bool(), "true or false"),
        (found.is_int(), "a whole number"),
        (found.is_float(), "a number with a fraction"),
        (found.is_string(), "text"),
        (found.is_array(), "an array"),
        (found.is_map(), "a map"),
        (found.is_fnptr(), "a function"),
    ];
    let name = handles.into_iter().find(|&(is, _)| is).map_or(found.type_name(), |(_, name)| name);
    format!("expected {expected}, found {name}")
}

/// A direction, or the name of one.
pub fn way(value: &Dynamic) -> Api<Way> {
    match (handle(value), text(value)) {
        (Some(way), _) => Ok(way),
        (None, Some(name)) => way_named(&name),
        (None, None) => Err(mismatch("a direction", value)),
    }
}

pub fn way_named(name: &str) -> Api<Way> {
    Way::named(name).ok_or_else(|| unknown("direction", name, Way::NAMES))
}

pub fn optional_way(value: &Dynamic) -> Api<Option<Way>> {
    (!value.is_unit()).then(|| way(value)).transpose()
}

pub fn decimal(value: &Dynamic) -> Api<f64> {
    value.as_float().or(value.as_int().map(|number| number as f64)).map_err(|_| mismatch("a number", value))
}

impl Stage {
    /// A kind, or the name of one.
    pub fn kind(&self, value: &Dynamic) -> Api<KindId> {
        match (handle(value), text(value)) {
            (Some(kind), _) => Ok(kind),
            (None, Some(name)) => self.rules().kinds.named(&name),
            (None, None) => Err(mismatch("a kind", value)),
        }
    }

    /// A kind, the name of a kind or tag, or an array of those. `()` is none, as from a kind that lacks some `data`.
    pub fn kinds(&self, value: &Dynamic) -> Api<KindSet> {
        let one = |value: &Dynamic| match (handle::<KindId>(value), text(value)) {
            (Some(kind), _) => Ok(KindSet::from(kind)),
            (None, Some(name)) => self.rules().kinds.group(&name),
            (None, None) => Err(mismatch("a kind, a tag or an array of them", value)),
        };
        match value.read_lock::<Array>() {
            Some(items) => items.iter().try_fold(KindSet::EMPTY, |kinds, item| Ok(kinds | one(item)?)),
            None if value.is_unit() => Ok(KindSet::EMPTY),
            None => one(value),
        }
    }

    /// Like `kinds`, where tiles alone could never be found.
    pub fn entity_kinds(&self, value: &Dynamic) -> Api<KindSet> {
        let (kinds, all) = (self.kinds(value)?, &self.rules().kinds);
        if kinds != KindSet::EMPTY && kinds.iter().all(|kind| all[kind].is_tile()) {
            return Err(format!(
                "`{}` is a tile, not an entity; use `game.area` or `cell.has` for tiles",
                all.describe(kinds)
            ));
        }
        Ok(kinds)
    }

    /// A cell, or an entity standing for its cell.
    pub fn place(&mut self, value: &Dynamic) -> Api<Place> {
        match (handle(value), handle(value)) {
            (Some(place), _) => Ok(place),
            (None, Some(who)) => self.place_of(who),
            (None, None) => Err(mismatch("a cell or an entity", value)),
        }
    }

    pub fn cell_of(&mut self, value: &Dynamic) -> Api<Cell> {
        let place = self.place(value)?;
        self.cell(place)
    }

    /// An area, or the cells that kinds, cells, entities or an array of those stand for.
    pub fn area(&mut self, value: &Dynamic) -> Api<AreaHandle> {
        if let Some(area) = handle(value) {
            return Ok(area);
        }
        self.charge_for_board()?;
        let items = handle::<Array>(value).unwrap_or_else(|| vec![value.clone()]);
        self.charge(items.len())?;
        let (mut area, mut kinds) = (Area::with_capacity(self.shape().area()), KindSet::EMPTY);
        for item in &items {
            if item.is::<Place>() || item.is::<Who>() {
                let cell = self.cell_of(item)?;
                area.extend(self.shape().number(cell));
            } else {
                kinds = kinds | self.kinds(item)?;
            }
        }
        if kinds != KindSet::EMPTY {
            let found = self.world.area_of(kinds);
            self.read_unrepeatable(|rules| (format!("area of {}", rules.kinds.describe(kinds)), cells_in(&found)));
            area.union_with(&found);
        }
        Ok(Rc::new(area))
    }

    /// What a variable would hold.
    pub fn value(&mut self, value: &Dynamic) -> Api<Value> {
        if let Some(text) = text(value) {
            let too_long = || format!("past the limit of {} bytes of text in a variable", limits::TEXT_VALUE_BYTES);
            return (text.len() <= limits::TEXT_VALUE_BYTES)
                .then(|| Value::Text(text.as_str().into()))
                .ok_or_else(too_long);
        }
        let plain = value.is_unit().then_some(Value::Nothing).or(value.as_int().ok().map(Value::Int));
        let plain = plain.or(value.as_bool().ok().map(Value::Bool)).or_else(|| handle(value).map(Value::Way));
        match (plain.or_else(|| handle(value).map(Value::Kind)), handle(value), handle(value)) {
            (Some(plain), ..) => Ok(plain),
            (_, Some(place), _) => self.cell(place).map(Value::Cell),
            (_, _, Some(who)) => self.key(who).map(Value::Entity),
            _ => {
                Err(mismatch("a whole number, true, false, text, a direction, a cell, a kind, an entity or ()", value))
            }
        }
    }

    /// An array, refused before it is built when it would be past the limit.
    pub fn array<T>(&self, items: impl Iterator<Item = T>) -> Api<Vec<T>> {
        let items: Vec<T> = items.take(limits::ARRAY_ITEMS + 1).collect();
        if items.len() > limits::ARRAY_ITEMS {
            return Err(format!("past the array size limit of {} items", limits::ARRAY_ITEMS));
        }
        self.charge(items.len()).map(|()| items)
    }
}

pub fn cells_in(area: &Area) -> String {
    format!("{} cells", area.count_ones(..))
}

/// What a decision returned.
pub fn intent(value: &Dynamic) -> Api<Intent> {
    match handle(value) {
        Some(intent) => Ok(intent),
        None if value.is_unit() => Ok(Intent::Stay),
        None if value.is::<Way>() || value.is_string() => way(value).map(Intent::Move),
        None => Err(mismatch("a decision to return a direction, `act(..)` or ()", value)),
    }
}
