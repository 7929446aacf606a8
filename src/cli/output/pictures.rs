//! Makes the PNG and the GIF of a game that runs without a window.

use super::console::{CommandResult, Console};
use crate::app::{InputDevice, draw_default_key_hints, footer_height, passing_instruction};
use crate::cli::arguments::ShowArgs;
use crate::game::Game;
use crate::pack::{Clock, Image, PackScreen, StarTotal, Stars};
use crate::play::stars_just_won;
use crate::script::EmittedEvent;
use crate::source::Diagnostic;
use crate::storage::write_atomically;
use crate::system::terminal;
use crate::view::{
    Camera, Effects, FrameLayout, FrameRequest, GifEncoder, HudRecords, HudThickness, Rasteriser, RenderAssets, Scene,
    ScreenLayout, ScreenPainter, ScreenRequest, StarRecords, Surface, encode_png, is_phone,
};
use crate::world::TICKS_PER_SECOND;

/// A frame is 1/60 s. GIF delays are in hundredths of a second, and three frames are exactly five hundredths.
const FRAMES_PER_PICTURE: u32 = 3;
const FRAMES_PER_TURN: u32 = 12;
const FRAMES_AT_THE_END: u32 = 90;
const MAX_GIF_FRAMES: u64 = 20_000;

/// Follows a game's effects tick by tick, and writes the files of `--png` and `--gif`.
pub struct PictureWriter<'a> {
    args: &'a ShowArgs,
    assets: RenderAssets,
    surface: Surface,
    /// The room that the HUD has taken so far, which keeps the board still from one frame of a GIF to the next.
    hud_thickness: HudThickness,
    rasteriser: Rasteriser,
    gif: Option<GifEncoder>,
    gif_frames: u64,
    effects: Effects,
    /// If an event freezes the picture, the game before the latest step and how many frames it stays on screen.
    freeze: Option<(Game, u32)>,
    possible_stars: usize,
}

/// The part of a step that one picture shows.
#[derive(Clone, Copy)]
enum StepPhase {
    Frozen,
    /// The entities are this far through their latest moves, from 0 to 1.
    Gliding(f64),
    /// The step is complete, and any end screen or offer is shown.
    Settled,
}

impl<'a> PictureWriter<'a> {
    /// Returns `None` if neither `--png` nor `--gif` was given.
    pub fn of(args: &'a ShowArgs, game: &Game, console: &mut Console) -> CommandResult<Option<PictureWriter<'a>>> {
        if args.png.is_none() && args.gif.is_none() {
            return Ok(None);
        }
        chosen_screen(args, game)?;
        let assets = RenderAssets::load(game.setup(), &mut console.report)?;
        let surface = args.screen.unwrap_or_else(|| assets.picture_surface(&game.rules().presentation.window));
        let Surface { width, height, .. } = surface;
        let gif =
            if args.gif.is_some() { Some(GifEncoder::new(width, height).map_err(Diagnostic::error)?) } else { None };
        let (rasteriser, effects) = (Rasteriser::default(), Effects::default());
        Ok(Some(PictureWriter {
            args,
            assets,
            surface,
            hud_thickness: HudThickness::default(),
            rasteriser,
            gif,
            gif_frames: 0,
            effects,
            freeze: None,
            possible_stars: Stars::MAX.0 * game.setup().count_levels_with_par(),
        }))
    }

    /// The records of a player who has played only this game.
    fn records(&self, game: &Game) -> HudRecords<'static> {
        let won = stars_just_won(game).map(|(_, stars)| stars);
        let total = StarTotal { earned: won.unwrap_or_default().0, possible: self.possible_stars };
        HudRecords { stars: StarRecords { won, limited_by: None, total: Some(total) }, ..HudRecords::default() }
    }

    /// Updates the effects and the GIF. Call this at the start and after each tick, with the events that were emitted.
    pub fn tick(&mut self, game: &Game, mut events: &[EmittedEvent]) -> Result<(), Diagnostic> {
        for (index, stage) in game.stages().iter().enumerate() {
            let stage_events = events.split_off(..stage.events.len()).unwrap_or_default();
            self.step(&game.at_stage(index), stage_events, game.state().tick)?;
        }
        self.step(game, events, game.state().tick)
    }

