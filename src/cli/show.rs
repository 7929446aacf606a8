//! Shows a game that runs without a window: as text, JSON, an explanation or pictures.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::args::ShowArgs;
use super::console::{Console, Done, Stop};
use crate::game::{Game, value_to_json};
use crate::pack::{Clock, Image, Rules};
use crate::source::{Diagnostic, printable};
use crate::storage::write_atomically;
use crate::system::terminal;
use crate::view::{Animation, Rasteriser, Scene, Scenery, board_text, encode_png};
use crate::world::{Entity, Outcome, Presence, Slot, Value, Way};

/// GIF delays are in hundredths of a second, and three ticks are exactly five.
const TICKS_PER_GIF_FRAME: u64 = 3;
const MOST_GIF_FRAMES: u64 = 20_000;

pub struct Show<'a> {
    args: &'a ShowArgs,
    scenery: Option<Scenery>,
    rasteriser: Rasteriser,
    animation: Option<Animation>,
    frames: u64,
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
            .map(|_| Animation::new(window.width, window.height))
            .transpose()
            .map_err(Diagnostic::error)?;
        game.probe.subject = args.explain.as_ref().map(|entity| find_subject(entity, game)).transpose()?;
        if args.overlay {
            game.probe.marks = Some(BTreeMap::new());
        }
        console.flush_report();
        let mut show = Show { args, scenery, rasteriser: Rasteriser::default(), animation, frames: 0 };
        show.tick(game, console).map(|()| show)
    }

    /// To be called after every tick.
    #[inline]
    pub fn tick(&mut self, game: &Game, console: &mut Console) -> Done {
        if self.args.trace {
            self.print(game, &mut console.out)?;
        }
        if self.animation.is_some() && game.state().tick >= self.args.gif_from {
            match game.rules().clock {
                Clock::RealTime if game.state().tick.is_multiple_of(TICKS_PER_GIF_FRAME) => {
                    self.animate(game, 1.0, 5)?
                }
                Clock::RealTime => {}
                Clock::Turns => {
                    self.animate(game, 0.5, 5)?;
                    self.animate(game, 1.0, 15)?;
                }
            }
        }
        Ok(())
    }

    pub fn end(mut self, game: &Game, console: &mut Console) -> Done {
        if let Some(path) = &self.args.png {
            write_atomically(path, &encode_png(&self.picture(game, 1.0)?).map_err(Diagnostic::error)?)?;
        }
        if let Some(path) = &self.args.gif {
            self.animate(game, 1.0, 150)?;
            let bytes = self.animation.take().map(Animation::finish).transpose().map_err(Diagnostic::error)?;
            write_atomically(path, &bytes.unwrap_or_default())?;
        }
        if !self.args.trace {
            self.print(game, &mut console.out)?;
        }
        game.probe.subject.map_or(Ok(()), |id| self.explain(game, id, &mut console.out))
    }

    fn picture(&mut self, game: &Game, glide: f64) -> Result<Image, Diagnostic> {
        let scenery = self.scenery.as_ref().ok_or_else(|| Diagnostic::error("no images are loaded"))?;
        let marks = game.probe.all_marks();
        let debug = if self.args.overlay { Some(&*marks) } else { None };
        let scene = Scene { glide, debug, ..Scene::still(game, scenery) };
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

    fn print(&self, game: &Game, out: &mut impl Write) -> io::Result<()> {
        let rules = game.rules();
        let state = game.state();
        if self.args.json {
            serde_json::to_writer(&mut *out, &StateJson::of(game))?;
            return writeln!(out);
        }
        board_text(game.world(), rules).iter().try_for_each(|row| writeln!(out, "{row}"))?;
        let reason = state.ending.as_ref().map(|ending| format!(" ({})", ending.reason)).unwrap_or_default();
        writeln!(out, "tick {}: {}{reason}", state.tick, state.outcome().name())?;
        print_variables(rules.game_variables(state), rules, out)
    }

    fn explain(&self, game: &Game, id: u32, out: &mut impl Write) -> Done {
        let rules = game.rules();
        let state = game.state();
        let decision = game.probe.explanation.as_ref();
        if id >= state.next_id {
            return Err(Diagnostic::error(format!(
                "there is no entity {id} by tick {}; --json lists the ids",
                state.tick
            ))
            .into());
        }
        let found = state.living().find(|(_, entity)| entity.key.id == id);
        if self.args.json {
            let decision = decision.map(|decision| {
                let reads =
                    decision.observations.iter().map(|seen| json!({ "read": seen.question, "answer": seen.answer }));
                json!({
                    "tick": decision.tick, "function": decision.function, "place": decision.place,
                    "reads": reads.collect::<Vec<_>>(), "choice": decision.choice,
                })
            });
            let entity = found.map(|(slot, entity)| EntityJson::of(game, slot, entity));
            return Ok(writeln!(out, "{}", json!({ "entity": entity, "decision": decision }))?);
        }
        match found {
            Some((slot, entity)) => {
                writeln!(out, "\n{} at {}", rules.show(&Value::Entity(entity.key)), entity.cell)?;
                print_variables(rules.entity_variables(state, slot), rules, out)?;
            }
            None => writeln!(out, "\nentity #{id} has been removed")?,
        }
        Ok(write!(out, "{}", decision.map_or("it has made no decision\n".to_owned(), ToString::to_string))?)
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

fn print_variables<'a>(
    variables: impl Iterator<Item = (&'a str, &'a Value)>,
    rules: &Rules,
    out: &mut impl Write,
) -> io::Result<()> {
    variables
        .into_iter()
        .try_for_each(|(name, value)| writeln!(out, "  {name} = {}", printable(&rules.show(value), 200)))
}

fn json_variables<'a>(variables: impl Iterator<Item = (&'a str, &'a Value)>, rules: &Rules) -> Map<String, Json> {
    variables.map(|(name, value)| (name.to_owned(), value_to_json(value, rules))).collect()
}

#[derive(Serialize)]
struct StateJson<'a> {
    tick: u64,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    vars: Map<String, Json>,
    entities: Vec<EntityJson<'a>>,
}

impl StateJson<'_> {
    fn of(game: &Game) -> StateJson<'_> {
        let state = game.state();
        let on_board = state.living().filter(|(_, entity)| entity.is_on_board());
        StateJson {
            tick: state.tick,
            outcome: state.outcome(),
            reason: state.ending.as_ref().map(|ending| ending.reason.as_str()),
            vars: json_variables(game.rules().game_variables(state), game.rules()),
            entities: on_board.map(|(slot, entity)| EntityJson::of(game, slot, entity)).collect(),
        }
    }
}

#[derive(Serialize)]
struct EntityJson<'a> {
    id: u32,
    kind: &'a str,
    x: i32,
    y: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    px: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    py: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<Way>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    vars: Map<String, Json>,
}

impl<'a> EntityJson<'a> {
    fn of(game: &'a Game, slot: Slot, entity: &Entity) -> EntityJson<'a> {
        let rules = game.rules();
        let pixels = if rules.clock == Clock::RealTime { Some(entity.position.pixels()) } else { None };
        let (px, py) = pixels.unzip();
        let id = entity.key.id;
        let kind = &rules.kinds[entity.key.kind].name;
        let vars = json_variables(rules.entity_variables(game.state(), slot), rules);
        EntityJson { id, kind, x: entity.cell.x, y: entity.cell.y, px, py, heading: entity.heading, vars }
    }
}
