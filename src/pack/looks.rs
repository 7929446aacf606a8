//! How a ruleset looks and sounds: sprites, the window, the HUD and events. None of it affects the game.

use std::cell::RefCell;

use super::kinds::read_way;
use super::rules::Variable;
use super::{Fields, Kinds, Named, Node, Read, Setting, resource_path, unknown};
use crate::limits;
use crate::world::{KindId, KindSet, Outcome, Way};

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Colour = Colour::hex(0xffffff);
    pub const MUTED: Colour = Colour::hex(0x9aa4c0);
    pub const FAULT: Colour = Colour::hex(0xff8a80);
    pub const BLACK: Colour = Colour::hex(0x000000);

    pub const fn hex(rgb: u32) -> Colour {
        Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    pub fn parse(text: &str) -> Result<Colour, String> {
        let parsed = csscolorparser::parse(text).map(|colour| Colour(colour.to_rgba8()));
        parsed.map_err(|_| format!("unknown colour `{text}`; write a CSS colour such as \"orange\" or \"#ff8800\""))
    }

    pub fn faded(self, opacity: f64) -> Colour {
        let [r, g, b, a] = self.0;
        Colour([r, g, b, (f64::from(a) * opacity) as u8])
    }

    fn read(node: &Node) -> Read<Colour> {
        Colour::parse(node.text()?).map_err(|cause| node.span.error(cause))
    }
}

/// A place in `Presentation::images`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageId(pub usize);

/// Gathers the images that a ruleset names.
#[derive(Default)]
pub(super) struct Media(RefCell<Vec<Named>>);

impl Media {
    fn image(&self, written: &str, node: &Node) -> Read<ImageId> {
        let path = resource(written, node)?;
        let mut images = self.0.borrow_mut();
        if let Some(known) = images.iter().position(|image| image.name == path.name) {
            return Ok(ImageId(known));
        }
        if images.len() >= limits::IMAGES {
            return Err(node.span.error(format!("past the limit of {} images", limits::IMAGES)));
        }
        images.push(path);
        Ok(ImageId(images.len() - 1))
    }

    /// One image for each direction, which differ when the path has `{way}` in it.
    fn sprite(&self, node: &Node) -> Read<[ImageId; 4]> {
        let [left, up, right, down] = Way::NAMES.map(|way| self.image(&node.text()?.replace("{way}", way), node));
        Ok([left?, up?, right?, down?])
    }
}

pub(super) fn resource(written: &str, node: &Node) -> Read<Named> {
    let name = resource_path("", written).map_err(|error| error.at(Some(&node.span)))?;
    Ok(Named { name, span: node.span.clone() })
}

#[derive(Debug)]
pub struct Look {
    /// The animation, tinted. With none, the look is a square of the tint.
    pub frames: Vec<[ImageId; 4]>,
    /// Drawn over the frames, untinted.
    pub top: Vec<[ImageId; 4]>,
    pub ticks_per_frame: u64,
    pub only_when_moving: bool,
    pub facing: Way,
    pub tint: Colour,
    pub opacity: f64,
    pub scale: f64,
}

