//! A game's options page, from which the player continues it, changes its options or starts a new game.

use std::cell::RefCell;
use std::rc::Rc;

use super::earlier_games_page::EarlierGamesPage;
use crate::app::game::GameScreen;
use crate::app::input::{InputDevice, InputEvent};
use crate::app::levels::{BestReplay, LevelActions, LevelPicker};
use crate::app::menu::games::{
    GameCatalogue, GameListing, OptionRow, OptionText, game_overview, game_problems, technical_details,
};
use crate::app::page::{
    ListPage, MenuFrame, MenuHeader, MenuHint, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage,
};
use crate::app::pop_ups::{PromptAnswer, PromptBox};
use crate::app::screen::{AppContext, PopUp, PopUpResponse, Response, Screen};
use crate::app::widgets::{ListRow, RowButtons, RowIndicator};
use crate::edit::EditRequest;
use crate::pack::SettingId;
use crate::view::{DrawList, TextShaper};

pub struct OptionsPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
    /// The row that the player changed or used last. If the game then fails to load, this row shows why.
    last_used: Option<OptionRow>,
}

impl OptionsPage {
    /// The page for the catalogue's current game.
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>) -> OptionsPage {
        OptionsPage { frame, catalogue, page: ListPage::new(OverviewPlace::Banner), last_used: None }
    }

    fn selected_row(&self, game: &GameListing) -> Option<OptionRow> {
        game.option_rows()?.all().get(self.page.selected()).copied()
    }

    fn content(&self, game: &GameListing, context: &AppContext) -> PageContent {
        let Some(options) = game.option_rows() else { return PageContent::default() };
        let explains_in_rows = self.page.explains_in_rows(context);
        let list_row = |row: OptionRow| {
            let OptionText { name, value, mut about } = options.text(row);
            // A typed value can be too long for a row of one line.
            if !explains_in_rows && row.has_value() && !options.has_steps(row) {
                about = format!("{about}\n{value}").trim().to_owned();
            }
            let list_row = ListRow { about, shaper: game.shaper(), ..ListRow::new(&name, &value) };
            match options.switch_state(row) {
                Some(is_on) => list_row.with_indicator(RowIndicator::Switch(is_on)),
                None if options.has_steps(row) => list_row.with_buttons(RowButtons::Arrows(true, true)),
                None if row.opens_a_page() => list_row.with_indicator(RowIndicator::OpensPage),
                None => list_row,
            }
        };
        let all = options.all();
        let mut rows: Vec<ListRow> = all.iter().copied().map(list_row).collect();
        let last_used = all.iter().position(|&row| Some(row) == self.last_used).unwrap_or(0);
        let explaining_row = if explains_in_rows { last_used } else { self.page.selected() };
        if let Some(row) = rows.get_mut(explaining_row) {
            row.problems = game_problems(game, self.page.problems_width(context));
        }
        let selected = self.selected_row(game).unwrap_or(OptionRow::NewGame);
        PageContent { rows, overview: game_overview(game, selected), selection_title: options.text(selected).name }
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
            OptionRow::WatchBest | OptionRow::SaveBest => use_best_replay(row, game, context),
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

fn use_best_replay(row: OptionRow, game: &GameListing, context: &mut AppContext) -> Response {
    let Some(loaded) = &game.loaded else { return Response::Stay };
    let best = BestReplay { record: &loaded.new_game_preview.record, rules: &loaded.setup.rules, level: None };
    if row == OptionRow::SaveBest {
        best.save(context);
        return Response::Stay;
    }
    match best.read(context) {
        Some(replay) => GameScreen::watch_replay(&replay, &game.load_options, &loaded.setup, context),
        None => Response::Stay,
    }
}

fn play(game: Option<GameScreen>) -> Response {
    game.map_or(Response::Stay, |game| Response::OpenOverMenu(Box::new(game)))
}

fn hints_for(row: OptionRow, device: InputDevice) -> Vec<MenuHint> {
    let (choose, change) = ((MenuKey::UpDown, "choose"), (MenuKey::LeftRight, "change"));
    match row {
        OptionRow::Setting(_) if device != InputDevice::Pad => vec![choose, change, (MenuKey::Accept, "type a value")],
        OptionRow::WatchBest => vec![choose, (MenuKey::Accept, "watch")],
        OptionRow::SaveBest => vec![choose, (MenuKey::Accept, "save")],
        _ if row.opens_a_page() => vec![choose, (MenuKey::Accept, "open")],
        _ => vec![choose, change, (MenuKey::Accept, "play")],
    }
}

impl Screen for OptionsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let mut catalogue = self.catalogue.borrow_mut();
        let game = catalogue.current_game(context);
        let content = self.content(game, context);
        let input = self.page.navigate(&self.frame, &content, event, context);
        let Some(input) = input else { return Response::Stay };
        let Some(rows) = game.option_rows() else { return Response::Close };
        let Some(row) = self.selected_row(game) else { return Response::Close };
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
            (MenuInput::Accept, _) if is_a_click && rows.wraps_around(row) => game.step_option(row, 1),
            (MenuInput::Accept, OptionRow::Setting(setting)) if can_type => {
                let pop_up = SettingInput::new(self.catalogue.clone(), setting, &rows.text(row), game.shaper());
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
        let catalogue = self.catalogue.borrow();
        let game = &catalogue.games[catalogue.current];
        let content = self.content(game, context);
        let hints = hints_for(self.selected_row(game).unwrap_or(OptionRow::NewGame), context.device);
        let header =
            MenuHeader { heading: game.title(), shaper: content.overview.shaper.as_ref(), ..MenuHeader::default() };
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}

/// The pop-up that takes all input while the player types a setting's value.
struct SettingInput {
    catalogue: Rc<RefCell<GameCatalogue>>,
    setting: SettingId,
    question: String,
    prompt: PromptBox,
}

impl SettingInput {
    fn new(
        catalogue: Rc<RefCell<GameCatalogue>>,
        setting: SettingId,
        row: &OptionText,
        shaper: Option<TextShaper>,
    ) -> Self {
        const ADVICE: &str = "Type a value, or nothing for the default.";
        let heading = format!("{} is {}", row.name, row.value);
        let mut prompt = PromptBox::new(&heading, ADVICE, "");
        prompt.shaper = shaper.unwrap_or(prompt.shaper);
        SettingInput { catalogue, setting, question: format!("{heading}. {ADVICE}"), prompt }
    }
}

impl PopUp for SettingInput {
    fn arrange(&mut self, context: &AppContext) {
        self.prompt.arrange(context);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        let Some(answer) = self.prompt.handle(event) else { return PopUpResponse::Stay };
        if let PromptAnswer::Submit = answer {
            let mut catalogue = self.catalogue.borrow_mut();
            if let Err(error) = catalogue.current_game(context).type_setting(self.setting, self.prompt.text()) {
                context.notice.show(&error.message);
            }
        }
        PopUpResponse::Close
    }

    fn text_prompt(&self) -> Option<String> {
        Some(self.question.clone())
    }

    fn draw(&self, list: &mut DrawList) {
        self.prompt.draw(list);
    }
}
