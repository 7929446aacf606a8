//! Draws the running effects: shakes, flashes, spins, animations, shots, beams and floating texts.

use super::effects::{Effects, RunningEffect};
use super::flight::Flight;
use super::frame_layout::FrameLayout;
use super::shake_and_flash::{flash_opacity, shake_at};
use crate::limits;
use crate::pack::{Colour, Effect, TextPiece};
use crate::script::EventLocation;
use crate::view::board::{BoardEffects, BoardView, Distortion, DrawingScripts, LookOwner, LookPainter, Pose};
use crate::view::hud::{RichText, RichTextPainter, TextExpander};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::{Face, TextShaper};
use crate::world::{Cell, EntityKey, KindSet};

/// The frames from one flash to the next. Above three a second, flashing can bring on seizures.
const FLASH_PERIOD: u32 = 24;
const TEXT_CORNER_RADIUS: i32 = 6;
/// How much wider than a floating text its box is, and how much higher if the text has icons.
const TEXT_PADDING: (i32, i32) = (14, 8);
const CANVAS_TEXT_PADDING: (i32, i32) = (6, 12);
/// The lightest that the box behind a floating text can be, which is over a white board.
const LIGHTEST_TEXT_BOX: Colour = Colour::hex(0x333333);
const TEXT_RISE_PIXELS: f64 = 12.0;
/// The fraction of an effect's time after which its text fades.
const FADE_START: f64 = 0.7;
/// The fraction of an effect's time after which it hides or spins entities. The player first sees what happened.
const HIDE_START: f64 = 0.25;
/// The fraction of an effect's time after which an entity that spins away is gone.
const SPIN_END: f64 = 0.75;
const FRAMES_PER_QUARTER_TURN: u32 = 4;

/// A running effect that has a location, on a cell that the player can see.
struct VisibleEffect<'a> {
    running: &'a RunningEffect,
    effect: &'a Effect,
    location: EventLocation,
}

impl VisibleEffect<'_> {
    /// The entity that this effect spins away, and how to draw it now. Under an end screen it comes back faintly.
    fn spin(self) -> Option<(EntityKey, Distortion)> {
        let entity = if self.effect.spins_away { self.location.entity? } else { return None };
        if self.running.is_done() {
            return Some((entity, Distortion { opacity: 0.45, ..Distortion::NONE }));
        }
        let progress = (self.running.progress() - HIDE_START) / (SPIN_END - HIDE_START);
        let quarter_turns = if progress < 0.0 { 0 } else { (self.running.age / FRAMES_PER_QUARTER_TURN) as usize };
        let scale = (1.0 - progress * progress.abs()).clamp(0.0, 1.0);
        Some((entity, Distortion { quarter_turns, scale, opacity: 1.0 }))
    }

    fn text(&self) -> &[TextPiece] {
        self.running.emitted.text.as_deref().unwrap_or(&self.effect.text)
    }
}

pub struct EffectPainter<'a> {
    effects: Option<&'a Effects>,
    /// Whether flashes and shakes are switched off.
    reduce_motion: bool,
    view: BoardView<'a>,
    looks: LookPainter<'a>,
    text: TextExpander<'a>,
    frame: &'a FrameLayout,
}

