//! Gathers all the fields that say how a game is shown, and reads `cues`.

use std::sync::Arc;

use index_vec::IndexVec;

use super::events::{EventId, EventRules};
use super::hud::{Hud, HudItem, HudNames, HudText, Plot, PlotLine};
use super::names::{LenientNames, Placeholders, StarsPiece, TextPiece};
use super::screens::{PackScreen, ScreenTrigger};
use super::window::WindowStyle;
use crate::limits;
use crate::pack::audio::{AudioSource, SoundSource, WrittenTune};
use crate::pack::gameplay::{Action, BoardLayerId, Kind};
use crate::pack::looks::{ImageId, ImageSource, ImageTable, Look};
use crate::source::{Fields, Named, Node, index_of_name};
use crate::world::State;

/// Everything in a ruleset about how the game looks and sounds.
#[derive(Debug)]
pub struct Presentation {
    pub window: WindowStyle,
    pub hud: Hud,
    pub screens: Vec<PackScreen>,
    pub cues: Vec<Cue>,
    /// The event `start`, then the three endings in the order of `Outcome`, then the ruleset's own events, and last
    /// an entry for each screen.
    pub events: IndexVec<EventId, EventRules>,
    pub images: IndexVec<ImageId, ImageSource>,
    pub tunes: Vec<Arc<WrittenTune>>,
}

impl Presentation {
    pub fn read(ruleset: &mut Fields, names: Placeholders, images: ImageTable, actions: &[Action]) -> Presentation {
        let lenient = LenientNames { names, ruleset: ruleset.node };
        let window = ruleset.section("window", |fields| WindowStyle::read(fields, lenient, &images));
        let hud_names = HudNames { placeholders: names, images: &images, actions, ruleset: ruleset.node, screen: None };
        let hud = Hud::read(ruleset, hud_names, window.has_fixed_size);
        let built_in = [("start", ""), ("won", "YOU WIN"), ("lost", "GAME OVER"), ("drawn", "DRAW")];
        let mut events = IndexVec::<EventId, _>::from_iter(built_in.map(|(name, text)| EventRules::new(name, text)));
        ruleset.table("events", limits::MAX_TABLE_ENTRIES, |fields, name, node| {
            let id =
                events.position(|event| event.name == name).unwrap_or_else(|| events.push(EventRules::new(name, "")));
            fields.nested(node, |fields| events[id].read(fields, lenient, &images));
            Ok(())
        });
        let screens = PackScreen::read_all(ruleset, hud_names, window.accent, &mut events);
        let cues = ruleset.table("cues", limits::MAX_CUES, |fields, _, node| {
            Ok(fields.nested(node, |cue| Cue::read(cue, lenient, &images)))
        });
        let cues = cues.into_iter().flatten().collect();
        let tunes = WrittenTune::read_all(ruleset);
        let presentation = Presentation { window, hud, screens, cues, events, tunes, images: images.into_images() };
        check_look_variables(names, &presentation, ruleset);
        presentation
    }

    /// Whether any HUD text has the placeholder `{best}`.
    pub fn shows_best(&self) -> bool {
        self.hud.items().flat_map(placeholders_of).any(|piece| matches!(piece, TextPiece::Best))
    }

    /// Whether a screen that follows every win has the placeholder `{stars}`.
    pub fn has_screen_for_stars(&self) -> bool {
        let screens = self.screens.iter().filter(|screen| screen.trigger == Some(ScreenTrigger::AfterLevel));
        let mut pieces = screens.flat_map(|screen| &screen.items.items).flat_map(placeholders_of);
        pieces.any(|piece| matches!(piece, TextPiece::Stars(StarsPiece::Won)))
    }

