//! What a tick's input means while a list is on offer.

use std::sync::Arc;

use crate::pack::Clock;
use crate::source::{Diagnostic, printable};
use crate::world::{Input, Offer};

pub enum Answering {
    /// The tick passes, and nothing happens in it.
    Waits,
    Picks(Arc<Offer>, u8),
}

pub fn answering(offer: Option<&Arc<Offer>>, input: &Input, clock: Clock) -> Result<Answering, Diagnostic> {
    let Some(offer) = offer else { return Err(Diagnostic::error("this input is an answer, but nothing is on offer")) };
    let wanted = || format!("\"{}\" takes an answer from ?1 to ?{}", printable(&offer.title, 60), offer.options.len());
    match input.answer {
        Some(place) if usize::from(place) < offer.options.len() => Ok(Answering::Picks(offer.clone(), place)),
        Some(place) => Err(Diagnostic::error(format!("{}, not ?{}", wanted(), usize::from(place) + 1))),
        None if clock == Clock::Turns && input.has_press() => {
            Err(Diagnostic::error(format!("{}, not a key", wanted())))
        }
        None => Ok(Answering::Waits),
    }
}
