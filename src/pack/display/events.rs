//! What an event shows: an animation, floating text, a flash or a shake.

use super::lenient_names::Mentions;
use super::placeholders::TextPiece;
use crate::pack::looks::{Colour, Look, Media};
use crate::source::{Fields, Node};
use crate::world::KindSet;

/// In sixtieths of a second.
const LONGEST: u64 = 600;
const USUAL_LENGTH: u64 = 45;

#[derive(Debug)]
pub struct Effect {
    /// Where it shows when the script gave no place: at the first entity of these kinds.
    pub at: KindSet,
    /// Played once.
    pub look: Option<Look>,
    /// Whether its entity spins and shrinks to nothing.
    pub spins_away: bool,
    /// These kinds make way for it once it has begun, until it is over.
    pub hides: KindSet,
    /// Unless the script gave its own.
    pub text: Vec<TextPiece>,
    pub colour: Option<Colour>,
    pub size: i32,
    pub flash: Option<Colour>,
    /// The kinds that flash, or `None` for the whole board.
    pub flashing: Option<KindSet>,
    /// In pixels.
    pub shake: i32,
    /// In sixtieths of a second.
    pub lasts: u32,
}

impl Effect {
    /// `freeze` is its event's.
    pub fn read(fields: &mut Fields, freeze: u32, mentions: Mentions, media: &Media) -> Effect {
        let names = mentions.names;
        let look = fields.section_if("look", |look| Look::read(look, media, &|name| names.kinds.group(name)));
        let animation = look.as_ref().filter(|look| look.frames.len() > 1);
        let natural_length = animation.map_or(USUAL_LENGTH, |look| look.frames.len() as u64 * look.ticks_per_frame);
        let lasts = fields.get("lasts", |node| match node.text() {
            Ok("freeze") => Ok(freeze.into()),
            _ => Ok(node.whole(1..=LONGEST as i64).map_err(|error| error.note("or write \"freeze\""))? as u64),
        });
        let flash = fields.get("flash", Colour::read);
        let flashing = fields.get("flashing", |node| {
            let kinds = mentions.kinds(node)?;
            flash.map(|_| kinds).ok_or_else(|| node.span.warning("nothing flashes without a colour in `flash`"))
        });
        Effect {
            at: fields.or_default("at", |node| mentions.kinds(node)),
            spins_away: fields.or_default("spins_away", Node::switch),
            hides: fields.or_default("hides", |node| mentions.kinds(node)),
            text: fields.or_default("text", |node| mentions.text(node)),
            colour: fields.get("colour", Colour::read),
            size: fields.get("size", |node| node.whole(1..=8)).unwrap_or(1) as i32,
            flash,
            flashing,
            shake: fields.or_default("shake", |node| node.whole(0..=16)) as i32,
            lasts: lasts.unwrap_or(natural_length.min(LONGEST)) as u32,
            look,
        }
    }
}
