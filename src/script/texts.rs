//! Keeps each HUD function's latest text for as long as what it read stays the same, since every frame asks again.

use rhai::ImmutableString;
use rustc_hash::FxHashMap;

use super::reads::{Read, Viewpoint};
use crate::world::{Cell, Input, Value, World};

/// `None` when the function returned `()`.
type Text = Option<ImmutableString>;

#[derive(Default)]
pub struct Texts(FxHashMap<String, Latest>);

struct Latest {
    reads: Vec<(Read, Value)>,
    text: Text,
}

impl Texts {
    pub fn find(&self, function: &str, world: &World) -> Option<Text> {
        // Nobody is deciding and no key is down while a picture is drawn.
        let viewpoint = Viewpoint { world, input: &Input::default(), slot: 0, origin: Cell::default() };
        let Latest { reads, text } = self.0.get(function)?;
        reads.iter().all(|(read, answer)| viewpoint.answer(read).as_ref() == Some(answer)).then(|| text.clone())
    }

    pub fn remember(&mut self, function: &str, reads: Vec<(Read, Value)>, text: Text) {
        self.0.insert(function.to_owned(), Latest { reads, text });
    }
}
