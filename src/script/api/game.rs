//! `game` and `game.board`.

use rhai::{Array, Dynamic, ImmutableString};

use super::Registry;
use crate::pack::printable;
use crate::script::convert::{BoardHandle, GameHandle, SettingsHandle};
use crate::script::reads::{Place, Read};
use crate::script::stage::{Api, Stage};
use crate::world::{Area, Cell, Ending, EntityKey, KindId, Outcome, Presence, Way};

pub const PROPERTIES: [&str; 6] = ["tick", "board", "settings", "kinds", "actions", "has_map"];

pub fn register(api: &mut Registry) {
    getter!(api, "tick", |stage, _: GameHandle| stage.read(Read::Tick));
    getter!(api, "board", |_, _: GameHandle| Ok(BoardHandle));
    getter!(api, "settings", |_, _: GameHandle| Ok(SettingsHandle));
    getter!(api, "has_map", |stage, _: GameHandle| Ok(stage.setup.map.is_some()));
    getter!(api, "kinds", |stage, _: GameHandle| Ok(stage.rules().kinds.iter().map(|(id, _)| id).collect::<Vec<_>>()));
    getter!(api, "actions", |stage, _: GameHandle| {
        Ok(stage.rules().actions.iter().map(|action| action.name.clone()).collect::<Vec<_>>())
    });
    function!(api, "kind", |stage, _: GameHandle, name: Dynamic| stage.kind(&name));
    function!(api, "cell", |stage, _: GameHandle, x: i64, y: i64| stage.offset(Place::At(Cell::default()), x, y));
    function!(api, "first", |stage, _: GameHandle, kinds: Dynamic| stage
        .read(Read::First(stage.entity_kinds(&kinds)?)));
    function!(api, "count", |stage, _: GameHandle, kinds: Dynamic| stage.read(Read::Count(stage.kinds(&kinds)?)));
    function!(api, "all", |stage, _: GameHandle, kinds: Dynamic| list(stage, &kinds, Presence::OnBoard));
    function!(api, "benched", |stage, _: GameHandle, kinds: Dynamic| list(stage, &kinds, Presence::Benched));
    function!(api, "random", |stage, _: GameHandle, bound: i64| match bound {
        ..=0 => Err(format!("there is no random number from 0 up to {bound}; the bound is at least 1")),
        _ => Ok(stage.draw_random(bound as u64) as i64),
    });
    function!(api, "pick", |stage, _: GameHandle, items: Array| {
        Ok((!items.is_empty()).then(|| items[stage.draw_random(items.len() as u64) as usize].clone()))
    });
    function!(api, "shuffle", |stage, _: GameHandle, items: Array| {
        let mut items = items;
        stage.charge(items.len())?;
        (1..items.len()).rev().for_each(|at| items.swap(at, stage.draw_random(at as u64 + 1) as usize));
        Ok(items)
    });
    register_changes(api);
    register_board(api);
}

fn register_changes(api: &mut Registry) {
    function!(api, "create", |stage, _: GameHandle, kind: Dynamic, place: Dynamic| {
        let (kind, place) = (stage.kind(&kind)?, stage.place(&place)?);
        let cell = stage.cell_on_board(place)?;
        stage.add(kind, cell)
    });
    function!(api, "scatter", |stage, _: GameHandle, kind: Dynamic, count: i64| scatter(stage, &kind, count, None));
    function!(api, "scatter", |stage, _: GameHandle, kind: Dynamic, count: i64, within: Dynamic| {
        let within = stage.area(&within)?;
        scatter(stage, &kind, count, Some(&within))
    });
    function!(api, "fill", |stage, _: GameHandle, kind: Dynamic, area: Dynamic| {
        let (kind, area) = (stage.kind(&kind)?, stage.area(&area)?);
        stage.charge_for_board()?;
        area.ones().try_for_each(|number| stage.add(kind, stage.shape().cell(number)).map(drop))
    });
    for (name, outcome) in [("win", Outcome::Won), ("lose", Outcome::Lost), ("draw", Outcome::Drawn)] {
        function!(api, name, |stage, _: GameHandle, reason: ImmutableString| {
            stage.world_mut().map(|world| world.end(Ending { outcome, reason: printable(&reason, 200).into() }))
        });
    }
    function!(api, "stop_tick", |stage, _: GameHandle| {
        stage.world_mut()?;
        stage.is_tick_stopped = true;
        Ok(())
    });
    function!(api, "emit", |stage, _: GameHandle, name: ImmutableString| {
        stage.world_mut()?;
        let event = stage.rules().presentation.event(&name)?;
        if !stage.events.contains(&event) {
            stage.events.push(event);
        }
        Ok(())
    });
}

