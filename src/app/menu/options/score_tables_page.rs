//! The list of a game's score tables. Each level, map and choice of settings has a table of its own.

use std::rc::Rc;

use super::scores_page::{ScoredGame, ScoresPage};
use crate::app::input::InputEvent;
use crate::app::menu::games::{GameListing, note_on_mods};
use crate::app::page::{ListPage, MenuFrame, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage, TextSection};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ListRow, RowIndicator};
use crate::play::{ScoreTable, TableName};
use crate::view::DrawList;

const NO_SCORES: &str = "Finish a game, and its result will be here. Your ten best are kept, with replays to watch.";

/// Opens the game's scores: its only table, or the list if it has several.
pub fn open_scores(frame: &Rc<MenuFrame>, listing: &GameListing, context: &AppContext) -> Response {
    let Some(loaded) = &listing.loaded else { return Response::Stay };
    let (load_options, setup, shaper) = (listing.load_options.clone(), loaded.setup.clone(), loaded.shaper.clone());
    let game = ScoredGame { load_options, setup, shaper };
    let tables = loaded.score_tables(context);
    Response::Open(match &*tables {
        [] => {
            let section =
                TextSection::new("No scores yet", [NO_SCORES.to_owned()].into_iter().chain(note_on_mods(listing)));
            Box::new(TextPage::new(frame, "Scores", vec![section], &game.shaper))
        }
        [only] => Box::new(ScoresPage::new(frame, game, only, context)),
        _ => Box::new(ScoreTablesPage::new(frame, game, tables, context)),
    })
}

struct ScoreTablesPage {
    frame: Rc<MenuFrame>,
    game: ScoredGame,
    tables: Vec<ScoreTable>,
    page: ListPage,
    content: PageContent,
}

impl ScoreTablesPage {
    /// The table with the newest score is selected.
    fn new(frame: &Rc<MenuFrame>, game: ScoredGame, tables: Vec<ScoreTable>, context: &AppContext) -> ScoreTablesPage {
        let now = context.host.timestamp();
        let row_of = |table: &ScoreTable| {
            let name = table.name.as_ref().map(TableName::text).unwrap_or_default();
            let best = table.best().map(|best| best.summary()).unwrap_or_default();
            let count =
                if table.scores.len() == 1 { "1 score".to_owned() } else { format!("{} scores", table.scores.len()) };
            let latest = table.latest_date().map(|date| format!(" · {}", date.short_text(now))).unwrap_or_default();
            let row = ListRow {
                about: format!("{count}{latest}"),
                shaper: Some(game.shaper.clone()),
                ..ListRow::new(&name, &best)
            };
            row.with_indicator(RowIndicator::OpensPage)
        };
        let content = PageContent { rows: tables.iter().map(row_of).collect(), ..PageContent::default() };
        let mut page = ListPage::new(OverviewPlace::NoOverview);
        page.select((0..tables.len()).rev().max_by_key(|&index| tables[index].latest_date()).unwrap_or(0));
        ScoreTablesPage { frame: frame.clone(), game, tables, page, content }
    }
}

impl Screen for ScoreTablesPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        match self.page.navigate(&self.frame, &self.content, event, context) {
            Some(MenuInput::Accept | MenuInput::Horizontal(1)) => {
                let table = &self.tables[self.page.selected()];
                Response::Open(Box::new(ScoresPage::new(&self.frame, self.game.clone(), table, context)))
            }
            Some(MenuInput::Back | MenuInput::Horizontal(_)) => Response::Close,
            Some(MenuInput::Command(command)) => TextPage::handle_command(&self.frame, command, None),
            _ => Response::Stay,
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let header = self.game.header("Scores");
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "open")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &self.content, context))
    }
}
