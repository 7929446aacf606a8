//! Caches each HUD function's latest text while what it read stays the same, since every frame asks for it again.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::read_log::Read;
use crate::script::value::{Mover, Viewpoint};
use crate::world::{Input, World};

/// A HUD function's result, which is `None` if it returned `()`.
type HudText = Option<Rc<str>>;

/// For each function's name, what its latest call read and returned.
#[derive(Default)]
pub struct HudTextCache(FxHashMap<String, (Vec<Read>, HudText)>);

impl HudTextCache {
    pub fn find(&self, function: &str, world: &World) -> Option<HudText> {
        // No entity is deciding and no key is down while a frame is drawn.
        let viewpoint = Viewpoint { world, input: &Input::default(), mover: Mover::NOBODY };
        let (reads, text) = self.0.get(function)?;
        let mut random = world.state().random.clone();
        let is_current = reads.iter().all(|read| match read {
            Read::Query(query, answer) => viewpoint.answer(query).as_ref() == Some(answer),
            Read::Draw(draw, outcome) => draw.make(&mut random) == *outcome,
        });
        if is_current { Some(text.clone()) } else { None }
    }

    pub fn insert(&mut self, function: &str, reads: &[Read], text: HudText) {
        self.0.insert(function.to_owned(), (reads.to_vec(), text));
    }
}
