//! Keeps each HUD function's latest text for as long as what it read stays the same, since every frame asks again.

use rhai::ImmutableString;
use rustc_hash::FxHashMap;

use super::reads::{Mover, Question, Viewpoint};
use crate::world::{Input, Value, World};

/// `None` when the function returned `()`.
type Text = Option<ImmutableString>;

#[derive(Default)]
pub struct Texts(FxHashMap<String, Latest>);

struct Latest {
    reads: Vec<(Question, Value)>,
    text: Text,
}

impl Texts {
    pub fn find(&self, function: &str, world: &World) -> Option<Text> {
        // Nobody is deciding and no key is down while a picture is drawn.
        let viewpoint = Viewpoint { world, input: &Input::default(), mover: Mover::NOBODY };
        let Latest { reads, text } = self.0.get(function)?;
        let is_current = reads.iter().all(|(read, answer)| viewpoint.answer(read).as_ref() == Some(answer));
        if is_current { Some(text.clone()) } else { None }
    }

    pub fn remember(&mut self, function: &str, reads: Vec<(Question, Value)>, text: Text) {
        self.0.insert(function.to_owned(), Latest { reads, text });
    }
}
