//! Shows a game that runs without a window: as text, JSON, an explanation, a series or pictures.

use std::collections::BTreeMap;

use super::args::ShowArgs;
use super::console::{Console, Done, Stop};
use super::series::{SeriesFile, chosen_columns};
use super::state_output::{print_explanation, print_state};
use crate::batch::Columns;
use crate::game::Game;
use crate::pack::{Clock, Image};
use crate::source::Diagnostic;
use crate::storage::write_atomically;
use crate::system::terminal;
use crate::view::{Animation, Camera, Rasteriser, Scene, Scenery, encode_png};
use crate::world::{Presence, TICKS_PER_SECOND};

/// GIF delays are in hundredths of a second, and three ticks are exactly five.
const TICKS_PER_GIF_FRAME: u64 = 3;
const MOST_GIF_FRAMES: u64 = 20_000;

pub struct Show<'a> {
    args: &'a ShowArgs,
    scenery: Option<Scenery>,
    rasteriser: Rasteriser,
    animation: Option<Animation>,
    frames: u64,
    series: Option<(SeriesFile<'a>, Columns)>,
}

impl<'a> Show<'a> {
    /// Shows the first state.
    pub fn begin(args: &'a ShowArgs, game: &mut Game, console: &mut Console) -> Result<Show<'a>, Stop> {
        let setup = game.setup();
        let needs_images = args.png.is_some() || args.gif.is_some();
        let scenery = if needs_images { Some(Scenery::load(setup, &mut console.report)?) } else { None };
        let window = &setup.rules.presentation.window;
        let animation = args
            .gif
            .as_ref()
            .and(scenery.as_ref())
            .map(|scenery| Animation::new(window.width * scenery.density, window.height * scenery.density))
            .transpose()
            .map_err(Diagnostic::error)?;
        game.probe.subject = args.explain.as_ref().map(|entity| find_subject(entity, game)).transpose()?;
        if args.overlay {
            game.probe.marks = Some(BTreeMap::new());
        }
        let columns = chosen_columns(&args.columns, game.rules())?;
        let series = args.series.as_deref().map(|path| SeriesFile::create(path, &[], &columns)).transpose()?;
        let series = series.map(|file| (file, columns));
        console.flush_report();
        let mut show = Show { args, scenery, rasteriser: Rasteriser::default(), animation, frames: 0, series };
        show.tick(game, console).map(|()| show)
    }

    /// To be called after every tick.
    #[inline]
    pub fn tick(&mut self, game: &Game, console: &mut Console) -> Done {
        if self.args.trace {
            print_state(game, self.args.json, &mut console.out)?;
        }
        if let Some((file, columns)) = &mut self.series {
            file.write(&[], &columns.row(game))?;
        }
        if self.animation.is_some() && game.state().tick >= self.args.gif_from {
            for stage in 0..game.stages().len() {
                self.animate_glide(&game.at_stage(stage))?;
            }
            self.animate_tick(game)?;
        }
        Ok(())
    }

    fn animate_tick(&mut self, game: &Game) -> Result<(), Diagnostic> {
        if game.rules().clock == Clock::Turns {
            return self.animate_glide(game);
        }
        let frames_per_tick = u64::from(game.rules().presentation.window.frames_per_tick.unwrap_or(1));
        let ticks = TICKS_PER_GIF_FRAME.div_ceil(frames_per_tick);
        if !game.state().tick.is_multiple_of(ticks) {
            return Ok(());
        }
        self.animate(game, 1.0, (100 * ticks * frames_per_tick / u64::from(TICKS_PER_SECOND)) as u16)
    }

    fn animate_glide(&mut self, game: &Game) -> Result<(), Diagnostic> {
        self.animate(game, 0.5, 5)?;
        self.animate(game, 1.0, 15)
    }

    pub fn end(mut self, game: &Game, console: &mut Console) -> Done {
        self.series.take().map(|(file, _)| file.finish()).transpose()?;
        if let Some(path) = &self.args.png {
            write_atomically(path, &encode_png(&self.picture(game, 1.0)?).map_err(Diagnostic::error)?)?;
        }
        if let Some(path) = &self.args.gif {
            self.animate(game, 1.0, 150)?;
            let bytes = self.animation.take().map(Animation::finish).transpose().map_err(Diagnostic::error)?;
            write_atomically(path, &bytes.unwrap_or_default())?;
        }
        if !self.args.trace {
            print_state(game, self.args.json, &mut console.out)?;
        }
        game.probe.subject.map_or(Ok(()), |id| print_explanation(game, id, self.args.json, &mut console.out))
    }

    fn picture(&mut self, game: &Game, glide: f64) -> Result<Image, Diagnostic> {
        let scenery = self.scenery.as_ref().ok_or_else(|| Diagnostic::error("no images are loaded"))?;
        let marks = game.probe.all_marks();
        let debug = if self.args.overlay { Some(&*marks) } else { None };
        let scene = Scene { debug, ..Scene::new(game, scenery, &Camera::default(), glide) };
        Ok(self.rasteriser.paint(&scene.picture().print_with(terminal::lines)?))
    }

    fn animate(&mut self, game: &Game, glide: f64, hundredths: u16) -> Result<(), Diagnostic> {
        self.frames += 1;
        if self.frames > MOST_GIF_FRAMES {
            let fault = Diagnostic::error(format!("the animation is past the limit of {MOST_GIF_FRAMES} frames"));
            return Err(fault.note("choose a part with --gif-from and --ticks"));
        }
        let picture = self.picture(game, glide)?;
        self.animation
            .as_mut()
            .map_or(Ok(()), |animation| animation.add(picture, hundredths))
            .map_err(Diagnostic::error)
    }
}

fn find_subject(entity: &str, game: &Game) -> Result<u32, Diagnostic> {
    let first_of_kind = || {
        let first = game.world().entities_of(game.rules().kinds.group(entity)?, Presence::OnBoard).next();
        first.map(|first| first.key.id).ok_or_else(|| format!("no `{entity}` is on the board at the start; give an id"))
    };
    entity
        .parse()
        .or_else(|_| first_of_kind())
        .map_err(|cause: String| Diagnostic::error(format!("--explain: {cause}")))
}
