//! Keeps each HUD function's latest text for as long as what it read stays the same, since every frame asks again.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::read_log::Read;
use crate::script::value::{Mover, Viewpoint};
use crate::world::{Input, World};

/// `None` when the function returned `()`.
type Text = Option<Rc<str>>;

#[derive(Default)]
pub struct HudTextCache(FxHashMap<String, Latest>);

struct Latest {
    reads: Vec<Read>,
    text: Text,
}

impl HudTextCache {
    pub fn find(&self, function: &str, world: &World) -> Option<Text> {
        // Nobody is deciding and no key is down while a picture is drawn.
        let viewpoint = Viewpoint { world, input: &Input::default(), mover: Mover::NOBODY };
        let Latest { reads, text } = self.0.get(function)?;
        let mut random = world.state().random.clone();
        let is_current = reads.iter().all(|read| match read {
            Read::Asked(question, answer) => viewpoint.answer(question).as_ref() == Some(answer),
            Read::Drawn(draw, outcome) => draw.make(&mut random) == *outcome,
        });
        if is_current { Some(text.clone()) } else { None }
    }

    pub fn remember(&mut self, function: &str, reads: &[Read], text: Text) {
        self.0.insert(function.to_owned(), Latest { reads: reads.to_vec(), text });
    }
}