impl Look {
    pub(super) fn read(fields: &mut Fields, media: &Media) -> Look {
        Look {
            frames: fields.or_default("frames", |node| node.list(|node| media.sprite(node))),
            top: fields.or_default("top", |node| node.list(|node| media.sprite(node))),
            ticks_per_frame: fields.get("every", |node| node.whole(1..=100_000)).unwrap_or(8) as u64,
            only_when_moving: fields.or_default("only_when_moving", Node::switch),
            facing: fields.get("facing", read_way).unwrap_or(Way::Down),
            tint: fields.get("tint", Colour::read).unwrap_or(Colour::WHITE),
            opacity: fields.get("opacity", |node| node.decimal(0.0..=1.0)).unwrap_or(1.0),
            scale: fields.get("scale", |node| node.decimal(0.01..=8.0)).unwrap_or(1.0),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// One part of a line of HUD text.
#[derive(Debug)]
pub enum Piece {
    Text(String),
    Variable(usize),
    /// Of the first entity of those kinds.
    EntityVariable(KindSet, usize),
    Setting(usize),
    Count(KindSet),
    Icon(KindId),
    Tick,
    Levels,
    LevelTitle,
}

/// The names that HUD text can use.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub kinds: &'a Kinds,
    pub variables: &'a [Variable],
    pub settings: &'a [Setting],
}

impl Vocabulary<'_> {
    pub fn parse(self, text: &str) -> Result<Vec<Piece>, String> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some((plain, after)) = rest.split_once('{') {
            let (name, after) = after.split_once('}').ok_or("a `{` in this text has no `}`")?;
            pieces.extend([Piece::Text(plain.to_owned()), self.piece(name)?]);
            rest = after;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        if pieces.len() > limits::ENTRIES || text.len() > 4 * limits::ENTRIES {
            return Err("this text is past the length limit for a line of the HUD".to_owned());
        }
        Ok(pieces)
    }

    fn piece(self, name: &str) -> Result<Piece, String> {
        let variables = self.variables.iter().map(|variable| variable.name.name.as_str());
        let settings = self.settings.iter().map(|setting| setting.name.as_str());
        if let Some(kinds) = name.strip_prefix("count:") {
            return self.kinds.group(kinds).map(Piece::Count);
        }
        if let Some(kind) = name.strip_prefix("icon:") {
            return self.kinds.named(kind).map(Piece::Icon);
        }
        if let Some((kinds, variable)) = name.split_once('.') {
            let names = self.kinds.variables.iter().map(String::as_str);
            let found = names.clone().position(|known| known == variable);
            let variable = found.ok_or_else(|| unknown("entity variable", variable, names))?;
            return Ok(Piece::EntityVariable(self.kinds.group(kinds)?, variable));
        }
        let variable = variables.clone().position(|known| known == name).map(Piece::Variable);
        let declared = variable.or_else(|| settings.clone().position(|known| known == name).map(Piece::Setting));
        match (declared, name) {
            (Some(piece), _) => Ok(piece),
            (None, "tick") => Ok(Piece::Tick),
            (None, "levels") => Ok(Piece::Levels),
            (None, "level_title") => Ok(Piece::LevelTitle),
            _ => Err(unknown("variable", name, variables.chain(settings).chain(["tick", "levels", "level_title"]))),
        }
    }
}

#[derive(Debug)]
pub enum HudContent {
    Text(Vec<Piece>),
    /// A script function that returns the text.
    Script(Named),
    /// An image repeated as often as `count` says, or once with the number when more than `most`.
    Icons {
        image: ImageId,
        count: Piece,
        most: i64,
    },
}

impl HudContent {
    pub fn script(&self) -> Option<&Named> {
        if let HudContent::Script(function) = self { Some(function) } else { None }
    }
}

#[derive(Debug)]
pub struct HudItem {
    pub x: i32,
    pub y: i32,
    pub align: Align,
    pub size: i32,
    pub colour: Option<Colour>,
    pub content: HudContent,
}

impl HudItem {
    fn read(fields: &mut Fields, names: Vocabulary, media: &Media) -> Read<HudItem> {
        let text = fields.get("text", |node| names.parse(node.text()?).map_err(|cause| node.span.error(cause)));
        let script = fields.get("from", Node::named);
        let image = fields.get("icons", |node| media.image(node.text()?, node));
        let count = fields.get("count", |node| names.piece(node.text()?).map_err(|cause| node.span.error(cause)));
        let most = fields.get("most", |node| node.whole(1..=100)).unwrap_or(8);
        let place = |node: &Node| Ok(node.whole(0..=limits::WINDOW_SIDE)? as i32);
        let aligns =
            [("left", Align::Left), ("centre", Align::Centre), ("center", Align::Centre), ("right", Align::Right)];
        Ok(HudItem {
            x: fields.or_default("x", place),
            y: fields.or_default("y", place),
            align: fields.or_default("align", |node| node.choice("alignment", &aligns)),
            size: fields.get("size", |node| node.whole(1..=8)).unwrap_or(1) as i32,
            colour: fields.get("colour", Colour::read),
            content: match (text, script, image.zip(count)) {
                (Some(text), None, None) => HudContent::Text(text),
                (None, Some(script), None) => HudContent::Script(script),
                (None, None, Some((image, count))) => HudContent::Icons { image, count, most },
                (None, None, None) if fields.node.get("text").is_some() => HudContent::Text(Vec::new()),
                _ => {
                    return Err(fields
                        .node
                        .span
                        .error("a HUD item has one of `text`, `from`, or `icons` with `count`"));
                }
            },
        })
    }
}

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
        Presentation { window, hud, events, images: media.0.into_inner() }
    }

    pub fn event(&self, name: &str) -> Result<EventId, String> {
        let found = self.events.iter().position(|event| event.name == name).map(EventId);
        found.ok_or_else(|| unknown("event", name, self.events.iter().map(|event| event.name.as_str())))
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
