//! Keeps the cells of each cue for one moment of a game, however often that moment is drawn.

use std::cell::RefCell;
use std::sync::Arc;

use crate::script::{DisplayResult, Runtime, ShownWorld};
use crate::source::Diagnostic;
use crate::world::Area;

/// The latest result of each cue's function, in the order of the ruleset's cues.
#[derive(Default)]
pub struct CueCache(RefCell<Vec<DisplayResult<Arc<Area>>>>);

impl CueCache {
    /// Call this whenever the game's state changes.
    pub fn clear(&mut self) {
        self.0.get_mut().clear();
    }

    /// The cells of each cue. A cue's function is called again only if it read a hovered cell that has since changed.
    pub fn areas(&self, runtime: &Runtime, shown: ShownWorld) -> Result<Vec<Arc<Area>>, Diagnostic> {
        let results = &mut *self.0.borrow_mut();
        for (index, cue) in runtime.scripts().setup.rules.presentation.cues.iter().enumerate() {
            match results.get_mut(index) {
                Some(result) if result.holds_for(shown.hovered) => {}
                Some(result) => *result = runtime.display.area(shown, &cue.function)?,
                None => results.push(runtime.display.area(shown, &cue.function)?),
            }
        }
        Ok(results.iter().map(|result| result.value.clone()).collect())
    }
}