    /// Handles one step of a tick. Afterwards the step's effects are at their first frame, which is what a PNG shows.
    fn step(&mut self, game: &Game, events: &[EmittedEvent], tick: u64) -> Result<(), Diagnostic> {
        let presentation = &game.rules().presentation;
        let step_length = match game.rules().clock {
            Clock::Turns => FRAMES_PER_TURN,
            Clock::RealTime => presentation.window.frames_per_tick.unwrap_or(1),
        };
        self.effects.advance(step_length + self.freeze.take().map_or(0, |(_, frames)| frames));
        self.effects.start(events, game, true);
        let event_rules = events.iter().map(|emitted| &presentation.events[emitted.event]);
        let freeze = event_rules.filter(|event| event.effect.is_some()).map(|event| event.freeze).max();
        self.freeze = freeze.filter(|&frames| frames > 0).map(|frames| (game.before_step(), frames));
        if self.gif.is_some() && self.args.show_screen.is_none() && tick >= self.args.gif_from {
            let initial_effects = self.effects.clone();
            self.animate_step(game, step_length)?;
            self.effects = initial_effects;
        }
        Ok(())
    }

    fn animate_step(&mut self, game: &Game, step_length: u32) -> Result<(), Diagnostic> {
        for _ in 0..self.freeze.as_ref().map_or(0, |(_, frames)| frames / FRAMES_PER_PICTURE) {
            self.animate(game, StepPhase::Frozen, FRAMES_PER_PICTURE)?;
        }
        let ticks_per_picture = FRAMES_PER_PICTURE.div_ceil(step_length);
        if game.rules().clock == Clock::Turns {
            self.animate(game, StepPhase::Gliding(0.5), FRAMES_PER_PICTURE)?;
        }
        while game.is_over() && self.effects.is_animating() {
            self.animate(game, StepPhase::Gliding(1.0), FRAMES_PER_PICTURE)?;
        }
        match game.rules().clock {
            Clock::Turns => self.animate(game, StepPhase::Settled, FRAMES_PER_TURN - FRAMES_PER_PICTURE),
            Clock::RealTime if game.state().tick.is_multiple_of(ticks_per_picture.into()) => {
                self.animate(game, StepPhase::Settled, ticks_per_picture * step_length)
            }
            Clock::RealTime => Ok(()),
        }
    }

    pub fn write(mut self, game: &Game) -> Result<(), Diagnostic> {
        let screen = chosen_screen(self.args, game)?;
        if let Some(path) = &self.args.png {
            if game.is_over() {
                self.effects.settle();
            }
            let phase = if self.freeze.is_some() && !game.is_over() { StepPhase::Frozen } else { StepPhase::Settled };
            let picture = match screen {
                Some(screen) => self.screen_picture(screen, game, None)?,
                None => self.picture(game, phase)?,
            };
            write_atomically(path, &encode_png(&picture).map_err(Diagnostic::error)?)?;
        }
        if let Some(path) = &self.args.gif {
            self.effects.finish();
            match screen {
                Some(screen) => self.animate_screen(screen, game)?,
                None => self.animate(game, StepPhase::Settled, FRAMES_AT_THE_END)?,
            }
            let bytes = self.gif.take().map(GifEncoder::finish).transpose().map_err(Diagnostic::error)?;
            write_atomically(path, &bytes.unwrap_or_default())?;
        }
        Ok(())
    }

