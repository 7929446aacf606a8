//! Makes the PNG and the GIF of a game that runs without a window.

use super::args::ShowArgs;
use super::console::{Console, Stop};
use crate::game::Game;
use crate::pack::{Clock, Image};
use crate::script::EmittedEvent;
use crate::source::Diagnostic;
use crate::storage::write_atomically;
use crate::system::terminal;
use crate::view::{Camera, Effects, GifEncoder, Rasteriser, RenderAssets, Scene, encode_png};
use crate::world::TICKS_PER_SECOND;

/// GIF delays are in hundredths of a second, and three sixtieths are exactly five.
const FRAMES_PER_PICTURE: u32 = 3;
/// In sixtieths of a second.
const FRAMES_PER_TURN: u32 = 12;
const FRAMES_AT_THE_END: u32 = 90;
const MAX_GIF_FRAMES: u64 = 20_000;

pub struct Pictures<'a> {
    args: &'a ShowArgs,
    render_assets: RenderAssets,
    rasteriser: Rasteriser,
    animation: Option<GifEncoder>,
    gif_frames: u64,
    effects: Effects,
    /// The moment before the latest step, and the frames for which it stays, if an effect plays on it.
    freeze: Option<(Game, u32)>,
}

/// What one picture shows.
#[derive(Clone, Copy)]
enum Moment {
    Frozen,
    /// So far through the latest moves.
    Gliding(f64),
    /// With the end screen or the offer.
    Settled,
}

impl<'a> Pictures<'a> {
    /// `None` when none is asked for.
    pub fn of(args: &'a ShowArgs, game: &Game, console: &mut Console) -> Result<Option<Pictures<'a>>, Stop> {
        if args.png.is_none() && args.gif.is_none() {
            return Ok(None);
        }
        let render_assets = RenderAssets::load(game.setup(), &mut console.report)?;
        let window = &game.rules().presentation.window;
        let start = |_| GifEncoder::new(window.width * render_assets.density, window.height * render_assets.density);
        Ok(Some(Pictures {
            args,
            animation: args.gif.as_ref().map(start).transpose().map_err(Diagnostic::error)?,
            render_assets,
            rasteriser: Rasteriser::default(),
            gif_frames: 0,
            effects: Effects::default(),
            freeze: None,
        }))
    }

    /// For the start and each tick, with its events.
    pub fn tick(&mut self, game: &Game, mut events: &[EmittedEvent]) -> Result<(), Diagnostic> {
        for (at, stage) in game.stages().iter().enumerate() {
            let own = events.split_off(..stage.events.len()).unwrap_or_default();
            self.step(&game.at_stage(at), own, game.state().tick)?;
        }
        self.step(game, events, game.state().tick)
    }

    /// The effects are left as they are when the step first shows, which is what a PNG has.
    fn step(&mut self, game: &Game, events: &[EmittedEvent], tick: u64) -> Result<(), Diagnostic> {
        let presentation = &game.rules().presentation;
        let step_length = match game.rules().clock {
            Clock::Turns => FRAMES_PER_TURN,
            Clock::RealTime => presentation.window.frames_per_tick.unwrap_or(1),
        };
        self.effects.advance(step_length + self.freeze.take().map_or(0, |(_, frames)| frames));
        self.effects.start(events, game, true);
        let shown = events.iter().map(|it| &presentation.events[it.event]).filter(|event| event.effect.is_some());
        let freeze = shown.map(|event| event.freeze).max().filter(|&frames| frames > 0);
        self.freeze = freeze.map(|frames| (game.before_step(), frames));
        if self.animation.is_some() && tick >= self.args.gif_from {
            let at_first = self.effects.clone();
            self.animate_step(game, step_length)?;
            self.effects = at_first;
        }
        Ok(())
    }

    fn animate_step(&mut self, game: &Game, step_length: u32) -> Result<(), Diagnostic> {
        for _ in 0..self.freeze.as_ref().map_or(0, |(_, frames)| frames / FRAMES_PER_PICTURE) {
            self.animate(game, Moment::Frozen, FRAMES_PER_PICTURE)?;
        }
        let ticks_per_picture = FRAMES_PER_PICTURE.div_ceil(step_length);
        if game.rules().clock == Clock::Turns {
            self.animate(game, Moment::Gliding(0.5), FRAMES_PER_PICTURE)?;
        }
        while game.is_over() && self.effects.is_under_way() {
            self.animate(game, Moment::Gliding(1.0), FRAMES_PER_PICTURE)?;
        }
        match game.rules().clock {
            Clock::Turns => self.animate(game, Moment::Settled, FRAMES_PER_TURN - FRAMES_PER_PICTURE),
            Clock::RealTime if game.state().tick.is_multiple_of(ticks_per_picture.into()) => {
                self.animate(game, Moment::Settled, ticks_per_picture * step_length)
            }
            Clock::RealTime => Ok(()),
        }
    }

    pub fn write(mut self, game: &Game) -> Result<(), Diagnostic> {
        if let Some(path) = &self.args.png {
            if game.is_over() {
                self.effects.settle();
            }
            let moment = if self.freeze.is_some() && !game.is_over() { Moment::Frozen } else { Moment::Settled };
            write_atomically(path, &encode_png(&self.picture(game, moment)?).map_err(Diagnostic::error)?)?;
        }
        if let Some(path) = &self.args.gif {
            self.effects.finish();
            self.animate(game, Moment::Settled, FRAMES_AT_THE_END)?;
            let bytes = self.animation.take().map(GifEncoder::finish).transpose().map_err(Diagnostic::error)?;
            write_atomically(path, &bytes.unwrap_or_default())?;
        }
        Ok(())
    }

    fn picture(&mut self, game: &Game, moment: Moment) -> Result<Image, Diagnostic> {
        let frozen = self.freeze.as_ref().filter(|_| matches!(moment, Moment::Frozen)).map(|(before, _)| before);
        let shown = frozen.or(self.effects.kept_moment()).unwrap_or(game);
        let glide = if let Moment::Gliding(glide) = moment { glide } else { 1.0 };
        let marks = game.probe.all_marks();
        let scene = Scene {
            present: game,
            effects: Some(&self.effects),
            is_calm: game.is_over() && matches!(moment, Moment::Settled),
            debug: if self.args.overlay { Some(&marks) } else { None },
            ..Scene::new(shown, &self.render_assets, &Camera::default(), glide)
        };
        let output = if let Moment::Settled = moment {
            scene.picture()
        } else {
            let (list, output) = scene.draw();
            output.map(|()| list)
        };
        Ok(self.rasteriser.paint(&output.print_with(terminal::lines)?))
    }

    /// Adds a picture that stays for so many sixtieths of a second.
    fn animate(&mut self, game: &Game, moment: Moment, frames: u32) -> Result<(), Diagnostic> {
        self.gif_frames += 1;
        if self.gif_frames > MAX_GIF_FRAMES {
            let fault = Diagnostic::error(format!("the animation is past the limit of {MAX_GIF_FRAMES} frames"));
            return Err(fault.note("choose a part with --gif-from and --ticks"));
        }
        let picture = self.picture(game, moment)?;
        self.effects.advance(frames);
        let hundredths = (100 * frames / TICKS_PER_SECOND) as u16;
        let added = self.animation.as_mut().map(|animation| animation.add(picture, hundredths));
        added.transpose().map(drop).map_err(Diagnostic::error)
    }
}
