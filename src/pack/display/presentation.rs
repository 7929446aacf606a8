//! A ruleset's window and events. None of it affects the game.

use index_vec::IndexVec;

use super::events::Effect;
use super::hud::{HudContent, HudItem, Plot, PlotLine};
use super::lenient_names::Mentions;
use super::placeholders::{Placeholders, TextPiece};
use super::window::CameraRules;
use crate::limits;
use crate::pack::gameplay::{BoardLayerId, Kind, Number};
use crate::pack::load::resource;
use crate::pack::looks::{Colour, ImageId, ImageSource, Look, Media, read_side};
use crate::source::{Data, Diagnostic, Fields, Named, Node, place_among};
use crate::world::{KindSet, Outcome, PIXELS_PER_CELL, State};

index_vec::define_index_type! {
    /// A place in `Presentation::events`.
    pub struct EventId = u32;
}

impl EventId {
    pub const START: EventId = EventId::from_raw_unchecked(0);

    pub fn of_ending(outcome: Outcome) -> EventId {
        EventId::new(outcome as usize)
    }
}

/// What the window does when the game announces something.
#[derive(Debug, Default)]
pub struct EventRules {
    pub name: String,
    pub sound: Option<Named>,
    pub music: Option<MusicCue>,
    /// Frames for which the moment before stays on screen.
    pub freeze: u32,
    /// Frames for which the game then waits, under the banner.
    pub hold: u32,
    pub banner: String,
    pub effect: Option<Effect>,
    /// Whether its freeze and its effect stay under the end screen, when it comes with an ending.
    pub stays: bool,
}

#[derive(Debug)]
pub enum MusicCue {
    Play(Named),
    Stop,
}

#[derive(Debug)]
pub struct WindowStyle {
    pub width: i32,
    pub height: i32,
    /// Whether it opens at that size, and does not grow to suit a large monitor.
    pub has_fixed_size: bool,
    /// Rows of pixels that are kept for the HUD.
    pub top: i32,
    pub bottom: i32,
    /// Whether the board is fitted to the whole window, those rows included. `None` leaves it to the map.
    pub hud_over_board: Option<bool>,
    pub banner_y: i32,
    pub background: Colour,
    pub text: Colour,
    pub accent: Colour,
    /// Of the cell under the pointer.
    pub highlight: Colour,
    /// How long a tick takes on screen. `None` leaves it to the clock.
    pub frames_per_tick: Option<u32>,
    /// Drawn under every cell.
    pub backdrop: Option<Look>,
    /// Of the lines between cells.
    pub grid: Option<Colour>,
    /// Of the marks along the edges that wrap.
    pub joined_edges: Option<Colour>,
    /// Set when a click walks the player's figure there, round these kinds.
    pub walks_round: Option<KindSet>,
    /// How many share the keyboard.
    pub people: Number,
    /// The pixels of an image that make a cell, unless its look or sheet says.
    pub tile_size: i32,
    pub viewing: CameraRules,
    /// For the characters that are not built in.
    pub fonts: Vec<Named>,
    /// Of an exported page or program.
    pub icon: Option<ImageId>,
}

#[derive(Debug)]
pub struct Presentation {
    pub window: WindowStyle,
    pub hud: Vec<HudItem>,
    pub cues: Vec<Cue>,
    /// The start and the three endings, in the order of `Outcome`, then the ruleset's own.
    pub events: IndexVec<EventId, EventRules>,
    pub images: IndexVec<ImageId, ImageSource>,
}