    fn picture(&mut self, game: &Game, phase: StepPhase) -> Result<Image, Diagnostic> {
        let shown = match (phase, &self.freeze) {
            (StepPhase::Frozen, Some((before, _))) => before,
            _ => self.effects.frozen_moment().unwrap_or(game),
        };
        let glide = if let StepPhase::Gliding(glide) = phase { glide } else { 1.0 };
        let marks = game.probe.all_marks();
        let has_keyboard = self.args.screen.is_some_and(|screen| !is_phone(screen, &game.rules().presentation.window));
        let request = FrameRequest {
            footer_height: if has_keyboard { footer_height(InputDevice::Keyboard) } else { 0 },
            earlier_thickness: self.hud_thickness,
            records: self.records(game),
            ..FrameRequest::new(self.surface)
        };
        let (frame, output) = FrameLayout::new(game, &self.assets, &request);
        output.print_with(terminal::print_lines)?;
        self.hud_thickness = frame.hud_thickness;
        let scene = Scene {
            present: game,
            records: request.records,
            effects: Some(&self.effects),
            reduce_motion: game.is_over() && matches!(phase, StepPhase::Settled),
            debug: if self.args.overlay { Some(&marks) } else { None },
            ..Scene::new(shown, &self.assets, &frame, &Camera::default(), glide)
        };
        let (mut list, output) = scene.draw();
        output.print_with(terminal::print_lines)?;
        let footer = if let StepPhase::Settled = phase { scene.draw_ending_or_offer(&mut list) } else { frame.footer };
        if !footer.is_empty() {
            draw_default_key_hints(&mut list, game, scene.panel_placer().beside_hud(footer));
        }
        Ok(self.rasteriser.paint(&list))
    }

    /// Draws one of the pack's screens at this age in frames, or with `None` with every item in its place.
    fn screen_picture(&mut self, screen: &PackScreen, game: &Game, age: Option<u32>) -> Result<Image, Diagnostic> {
        let (assets, surface, records) = (&self.assets, self.surface, self.records(game));
        let is_touch = self.args.screen.is_some_and(|screen| is_phone(screen, &game.rules().presentation.window));
        let instruction = passing_instruction(if is_touch { InputDevice::Touch } else { InputDevice::Keyboard });
        let request = ScreenRequest { screen, game, assets, surface, records, age, instruction, earlier_error: None };
        let (layout, output) = ScreenLayout::new(&request);
        output.print_with(terminal::print_lines)?;
        let (frame, output) = FrameLayout::new(game, assets, &FrameRequest::new(surface));
        output.result?;
        let scene = Scene::new(game, assets, &frame, &Camera::default(), 1.0);
        let painter = ScreenPainter { request, layout, reduce_motion: false, can_be_passed: true };
        let mut board = Ok(());
        let list = painter.draw(|list| board = scene.draw_board(list).result);
        board.map(|()| self.rasteriser.paint(&list))
    }

    fn animate_screen(&mut self, screen: &PackScreen, game: &Game) -> Result<(), Diagnostic> {
        let length = screen.lasts.unwrap_or(screen.length() + FRAMES_AT_THE_END);
        for age in (0..length).step_by(FRAMES_PER_PICTURE as usize) {
            let picture = self.screen_picture(screen, game, Some(age))?;
            self.add_to_gif(picture, FRAMES_PER_PICTURE)?;
        }
        Ok(())
    }

    /// Adds a picture to the GIF, which stays on screen for `frames` sixtieths of a second.
    fn animate(&mut self, game: &Game, phase: StepPhase, frames: u32) -> Result<(), Diagnostic> {
        self.gif_frames += 1;
        if self.gif_frames > MAX_GIF_FRAMES {
            let error = Diagnostic::error(format!("the animation is past the limit of {MAX_GIF_FRAMES} frames"));
            return Err(error.note("choose a part with --gif-from and --ticks"));
        }
        let picture = self.picture(game, phase)?;
        self.effects.advance(frames);
        self.add_to_gif(picture, frames)
    }

    fn add_to_gif(&mut self, picture: Image, frames: u32) -> Result<(), Diagnostic> {
        let hundredths = (100 * frames / TICKS_PER_SECOND) as u16;
        let Some(gif) = &mut self.gif else { return Ok(()) };
        gif.add(picture, hundredths).map_err(Diagnostic::error)
    }
}

/// The screen that `--show-screen` names.
fn chosen_screen<'a>(args: &ShowArgs, game: &'a Game) -> Result<Option<&'a PackScreen>, Diagnostic> {
    let screen = args.show_screen.as_ref().map(|name| game.rules().presentation.screen(name));
    screen.transpose().map_err(Diagnostic::error)
}
