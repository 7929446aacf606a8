//! Reads a ruleset's `events`: the sound, music, pause, banner and visual effect for each thing that a game announces.

use super::names::{LenientNames, TextPiece};
use crate::limits;
use crate::pack::audio::{AudioSource, SoundSource};
use crate::pack::looks::{Colour, ImageTable, Look};
use crate::source::{Fields, Named, Node, NodeData};
use crate::world::{KindSet, Outcome};

index_vec::define_index_type! {
    /// An index into `Presentation::events`.
    pub struct EventId = u32;
}

impl EventId {
    pub const START: EventId = EventId::from_raw_unchecked(0);

    pub fn of_ending(outcome: Outcome) -> EventId {
        EventId::new(outcome as usize)
    }
}

/// What the window does when the game announces an event.
#[derive(Debug, Default)]
pub struct EventRules {
    pub name: String,
    pub sound: Option<SoundSource>,
    pub music: Option<MusicChange>,
    /// For how many frames the moment before the event stays on screen.
    pub freeze: u32,
    /// For how many frames the game then waits, showing the banner.
    pub hold: u32,
    pub banner: String,
    pub effect: Option<Effect>,
    /// Whether the frozen moment and the effect stay visible under the end screen, if the game ends in that tick.
    pub stays: bool,
    /// The screen that the event shows, unless a mod has removed it.
    pub screen: Option<Named>,
    /// Whether this only holds the sound, music and effect of a screen, so that no script can emit it.
    pub is_of_screen: bool,
}

#[derive(Debug)]
pub enum MusicChange {
    Play(AudioSource),
    Stop,
}

impl EventRules {
    /// The event that is announced, if the ruleset has it, when a win leads to another board.
    pub const BOARD_WON: &str = "board_won";

    pub fn new(name: &str, banner: &str) -> EventRules {
        EventRules { name: name.to_owned(), banner: banner.to_owned(), ..EventRules::default() }
    }

    pub fn tune(&self) -> Option<&AudioSource> {
        if let Some(MusicChange::Play(source)) = &self.music { Some(source) } else { None }
    }

    pub fn read(&mut self, fields: &mut Fields, lenient: LenientNames, images: &ImageTable) {
        let frames = |node: &Node| Ok(node.integer(0..=600)? as u32);
        self.sound = SoundSource::read(fields, lenient.ruleset);
        self.music = fields.get("music", |node| match &node.data {
            NodeData::Bool(false) => Ok(MusicChange::Stop),
            NodeData::Text(_) => AudioSource::read(node, lenient.ruleset).map(MusicChange::Play),
            _ => Err(node.expected("a file, the name of a tune, or false to stop the music")),
        });
        self.freeze = fields.or_default("freeze", frames);
        self.hold = fields.or_default("hold", frames);
        self.banner = fields.get("banner", Node::string).unwrap_or(std::mem::take(&mut self.banner));
        self.effect = fields.optional_section("effect", |fields| Effect::read(fields, self.freeze, lenient, images));
        self.screen = fields.get("screen", Node::named);
        self.stays = fields.or_default("stays", Node::boolean);
    }
}

const MAX_EFFECT_FRAMES: u64 = 600;
const DEFAULT_EFFECT_FRAMES: u64 = 45;

/// The visual effect of an event: any of an animation, a beam, floating text, a flash and a shake.
#[derive(Debug)]
pub struct Effect {
    /// If the script gives no location, the effect appears at the first entity of these kinds.
    pub at: KindSet,
    /// An animation that is played once. If the event goes from one place to another, it flies between them instead.
    pub look: Option<Look>,
    /// How high a flying look rises above the straight line, in pixels.
    pub arc: f64,
    pub beam: Option<Beam>,
    /// Whether the effect's entity spins and shrinks to nothing.
    pub spins_away: bool,
    /// The kinds that are not drawn from a quarter of the way through the effect until its end.
    pub hides: KindSet,
    /// The floating text, unless the script gives its own.
    pub text: Vec<TextPiece>,
    pub colour: Option<Colour>,
    pub size: i32,
    pub flash: Option<Colour>,
    /// The kinds that flash, or `None` for the whole board.
    pub flashing: Option<KindSet>,
    /// How far the board shakes, in pixels.
    pub shake: i32,
    /// The duration in frames, at 60 a second.
    pub lasts: u32,
}

/// A line from the start of an event to its end, which fades.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    pub colour: Colour,
    /// The width in pixels, of which a cell has 16.
    pub width: f64,
}

impl Beam {
    fn read(effect: &mut Fields) -> Option<Beam> {
        let width = effect.get("beam_width", |node| node.decimal(0.1..=32.0));
        let colour =
            if width.is_some() { effect.required("beam", Colour::read) } else { effect.get("beam", Colour::read) };
        Some(Beam { colour: colour?, width: width.unwrap_or(2.0) })
    }
}

impl Effect {
    /// `freeze` is the freeze of the effect's event, which `lasts: "freeze"` refers to.
    pub fn read(fields: &mut Fields, freeze: u32, lenient: LenientNames, images: &ImageTable) -> Effect {
        let names = lenient.names;
        let look = fields.optional_section("look", |look| Look::read(look, images, &|name| names.kinds.group(name)));
        let animation = look.as_ref().filter(|look| look.frames.len() > 1);
        let length = animation.map_or(DEFAULT_EFFECT_FRAMES, |look| look.frames.len() as u64 * look.ticks_per_frame);
        let lasts = fields.get("lasts", |node| match node.text() {
            Ok("freeze") => Ok(freeze.into()),
            _ => node.integer(1..=MAX_EFFECT_FRAMES as i64).map_err(|error| error.note("or write \"freeze\"")),
        });
        let flash = fields.get("flash", Colour::read);
        let flashing = fields.get("flashing", |node| {
            let kinds = lenient.kinds(node)?;
            let message = "nothing flashes without a colour in `flash`";
            if flash.is_some() { Ok(kinds) } else { Err(node.span.warning(message)) }
        });
        Effect {
            at: fields.or_default("at", |node| lenient.kinds(node)),
            arc: fields.or_default("arc", |node| node.decimal(0.0..=limits::MAX_LOOK_LENGTH_PIXELS.into())),
            beam: Beam::read(fields),
            spins_away: fields.or_default("spins_away", Node::boolean),
            hides: fields.or_default("hides", |node| lenient.kinds(node)),
            text: fields.or_default("text", |node| lenient.text(node)),
            colour: fields.get("colour", Colour::read),
            size: fields.get("size", |node| node.integer(1..=8)).unwrap_or(1) as i32,
            flash,
            flashing,
            shake: fields.or_default("shake", |node| node.integer(0..=16)) as i32,
            lasts: lasts.unwrap_or(length.min(MAX_EFFECT_FRAMES) as i64) as u32,
            look,
        }
    }
}