impl Presentation {
    pub fn read(ruleset: &mut Fields, names: Placeholders, media: Media) -> Presentation {
        let mentions = Mentions { names, ruleset: ruleset.node };
        let window = ruleset.section("window", |fields| WindowStyle::read(fields, mentions, &media));
        let hud = ruleset.table("hud", limits::TABLE_ENTRIES, |fields, name, node| {
            fields.nested(node, |item| HudItem::read(item, name, names, &media))
        });
        if let Some(item) = hud.iter().filter(|item| matches!(item.content, HudContent::Plot(_))).nth(limits::PLOTS) {
            ruleset.report(item.span.error(format!("past the limit of {} plots", limits::PLOTS)));
        }
        let own = [("start", ""), ("won", "YOU WIN"), ("lost", "GAME OVER"), ("drawn", "DRAW")];
        let event = |(name, banner): (&str, &str)| EventRules {
            name: name.into(),
            banner: banner.into(),
            ..EventRules::default()
        };
        let mut events = IndexVec::<EventId, _>::from_iter(own.map(event));
        ruleset.table("events", limits::TABLE_ENTRIES, |fields, name, node| {
            let id = events.position(|event| event.name == name).unwrap_or_else(|| events.push(event((name, ""))));
            fields.nested(node, |fields| events[id].read(fields, mentions, &media));
            Ok(())
        });
        let cues = ruleset.table("cues", limits::CUES, |fields, _, node| {
            Ok(fields.nested(node, |cue| Cue::read(cue, mentions, &media)))
        });
        Presentation { window, hud, cues: cues.into_iter().flatten().collect(), events, images: media.into_images() }
    }

    /// Whether a text of the HUD has `{best}`.
    pub fn shows_best(&self) -> bool {
        let is_best = |piece: &TextPiece| matches!(piece, TextPiece::Best);
        self.hud.iter().any(|item| matches!(&item.content, HudContent::Text(pieces) if pieces.iter().any(is_best)))
    }

    /// Those that belong to no kind.
    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        let of_effects = self.events.iter().filter_map(|event| event.effect.as_ref()?.look.as_ref());
        self.window.backdrop.iter().chain(self.cues.iter().map(|cue| &cue.look)).chain(of_effects)
    }

    /// In the order of `State::samples`.
    pub fn plot_lines(&self) -> impl Iterator<Item = (&Plot, &PlotLine)> {
        let plots = self.hud.iter().filter_map(|item| match &item.content {
            HudContent::Plot(plot) => Some(plot),
            _ => None,
        });
        plots.flat_map(|plot| plot.lines.iter().map(move |line| (plot, line)))
    }

    /// The latest event that switched the music, or else the start.
    pub fn music_event(&self, state: &State) -> &EventRules {
        let latest = state.music_event.as_deref().and_then(|name| self.events.iter().find(|event| event.name == name));
        latest.filter(|event| event.music.is_some()).unwrap_or(&self.events[EventId::START])
    }

    /// The paths of its images, sounds, tunes and fonts.
    pub fn media(&self) -> impl Iterator<Item = &Named> {
        let heard = self.events.iter().flat_map(|event| event.sound.iter().chain(event.tune()));
        self.images.iter().map(|image| &image.file).chain(heard).chain(&self.window.fonts)
    }

    pub fn event(&self, name: &str) -> Result<EventId, String> {
        place_among("event", name, self.events.iter().map(|event| event.name.as_str())).map(EventId::new)
    }
}

impl EventRules {
    /// Announced when a win leads on to another board, if the ruleset has it.
    pub const BOARD_WON: &str = "board_won";

    pub fn tune(&self) -> Option<&Named> {
        if let Some(MusicCue::Play(path)) = &self.music { Some(path) } else { None }
    }

    fn read(&mut self, fields: &mut Fields, mentions: Mentions, media: &Media) {
        let frames = |node: &Node| Ok(node.whole(0..=600)? as u32);
        self.sound = fields.get("sound", |node| resource(node.text()?, node));
        self.music = fields.get("music", |node| match &node.data {
            Data::Bool(false) => Ok(MusicCue::Stop),
            Data::Text(path) => resource(path, node).map(MusicCue::Play),
            _ => Err(node.expected("the path of a tune, or false to stop it")),
        });
        self.freeze = fields.or_default("freeze", frames);
        self.hold = fields.or_default("hold", frames);
        self.banner = fields.get("banner", Node::string).unwrap_or(std::mem::take(&mut self.banner));
        self.effect = fields.section_if("effect", |fields| Effect::read(fields, self.freeze, mentions, media));
        self.stays = fields.or_default("stays", Node::switch);
    }
}