    /// The looks that belong to no kind: those of the backdrop, cues and effects.
    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        let of_effects = self.game_events().filter_map(|event| event.effect.as_ref()?.look.as_ref());
        self.window.backdrop.iter().chain(self.cues.iter().map(|cue| &cue.look)).chain(of_effects)
    }

    /// Every line of every plot, in the order of `State::samples`.
    pub fn plot_lines(&self) -> impl Iterator<Item = (&Plot, &PlotLine)> {
        self.hud.items().filter_map(HudItem::plot).flat_map(|plot| plot.lines.iter().map(move |line| (plot, line)))
    }

    /// The event that last switched the music, or `start` if none has.
    pub fn music_event(&self, state: &State) -> &EventRules {
        let latest = state.music_event.as_deref().and_then(|name| self.events.iter().find(|event| event.name == name));
        latest.filter(|event| event.music.is_some()).unwrap_or(&self.events[EventId::START])
    }

    /// The paths of all the images, sounds, tunes and fonts.
    pub fn media_paths(&self) -> impl Iterator<Item = &Named> {
        let audio =
            self.events.iter().flat_map(|event| [event.sound.as_ref().and_then(SoundSource::named), event.tune()]);
        let audio = audio.flatten().filter_map(AudioSource::file);
        self.images.iter().filter_map(|image| image.origin.file()).chain(audio).chain(&self.window.fonts)
    }

    pub fn tune(&self, name: &str) -> Option<&Arc<WrittenTune>> {
        self.tunes.iter().find(|tune| tune.name.name == name)
    }

    pub fn event(&self, name: &str) -> Result<EventId, String> {
        index_of_name("event", name, self.game_events().map(|event| event.name.as_str())).map(EventId::new)
    }

    /// The events that a game can emit.
    pub fn game_events(&self) -> impl Iterator<Item = &EventRules> + Clone {
        self.events.iter().take_while(|event| !event.is_of_screen)
    }

    pub fn screen(&self, name: &str) -> Result<&PackScreen, String> {
        let index = index_of_name("screen", name, self.screens.iter().map(|screen| screen.name.name.as_str()))?;
        Ok(&self.screens[index])
    }
}

/// A look that is drawn on the cells that a script picks, to help a player read the board.
#[derive(Debug)]
pub struct Cue {
    /// The script function that returns the cells.
    pub function: Named,
    pub look: Look,
    /// The board layer that the cue is drawn just below, or `None` to draw it above all layers.
    pub under: Option<BoardLayerId>,
    /// Whether the look is drawn where the entities in those cells would go next, instead of on the cells themselves.
    pub shows_next_move: bool,
}

impl Cue {
    pub fn read(fields: &mut Fields, lenient: LenientNames, images: &ImageTable) -> Option<Cue> {
        let under = fields.get("under", |node| lenient.layer(node));
        let look = fields.section("look", |look| Look::read(look, images, &|name| lenient.names.kinds.group(name)));
        let shows_next_move = fields.or_default("next_move", Node::boolean);
        Some(Cue { function: fields.required("from", Node::named)?, look, under, shows_next_move })
    }
}

/// Reports looks that use unknown variables. This runs after kinds are read, because it needs all the variables.
fn check_look_variables(names: Placeholders, presentation: &Presentation, ruleset: &Fields) {
    for (_, kind) in names.kinds.iter() {
        for look in kind.all_looks() {
            check_look(look, if kind.is_tile() { None } else { Some(kind) }, names, ruleset);
        }
    }
    for look in presentation.looks() {
        check_look(look, None, names, ruleset);
    }
}

/// `kind` is set if the look belongs to an entity. It may then have a trail, and use its kind's variables and `data`.
fn check_look(look: &Look, kind: Option<&Kind>, names: Placeholders, ruleset: &Fields) {
    let declared = names.kinds.variables.iter_enumerated().filter(|&(id, _)| kind.is_some_and(|k| k.declares(id)));
    let mut known: Vec<&str> = declared.map(|(_, name)| name.as_str()).collect();
    known.extend(names.cell_variables.iter().map(|variable| variable.name.name.as_str()));
    known.extend(names.variables.iter().map(|variable| variable.name.name.as_str()));
    if kind.is_some() {
        // A kind's look is often written for the kinds that are `like` it, so the `data` of any kind is allowed.
        known.extend(names.kinds.iter().flat_map(|(_, kind)| kind.data.keys()).map(String::as_str));
    }
    for (name, span) in look.variables() {
        if let Err(cause) = index_of_name("variable", name, known.iter().copied()) {
            ruleset.report(span.error(cause));
        }
    }
    if let (Some(trail), None) = (&look.trail, kind) {
        ruleset.report(trail.variable.span.error("only an entity can have a trail"));
    }
}

/// The pieces of an item's text, unless a function gives that text.
fn placeholders_of(item: &HudItem) -> &[TextPiece] {
    if let Some(HudText::Template(pieces)) = item.text() { pieces } else { &[] }
}
