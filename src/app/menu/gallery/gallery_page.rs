//! The main menu's screen, which moves the selection among the cards and the toolbar, and opens what is chosen.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::card_view::CardView;
use super::cards::{Card, Cards};
use super::layout::{CardParts, GalleryLayout};
use super::toolbar::{Tool, Toolbar};
use crate::app::input::{InputDevice, InputEvent};
use crate::app::menu::create::CreatePage;
use crate::app::menu::games::{GameCatalogue, GameListing};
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

/// What is selected. A game is known by its name, so that it stays selected when cards come and go.
#[derive(Clone, PartialEq, Eq)]
enum Selection {
    /// The Continue card if there is one, and otherwise the first game.
    FirstCard,
    Game(String),
    Tool(Tool),
}

pub struct GalleryPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    cards: Cards,
    selection: Selection,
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
            cards: Cards::default(),
            selection: Selection::FirstCard,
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
        match (&self.selection, self.selected_card()) {
            (Selection::Tool(tool), _) => tool.label().to_owned(),
            (_, Some(card)) if !card.is_continue => self.catalogue.borrow().games[card.game()].title().to_owned(),
            _ => "Continue".to_owned(),
        }
    }

    /// The index of the selected card, or `None` if a tool is selected.
    fn selected_index(&self) -> Option<usize> {
        let games = &self.catalogue.borrow().games;
        let has_game = |card: &Card, name: &str| card.games.iter().any(|&game| games[game].name == name);
        let found = match &self.selection {
            Selection::Tool(_) => return None,
            Selection::FirstCard => None,
            Selection::Game(name) => self.cards.all().iter().position(|card| !card.is_continue && has_game(card, name)),
        };
        found.or(Some(0)).filter(|_| !self.cards.all().is_empty())
    }

    fn selected_card(&self) -> Option<&Card> {
        self.cards.all().get(self.selected_index()?)
    }

    /// Selects a card and one of its variants, without scrolling to it.
    fn point_at(&mut self, index: usize, variant: usize) {
        let Some(card) = self.cards.all().get(index) else { return };
        let mut catalogue = self.catalogue.borrow_mut();
        catalogue.current = card.games[variant];
        if card.is_continue {
            self.selection = Selection::FirstCard;
        } else {
            let game = &catalogue.games[catalogue.current];
            self.selection = Selection::Game(game.name.clone());
            self.cards.show(game, &catalogue.games);
        }
    }

    /// Selects the card at `index` with the variant that it shows, and scrolls to it.
    fn select_card(&mut self, index: usize) {
        self.point_at(index, self.cards.all().get(index).map_or(0, |card| card.shown));
        self.is_selection_new = true;
    }

    /// Moves the selection through every variant of every card and then the tools, and wraps around at the ends.
    fn move_sideways(&mut self, by: i64) {
        let variants_of = |(index, card): (usize, &Card)| (0..card.games.len()).map(move |variant| (index, variant));
        let stops: Vec<(usize, usize)> = self.cards.all().iter().enumerate().flat_map(variants_of).collect();
        let selected = self.selected_index().map(|index| (index, self.cards.all()[index].shown));
        let from = match self.selection {
            Selection::Tool(tool) => stops.len() + tool as usize,
            _ => stops.iter().position(|&stop| Some(stop) == selected).unwrap_or(0),
        };
        let to = (from as i64 + by).rem_euclid((stops.len() + Tool::ALL.len()) as i64) as usize;
        // A card that the selection has only passed through goes back to its first variant.
        if let Some((index, _)) = selected {
            self.point_at(index, 0);
        }
        match stops.get(to) {
            Some(&(index, variant)) => self.point_at(index, variant),
            None => self.selection = Selection::Tool(Tool::ALL[to - stops.len()]),
        }
        self.is_selection_new = true;
    }

    /// Moves the selection by one row. The toolbar lies beyond both the first row and the last.
    fn move_vertically(&mut self, by: i64) {
        match self.selected_index().map(|index| self.layout.neighbour(index, by)) {
            Some(Some(index)) => self.select_card(index),
            Some(None) => self.selection = Selection::Tool(Tool::ALL[0]),
            None => self.select_card(if by > 0 { 0 } else { self.cards.all().len().saturating_sub(1) }),
        }
    }

    /// Moves the selection by two rows for each page, and stops at the first or last card.
    fn turn_pages(&mut self, pages: i64) {
        let last = if pages > 0 { self.cards.all().len().saturating_sub(1) } else { 0 };
        let mut rows = std::iter::successors(self.selected_index(), |&index| self.layout.neighbour(index, pages));
        let index = rows.nth((pages.unsigned_abs() as usize).saturating_mul(2)).unwrap_or(last);
        self.select_card(index);
    }

    /// Makes the cards from the catalogue, and lays them out. A new selection or a new width scrolls to the selection.
    fn arrange(&mut self, context: &AppContext) {
        self.cards.update(&self.catalogue.borrow().games);
        let menu = MenuLayout::new(context);
        let (toolbar, body) = Toolbar::new(&menu);
        let must_show = std::mem::take(&mut self.is_selection_new) || body.width != self.view.area().width;
        self.toolbar = toolbar;
        self.layout = GalleryLayout::new(&menu, body, self.cards.all().len(), self.cards.leading_count());
        self.view.arrange(body, self.layout.height());
        if must_show && let Some(card) = self.selected_index().map(|index| self.layout.cards[index]) {
            self.view.bring_into_view(card.y..card.bottom());
        }
    }

    /// Where the card at `index` and its parts are on the screen.
    fn place_of(&self, index: usize) -> (Rect, CardParts) {
        let (content, card) = (self.view.content(), &self.cards.all()[index]);
        let area = self.layout.cards[index].moved((content.x, content.y));
        (area, self.layout.parts(index, area, card.games.len(), card.shown))
    }

    fn card_at(&self, point: (i32, i32)) -> Option<usize> {
        let mut indices = 0..self.cards.all().len();
        indices.find(|&index| self.place_of(index).0.overlap(self.view.area()).contains(point))
    }

    fn follow_mouse(&mut self, context: &AppContext) {
        if let Some(index) = context.mouse.and_then(|point| self.card_at(point)) {
            self.point_at(index, self.cards.all()[index].shown);
        }
    }

    fn click_card(&mut self, index: usize, point: (i32, i32), context: &mut AppContext) -> Response {
        let (_, parts) = self.place_of(index);
        let tab = parts.tabs.iter().find(|(_, area)| area.contains(point)).map(|&(variant, _)| variant);
        self.point_at(index, tab.unwrap_or(self.cards.all()[index].shown));
        match tab {
            Some(_) => Response::Stay,
            None if parts.options_button.contains(point) => self.open_options(),
            None => self.accept(context),
        }
    }

    /// Uses the selected tool, or plays the selected game. A game with a save opens its options instead, where the
    /// player chooses between that save and a new game.
    fn accept(&mut self, context: &mut AppContext) -> Response {
        if let Selection::Tool(tool) = self.selection {
            return self.use_tool(tool, context);
        }
        let Some(card) = self.selected_card() else { return Response::Stay };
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
        let Some(card) = self.selected_card() else { return Response::Stay };
        self.catalogue.borrow_mut().current = card.game();
        Response::Open(Box::new(OptionsPage::new(self.frame.clone(), self.catalogue.clone())))
    }

    fn use_tool(&mut self, tool: Tool, context: &mut AppContext) -> Response {
        self.selection = Selection::Tool(tool);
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
        self.cards.update(&catalogue.games);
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
        if let Some(closed) = context.closed_game.take() {
            catalogue.select_closed_game(closed, context);
            self.selection = Selection::Game(catalogue.current_game(context).name.clone());
            self.cards.show(&catalogue.games[catalogue.current], &catalogue.games);
            self.is_selection_new = true;
        }
        if catalogue.games.iter().any(|game| game.is_stale) {
            self.loading_frames_left = MAX_LOADING_FRAMES;
        }
        self.cards.update(&catalogue.games);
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
                if matches!(pressed.key.name(), "Tab" | "PadX") && self.selected_card().is_some() =>
            {
                return self.open_options();
            }
            _ => {}
        }
        match self.frame.translate(event) {
            Some(MenuInput::Horizontal(by)) => self.move_sideways(by),
            Some(MenuInput::Vertical(by)) => self.move_vertically(by),
            Some(MenuInput::Pages(pages)) => self.turn_pages(pages),
            Some(MenuInput::Accept) => return self.accept(context),
            Some(MenuInput::Back) if !matches!(event, InputEvent::MouseDown(..)) => {
                self.selection = Selection::Tool(Tool::Quit)
            }
            Some(MenuInput::Command(command)) => {
                let catalogue = self.catalogue.borrow();
                let game = self.selected_card().map(|card| &catalogue.games[card.game()]);
                return TextPage::handle_command(&self.frame, command, game.and_then(GameListing::rules_and_fonts));
            }
            _ => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.load_next(context);
    }

    fn load_options(&self) -> Option<LoadOptions> {
        let catalogue = self.catalogue.borrow();
        catalogue.games.get(catalogue.current).map(|game| game.load_options.clone())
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
            let (games, selected) = (&self.catalogue.borrow().games, self.selected_index());
            let mouse = context.mouse.filter(|&point| self.view.area().contains(point));
            self.view.draw(list, |list, _| {
                for (index, card) in self.cards.all().iter().enumerate() {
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
        let selected_tool = if let Selection::Tool(tool) = self.selection { Some(tool) } else { None };
        self.toolbar.draw(&mut list, selected_tool, context);
        list
    }
}
