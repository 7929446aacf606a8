//! A page with a card for each level.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::cards::{Card, Cards, PICTURE_HEIGHT, PICTURE_WIDTH};
use crate::app::context::AppContext;
use crate::app::input::InputEvent;
use crate::app::menu_frame::{BODY, MenuFrame, MenuKey};
use crate::app::screen::{Response, Screen};
use crate::app::text_page::TextPage;
use crate::app::widgets::{ACCENT, RAISED, Scroll};
use crate::pack::{Align, Colour, GLYPH_WIDTH, Images, Setup};
use crate::play::{LevelBook, Recipe};
use crate::source::Diagnostic;
use crate::view::{DrawList, Line, Rect, fitted};

const COLUMNS: usize = 5;
const CARD_WIDTH: i32 = BODY.width / COLUMNS as i32;
const CARD_HEIGHT: i32 = BODY.height / 3;
/// Frames within which another digit adds to the number that is being typed.
const TYPING_FRAMES: u32 = 60;

/// Starts a game at a level, from 1, or says why it cannot.
type Play = Box<dyn FnMut(usize, &mut AppContext) -> Response>;

pub struct LevelPicker {
    frame: Rc<MenuFrame>,
    setup: Arc<Setup>,
    cards: Cards,
    /// Of rows of cards.
    scroll: Scroll,
    /// From 0.
    selected: usize,
    typed: usize,
    frames_to_type: u32,
    play: Play,
}

impl LevelPicker {
    /// `setup` was loaded from `recipe`.
    pub fn open(
        recipe: &Recipe,
        setup: &Arc<Setup>,
        images: &Images,
        level: usize,
        play: Play,
        context: &mut AppContext,
    ) -> Response {
        let Some(book) = context.warn_if_err(LevelBook::open(recipe, setup)) else { return Response::Stay };
        let mut picker = LevelPicker {
            frame: Rc::new(MenuFrame::new(context)),
            setup: setup.clone(),
            cards: Cards::new(book, images.clone()),
            scroll: Scroll::beside(BODY, CARD_HEIGHT),
            selected: 0,
            typed: 0,
            frames_to_type: 0,
            play,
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

    /// Or the nearest that there is.
    fn select(&mut self, at: i64) {
        self.selected = at.clamp(0, self.cards.count() as i64 - 1) as usize;
        self.scroll.bring_into_view(self.selected / COLUMNS);
    }

    fn type_digit(&mut self, digit: usize) {
        let so_far = if self.frames_to_type > 0 { self.typed } else { 0 };
        self.typed = (10 * so_far + digit).min(self.cards.count());
        self.frames_to_type = TYPING_FRAMES;
        self.select(self.typed as i64 - 1);
    }

    fn rect_of(&self, at: usize) -> Rect {
        let place = at - self.in_view().start;
        let (column, row) = ((place % COLUMNS) as i32, (place / COLUMNS) as i32);
        Rect::new(BODY.x + column * CARD_WIDTH, BODY.y + row * CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT).grown(-3)
    }

    /// Says whether there is a card there.
    fn point_at(&mut self, point: Option<(i32, i32)>) -> bool {
        let found = point.and_then(|point| self.in_view().find(|&at| self.rect_of(at).contains(point)));
        self.selected = found.unwrap_or(self.selected);
        found.is_some()
    }

    fn play_selected(&mut self, context: &mut AppContext) -> Response {
        match self.cards.get(self.selected) {
            Some(Card { picture: Err(fault), .. }) => {
                context.warn(Diagnostic::clone(fault));
                Response::Stay
            }
            _ => (self.play)(self.selected + 1, context),
        }
    }

    fn draw_card(&self, list: &mut DrawList, at: usize) {
        let rect = self.rect_of(at);
        let is_selected = at == self.selected;
        list.fill(rect, RAISED);
        if is_selected {
            list.outline(rect, Colour::WHITE);
            list.outline(rect.grown(1), Colour::WHITE);
        }
        let picture = Rect::new(rect.centre().0 - PICTURE_WIDTH / 2, rect.y + 4, PICTURE_WIDTH, PICTURE_HEIGHT);
        let top = picture.y + picture.height + 4;
        let ink = if is_selected { Colour::WHITE } else { Colour::MUTED };
        list.text((picture.x, top), Align::Left, 2, ink, &(at + 1).to_string());
        let Some(card) = self.cards.get(at) else { return };
        match &card.picture {
            Ok(image) => list.sprite(image, picture, Colour::WHITE),
            Err(fault) => Line::draw_in(&[Line::left(&fault.message, Colour::FAULT)], list, picture),
        }
        let columns = PICTURE_WIDTH / GLYPH_WIDTH;
        list.text((picture.x, top + 24), Align::Left, 1, ink, &fitted(&card.title, columns));
        if let Some(best) = &card.best {
            let right = picture.x + picture.width;
            let verdict = if best.is_a_win() { "SOLVED" } else { "TRIED" };
            list.text((right, top - 1), Align::Right, 1, ACCENT, verdict);
            let room = columns - 1 - 2 * (at + 1).to_string().len() as i32;
            list.text((right, top + 10), Align::Right, 1, ACCENT, &fitted(&best.in_brief(), room));
        }
    }
}

impl Screen for LevelPicker {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        if self.scroll.handle(event, self.rows()) {
            self.selected = self.selected.clamp(self.in_view().start, self.in_view().end - 1);
            self.point_at(context.mouse);
            return Response::Stay;
        }
        match event {
            InputEvent::MouseMove(point) => _ = self.point_at(*point),
            InputEvent::MouseDown(key, point) if key.is_left_button() && self.point_at(Some(*point)) => {
                return self.play_selected(context);
            }
            InputEvent::Text(text) if let Ok(digit) = text.parse() => self.type_digit(digit),
            _ => {}
        }
        let selected = self.selected as i64;
        match self.frame.meaning_of(event) {
            Some(MenuKey::Horizontal(by)) => self.select(selected + by),
            Some(MenuKey::Vertical(by)) => self.select(selected + by * COLUMNS as i64),
            Some(MenuKey::Pages(pages)) => self.select(selected + pages * (self.scroll.room * COLUMNS) as i64),
            Some(MenuKey::Accept) => return self.play_selected(context),
            Some(MenuKey::Back) => return Response::Close,
            Some(MenuKey::Other(command)) => {
                let game = (&*self.setup.rules, &*self.cards.images.font.typefaces);
                return TextPage::answer(&self.frame, command, Some(game));
            }
            Some(MenuKey::Delete | MenuKey::Button) | None => {}
        }
        Response::Stay
    }

    fn step(&mut self, context: &mut AppContext) {
        self.frames_to_type = self.frames_to_type.saturating_sub(1);
        self.cards.work(self.in_view(), context);
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let count = self.cards.count();
        let progress = match self.cards.solved() {
            Some(solved) if solved == count => format!("All {count} solved!"),
            Some(solved) => format!("{solved} of {count} solved"),
            None => format!("{count} levels"),
        };
        let hints = "Arrows choose  Digits go to a number  Enter play";
        let mut list = self.frame.page(&self.setup.rules.title, &progress, hints, context);
        list.add_typefaces(&self.cards.images.font.typefaces);
        for at in self.in_view() {
            self.draw_card(&mut list, at);
        }
        self.scroll.draw(&mut list, self.rows());
        list
    }
}