impl<'a> EffectPainter<'a> {
    pub fn new(
        effects: Option<&'a Effects>,
        reduce_motion: bool,
        view: BoardView<'a>,
        looks: LookPainter<'a>,
        text: TextExpander<'a>,
        frame: &'a FrameLayout,
    ) -> EffectPainter<'a> {
        EffectPainter { effects, reduce_motion, view, looks, text, frame }
    }

    fn running(&self) -> impl Iterator<Item = (&'a RunningEffect, &'a Effect)> {
        self.effects.into_iter().flat_map(|effects| effects.running(self.view.game.rules()))
    }

    /// The effects that may flash and shake in this frame.
    fn flashing_or_shaking(&self) -> impl Iterator<Item = (&'a RunningEffect, &'a Effect)> {
        self.running().filter(|(running, _)| !self.reduce_motion && !running.is_done())
    }

    fn visible(&self) -> impl Iterator<Item = VisibleEffect<'a>> {
        self.running().filter_map(|(running, effect)| {
            let location = running.emitted.location?;
            let index = self.view.game.state().grid_size.index_of(location.cell)?;
            let is_in_sight = self.view.fog.shows_entities_at(index);
            if is_in_sight { Some(VisibleEffect { running, effect, location }) } else { None }
        })
    }

    /// How many board pixels the strongest shake moves the board in this frame.
    pub fn shake_offset(&self) -> (i32, i32) {
        let shakes = self.flashing_or_shaking().map(|(running, effect)| shake_at(effect, running.age));
        let (dx, dy) = shakes.max_by_key(|(dx, dy)| dx.abs().max(dy.abs())).unwrap_or_default();
        (dx * self.view.layout.line_width, dy * self.view.layout.line_width)
    }

    pub fn board_effects(&self) -> BoardEffects {
        let mut flashes = [None; limits::MAX_KINDS + 1];
        let lit = self.flashing_or_shaking().filter(|(running, _)| running.age % FLASH_PERIOD < FLASH_PERIOD / 2);
        for (_, effect) in lit {
            for kind in effect.flashing.unwrap_or_default().iter() {
                flashes[kind.index()] = effect.flash;
            }
        }
        let hiding = self.running().filter(|(running, _)| (HIDE_START..1.0).contains(&running.progress()));
        let hidden_kinds = hiding.fold(KindSet::EMPTY, |all, (_, effect)| all | effect.hides);
        BoardEffects { flashes, hidden_kinds, spins: self.visible().filter_map(VisibleEffect::spin).collect() }
    }

    /// Draws the animations, and then the newest flash of the whole board.
    pub fn draw_over_board(&self, list: &mut DrawList, scripts: &mut DrawingScripts) {
        for visible in self.visible() {
            self.draw_animation(list, &visible, scripts);
        }
        let flashes = self.flashing_or_shaking().filter(|(_, effect)| effect.flashing.is_none());
        if let Some((running, colour)) = flashes.filter_map(|(running, effect)| Some((running, effect.flash?))).last() {
            list.fill(self.view.layout.board, colour.faded(flash_opacity(running.progress())));
        }
    }

    /// Plays an effect's look once, or sends it and its beam from the event's origin. Either follows the event's entity
    /// while that is on the board.
    fn draw_animation(&self, list: &mut DrawList, visible: &VisibleEffect, scripts: &mut DrawingScripts) {
        let world = self.view.game.world();
        let entity = visible.location.entity.and_then(|key| world.slot_of(key)).map(|slot| world.entity(slot));
        let entity = entity.filter(|entity| entity.is_on_board());
        let point = entity.map_or(visible.location.position.in_cells(), |entity| self.view.position_of(entity));
        let pose = Pose {
            heading: entity.and_then(|entity| entity.heading),
            is_moving: true,
            owner: LookOwner::Cell(world.cell_index(visible.location.cell)),
            ..Pose::at(self.view.layout.centre(point), self.view.layout.cell_size)
        };
        if let Some(origin) = visible.running.emitted.origin {
            let flight = Flight::new(self.view, origin.in_cells(), point, visible.running.progress());
            if let Some(beam) = visible.effect.beam {
                flight.draw_beam(list, beam);
            }
            if let Some(look) = &visible.effect.look
                && let Some(pose) = flight.pose(pose, look, visible.effect.arc)
            {
                scripts.record(self.looks.with_clock(visible.running.age.into()).draw(list, look, pose));
            }
            return;
        }
        let Some(look) = &visible.effect.look else { return };
        let last_frame = look.frames.len().saturating_sub(1) as u64 * look.ticks_per_frame;
        scripts.record(self.looks.with_clock(u64::from(visible.running.age).min(last_frame)).draw(list, look, pose));
    }

    pub fn draw_floating_texts(&self, list: &mut DrawList) {
        for visible in self.visible() {
            let Some((area, text)) = self.text_box(&visible, &list.shaper) else { continue };
            let VisibleEffect { running, effect, .. } = visible;
            let opacity = if running.stays { 1.0 } else { ((1.0 - running.progress()) / (1.0 - FADE_START)).min(1.0) };
            let colour = effect.colour.unwrap_or(self.view.game.rules().presentation.window.accent);
            let style = self.frame.text_sizes.style(effect.size).centred();
            let colour = if style.face == Face::Pixel { colour } else { colour.readable_on(LIGHTEST_TEXT_BOX) };
            let style = style.coloured(colour.faded(opacity));
            let radius = if style.face == Face::Pixel { 0 } else { TEXT_CORNER_RADIUS };
            // The pixel font has the gap between its lines below the letters, and not around them.
            let gap = if style.face == Face::Pixel { style.line_height() - style.size } else { 0 };
            let y = area.centre().1 - (text.size(&list.shaper, style, Some(area.width)).1 - gap) / 2;
            list.projected(self.frame.text_projection(), |list| {
                list.fill_rounded(area, radius, Colour::BLACK.faded(0.8 * opacity));
                if running.stays {
                    list.outline_rounded(area, radius, 1, colour);
                }
                RichTextPainter { rules: self.view.game.rules(), looks: self.looks }.paragraph(
                    list,
                    Rect { y, ..area },
                    style,
                    &text,
                );
            });
        }
    }

    /// A floating text and its box, in the pixels of the pack's texts: above its event, or below near the top of the
    /// board, and never cut off at a side.
    fn text_box(&self, visible: &VisibleEffect, shaper: &TextShaper) -> Option<(Rect, RichText)> {
        let (layout, room) = (self.view.layout, self.view.room);
        let centre = self.centre_of(visible.location);
        if visible.text().is_empty() || !layout.board.contains(centre) {
            return None;
        }
        let convert = |rect: Rect| self.frame.text_projection().unproject(room.projection.apply(rect));
        let (cell, bounds) = (convert(layout.rect_around(centre)), convert(room.clip));
        let (mut text, style) = (self.text.expand(visible.text()), self.frame.text_sizes.style(visible.effect.size));
        let texts = self.visible().filter(|other| !other.text().is_empty());
        text.shorten_to((limits::MAX_FRAME_CHARACTERS / texts.count().max(1)).min(limits::MAX_DRAWN_CHARACTERS));
        let (padding, icon_room) = if style.face == Face::Pixel { CANVAS_TEXT_PADDING } else { TEXT_PADDING };
        let (width, height) = text.size(shaper, style, Some(bounds.width - padding));
        let height = if text.has_icons() { height + icon_room } else { height };
        let area = Rect::around(cell.centre(), width + padding, height);
        let clearance = (cell.height + area.height) / 2;
        let is_near_top = area.y - clearance - (TEXT_RISE_PIXELS as i32) < convert(layout.board.overlap(room.clip)).y;
        let distance = clearance + (TEXT_RISE_PIXELS * visible.running.progress()) as i32;
        Some((area.moved((0, if is_near_top { distance } else { -distance })).kept_within(bounds), text))
    }

    /// The parts of the screen that the effects take up, and which a banner must not cover, in interface pixels.
    pub fn occupied_areas(&self, shaper: &TextShaper) -> impl Iterator<Item = Rect> {
        let (layout, interface) = (self.view.layout, self.frame.surface().interface());
        self.visible().flat_map(move |visible| {
            let around = layout.rect_around(self.centre_of(visible.location)).grown(layout.cell_size as i32);
            let text = self.text_box(&visible, shaper).map(|(area, _)| self.frame.text_projection().apply(area));
            text.into_iter().chain([self.view.room.projection.apply(around)]).map(move |area| interface.unproject(area))
        })
    }

    /// The cell where each player's entity last stood.
    pub fn last_player_cells(&self) -> impl Iterator<Item = Cell> {
        self.effects.into_iter().flat_map(Effects::last_player_cells)
    }

    fn centre_of(&self, location: EventLocation) -> (i32, i32) {
        self.view.layout.centre(location.position.in_cells())
    }
}
