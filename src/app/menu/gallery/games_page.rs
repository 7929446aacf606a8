//! The main menu: the games, then "Mods", "Settings" and "Quit". An exported game has its options instead of "Mods".

use std::cell::RefCell;
use std::rc::Rc;

use crate::app::host::CAN_QUIT;
use crate::app::input::InputEvent;
use crate::app::menu::games::{GameCatalogue, GameListing, OptionRow, game_overview, game_problems};
use crate::app::menu::mods::ModsPage;
use crate::app::menu::options::OptionsPage;
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuHint, MenuInput, MenuKey, Overview, OverviewPlace, PageContent, Picture,
    TextPage,
};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::settings::SettingsPage;
use crate::app::widgets::{ListRow, RowButtons, RowIndicator};
use crate::pack::Colour;
use crate::play::LoadOptions;
use crate::view::{DrawList, PanelLine};

pub struct GamesPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
    /// How many rows of games the list has. It is updated with the selection, since another page can change the games.
    game_count: usize,
    extra_rows: Vec<MainRow>,
}

/// A row of the main menu. To add one, list it in `GamesPage::new`, which also decides whether an exported game has it.
/// The compiler then points to each `match` that needs an arm. `Quit` must stay last, because Esc selects the last row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MainRow {
    Game,
    /// The options page of an exported game.
    Options,
    Mods,
    Settings,
    Quit,
}

/// The hints are the same for every row, so that the clickable ones stay still while the mouse is on its way to them.
const HINTS: [MenuHint; 3] = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "select"), (MenuKey::Right, "options")];

impl GamesPage {
    /// Creates an empty page. The games are found when it is first shown.
    pub fn new(context: &AppContext) -> GamesPage {
        let first = if context.exported.is_some() { MainRow::Options } else { MainRow::Mods };
        let mut extra_rows = vec![first, MainRow::Settings];
        if CAN_QUIT {
            extra_rows.push(MainRow::Quit);
        }
        GamesPage {
            extra_rows,
            frame: Rc::new(MenuFrame::new(context)),
            catalogue: Rc::default(),
            page: ListPage::new(if context.exported.is_some() { OverviewPlace::Cover } else { OverviewPlace::InRows }),
            game_count: 0,
        }
    }

    fn selected_row(&self) -> MainRow {
        self.page.selected().checked_sub(self.game_count).map_or(MainRow::Game, |index| self.extra_rows[index])
    }

    fn content(&self, context: &AppContext) -> PageContent {
        let catalogue = self.catalogue.borrow();
        let mods_on = if catalogue.mods.is_empty() { String::new() } else { format!("{} on", catalogue.mods.len()) };
        let mut rows: Vec<ListRow> = catalogue.games.iter().map(|game| self.row_of(game, context)).collect();
        let page_row = |name: &str, note: &str, about: &str| {
            ListRow::new(name, note).with_about(about).with_indicator(RowIndicator::OpensPage)
        };
        rows.extend(self.extra_rows.iter().map(|row| match row {
            MainRow::Options => page_row(
                "New game, options",
                "",
                "Start a new game, change its options, or go back to an earlier game.",
            ),
            MainRow::Mods => page_row("Mods", &mods_on, "Switch mods on and off, and put them in order."),
            MainRow::Settings => {
                page_row("Settings", "", "Sound, interface size, full screen, and shaking and flashing.")
            }
            MainRow::Quit | MainRow::Game => ListRow::new("Quit", "").with_about("Games in progress are saved."),
        }));
        rows[catalogue.games.len()].starts_group = context.exported.is_none();

        let selected = self.page.selected();
        let game = catalogue.games.get(if context.exported.is_some() { 0 } else { selected });
        let overview = match game {
            Some(game) if game.loaded.is_some() && context.exported.is_some() => exported_overview(game),
            Some(game) if game.loaded.is_some() => game_overview(game, OptionRow::Continue),
            _ => Overview { picture: Picture::Icon(self.frame.icon.clone()), ..Overview::default() },
        };
        let selection_title = rows.get(selected).map(|row| row.name.clone()).unwrap_or_default();
        PageContent { rows, overview, selection_title }
    }

    fn row_of(&self, game: &GameListing, context: &AppContext) -> ListRow {
        let picture = game.loaded.as_ref().map(|loaded| loaded.icon.clone());
        let row = if game.is_broken() {
            let problems = game_problems(game);
            let buttons = RowButtons::Labelled("Options");
            ListRow { has_error: true, problems, buttons, ..ListRow::new(game.title(), "ERROR") }
        } else if context.exported.is_some() {
            ListRow::new(if game.has_save() { "Continue" } else { "Play" }, "")
        } else {
            let row = ListRow { picture, ..ListRow::new(game.title(), if game.has_save() { "saved" } else { "" }) };
            row.with_about(description_of(game)).with_buttons(RowButtons::Labelled("Options"))
        };
        ListRow { shaper: game.shaper(), ..row }
    }