fn register_board(api: &mut Registry) {
    let corner = |stage: &Stage, (right, bottom): (i32, i32)| {
        Cell::new(right * (stage.shape().width - 1), bottom * (stage.shape().height - 1))
    };
    let corners = [("top_left", (0, 0)), ("top_right", (1, 0)), ("bottom_left", (0, 1)), ("bottom_right", (1, 1))];
    for (name, at) in corners {
        getter!(api, name, |stage, _: BoardHandle| Ok(corner(stage, at)));
    }
    getter!(api, "corners", |stage, _: BoardHandle| Ok(corners.map(|(_, at)| corner(stage, at)).to_vec()));
    getter!(api, "width", |stage, _: BoardHandle| Ok(stage.shape().width));
    getter!(api, "height", |stage, _: BoardHandle| Ok(stage.shape().height));
    getter!(api, "area", |stage, _: BoardHandle| stage.charge_for_board().map(|()| stage.shape().area_where(|_| true)));
    getter!(api, "edge", |stage, _: BoardHandle| {
        let shape = stage.shape();
        stage.charge_for_board()?;
        Ok(shape.area_where(|cell| Way::ALL.iter().any(|way| !shape.contains(cell.offset(way.delta())))))
    });
    function!(api, "clamp", |stage, _: BoardHandle, place: Place| {
        let (cell, shape) = (stage.cell(place)?, stage.shape());
        Ok(Cell::new(cell.x.clamp(0, shape.width - 1), cell.y.clamp(0, shape.height - 1)))
    });
}

fn list(stage: &mut Stage, kinds: &Dynamic, presence: Presence) -> Api<Vec<EntityKey>> {
    let kinds = stage.entity_kinds(kinds)?;
    let keys = stage.array(stage.world.entities_of(kinds, presence).map(|entity| entity.key))?;
    stage.read_unrepeatable(|rules| {
        (format!("list of {}", rules.kinds.describe(kinds)), format!("{} found", keys.len()))
    });
    Ok(keys)
}

/// Draws from the list of free cells, so a full board takes no longer than an empty one.
fn scatter(stage: &mut Stage, kind: &Dynamic, count: i64, within: Option<&Area>) -> Api<()> {
    let id = stage.kind(kind)?;
    stage.world_mut()?;
    stage.charge_for_board()?;
    let (kinds, shape) = (&stage.rules().kinds, stage.shape());
    let taken = kinds.layers.get(kinds[id].layer).map(|layer| layer.kinds).unwrap_or_default() | kinds[id].blocked_by;
    let mut free = shape.area_where(|cell| stage.world.is_open(cell, taken));
    within.inspect(|within| free.intersect_with(within));
    let mut free: Vec<usize> = free.ones().collect();
    if count < 0 || count as usize > free.len() {
        return Err(format!("cannot scatter {count} of `{}` on {} free cells", kinds[id].name, free.len()));
    }
    for _ in 0..count {
        let cell = shape.cell(free.swap_remove(stage.random.below(free.len() as u64) as usize));
        stage.add(id, cell)?;
    }
    Ok(())
}

impl Stage {
    /// Lays a tile or creates an entity, on a cell of the board.
    fn add(&mut self, kind: KindId, cell: Cell) -> Api<Option<EntityKey>> {
        if kind == KindId::NOTHING {
            return Err("`nothing` cannot be created; `cell.clear(kinds)` empties a cell".to_owned());
        }
        self.meter.poll().map_err(|limit| limit.message())?;
        self.world_mut()?;
        self.setup.rules.kinds.add_to(std::rc::Rc::make_mut(&mut self.world), kind, cell)
    }
}
