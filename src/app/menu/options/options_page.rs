//! A game's options page, from which the player continues it, changes its options or starts a new game.

use std::cell::RefCell;
use std::rc::Rc;

use super::earlier_games_page::EarlierGamesPage;
use super::erase_progress::confirm_erasing;
use super::score_tables_page::open_scores;
use super::setting_input::SettingInput;
use crate::app::game::GameScreen;
use crate::app::input::{InputDevice, InputEvent};
use crate::app::levels::{LevelActions, LevelPicker};
use crate::app::menu::games::{
    GameCatalogue, GameListing, OptionGroup, OptionRow, OptionText, game_overview, game_problems, invalid_setting,
    note_on_mods, technical_details,
};
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuHint, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage,
};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::settings::ControlsPage;
use crate::app::widgets::{ListRow, RowButtons, RowIndicator, WARNING};
use crate::edit::EditRequest;
use crate::view::{DrawList, PanelLine, TextShaper};

pub struct OptionsPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    group: OptionGroup,
    page: ListPage,
    /// The rows that the list's selection is an index into.
    rows: Vec<OptionRow>,
    /// The row that the player changed or used last. If the game then fails to load, this row shows why.
    last_used: Option<OptionRow>,
}

impl OptionsPage {
    /// The page for the catalogue's current game. For a game that has never loaded, it says so and offers Details.
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>) -> OptionsPage {
        let page = ListPage::new(OverviewPlace::Banner);
        OptionsPage { frame, catalogue, group: OptionGroup::Main, page, rows: Vec::new(), last_used: None }
    }

    fn selected_row(&self) -> OptionRow {
        self.rows.get(self.page.selected()).copied().unwrap_or(OptionRow::NewGame)
    }

    /// Brings the rows up to date. Rows come and go, so the selection follows its row to that row's new index.
    fn update_rows(&mut self, game: &GameListing) {
        let mut rows = game.option_rows().map(|options| options.all(self.group)).unwrap_or_default();
        let needs_details = game.is_broken() && invalid_setting(game).is_none();
        if needs_details && !rows.contains(&OptionRow::Details) {
            rows.push(OptionRow::Details);
        }
        let selected = self.rows.get(self.page.selected());
        if let Some(index) = rows.iter().position(|row| Some(row) == selected)
            && index != self.page.selected()
        {
            self.page.select(index);
        }
        self.rows = rows;
    }

    fn content(&self, game: &GameListing, context: &AppContext) -> PageContent {
        let explains_in_rows = self.page.explains_in_rows(context);
        let mut rows: Vec<ListRow> = self.rows.iter().map(|&row| list_row(row, game, explains_in_rows)).collect();
        let last_used = self.rows.iter().position(|&row| Some(row) == self.last_used).unwrap_or(0);
        let explaining_row = if explains_in_rows { last_used } else { self.page.selected() };
        if let Some(row) = rows.get_mut(explaining_row) {
            row.problems = game_problems(game);
        }
        let selection_title = rows.get(self.page.selected()).map(|row| row.name.clone()).unwrap_or_default();
        let mut overview = game_overview(game, self.selected_row());
        overview.lines.extend(note_on_mods(game).map(|note| PanelLine::left(&note, WARNING)));
        PageContent { rows, overview, selection_title }
    }

    /// Acts on a row that the player has accepted. A row with no action of its own starts a new game.
    fn open(&self, row: OptionRow, game: &mut GameListing, context: &mut AppContext) -> Response {
        match row {
            OptionRow::Continue => play(game.resume(None, context)),
            OptionRow::Levels => self.open_levels(game, context),
            OptionRow::EarlierGames => {
                let games = game.loaded.as_ref().map_or(&[][..], |loaded| &loaded.earlier_games);
                Response::Open(Box::new(EarlierGamesPage::new(self.frame.clone(), self.catalogue.clone(), games)))
            }
            OptionRow::Scores => open_scores(&self.frame, game, context),
            OptionRow::EraseProgress => {
                game.setup().map_or(Response::Stay, |setup| confirm_erasing(&setup.rules, context))
            }
            OptionRow::Advanced => {
                let page = OptionsPage::new(self.frame.clone(), self.catalogue.clone());
                Response::Open(Box::new(OptionsPage { group: OptionGroup::Advanced, ..page }))
            }
            OptionRow::Controls => {
                let rules = game.setup().map(|setup| setup.rules.clone());
                Response::Open(Box::new(ControlsPage::new(self.frame.clone(), rules, context)))
            }
            OptionRow::Edit => {
                let load_options = game.load_options.clone();
                Response::Edit(Box::new(EditRequest { load_options, level: None, seed: None }))
            }
            OptionRow::Details => {
                let shaper = game.shaper().unwrap_or_else(TextShaper::bundled);
                Response::Open(Box::new(TextPage::new(&self.frame, game.title(), technical_details(game), &shaper)))
            }
            _ => play(game.start(context)),
        }
    }

    fn open_levels(&self, game: &GameListing, context: &mut AppContext) -> Response {
        let Some(loaded) = &game.loaded else { return Response::Stay };
        let catalogue = self.catalogue.clone();
        let start = move |level, context: &mut AppContext| {
            play(catalogue.borrow_mut().current_game(context).start_at(level, context))
        };
        let actions = LevelActions { play: Box::new(start), watch: GameScreen::watch_replay };
        let level = loaded.current_preview().level;
        LevelPicker::open(&game.load_options, &loaded.setup, &loaded.images, level, actions, context)
    }
}

