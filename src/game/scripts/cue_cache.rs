//! Works out what each cue marks in one moment of a game, once, however often that moment is drawn.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::limits;
use crate::pack::Cue;
use crate::script::{DisplayResult, Runtime, ShownWorld};
use crate::source::Diagnostic;
use crate::world::{Area, Cell, Way, World};

/// Where one cue's look is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CueMarks {
    Cells(Arc<Area>),
    /// For a cue with `next_move`: each cell that an entity would step into, with the direction of that step.
    Moves(Arc<[(Cell, Way)]>),
}

/// The latest marks of each cue, in the order of the ruleset's cues.
#[derive(Default)]
pub struct CueCache(RefCell<Vec<DisplayResult<CueMarks>>>);

impl CueCache {
    /// Call this whenever the game's state changes.
    pub fn clear(&mut self) {
        self.0.get_mut().clear();
    }

    /// The marks of each cue. A cue's function is called again only if it read a hovered cell that has since changed.
    pub fn marks(&self, runtime: &Runtime, shown: ShownWorld) -> Result<Vec<CueMarks>, Diagnostic> {
        let results = &mut *self.0.borrow_mut();
        for (index, cue) in runtime.scripts().setup.rules.presentation.cues.iter().enumerate() {
            match results.get_mut(index) {
                Some(result) if result.holds_for(shown.hovered) => {}
                Some(result) => *result = find_marks(runtime, shown, cue)?,
                None => results.push(find_marks(runtime, shown, cue)?),
            }
        }
        Ok(results.iter().map(|result| result.value.clone()).collect())
    }
}

fn find_marks(runtime: &Runtime, shown: ShownWorld, cue: &Cue) -> Result<DisplayResult<CueMarks>, Diagnostic> {
    let DisplayResult { value: cells, hovered, depends_on_hovered } = runtime.display.area(shown, &cue.function)?;
    let value = if cue.shows_next_move {
        CueMarks::Moves(next_moves(runtime, shown.world, &cells)?.into())
    } else {
        CueMarks::Cells(cells)
    };
    Ok(DisplayResult { value, hovered, depends_on_hovered })
}

/// The steps that the entities in `cells` would take if each decided now. Those that are blocked are left out.
fn next_moves(runtime: &Runtime, world: &Rc<World>, cells: &Area) -> Result<Vec<(Cell, Way)>, Diagnostic> {
    let mut moves = Vec::new();
    if cells.is_clear() || world.state().ending.is_some() {
        return Ok(moves);
    }
    let kinds = runtime.scripts().setup.rules.kinds.iter();
    let deciders = kinds.filter_map(|(id, kind)| Some((world.slots_of(id), kind.decide.as_ref()?, kind.blocked_by)));
    let all = deciders.flat_map(|(slots, decide, blockers)| slots.iter().map(move |&slot| (slot, decide, blockers)));
    // As in a tick, only an entity that stands exactly on a cell decides.
    let asked = all.filter(|&(slot, ..)| {
        let entity = world.entity(slot);
        entity.is_on_board() && entity.position.is_aligned() && cells.contains(world.cell_index(entity.cell))
    });
    for (slot, decide, blockers) in asked.take(limits::MAX_PREVIEWED_MOVES) {
        let Some(way) = runtime.preview_move(world, slot, decide)? else { continue };
        let destination = world.state().grid_size.next(world.entity(slot).cell, way);
        if world.is_open(destination, blockers) {
            moves.push((destination, way));
        }
    }
    Ok(moves)
}
