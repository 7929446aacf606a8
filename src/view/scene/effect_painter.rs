//! Draws the effects that are under way.

use super::effects::Running;
use super::scene::{DrawingScripts, Scene};
use crate::limits;
use crate::pack::{Align, Colour, Effect, LINE_HEIGHT, TextPiece};
use crate::script::EventLocation;
use crate::view::board::{Distortion, Knowledge, Pose, Wearer, corner_of};
use crate::view::draw::{DrawList, Rect};
use crate::view::hud::TextPlace;
use crate::world::{EntityKey, KindSet, UNITS_PER_CELL};

/// Frames from one flash to the next. Above three a second, flashing can bring on seizures.
const FLASH_PERIOD: u32 = 24;
/// Of a flash of the whole board, as it begins.
const FLASH_OPACITY: f64 = 0.6;
const LONGEST_SHAKE: u32 = 20;
/// Where a shake has the board, for two frames each.
const JOLTS: [(i32, i32); 6] = [(1, 0), (-1, 1), (0, -1), (1, 1), (-1, 0), (1, -1)];
/// In pixels, how far text floats up.
const RISE: f64 = 12.0;
/// The part of its time after which text fades.
const FADES_FROM: f64 = 0.7;
/// The same for hiding others, who are seen first so that it is plain what happened.
const HIDES_FROM: f64 = 0.25;
/// The same for when an entity that spins away is gone.
const SPUN_AWAY_AT: f64 = 0.75;
const FRAMES_PER_QUARTER: u32 = 4;

/// An effect whose place can be seen.
pub struct Placed<'a> {
    running: &'a Running,
    effect: &'a Effect,
    spot: EventLocation,
}

impl Placed<'_> {
    /// The entity that it has spinning away, and how that stands. Under an end screen it comes back faintly.
    pub fn spin(&self) -> Option<(EntityKey, Distortion)> {
        let entity = self.spot.entity.filter(|_| self.effect.spins_away)?;
        if self.running.is_done() {
            return Some((entity, Distortion { opacity: 0.45, ..Distortion::NONE }));
        }
        let share = (self.running.progress() - HIDES_FROM) / (SPUN_AWAY_AT - HIDES_FROM);
        let quarters = if share < 0.0 { 0 } else { self.running.age / FRAMES_PER_QUARTER };
        Some((
            entity,
            Distortion { quarters: quarters as usize, size: (1.0 - share * share.abs()).clamp(0.0, 1.0), opacity: 1.0 },
        ))
    }

    fn text(&self) -> &[TextPiece] {
        self.running.emitted_event.text.as_deref().unwrap_or(&self.effect.text)
    }
}

