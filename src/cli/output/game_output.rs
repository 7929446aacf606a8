//! Shows a game that runs without a window: as text, JSON, an explanation, a series or pictures.

use std::collections::BTreeMap;

use super::console::{CommandResult, Console};
use super::pictures::PictureWriter;
use super::state::{print_explanation, print_state};
use super::tables::{CsvFile, chosen_columns};
use crate::batch::SeriesColumns;
use crate::cli::arguments::ShowArgs;
use crate::game::Game;
use crate::script::EmittedEvent;
use crate::source::Diagnostic;
use crate::world::Presence;

pub struct GameOutput<'a> {
    args: &'a ShowArgs,
    pictures: Option<PictureWriter<'a>>,
    series: Option<(CsvFile<'a>, SeriesColumns)>,
}

impl<'a> GameOutput<'a> {
    /// Opens the outputs and shows the first state, with the events that the start emitted.
    pub fn begin(
        args: &'a ShowArgs,
        game: &mut Game,
        events: &[EmittedEvent],
        console: &mut Console,
    ) -> CommandResult<GameOutput<'a>> {
        let pictures = PictureWriter::of(args, game, console)?;
        game.probe.subject = args.explain.as_ref().map(|entity| find_subject(entity, game)).transpose()?;
        if args.overlay {
            game.probe.marks = Some(BTreeMap::new());
        }
        let columns = chosen_columns(&args.columns, game.rules())?;
        let series = args.series.as_deref().map(|path| CsvFile::for_series(path, &[], &columns)).transpose()?;
        let series = series.map(|file| (file, columns));
        console.flush_report();
        let mut output = GameOutput { args, pictures, series };
        output.tick(game, events, console)?;
        Ok(output)
    }

    /// Shows the state after a tick.
    #[inline]
    pub fn tick(&mut self, game: &Game, events: &[EmittedEvent], console: &mut Console) -> CommandResult {
        if self.args.trace {
            print_state(game, self.args.json, &mut console.out)?;
        }
        if let Some((file, columns)) = &mut self.series {
            file.write_row(&columns.row(game))?;
        }
        if let Some(pictures) = &mut self.pictures {
            pictures.tick(game, events)?;
        }
        Ok(())
    }

    /// Finishes the files, and prints the last state and the explanation.
    pub fn end(self, game: &Game, console: &mut Console) -> CommandResult {
        self.series.map(|(file, _)| file.finish()).transpose()?;
        self.pictures.map(|pictures| pictures.write(game)).transpose()?;
        if !self.args.trace {
            print_state(game, self.args.json, &mut console.out)?;
        }
        game.probe.subject.map_or(Ok(()), |id| print_explanation(game, id, self.args.json, &mut console.out))
    }
}

/// Finds the id of the entity that `--explain` names, by id or by kind.
fn find_subject(entity: &str, game: &Game) -> Result<u32, Diagnostic> {
    let first_of_kind = || {
        let first = game.world().entities_of(game.rules().kinds.group(entity)?, Presence::OnBoard).next();
        first.map(|first| first.key.id).ok_or_else(|| format!("no `{entity}` is on the board at the start; give an id"))
    };
    let id = entity.parse().or_else(|_| first_of_kind());
    id.map_err(|cause: String| Diagnostic::error(format!("--explain: {cause}")))
}
