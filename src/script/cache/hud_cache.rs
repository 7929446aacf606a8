//! Caches each HUD function's latest result while what it read stays the same, since every frame asks for it again.

use rustc_hash::FxHashMap;

use super::read_log::Read;
use crate::script::value::{Mover, Viewpoint};
use crate::world::{Cell, Input, World};

/// The result of a cue's or a HUD item's function, which may hold only while the player points at the same cell.
#[derive(Clone)]
pub struct DisplayResult<T> {
    pub value: T,
    pub hovered: Option<Cell>,
    /// Whether the function read `game.hovered`.
    pub depends_on_hovered: bool,
}

impl<T> DisplayResult<T> {
    pub fn holds_for(&self, hovered: Option<Cell>) -> bool {
        !self.depends_on_hovered || self.hovered == hovered
    }
}

/// For each function's name, what its latest call read and returned.
#[derive(Default)]
pub struct HudCache<T>(FxHashMap<String, (Vec<Read>, DisplayResult<T>)>);

impl<T: Clone> HudCache<T> {
    pub fn find(&self, function: &str, world: &World, hovered: Option<Cell>) -> Option<T> {
        // No entity is deciding and no key is down while a frame is drawn.
        let viewpoint = Viewpoint { world, input: &Input::default(), mover: Mover::NOBODY };
        let (reads, result) = self.0.get(function).filter(|(_, result)| result.holds_for(hovered))?;
        let mut random = world.state().random.clone();
        let is_current = reads.iter().all(|read| match read {
            Read::Query(query, answer) => viewpoint.answer(query).as_ref() == Some(answer),
            Read::Draw(draw, outcome) => draw.make(&mut random) == *outcome,
        });
        if is_current { Some(result.value.clone()) } else { None }
    }

    pub fn insert(&mut self, function: &str, reads: &[Read], result: DisplayResult<T>) {
        self.0.insert(function.to_owned(), (reads.to_vec(), result));
    }
}
