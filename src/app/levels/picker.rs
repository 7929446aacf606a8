//! The level picker: a menu page with a card for each level.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::best_replay::BestReplay;
use super::cards::{BUTTON_HEIGHT, Card, Cards, PICTURE_HEIGHT, PICTURE_WIDTH, picture_height};
use crate::app::input::{InputEvent, TouchButton, TouchControls};
use crate::app::screen::{AppContext, BODY, MenuFrame, MenuInput, Response, Screen, TextPage};
use crate::app::widgets::{ACCENT, RAISED, ScrollBar, TextButton};
use crate::pack::{Align, Colour, GLYPH_WIDTH, Images, Setup};
use crate::play::{LevelCatalogue, LoadOptions, Replay, Results};
use crate::view::{DrawList, OldText, PanelLine, Rect, ellipsise};

const COLUMNS: usize = 5;
const CARD_WIDTH: i32 = BODY.width / COLUMNS as i32;
const CARD_HEIGHT: i32 = BODY.height / 3;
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

/// What can be done with the replay of a level's best result.
#[derive(Clone, Copy)]
enum ReplayButton {
    Watch,
    Save,
}

impl ReplayButton {
    const ALL: [ReplayButton; 2] = [ReplayButton::Watch, ReplayButton::Save];

    fn for_key(name: &str) -> Option<ReplayButton> {
        match name {
            "V" | "PadX" => Some(ReplayButton::Watch),
            "E" | "PadSelect" => Some(ReplayButton::Save),
            _ => None,
        }
    }

    /// This button on a card. The two buttons are side by side under the card's picture.
    fn on_card(self, card: Rect) -> TextButton {
        let picture = picture_in(card);
        let width = picture.width / 2 - 2;
        let (x, label) = match self {
            ReplayButton::Watch => (picture.x, "Watch"),
            ReplayButton::Save => (picture.x + picture.width - width, "Save"),
        };
        TextButton::new(Rect::new(x, picture.y + picture.height - BUTTON_HEIGHT, width, BUTTON_HEIGHT), label)
    }
}

fn picture_in(card: Rect) -> Rect {
    Rect::new(card.centre().0 - PICTURE_WIDTH / 2, card.y + 4, PICTURE_WIDTH, PICTURE_HEIGHT)
}

pub struct LevelPicker {
    frame: Rc<MenuFrame>,
    load_options: LoadOptions,
    setup: Arc<Setup>,
    cards: Cards,
    /// Scrolls by whole rows of cards.
    scroll: ScrollBar,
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
        let mut picker = LevelPicker {
            frame: Rc::new(MenuFrame::new(context)),
            load_options: options.clone(),
            setup: setup.clone(),
            cards: Cards::new(levels, Results::of(&context.store, &setup.rules), images.clone()),
            scroll: ScrollBar::beside(BODY, CARD_HEIGHT),
            selected: 0,
            typed_number: 0,
            typing_frames_left: 0,
            actions,
        };
        picker.select(level as i64 - 1);
        Response::Open(Box::new(picker))
    }

    fn rows(&self) -> usize {
        self.cards.count().div_ceil(COLUMNS)
    }

    fn in_view(&self) -> Range<usize> {
        let rows = self.scroll.visible(self.rows());
        rows.start * COLUMNS..self.cards.count().min(rows.end * COLUMNS)
    }

    /// Selects the level at `index`, clamped to the levels that exist.
    fn select(&mut self, index: i64) {
        self.selected = index.clamp(0, self.cards.count() as i64 - 1) as usize;
        self.scroll.bring_into_view(self.selected / COLUMNS);
    }

    fn type_digit(&mut self, digit: usize) {
        let so_far = if self.typing_frames_left > 0 { self.typed_number } else { 0 };
        self.typed_number = (10 * so_far + digit).min(self.cards.count());
        self.typing_frames_left = TYPING_FRAMES;
        self.select(self.typed_number as i64 - 1);
    }

    fn rect_of(&self, index: usize) -> Rect {
        let slot = index - self.in_view().start;
        let (column, row) = ((slot % COLUMNS) as i32, (slot / COLUMNS) as i32);
        Rect::new(BODY.x + column * CARD_WIDTH, BODY.y + row * CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT).grown(-3)
    }

    /// Selects the card under `point`, and returns whether there is one.
    fn select_under(&mut self, point: Option<(i32, i32)>) -> bool {
        let found = point.and_then(|point| self.in_view().find(|&index| self.rect_of(index).contains(point)));
        self.selected = found.unwrap_or(self.selected);
        found.is_some()
    }

    fn play_selected(&mut self, context: &mut AppContext) -> Response {
        match self.cards.get(self.selected) {
            Some(Card { picture: Err(error), .. }) => {
                context.warn(error.clone());
                Response::Stay
            }
            _ => (self.actions.play)(self.selected + 1, context),
        }
    }

    fn has_replay(&self, index: usize) -> bool {
        self.cards.get(index).is_some_and(|card| card.record.has_replay())
    }

    /// Handles a click on the selected card.
    fn click(&mut self, point: (i32, i32), context: &mut AppContext) -> Response {
        let card = self.rect_of(self.selected);
        match ReplayButton::ALL.into_iter().find(|button| button.on_card(card).area.contains(point)) {
            Some(button) if self.has_replay(self.selected) => self.use_replay(button, context),
            _ => self.play_selected(context),
        }
    }

    fn use_replay(&self, button: ReplayButton, context: &mut AppContext) -> Response {
        let Some(card) = self.cards.get(self.selected).filter(|card| card.record.has_replay()) else {
            context.notice.show("This level has no replay yet. Set a new best result to get one.");
            return Response::Stay;
        };
        let best = BestReplay { record: &card.record, rules: &self.setup.rules, level: Some(self.selected + 1) };
        match button {
            ReplayButton::Watch => match best.read(context) {
                Some(replay) => (self.actions.watch)(&replay, &self.load_options, &self.setup, context),
                None => Response::Stay,
            },
            ReplayButton::Save => {
                best.save(context);
                Response::Stay
            }
        }
    }

    fn draw_card(&self, list: &mut DrawList, index: usize, mouse: Option<(i32, i32)>) {
        let rect = self.rect_of(index);
        let is_selected = index == self.selected;
        list.fill(rect, RAISED);
        if is_selected {
            list.outline(rect, Colour::WHITE);
            list.outline(rect.grown(1), Colour::WHITE);
        }
        let picture = picture_in(rect);
        let top = picture.y + picture.height + 4;
        let text_colour = if is_selected { Colour::WHITE } else { Colour::MUTED };
        list.old_text((picture.x, top), Align::Left, 2, text_colour, &(index + 1).to_string());
        let Some(card) = self.cards.get(index) else { return };
        match &card.picture {
            Ok(image) => list.sprite(image, Rect { height: picture_height(&card.record), ..picture }, Colour::WHITE),
            Err(error) => PanelLine::draw_in(&[PanelLine::left(&error.message, Colour::ERROR)], list, picture),
        }
        let columns = PICTURE_WIDTH / GLYPH_WIDTH;
        list.old_text((picture.x, top + 24), Align::Left, 1, text_colour, &ellipsise(&card.title, columns));
        let right = picture.x + picture.width;
        if card.record.is_solved || card.record.best.is_some() {
            let status = if card.record.is_solved { "SOLVED" } else { "TRIED" };
            list.old_text((right, top - 1), Align::Right, 1, ACCENT, status);
        }
        if let Some(best) = &card.record.best {
            let free_columns = columns - 1 - 2 * (index + 1).to_string().len() as i32;
            list.old_text((right, top + 10), Align::Right, 1, ACCENT, &ellipsise(&best.summary(), free_columns));
        }
        if card.record.has_replay() {
            for button in ReplayButton::ALL {
                button.on_card(rect).draw(list, mouse);
            }
        }
    }
}

