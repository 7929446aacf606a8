//! The level picker: a menu page with a card for each level.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::card_view::CardView;
use super::cards::{Card, CardPicture, Cards};
use super::grid::CardGrid;
use super::locks::LevelLocks;
use super::score_replay::{ReplayButton, ScoreReplay};
use crate::app::input::{InputDevice, InputEvent};
use crate::app::page::{MenuFrame, MenuHeader, MenuInput, MenuKey, MenuLayout, TextPage};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ScrollView, accent_of};
use crate::pack::{Images, Setup};
use crate::play::{LevelCatalogue, LevelRecords, LoadOptions, Replay, Results, ScoreTable};
use crate::view::{DrawList, Rect, TextShaper};

/// A digit typed within this many frames of the last one extends the level number.
const TYPING_FRAMES: u32 = 60;

type PlayLevel = Box<dyn FnMut(usize, &mut AppContext) -> Response>;

/// Callbacks that open a game. The picker cannot do that itself, because `app::game` imports this folder.
pub struct LevelActions {
    /// Starts a game at a level, counted from 1, or shows why it cannot.
    pub play: PlayLevel,
    /// Opens a replay under the rules of a `Setup`, which was loaded from the `LoadOptions`.
    pub watch: fn(&Replay, &LoadOptions, &Setup, &mut AppContext) -> Response,
}

pub struct LevelPicker {
    frame: Rc<MenuFrame>,
    load_options: LoadOptions,
    setup: Arc<Setup>,
    cards: Cards,
    /// The shaper with the pack's fonts, for the titles of the game and its levels.
    shaper: TextShaper,
    grid: CardGrid,
    view: ScrollView,
    /// The index of the selected level, from 0.
    selected: usize,
    typed_number: usize,
    typing_frames_left: u32,
    actions: LevelActions,
}

impl LevelPicker {
    /// Opens the picker with `level` selected, counted from 1. `setup` must have been loaded from `options`.
    pub fn open(
        options: &LoadOptions,
        setup: &Arc<Setup>,
        images: &Images,
        level: usize,
        actions: LevelActions,
        context: &mut AppContext,
    ) -> Response {
        let levels = LevelCatalogue::open(options, setup);
        let Some(levels) = context.warn_if_err(levels) else { return Response::Stay };
        let records = LevelRecords::new(levels, Results::of(&context.store, &setup.rules));
        let mut picker = LevelPicker {
            frame: Rc::new(MenuFrame::new(context)),
            load_options: options.clone(),
            setup: setup.clone(),
            cards: Cards::new(records, LevelLocks::read(setup, level, context), images.clone()),
            shaper: TextShaper::new(&images.font),
            grid: CardGrid::default(),
            view: ScrollView::default(),
            selected: 0,
            typed_number: 0,
            typing_frames_left: 0,
            actions,
        };
        picker.arrange(context);
        picker.select(level as i64 - 1);
        Response::Open(Box::new(picker))
    }

    /// Lays the cards out for the screen. The selected card is kept in view, and is brought back by a change of width.
    fn arrange(&mut self, context: &AppContext) {
        let menu = MenuLayout::new(context);
        let grid = CardGrid::new(&menu, self.cards.count(), self.setup.rules.par.is_some());
        if (grid, menu.body) != (self.grid, self.view.area()) {
            let must_show = menu.body.width != self.view.area().width || self.in_view().contains(&self.selected);
            self.grid = grid;
            self.view.arrange(menu.body, grid.height());
            if must_show {
                self.select(self.selected as i64);
            }
        }
    }

    fn in_view(&self) -> Range<usize> {
        self.grid.cards_in(self.view.offset()..self.view.offset() + self.view.area().height)
    }

    /// Selects the level at `index`, clamped to the levels that exist.
    fn select(&mut self, index: i64) {
        self.selected = index.clamp(0, self.cards.count() as i64 - 1) as usize;
        let card = self.grid.card(self.selected);
        self.view.bring_into_view(card.y..card.bottom());
    }

    fn type_digit(&mut self, digit: usize) {
        let so_far = if self.typing_frames_left > 0 { self.typed_number } else { 0 };
        self.typed_number = (10 * so_far + digit).min(self.cards.count());
        self.typing_frames_left = TYPING_FRAMES;
        self.select(self.typed_number as i64 - 1);
    }

    fn rect_of(&self, index: usize) -> Rect {
        let content = self.view.content();
        self.grid.card(index).moved((content.x, content.y))
    }

    /// Selects the card under `point`, and returns whether there is one.
    fn select_under(&mut self, point: Option<(i32, i32)>) -> bool {
        let point = point.filter(|&point| self.view.area().contains(point));
        let found = point.and_then(|point| self.in_view().find(|&index| self.rect_of(index).contains(point)));
        self.selected = found.unwrap_or(self.selected);
        found.is_some()
    }

