//! A ruleset's window and events. None of it affects the game.

use super::hud::Vocabulary;
use super::looks::{Media, resource};
use super::{Colour, Fields, HudItem, Look, Named, Node, place_among};
use crate::limits;
use crate::world::Outcome;

/// A place in `Presentation::events`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventId(pub usize);

impl EventId {
    pub const START: EventId = EventId(0);

    pub fn of_ending(outcome: Outcome) -> EventId {
        EventId(outcome as usize)
    }
}

/// What the window does when the game announces something.
#[derive(Debug, Default)]
pub struct Event {
    pub name: String,
    pub sound: Option<Named>,
    /// Frames for which the moment before stays on screen.
    pub freeze: u32,
    /// Frames for which the game then waits, under the banner.
    pub hold: u32,
    pub banner: String,
}

#[derive(Debug)]
pub struct Window {
    pub width: i32,
    pub height: i32,
    /// Rows of pixels that are kept for the HUD.
    pub top: i32,
    pub bottom: i32,
    pub banner_y: i32,
    pub background: Colour,
    pub text: Colour,
    pub accent: Colour,
    /// Drawn under every cell.
    pub backdrop: Option<Look>,
}

#[derive(Debug)]
pub struct Presentation {
    pub window: Window,
    pub hud: Vec<HudItem>,
    /// The start and the three endings, in the order of `Outcome`, then the ruleset's own.
    pub events: Vec<Event>,
    pub images: Vec<Named>,
}

impl Presentation {
    pub(super) fn read(ruleset: &mut Fields, names: Vocabulary, media: Media) -> Presentation {
        let window = ruleset.section("window", |fields| Window::read(fields, &media));
        let hud = ruleset.table("hud", limits::ENTRIES, |fields, _, node| {
            fields.nested(node, |item| HudItem::read(item, names, &media))
        });
        let own = [("start", ""), ("won", "YOU WIN"), ("lost", "GAME OVER"), ("drawn", "DRAW")];
        let event =
            |(name, banner): (&str, &str)| Event { name: name.into(), banner: banner.into(), ..Event::default() };
        let mut events = Vec::from(own.map(event));
        ruleset.table("events", limits::ENTRIES, |fields, name, node| {
            let at = events.iter().position(|event| event.name == name).unwrap_or(events.len());
            events.extend((at == events.len()).then(|| event((name, ""))));
            fields.nested(node, |fields| events[at].read(fields));
            Ok(())
        });
        Presentation { window, hud, events, images: media.into_images() }
    }

    pub fn event(&self, name: &str) -> Result<EventId, String> {
        place_among("event", name, self.events.iter().map(|event| event.name.as_str())).map(EventId)
    }
}

impl Event {
    fn read(&mut self, fields: &mut Fields) {
        let frames = |node: &Node| Ok(node.whole(0..=600)? as u32);
        self.sound = fields.get("sound", |node| resource(node.text()?, node));
        self.freeze = fields.or_default("freeze", frames);
        self.hold = fields.or_default("hold", frames);
        self.banner = fields.get("banner", Node::string).unwrap_or(std::mem::take(&mut self.banner));
    }
}

impl Window {
    fn read(fields: &mut Fields, media: &Media) -> Window {
        let mut pixels =
            |key, least, most, default| fields.get(key, |node| node.whole(least..=most)).unwrap_or(default);
        let width = pixels("width", 256, limits::WINDOW_SIDE, 480);
        let height = pixels("height", 256, limits::WINDOW_SIDE, 480);
        Window {
            width: width as i32,
            height: height as i32,
            top: pixels("top", 0, height / 3, 32) as i32,
            bottom: pixels("bottom", 0, height / 3, 16) as i32,
            banner_y: pixels("banner_y", 0, height, height / 2) as i32,
            background: fields.get("background", Colour::read).unwrap_or(Colour::BLACK),
            text: fields.get("text", Colour::read).unwrap_or(Colour::WHITE),
            accent: fields.get("accent", Colour::read).unwrap_or(Colour::hex(0xffd52e)),
            backdrop: fields.section_if("backdrop", |look| Look::read(look, media)),
        }
    }
}
