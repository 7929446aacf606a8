//! Reads `par` and `margin` in a ruleset's `best`, and works out how many stars a result earns.

use crate::pack::gameplay::Clock;
use crate::pack::load::Layers;
use crate::pack::maps::DataFields;
use crate::source::{Diagnostic, Fields, Node, NodeData};
use crate::world::{TICKS_PER_SECOND, Value};

const DEFAULT_MARGIN_PERCENT: i64 = 50;
/// Half of a small par would forgive no mistake, because one wrong step and the step back already cost two turns.
const MIN_DEFAULT_MARGIN: i64 = 4;

/// The stars of one win or one level, from none to three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stars(pub usize);

impl Stars {
    pub const NONE: Stars = Stars(0);
    pub const ONE: Stars = Stars(1);
    pub const MAX: Stars = Stars(3);

    /// The stars as text, such as "★★☆".
    pub fn text(self) -> String {
        (0..Stars::MAX.0).map(|index| if index < self.0 { '★' } else { '☆' }).collect()
    }
}

/// The stars that a player has in all the levels of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StarTotal {
    pub earned: usize,
    pub possible: usize,
}

/// How far a win may miss the par and still earn two stars.
#[derive(Clone, Copy, Debug, Default)]
enum Margin {
    #[default]
    Default,
    Fixed(i64),
    Percent(i64),
}

impl Margin {
    fn read(node: &Node) -> Result<Margin, Diagnostic> {
        if let NodeData::Int(_) = node.data {
            return node.integer(0..=i64::MAX).map(Margin::Fixed);
        }
        let percent = node.text().ok().and_then(|text| text.strip_suffix('%')?.trim().parse::<u16>().ok());
        let margin = percent.map(|percent| Margin::Percent(percent.into()));
        margin.ok_or_else(|| node.expected("a whole number, or a share of the par such as \"25%\""))
    }

    fn of(self, par: i64) -> i64 {
        let share = |percent: i64| par.saturating_abs().saturating_mul(percent) / 100;
        match self {
            Margin::Default => share(DEFAULT_MARGIN_PERCENT).max(MIN_DEFAULT_MARGIN),
            Margin::Fixed(margin) => margin,
            Margin::Percent(percent) => share(percent),
        }
    }
}

/// Where a game's levels keep their par, and how a result is compared with it.
#[derive(Clone, Copy, Debug)]
pub struct ParRules {
    /// The index of the field of `map.data` that holds the par.
    pub field: usize,
    margin: Margin,
    is_highest_best: bool,
    /// Whether results are the ticks of a real-time game. The par is then in seconds.
    pub is_in_seconds: bool,
}

impl ParRules {
    /// Reads the fields of `best` that are about the par.
    pub fn read(best: &mut Fields, data: &DataFields, clock: Clock, layers: &Layers) -> Option<ParRules> {
        let field = best.get("par", |node| Ok((node.parse_text(|name| find_par_field(name, data))?, node.layer)));
        let margin = best.or_default("margin", Margin::read);
        if let (None, Some(margin)) = (best.node.get("par"), best.node.get_present("margin")) {
            best.report(margin.span.error("`margin` needs a `par`, which names the level data that holds the par"));
        }
        let (field, layer) = field?;
        let highest = best.node.get_present("highest");
        let variable = highest.or(best.node.get_present("lowest"));
        // The pars mean nothing for a variable that their author did not know about.
        if variable.is_some_and(|named| named.layer > layer || !layers[layer].builds_on(&layers[named.layer])) {
            return None;
        }
        let is_in_seconds = variable.is_none() && clock == Clock::RealTime;
        Some(ParRules { field, margin, is_highest_best: highest.is_some(), is_in_seconds })
    }

    /// The par of a level that has this value in `field`, or `None` if that is 0.
    pub fn par_from(self, value: &Value) -> Option<Par> {
        match *value {
            Value::Int(value) if value != 0 => Some(Par { value, rules: self }),
            _ => None,
        }
    }
}

fn find_par_field(name: &str, data: &DataFields) -> Result<usize, String> {
    let index = data.index_of(name)?;
    match &data.all()[index] {
        field if matches!(field.default, Value::Int(_)) => Ok(index),
        field => Err(format!("a par is a whole number, but the level data `{name}` is {}", field.expectation())),
    }
}

/// The par of one level.
#[derive(Clone, Copy, Debug)]
pub struct Par {
    pub value: i64,
    pub rules: ParRules,
}

impl Par {
    /// The stars of a win. `result` is the value of the ruleset's `best` variable, or else the ticks.
    pub fn stars_for(self, result: i64) -> Stars {
        // A time is rounded down to seconds, as players see it.
        let result = if self.rules.is_in_seconds { result / i64::from(TICKS_PER_SECOND) } else { result };
        let (more, less) = if self.rules.is_highest_best { (self.value, result) } else { (result, self.value) };
        match more.saturating_sub(less) {
            ..=0 => Stars::MAX,
            missed_by if missed_by <= self.rules.margin.of(self.value) => Stars(2),
            _ => Stars::ONE,
        }
    }
}