    fn play_selected(&mut self, context: &mut AppContext) -> Response {
        match self.cards.get(self.selected) {
            _ if self.cards.is_locked(self.selected) => {
                context.notice.show(&LevelLocks::refusal(self.selected));
                Response::Stay
            }
            Some(Card { picture: CardPicture::Broken(error), .. }) => {
                context.warn(error.clone().with_plain_text("This level has a mistake, and cannot be played."));
                Response::Stay
            }
            _ => (self.actions.play)(self.selected + 1, context),
        }
    }

    fn has_replay(&self, index: usize) -> bool {
        self.cards.get(index).is_some_and(|card| card.record.best_with_replay().is_some())
    }

    /// Handles a click on the selected card.
    fn click(&mut self, point: (i32, i32), context: &mut AppContext) -> Response {
        let parts = self.grid.parts(self.rect_of(self.selected), self.has_replay(self.selected));
        match ReplayButton::ALL.into_iter().zip(parts.buttons).find(|(_, area)| area.contains(point)) {
            Some((button, _)) => self.use_replay(button, context),
            None => self.play_selected(context),
        }
    }

    fn use_replay(&self, button: ReplayButton, context: &mut AppContext) -> Response {
        let Some(score) = self.cards.get(self.selected).and_then(|card| card.record.best_with_replay()) else {
            context.notice.show("This level has no replay yet. Set a new best result to get one.");
            return Response::Stay;
        };
        let best = ScoreReplay { score, rules: &self.setup.rules, level: Some(self.selected + 1) };
        best.press(button, context, |replay, context| {
            (self.actions.watch)(replay, &self.load_options, &self.setup, context)
        })
    }
}

impl Screen for LevelPicker {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        self.arrange(context);
        if self.view.handle(event, self.grid.row_height(), context.device) {
            if !matches!(event, InputEvent::Scroll(_)) {
                self.selected = self.selected.min(self.in_view().end.saturating_sub(1)).max(self.in_view().start);
                self.select_under(context.mouse);
            }
            return Response::Stay;
        }
        match event {
            InputEvent::MouseMove(point) if context.device != InputDevice::Touch => _ = self.select_under(*point),
            InputEvent::MouseDown(key, point) if key.is_left_button() && self.select_under(Some(*point)) => {
                return self.click(*point, context);
            }
            _ if let Some(button) = ReplayButton::for_event(event) => {
                return self.use_replay(button, context);
            }
            InputEvent::Text(text) if let Ok(digit) = text.parse() => self.type_digit(digit),
            _ => {}
        }
        let (selected, columns) = (self.selected as i64, self.grid.columns as i64);
        let page_rows = i64::from(self.view.area().height / self.grid.row_height()).max(1);
        match self.frame.translate(event) {
            Some(MenuInput::Horizontal(by)) => self.select(selected + by),
            Some(MenuInput::Vertical(by)) => self.select(selected + by * columns),
            Some(MenuInput::Pages(pages)) => self.select(selected + pages * page_rows * columns),
            Some(MenuInput::Accept) => return self.play_selected(context),
            Some(MenuInput::Back) => return Response::Close,
            Some(MenuInput::Command(command)) => {
                let game = (&*self.setup.rules, &self.shaper);
                return TextPage::handle_command(&self.frame, command, Some(game));
            }
            Some(MenuInput::Delete | MenuInput::RowButton) | None => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.typing_frames_left = self.typing_frames_left.saturating_sub(1);
        self.arrange(context);
        let (grid, surface) = (self.grid, context.surface());
        let picture_size = |record: &ScoreTable| CardView::picture_size(&grid, record, surface);
        self.cards.load_some(self.in_view(), &picture_size, context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        self.arrange(context);
        let count = self.cards.count();
        let mut progress = match self.cards.solved() {
            Some(solved) if solved == count => format!("All {count} solved!"),
            Some(solved) => format!("{solved} of {count} solved"),
            None => format!("{count} levels"),
        };
        if let Some(stars) = self.cards.stars() {
            let stars = format!("★ {} of {}", stars.earned, stars.possible);
            progress = if MenuLayout::new(context).is_wide { format!("{progress}   {stars}") } else { stars };
        }
        let (choose, play) = ((MenuKey::Arrows, "choose"), (MenuKey::Accept, "play"));
        let hints: &[_] = if self.has_replay(self.selected) {
            &[choose, play, (MenuKey::WatchReplay, "watch your best"), (MenuKey::SaveReplay, "save its replay")]
        } else {
            &[choose, (MenuKey::Digits, "go to a number"), play]
        };
        let (heading, shaper, accent) = (&self.setup.rules.title, &self.shaper, accent_of(&self.setup.rules));
        let header = MenuHeader { heading, aside: &progress, shaper: Some(shaper), icon: None, accent: Some(accent) };
        let mouse = context.mouse.filter(|&point| self.view.area().contains(point));
        self.frame.draw_page(&header, hints, context, |list| {
            self.view.draw(list, |list, _| {
                for index in self.in_view() {
                    let (card, is_selected) = (self.cards.get(index), index == self.selected);
                    let view = CardView { number: index + 1, card, is_selected, shaper, accent };
                    view.draw(list, &self.grid, self.rect_of(index), mouse);
                }
            });
        })
    }
}
