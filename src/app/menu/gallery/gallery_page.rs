//! The main menu's screen, which scrolls the cards, follows the mouse, and opens what is chosen.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::card_view::CardView;
use super::layout::{CardParts, GalleryLayout};
use super::selection::Selection;
use super::toolbar::{Tool, Toolbar};
use crate::app::input::{InputDevice, InputEvent};
use crate::app::menu::create::CreatePage;
use crate::app::menu::games::GameCatalogue;
use crate::app::menu::mods::ModsPage;
use crate::app::menu::options::OptionsPage;
use crate::app::page::{BoardView, MenuFrame, MenuHeader, MenuHint, MenuInput, MenuKey, MenuLayout, TextPage};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::settings::SettingsPage;
use crate::app::widgets::ScrollView;
use crate::play::LoadOptions;
use crate::view::{DrawList, Rect};

/// The hints are the same for every selection, so that the clickable ones stay still on the mouse's way to them.
const HINTS: [MenuHint; 3] =
    [(MenuKey::Arrows, "choose"), (MenuKey::Accept, "play"), (MenuKey::GameOptions, "options and scores")];
const WHEEL_STEP: i32 = 110;
/// Cards move as their games load, so they are hidden until all have loaded or this many frames have passed.
const MAX_LOADING_FRAMES: u32 = 30;

pub struct GalleryPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    selection: Selection,
    /// The mods that were active when the page was shown last.
    mods: Vec<PathBuf>,
    layout: GalleryLayout,
    toolbar: Toolbar,
    view: ScrollView,
    /// Whether the next `arrange` must scroll to the selected card.
    is_selection_new: bool,
    loading_frames_left: u32,
    /// The painted pictures of the cards in view, by the card's index.
    board_views: BTreeMap<usize, BoardView>,
}

impl GalleryPage {
    /// Creates an empty page. The games are found when it is first shown.
    pub fn new(context: &AppContext) -> GalleryPage {
        GalleryPage {
            frame: Rc::new(MenuFrame::new(context)),
            catalogue: Rc::default(),
            selection: Selection::default(),
            mods: Vec::new(),
            layout: GalleryLayout::default(),
            toolbar: Toolbar::default(),
            view: ScrollView::default(),
            is_selection_new: false,
            loading_frames_left: 0,
            board_views: BTreeMap::new(),
        }
    }

    #[cfg(test)]
    pub fn selected_title(&self) -> String {
        match (self.selection.tool(), self.selection.card()) {
            (Some(tool), _) => tool.label().to_owned(),
            (_, Some(card)) if !card.is_continue => self.catalogue.borrow().games[card.game()].title().to_owned(),
            _ => "Continue".to_owned(),
        }
    }

    /// Makes the cards from the catalogue, and lays them out. A new selection or a new width scrolls to the selection.
    fn arrange(&mut self, context: &AppContext) {
        self.selection.update(&self.catalogue.borrow().games);
        let (menu, cards) = (MenuLayout::new(context), self.selection.cards());
        let (toolbar, body) = Toolbar::new(&menu);
        let must_show = std::mem::take(&mut self.is_selection_new) || body.width != self.view.area().width;
        self.toolbar = toolbar;
        self.layout = GalleryLayout::new(&menu, body, cards.all().len(), cards.leading_count());
        self.view.arrange(body, self.layout.height());
        if must_show && let Some(card) = self.selection.index().map(|index| self.layout.cards[index]) {
            self.view.bring_into_view(card.y..card.bottom());
        }
    }

    /// Where the card at `index` and its parts are on the screen.
    fn place_of(&self, index: usize) -> (Rect, CardParts) {
        let (content, card) = (self.view.content(), &self.selection.cards().all()[index]);
        let area = self.layout.cards[index].moved((content.x, content.y));
        (area, self.layout.parts(index, area, card.games.len(), card.shown))
    }

    fn card_at(&self, point: (i32, i32)) -> Option<usize> {
        (0..self.layout.cards.len()).find(|&index| self.place_of(index).0.overlap(self.view.area()).contains(point))
    }

    fn follow_mouse(&mut self, context: &AppContext) {
        if let Some(index) = context.mouse.and_then(|point| self.card_at(point)) {
            self.selection.select_card(index, None, &self.catalogue.borrow().games);
        }
    }

    fn click_card(&mut self, index: usize, point: (i32, i32), context: &mut AppContext) -> Response {
        let (_, parts) = self.place_of(index);
        let tab = parts.tabs.iter().find(|(_, area)| area.contains(point)).map(|&(variant, _)| variant);
        self.selection.select_card(index, tab, &self.catalogue.borrow().games);
        match tab {
            Some(_) => Response::Stay,
            None if parts.options_button.contains(point) => self.open_options(),
            None => self.accept(context),
        }
    }

    fn press(&mut self, input: MenuInput, context: &mut AppContext) -> Response {
        let catalogue = self.catalogue.clone();
        match input {
            MenuInput::Horizontal(by) => self.selection.move_sideways(by, &catalogue.borrow().games),
            MenuInput::Vertical(by) => self.selection.move_vertically(by, &self.layout, &catalogue.borrow().games),
            MenuInput::Pages(pages) => self.selection.turn_pages(pages, &self.layout, &catalogue.borrow().games),
            MenuInput::Back => self.selection.select_tool(Tool::Quit),
            MenuInput::Accept => return self.accept(context),
            MenuInput::Command(command) => {
                let games = &catalogue.borrow().games;
                let game = self.selection.card().and_then(|card| games[card.game()].rules_and_fonts());
                return TextPage::handle_command(&self.frame, command, game);
            }
            MenuInput::Delete | MenuInput::RowButton => return Response::Stay,
        }
        self.is_selection_new = true;
        Response::Stay
    }