impl<'a> Scene<'a> {
    fn running_effects(&self) -> impl Iterator<Item = (&'a Running, &'a Effect)> + use<'a> {
        let rules = self.game.rules();
        self.effects.into_iter().flat_map(move |effects| effects.running(rules))
    }

    /// Those that may flash and shake.
    fn lively_effects(&self) -> impl Iterator<Item = (&'a Running, &'a Effect)> {
        self.running_effects().filter(|(running, _)| !self.is_calm && !running.is_done())
    }

    pub fn placed_effects(&self, knowledge: &Knowledge) -> Vec<Placed<'a>> {
        let grid_size = self.game.state().grid_size;
        let is_seen = |spot: &EventLocation| {
            grid_size.number(spot.cell).is_some_and(|number| knowledge.shows_entities_at(number))
        };
        let placed = |(running, effect): (&'a Running, &'a Effect)| {
            Some(Placed { running, effect, spot: running.emitted_event.spot.filter(is_seen)? })
        };
        self.running_effects().filter_map(placed).collect()
    }

    pub fn kinds_hidden_by_effects(&self) -> KindSet {
        let hiding = self.running_effects().filter(|(running, _)| (HIDES_FROM..1.0).contains(&running.progress()));
        hiding.fold(KindSet::EMPTY, |all, (_, effect)| all | effect.hides)
    }

    /// How far the board is from its place.
    pub fn shake(&self) -> (i32, i32) {
        let strength = |(running, effect): (&Running, &Effect)| {
            let length = effect.lasts.min(LONGEST_SHAKE);
            ((effect.shake as u32 * length.saturating_sub(running.age)).div_ceil(length) as i32, running.age)
        };
        let (pixels, age) = self.lively_effects().map(strength).max().unwrap_or_default();
        let (dx, dy) = JOLTS[age as usize / 2 % JOLTS.len()];
        (dx * pixels, dy * pixels)
    }

    /// By kind, the colour that it is lit in.
    pub fn flashes(&self) -> [Option<Colour>; limits::KINDS + 1] {
        let mut flashes = [None; limits::KINDS + 1];
        for (_, effect) in self.lively_effects().filter(|(running, _)| running.age % FLASH_PERIOD < FLASH_PERIOD / 2) {
            for kind in effect.flashing.unwrap_or_default().iter() {
                flashes[kind.index()] = effect.flash;
            }
        }
        flashes
    }

    pub fn flash_board(&self, list: &mut DrawList) {
        let flashes = self.lively_effects().filter(|(_, effect)| effect.flashing.is_none());
        if let Some((running, colour)) = flashes.filter_map(|(running, effect)| Some((running, effect.flash?))).last() {
            list.fill(self.layout.board, colour.faded(FLASH_OPACITY * (1.0 - running.progress()).powi(2)));
        }
    }

    /// It goes along with its entity.
    pub fn draw_animation(&self, list: &mut DrawList, placed: &Placed, scripts: &mut DrawingScripts) {
        let Some(look) = &placed.effect.look else { return };
        let world = self.game.world();
        let entity = placed.spot.entity.and_then(|key| world.slot_of(key)).map(|slot| world.entity(slot));
        let entity = entity.filter(|entity| entity.is_on_board());
        let centre = match entity {
            Some(entity) => self.layout.centre(corner_of(entity, self.game, self.glide)),
            None => self.centre_of(placed.spot),
        };
        let pose = Pose {
            heading: entity.and_then(|entity| entity.heading),
            is_moving: true,
            wearer: Wearer::Cell(world.number_of(placed.spot.cell)),
            ..Pose::at(centre, self.layout.cell)
        };
        let last_frame = look.frames.len().saturating_sub(1) as u64 * look.ticks_per_frame;
        let clock = u64::from(placed.running.age).min(last_frame);
        scripts.keep_fault(Scene { clock, ..*self }.draw_look(list, look, pose));
    }

    pub fn draw_floating_texts(&self, list: &mut DrawList) {
        for placed in self.placed_effects(&Knowledge::of(self.game, self.debug.is_some())) {
            self.draw_floating_text(list, &placed);
        }
    }

    fn draw_floating_text(&self, list: &mut DrawList, placed: &Placed) {
        let Some(area) = self.area_of_text(placed) else { return };
        let Placed { running, effect, .. } = placed;
        let opacity = if running.stays { 1.0 } else { ((1.0 - running.progress()) / (1.0 - FADES_FROM)).min(1.0) };
        let colour = effect.colour.unwrap_or(self.game.rules().presentation.window.accent);
        list.fill(area, Colour::BLACK.faded(0.8 * opacity));
        if running.stays {
            list.outline(area, colour);
        }
        let (x, middle) = area.centre();
        let y = middle - (self.size_of_text(placed.text(), effect.size).1 - 2 * effect.size) / 2;
        let place = TextPlace { x, y, align: Align::Centre, size: effect.size, width: None };
        self.draw_pieces(list, place, colour.faded(opacity), placed.text());
    }

    /// Over its place, or under it at the top of the board, and never cut off at a side.
    fn area_of_text(&self, placed: &Placed) -> Option<Rect> {
        let (x, y) = self.centre_of(placed.spot);
        if placed.text().is_empty() || !self.layout.board.contains((x, y)) {
            return None;
        }
        let (width, height) = self.size_of_text(placed.text(), placed.effect.size);
        let has_icon = placed.text().iter().any(|piece| matches!(piece, TextPiece::Icon(_)));
        let area = Rect::around((x, y), width + 6, if has_icon { height + LINE_HEIGHT } else { height });
        let clearance = (self.layout.cell as i32 + area.height) / 2;
        let way = if y - clearance - RISE as i32 - area.height / 2 < self.layout.board.y { 1 } else { -1 };
        let lift = clearance + (RISE * placed.running.progress()) as i32;
        let room = self.game.rules().presentation.window.width;
        Some(Rect { x: area.x.min(room - area.width).max(0), y: area.y + way * lift, ..area })
    }

    /// What a banner must leave in view of an effect.
    pub fn areas_of(&self, placed: &Placed) -> impl Iterator<Item = Rect> + use<> {
        let around = self.layout.rect_around(self.centre_of(placed.spot)).grown(self.layout.cell as i32);
        self.area_of_text(placed).into_iter().chain([around])
    }

    fn centre_of(&self, spot: EventLocation) -> (i32, i32) {
        let in_cells = |units: i32| f64::from(units) / f64::from(UNITS_PER_CELL);
        self.layout.centre((in_cells(spot.position.x), in_cells(spot.position.y)))
    }
}