impl WindowStyle {
    fn read(fields: &mut Fields, mentions: Mentions, media: &Media) -> WindowStyle {
        let names = mentions.names;
        let mut pixels =
            |key, least, most, default| fields.get(key, |node| node.whole(least..=most)).unwrap_or(default);
        let width = pixels("width", 256, limits::WINDOW_SIDE, 480);
        let height = pixels("height", 256, limits::WINDOW_SIDE, 480);
        WindowStyle {
            width: width as i32,
            height: height as i32,
            top: pixels("top", 0, height / 3, 32) as i32,
            bottom: pixels("bottom", 0, height / 3, 16) as i32,
            banner_y: pixels("banner_y", 0, height, height / 2) as i32,
            has_fixed_size: fields.or_default("fixed_size", Node::switch),
            hud_over_board: fields.get("hud_over_board", Node::switch),
            background: fields.get("background", Colour::read).unwrap_or(Colour::BLACK),
            text: fields.get("text", Colour::read).unwrap_or(Colour::WHITE),
            accent: fields.get("accent", Colour::read).unwrap_or(Colour::hex(0xffd52e)),
            highlight: fields.get("highlight", Colour::read).unwrap_or(Colour::WHITE),
            frames_per_tick: fields.get("frames_per_tick", |node| Ok(node.whole(1..=120)? as u32)),
            backdrop: fields.section_if("backdrop", |look| Look::read(look, media, &|name| names.kinds.group(name))),
            grid: fields.get("grid", Colour::read),
            joined_edges: fields.get("joined_edges", Colour::read),
            walks_round: fields
                .section_if("click_to_walk", |fields| fields.or_default("avoid", |node| mentions.kinds(node))),
            people: fields.get("people", |node| mentions.number_of_people(node)).unwrap_or(Number::Fixed(1.0)),
            tile_size: fields.get("tile_size", read_side).unwrap_or(PIXELS_PER_CELL),
            viewing: CameraRules::read(fields, names),
            fonts: fields.or_default("font", read_fonts),
            icon: fields.get("icon", |node| media.image(node)),
        }
    }
}

fn read_fonts(node: &Node) -> Result<Vec<Named>, Diagnostic> {
    if node.items().len() > limits::FONTS {
        return Err(node.span.error(format!("past the limit of {} fonts", limits::FONTS)));
    }
    node.list(|node| resource(node.text()?, node))
}

#[derive(Debug)]
pub struct Cue {
    /// The function that gives its cells.
    pub function: Named,
    pub look: Look,
    /// The layer that it lies just under, or `None` to lie over them all.
    pub under: Option<BoardLayerId>,
}

impl Cue {
    pub fn read(fields: &mut Fields, mentions: Mentions, media: &Media) -> Option<Cue> {
        let under = fields.get("under", |node| mentions.layer(node));
        let look = fields.section("look", |look| Look::read(look, media, &|name| mentions.names.kinds.group(name)));
        Some(Cue { function: fields.required("from", Node::named)?, look, under })
    }
}

pub fn check_look_variables(names: Placeholders, presentation: &Presentation, ruleset: &Fields) {
    for (_, kind) in names.kinds.iter() {
        for look in kind.all_looks() {
            check_look(look, Some(kind).filter(|kind| !kind.is_tile()), names, ruleset);
        }
    }
    for look in presentation.looks() {
        check_look(look, None, names, ruleset);
    }
}

/// `kind` is set for the look of an entity.
fn check_look(look: &Look, kind: Option<&Kind>, names: Placeholders, ruleset: &Fields) {
    let own = names.kinds.variables.iter_enumerated().filter(|&(id, _)| kind.is_some_and(|kind| kind.declares(id)));
    let mut known: Vec<&str> = own.map(|(_, name)| name.as_str()).collect();
    known.extend(names.cell_variables.iter().map(|variable| variable.name.name.as_str()));
    known.extend(names.variables.iter().map(|variable| variable.name.name.as_str()));
    for (name, span) in look.variables() {
        ruleset.report_if_err(place_among("variable", name, known.iter().copied()).map_err(|cause| span.error(cause)));
    }
    if let (Some(trail), None) = (&look.trail, kind) {
        ruleset.report(trail.variable.span.error("only an entity can have a trail"));
    }
}