    /// Uses the selected tool, or plays the selected game. A game with a save opens its options instead, where the
    /// player chooses between that save and a new game. So does a game that fails to start.
    fn accept(&mut self, context: &mut AppContext) -> Response {
        if let Some(tool) = self.selection.tool() {
            return self.use_tool(tool, context);
        }
        let Some(card) = self.selection.card() else { return Response::Stay };
        let screen = {
            let mut catalogue = self.catalogue.borrow_mut();
            catalogue.current = card.game();
            match catalogue.current_game(context) {
                game if card.is_continue => game.resume(None, context),
                game if game.has_save() => None,
                game => game.start(context),
            }
        };
        screen.map_or_else(|| self.open_options(), |screen| Response::Open(Box::new(screen)))
    }

    fn open_options(&self) -> Response {
        let Some(card) = self.selection.card() else { return Response::Stay };
        self.catalogue.borrow_mut().current = card.game();
        Response::Open(Box::new(OptionsPage::new(self.frame.clone(), self.catalogue.clone())))
    }

    fn use_tool(&mut self, tool: Tool, context: &mut AppContext) -> Response {
        self.selection.select_tool(tool);
        let (frame, catalogue) = (self.frame.clone(), self.catalogue.clone());
        match tool {
            Tool::Create => Response::Open(Box::new(CreatePage::new(frame, catalogue))),
            Tool::Mods => Response::Open(Box::new(ModsPage::new(frame, catalogue, context))),
            Tool::Settings => Response::Open(Box::new(SettingsPage::new(frame))),
            Tool::Quit => Response::Quit,
        }
    }

    /// Loads one game, and counts down the frames for which the cards are hidden.
    fn load_next(&mut self, context: &mut AppContext) {
        let mut catalogue = self.catalogue.borrow_mut();
        catalogue.load_next(context);
        self.selection.update(&catalogue.games);
        let is_loading = catalogue.games.iter().any(|game| game.is_stale);
        self.is_selection_new |= self.loading_frames_left > 0;
        self.loading_frames_left = if is_loading { self.loading_frames_left.saturating_sub(1) } else { 0 };
    }
}

impl Screen for GalleryPage {
    fn enter(&mut self, context: &mut AppContext) {
        let mut catalogue = self.catalogue.borrow_mut();
        if catalogue.games.is_empty() || catalogue.mods != context.active_mods() {
            catalogue.find_games(context);
        }
        if self.mods != catalogue.mods {
            self.mods = catalogue.mods.clone();
            self.selection.forget_variants();
        }
        if let Some(closed) = context.closed_game.take() {
            catalogue.select_closed_game(closed, context);
            // The game's family is known only once it has loaded.
            catalogue.current_game(context);
            self.selection.select_game(&catalogue.games[catalogue.current], &catalogue.games);
            self.is_selection_new = true;
        }
        if catalogue.games.iter().any(|game| game.is_stale) {
            self.loading_frames_left = MAX_LOADING_FRAMES;
        }
        self.selection.update(&catalogue.games);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        if matches!(event, InputEvent::Press(_) | InputEvent::MouseDown(..)) {
            while self.loading_frames_left > 0 {
                self.load_next(context);
            }
        }
        self.arrange(context);
        if self.view.handle(event, WHEEL_STEP, context.device) {
            if matches!(event, InputEvent::Wheel(_)) {
                self.follow_mouse(context);
            }
            return Response::Stay;
        }
        match event {
            InputEvent::MouseMove(_) if context.device != InputDevice::Touch && self.loading_frames_left == 0 => {
                self.follow_mouse(context)
            }
            InputEvent::MouseDown(key, point) if key.is_left_button() => {
                if let Some(tool) = self.toolbar.tool_at(*point) {
                    return self.use_tool(tool, context);
                } else if let Some(index) = self.card_at(*point) {
                    return self.click_card(index, *point, context);
                }
            }
            InputEvent::Press(pressed)
                if matches!(pressed.key.name(), "Tab" | "PadX") && self.selection.card().is_some() =>
            {
                return self.open_options();
            }
            _ => {}
        }
        match self.frame.translate(event) {
            // Back selects Quit, which a stray click of the right button must not do.
            Some(MenuInput::Back) if matches!(event, InputEvent::MouseDown(..)) => Response::Stay,
            Some(input) => self.press(input, context),
            None => Response::Stay,
        }
    }

    fn step(&mut self, context: &mut AppContext) {
        self.load_next(context);
    }

    fn load_options(&self) -> Option<LoadOptions> {
        self.catalogue.borrow().games.get(self.selection.card()?.game()).map(|game| game.load_options.clone())
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        self.arrange(context);
        let header = MenuHeader { heading: "GRIDLING", icon: Some(&self.frame.icon), ..MenuHeader::default() };
        let mut old_views = std::mem::take(&mut self.board_views);
        let mut board_views = BTreeMap::new();
        let mut list = self.frame.draw_page(&header, &HINTS, context, |list| {
            if self.loading_frames_left > 0 {
                return;
            }
            let (games, selected) = (&self.catalogue.borrow().games, self.selection.index());
            let mouse = context.mouse.filter(|&point| self.view.area().contains(point));
            self.view.draw(list, |list, _| {
                for (index, card) in self.selection.cards().all().iter().enumerate() {
                    let (area, parts) = self.place_of(index);
                    if !area.overlap(self.view.area()).is_empty() {
                        let board_view =
                            board_views.entry(index).or_insert(old_views.remove(&index).unwrap_or_default());
                        let view = CardView { card, games, area, parts, is_selected: selected == Some(index), mouse };
                        view.draw(list, board_view, context);
                    }
                }
            });
        });
        self.board_views = board_views;
        self.toolbar.draw(&mut list, self.selection.tool(), context);
        list
    }
}