    /// Plays the current game on `Accept`, unless it is an installed game with a save. Otherwise opens its options.
    fn choose_game(&self, input: MenuInput, context: &mut AppContext) -> Response {
        let mut catalogue = self.catalogue.borrow_mut();
        let game = catalogue.current_game(context);
        if input == MenuInput::Accept && (!game.has_save() || context.exported.is_some()) {
            let screen = if game.has_save() { game.resume(None, context) } else { game.start(context) };
            screen.map_or(Response::Stay, |screen| Response::Open(Box::new(screen)))
        } else {
            Response::Open(Box::new(OptionsPage::new(self.frame.clone(), self.catalogue.clone())))
        }
    }
}

impl Screen for GamesPage {
    fn enter(&mut self, context: &mut AppContext) {
        let mut catalogue = self.catalogue.borrow_mut();
        if catalogue.games.is_empty() || catalogue.mods != context.active_mods() {
            catalogue.find_games(context);
        }
        // If a row below the games is selected, it stays selected even if the number of games has changed.
        let mut extra_row = if self.game_count > 0 { self.page.selected().checked_sub(self.game_count) } else { None };
        if let Some(closed) = context.closed_game.take() {
            catalogue.select_closed_game(closed, context);
            extra_row = None;
        }
        self.game_count = catalogue.games.len();
        self.page.select(extra_row.map_or(catalogue.current, |index| self.game_count + index));
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content(context);
        let input = self.page.navigate(&self.frame, &content, event, context);
        let selected_row = self.selected_row();
        if selected_row == MainRow::Game {
            self.catalogue.borrow_mut().current = self.page.selected();
        }
        let Some(input) = input else { return Response::Stay };
        let opens = matches!(input, MenuInput::Accept | MenuInput::Horizontal(1));
        let (frame, catalogue) = (self.frame.clone(), self.catalogue.clone());
        match (input, selected_row) {
            (MenuInput::Back, _) if !CAN_QUIT => return self.choose_game(MenuInput::Accept, context),
            (MenuInput::Back, _) if !matches!(event, InputEvent::MouseDown(..)) => {
                self.page.select(content.rows.len() - 1)
            }
            (MenuInput::Command(command), _) => {
                let catalogue = catalogue.borrow();
                let index = if context.exported.is_some() { 0 } else { self.page.selected() };
                let game = catalogue.games.get(index).and_then(GameListing::rules_and_fonts);
                return TextPage::handle_command(&frame, command, game);
            }
            (_, MainRow::Game) if opens || input == MenuInput::RowButton => return self.choose_game(input, context),
            (_, MainRow::Options) if opens => return self.choose_game(MenuInput::RowButton, context),
            (_, MainRow::Mods) if opens => return Response::Open(Box::new(ModsPage::new(frame, catalogue, context))),
            (_, MainRow::Settings) if opens => return Response::Open(Box::new(SettingsPage::new(frame))),
            (MenuInput::Accept, MainRow::Quit) => return Response::Quit,
            _ => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
    }

    fn load_options(&self) -> Option<LoadOptions> {
        let catalogue = self.catalogue.borrow();
        catalogue.games.get(catalogue.current).map(|game| game.load_options.clone())
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content(context);
        let icon = Some(&self.frame.icon);
        let (header, hints) = match &context.exported {
            Some(bundle) => {
                let shaper = content.overview.shaper.as_ref();
                (MenuHeader { heading: &bundle.label.title, aside: "", shaper, icon }, &HINTS[..2])
            }
            None => (MenuHeader { heading: "GRIDLING", aside: "Choose a game", shaper: None, icon }, &HINTS[..]),
        };
        self.frame.draw_page(&header, hints, context, |list| self.page.draw(list, &content, context))
    }
}

fn description_of(game: &GameListing) -> &str {
    game.setup().map_or("", |setup| &setup.rules.description)
}

/// An exported game's picture, description and best result, which its menu shows whichever row is selected.
fn exported_overview(game: &GameListing) -> Overview {
    let mut overview = game_overview(game, OptionRow::Continue);
    if !description_of(game).is_empty() {
        overview.lines.insert(0, PanelLine::large(description_of(game), Colour::WHITE));
    }
    overview
}