fn list_row(row: OptionRow, game: &GameListing, explains_in_rows: bool) -> ListRow {
    let options = game.option_rows();
    let OptionText { name, value, about } =
        options.as_ref().map_or_else(OptionText::details, |options| options.text(row));
    let has_error = invalid_setting(game).is_some_and(|(id, _)| row == OptionRow::Setting(id));
    let mut list_row = ListRow { about, has_error, shaper: game.shaper(), ..ListRow::new(&name, &value) };
    let Some(options) = options.filter(|_| row.has_value()) else {
        return if row.opens_a_page() { list_row.with_indicator(RowIndicator::OpensPage) } else { list_row };
    };
    // A typed value can be too long for a row of one line.
    if !explains_in_rows && !options.has_steps(row) {
        list_row.about = format!("{}\n{value}", list_row.about).trim().to_owned();
    }
    match options.switch_state(row) {
        Some(is_on) => list_row.with_indicator(RowIndicator::Switch(is_on)),
        None if options.has_steps(row) => list_row.with_buttons(RowButtons::Arrows(true, true)),
        None => list_row,
    }
}

fn play(game: Option<GameScreen>) -> Response {
    game.map_or(Response::Stay, |game| Response::OpenOverMenu(Box::new(game)))
}

fn hints_for(row: OptionRow, game: &GameListing, device: InputDevice) -> Vec<MenuHint> {
    let (choose, change) = ((MenuKey::UpDown, "choose"), (MenuKey::LeftRight, "change"));
    match row {
        OptionRow::Setting(_) if device == InputDevice::Pad => vec![choose, change, (MenuKey::Accept, "play")],
        OptionRow::Setting(_) if wraps_around(row, game) => vec![choose, change],
        OptionRow::Setting(_) => vec![choose, change, (MenuKey::Accept, "type a value")],
        _ if row.opens_a_page() => vec![choose, (MenuKey::Accept, "open")],
        _ => vec![choose, change, (MenuKey::Accept, "play")],
    }
}

fn wraps_around(row: OptionRow, game: &GameListing) -> bool {
    game.option_rows().is_some_and(|rows| rows.wraps_around(row))
}

impl Screen for OptionsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let catalogue = self.catalogue.clone();
        let mut catalogue = catalogue.borrow_mut();
        let game = catalogue.current_game(context);
        self.update_rows(game);
        let content = self.content(game, context);
        let Some(input) = self.page.navigate(&self.frame, &content, event, context) else { return Response::Stay };
        let row = self.selected_row();
        self.last_used = Some(row);
        let is_a_click = matches!(event, InputEvent::MouseDown(..));
        let can_type = !matches!(event, InputEvent::Press(pressed) if pressed.key.is_pad());
        match (input, row) {
            (MenuInput::Command(command), _) => {
                return TextPage::handle_command(&self.frame, command, game.rules_and_fonts());
            }
            (MenuInput::Back, _) => return Response::Close,
            (MenuInput::Horizontal(by), _) if row.has_value() => game.step_option(row, by),
            (MenuInput::Horizontal(-1), _) => return Response::Close,
            (MenuInput::Accept, _) if is_a_click && wraps_around(row, game) => game.step_option(row, 1),
            (MenuInput::Accept, OptionRow::Setting(_)) if can_type && wraps_around(row, game) => {
                game.step_option(row, 1)
            }
            (MenuInput::Accept, OptionRow::Setting(id)) if can_type && let Some(rows) = game.option_rows() => {
                let allowed = rows.setting(id).describe_allowed();
                let pop_up = SettingInput::new(self.catalogue.clone(), id, &rows.text(row), allowed, game.shaper());
                return Response::OpenPopUp(Box::new(pop_up));
            }
            (MenuInput::Accept, _) => return self.open(row, game, context),
            (MenuInput::Horizontal(_), _) if row.opens_a_page() => return self.open(row, game, context),
            _ => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().load_next(context);
    }

    fn enter(&mut self, context: &mut AppContext) {
        if let Some(closed) = context.closed_game.take() {
            self.catalogue.borrow_mut().select_closed_game(closed, context);
        }
    }

    fn leave(&mut self, context: &mut AppContext) {
        self.catalogue.borrow_mut().current_game(context).store_options(context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let catalogue = self.catalogue.clone();
        let catalogue = catalogue.borrow();
        let game = &catalogue.games[catalogue.current];
        self.update_rows(game);
        let content = self.content(game, context);
        let hints = hints_for(self.selected_row(), game, context.device);
        let heading = if self.group == OptionGroup::Advanced { "Advanced" } else { game.title() };
        let header = MenuHeader { heading, shaper: content.overview.shaper.as_ref(), ..MenuHeader::default() };
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