impl Screen for LevelPicker {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        if self.scroll.handle(event, self.rows()) {
            self.selected = self.selected.clamp(self.in_view().start, self.in_view().end - 1);
            self.select_under(context.mouse);
            return Response::Stay;
        }
        match event {
            InputEvent::MouseMove(point) => _ = self.select_under(*point),
            InputEvent::MouseDown(key, point) if key.is_left_button() && self.select_under(Some(*point)) => {
                return self.click(*point, context);
            }
            InputEvent::Press(pressed) if let Some(button) = ReplayButton::for_key(pressed.key.name()) => {
                return self.use_replay(button, context);
            }
            InputEvent::Text(text) if let Ok(digit) = text.parse() => self.type_digit(digit),
            _ => {}
        }
        let selected = self.selected as i64;
        match self.frame.translate(event) {
            Some(MenuInput::Horizontal(by)) => self.select(selected + by),
            Some(MenuInput::Vertical(by)) => self.select(selected + by * COLUMNS as i64),
            Some(MenuInput::Pages(pages)) => self.select(selected + pages * (self.scroll.page_rows * COLUMNS) as i64),
            Some(MenuInput::Accept) => return self.play_selected(context),
            Some(MenuInput::Back) => return Response::Close,
            Some(MenuInput::Command(command)) => {
                let game = (&*self.setup.rules, &*self.cards.images.font.typefaces);
                return TextPage::handle_command(&self.frame, command, Some(game));
            }
            Some(MenuInput::Delete | MenuInput::RowButton) | None => {}
        }
        Response::Stay
    }

    /// Adds touch buttons for replays, because the buttons on a card are too small for a finger.
    fn touch_controls(&self) -> TouchControls {
        let commands = [("Watch best", "V"), ("Save best", "E")].into_iter().filter_map(TouchButton::for_key).collect();
        TouchControls { commands, ..TouchControls::for_menu() }
    }

    fn step(&mut self, context: &mut AppContext) {
        self.typing_frames_left = self.typing_frames_left.saturating_sub(1);
        self.cards.load_some(self.in_view(), context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let count = self.cards.count();
        let progress = match self.cards.solved() {
            Some(solved) if solved == count => format!("All {count} solved!"),
            Some(solved) => format!("{solved} of {count} solved"),
            None => format!("{count} levels"),
        };
        let hints = if self.has_replay(self.selected) {
            "Arrows choose  Enter play  V watch your best  E save its replay"
        } else {
            "Arrows choose  Digits go to a number  Enter play"
        };
        let mut list = self.frame.draw_page(&self.setup.rules.title, &progress, hints, context);
        // FONTS list.add_typefaces(&self.cards.images.font.typefaces);
        for index in self.in_view() {
            self.draw_card(&mut list, index, context.mouse);
        }
        self.scroll.draw(&mut list, self.rows());
        list
    }
}
