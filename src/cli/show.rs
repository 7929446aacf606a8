//! Shows a game that runs without a window: as text, JSON, an explanation, a series or pictures.

use std::collections::BTreeMap;

use super::args::ShowArgs;
use super::console::{Console, Done, Stop};
use super::explanation::print_explanation;
use super::pictures::Pictures;
use super::series::{SeriesFile, chosen_columns};
use super::state_output::print_state;
use crate::batch::Columns;
use crate::game::Game;
use crate::script::EmittedEvent;
use crate::source::Diagnostic;
use crate::world::Presence;

pub struct Show<'a> {
    args: &'a ShowArgs,
    pictures: Option<Pictures<'a>>,
    series: Option<(SeriesFile<'a>, Columns)>,
}

impl<'a> Show<'a> {
    /// Shows the first state, with the events of the start.
    pub fn begin(
        args: &'a ShowArgs,
        game: &mut Game,
        events: &[EmittedEvent],
        console: &mut Console,
    ) -> Result<Show<'a>, Stop> {
        let pictures = Pictures::of(args, game, console)?;
        game.probe.subject = args.explain.as_ref().map(|entity| find_subject(entity, game)).transpose()?;
        if args.overlay {
            game.probe.marks = Some(BTreeMap::new());
        }
        let columns = chosen_columns(&args.columns, game.rules())?;
        let series = args.series.as_deref().map(|path| SeriesFile::create(path, &[], &columns)).transpose()?;
        let series = series.map(|file| (file, columns));
        console.flush_report();
        let mut show = Show { args, pictures, series };
        show.tick(game, events, console).map(|()| show)
    }

    /// To be called after every tick.
    #[inline]
    pub fn tick(&mut self, game: &Game, events: &[EmittedEvent], console: &mut Console) -> Done {
        if self.args.trace {
            print_state(game, self.args.json, &mut console.out)?;
        }
        if let Some((file, columns)) = &mut self.series {
            file.write(&[], &columns.row(game))?;
        }
        if let Some(pictures) = &mut self.pictures {
            pictures.tick(game, events)?;
        }
        Ok(())
    }

    pub fn end(self, game: &Game, console: &mut Console) -> Done {
        self.series.map(|(file, _)| file.finish()).transpose()?;
        self.pictures.map(|pictures| pictures.write(game)).transpose()?;
        if !self.args.trace {
            print_state(game, self.args.json, &mut console.out)?;
        }
        game.probe.subject.map_or(Ok(()), |id| print_explanation(game, id, self.args.json, &mut console.out))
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
