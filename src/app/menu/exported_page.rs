//! The main menu of an exported game: its picture, and rows to play it, change its options or settings, and quit.

use std::cell::RefCell;
use std::rc::Rc;

use super::games::{GameCatalogue, GameListing, OptionRow, game_overview, game_problems};
use super::options::OptionsPage;
use crate::app::host::CAN_QUIT;
use crate::app::input::InputEvent;
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, Overview, OverviewPlace, PageContent, Picture, TextPage,
};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::settings::SettingsPage;
use crate::app::widgets::{ListRow, RowIndicator};
use crate::pack::Colour;
use crate::view::{DrawList, PanelLine};

pub struct ExportedPage {
    frame: Rc<MenuFrame>,
    /// The catalogue has one game, which is the exported one.
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ExportedRow {
    Play,
    Options,
    Settings,
    Quit,
}

const ROWS: &[ExportedRow] = if CAN_QUIT {
    &[ExportedRow::Play, ExportedRow::Options, ExportedRow::Settings, ExportedRow::Quit]
} else {
    &[ExportedRow::Play, ExportedRow::Options, ExportedRow::Settings]
};

impl ExportedPage {
    pub fn new(context: &AppContext) -> ExportedPage {
        let frame = Rc::new(MenuFrame::new(context));
        ExportedPage { frame, catalogue: Rc::default(), page: ListPage::new(OverviewPlace::Cover) }
    }

    fn content(&self) -> PageContent {
        let catalogue = self.catalogue.borrow();
        let Some(game) = catalogue.games.first() else { return PageContent::default() };
        let page_row =
            |name: &str, about: &str| ListRow::new(name, "").with_about(about).with_indicator(RowIndicator::OpensPage);
        let rows = ROWS.iter().map(|row| match row {
            ExportedRow::Play if game.is_broken() => {
                let problems = game_problems(game);
                ListRow { has_error: true, problems, shaper: game.shaper(), ..ListRow::new(game.title(), "ERROR") }
            }
            ExportedRow::Play => ListRow::new(if game.has_save() { "Continue" } else { "Play" }, ""),
            ExportedRow::Options => page_row("New game, options", "Also your scores, and your earlier games."),
            ExportedRow::Settings => page_row("Settings", "Sound, keys, interface size and full screen."),
            ExportedRow::Quit => ListRow::new("Quit", "").with_about("Games in progress are saved."),
        });
        PageContent { rows: rows.collect(), overview: self.overview(game), ..PageContent::default() }
    }

    /// The game's picture, description and best result, which are shown whichever row is selected.
    fn overview(&self, game: &GameListing) -> Overview {
        if game.loaded.is_none() {
            return Overview { picture: Picture::Icon(self.frame.icon.clone()), ..Overview::default() };
        }
        let mut overview = game_overview(game, OptionRow::Continue);
        if !game.description().is_empty() {
            overview.lines.insert(0, PanelLine::large(game.description(), Colour::WHITE));
        }
        overview
    }

    fn play(&self, context: &mut AppContext) -> Response {
        let mut catalogue = self.catalogue.borrow_mut();
        let game = catalogue.current_game(context);
        let screen = if game.has_save() { game.resume(None, context) } else { game.start(context) };
        screen.map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
    }
}

impl Screen for ExportedPage {
    fn enter(&mut self, context: &mut AppContext) {
        let mut catalogue = self.catalogue.borrow_mut();
        if catalogue.games.is_empty() {
            catalogue.find_games(context);
        }
        if let Some(closed) = context.closed_game.take() {
            catalogue.select_closed_game(closed, context);
            self.page.select(0);
        }
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content();
        let Some(input) = self.page.navigate(&self.frame, &content, event, context) else { return Response::Stay };
        let opens = matches!(input, MenuInput::Accept | MenuInput::Horizontal(1));
        let frame = self.frame.clone();
        match (input, ROWS[self.page.selected()]) {
            (MenuInput::Back, _) if !CAN_QUIT => return self.play(context),
            (MenuInput::Back, _) if !matches!(event, InputEvent::MouseDown(..)) => self.page.select(ROWS.len() - 1),
            (MenuInput::Command(command), _) => {
                let catalogue = self.catalogue.borrow();
                let game = catalogue.games.first().and_then(GameListing::rules_and_fonts);
                return TextPage::handle_command(&frame, command, game);
            }
            (MenuInput::Accept, ExportedRow::Play) => return self.play(context),
            (_, ExportedRow::Play | ExportedRow::Options) if opens => {
                return Response::Open(Box::new(OptionsPage::new(frame, self.catalogue.clone())));
            }
            (_, ExportedRow::Settings) if opens => return Response::Open(Box::new(SettingsPage::new(frame))),
            (MenuInput::Accept, ExportedRow::Quit) => return Response::Quit,
            _ => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content();
        let heading = context.exported.as_ref().map_or("", |bundle| &bundle.label.title);
        let (shaper, icon) = (content.overview.shaper.as_ref(), Some(&self.frame.icon));
        let header = MenuHeader { heading, shaper, icon, ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "select")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
