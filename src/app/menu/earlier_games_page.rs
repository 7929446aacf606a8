//! The page of a game's earlier saves: those that a restart, a new game or a second window took the place of.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue::Library;
use super::preview::Preview;
use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, DETAILS, LIST, MenuFrame, MenuKey, Response, Screen, TextPage};
use crate::app::widgets::{ChoiceList, ListRow, RowButtons};
use crate::pack::{Clock, Colour};
use crate::play::{EarlierGame, Play};
use crate::source::Diagnostic;
use crate::view::{DrawList, PanelLine, minutes_and_seconds};

/// Saves are opened only this near to the selected row, since there may be hundreds.
const ROWS_IN_SIGHT: usize = 18;
/// A second click so soon confirms nothing.
const DOUBLE_CLICK_FRAMES: u32 = 30;

pub struct EarlierPage {
    frame: Rc<MenuFrame>,
    library: Rc<RefCell<Library>>,
    list: ChoiceList,
    /// Newest first.
    rows: Vec<Row>,
    /// Of the selected row, once its save has been opened.
    preview: Option<Result<Preview, Diagnostic>>,
    /// Set once the key that deletes has been pressed, to the frames since.
    about_to_delete: Option<u32>,
}

struct Row {
    game: EarlierGame,
    /// `None` until its save has been opened.
    text: Option<ListRow>,
}

impl EarlierPage {
    /// For the library's current game.
    pub fn new(frame: Rc<MenuFrame>, library: Rc<RefCell<Library>>, games: &[EarlierGame]) -> EarlierPage {
        let rows = games.iter().map(|&game| Row { game, text: None }).collect();
        EarlierPage { frame, library, list: ChoiceList::new(LIST), rows, preview: None, about_to_delete: None }
    }

    fn list_rows(&self) -> Vec<ListRow> {
        let text = |row: &Row| row.text.clone().unwrap_or_else(|| ListRow::new("...", ""));
        self.rows.iter().map(|row| text(row).with(RowButtons::Labelled("Delete"))).collect()
    }

    fn open_row(&mut self, at: usize, context: &mut AppContext) {
        let mut library = self.library.borrow_mut();
        let Some(loaded) = &library.current_game(context).loaded else { return };
        let play = loaded.peek(Some(self.rows[at].game));
        self.rows[at].text = Some(match &play {
            Ok(play) => describe(play),
            Err(_) => ListRow { is_faulty: true, ..ListRow::new("Does not open", "ERROR") },
        });
        if at == self.list.selected() {
            self.preview = Some(play.map(|play| Preview::of(play.game(), &loaded.images, context)));
        }
    }

    fn delete_selected(&mut self, context: &mut AppContext) -> Response {
        let row = self.rows.remove(self.list.selected());
        self.library.borrow_mut().current_game(context).delete(row.game);
        self.list.select(self.list.selected().min(self.rows.len().saturating_sub(1)));
        self.preview = None;
        if self.rows.is_empty() { Response::Close } else { Response::Stay }
    }
}

impl Screen for EarlierPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let before = self.list.selected();
        let rows = self.list_rows();
        let key = self.frame.meaning_in(&mut self.list, &rows, event, context);
        if self.list.selected() != before {
            self.preview = None;
            self.about_to_delete = None;
        }
        let Some(key) = key else { return Response::Stay };
        if key == MenuKey::Button && self.about_to_delete.is_some_and(|frames| frames < DOUBLE_CLICK_FRAMES) {
            return Response::Stay;
        }
        let was_about_to_delete = self.about_to_delete.take().is_some();
        match key {
            MenuKey::Accept => {
                let game = self.rows[self.list.selected()].game;
                if let Some(screen) = self.library.borrow_mut().current_game(context).resume(Some(game), context) {
                    return Response::OpenOverMenu(Box::new(screen));
                }
            }
            MenuKey::Delete | MenuKey::Button if was_about_to_delete => return self.delete_selected(context),
            MenuKey::Delete | MenuKey::Button => self.about_to_delete = Some(0),
            MenuKey::Back | MenuKey::Horizontal(-1) if !was_about_to_delete => return Response::Close,
            MenuKey::Other(command) => return TextPage::answer(&self.frame, command, None),
            _ => {}
        }
        Response::Stay
    }

    /// Opens one save in each frame, the selected one first.
    fn step(&mut self, context: &mut AppContext) {
        self.about_to_delete = self.about_to_delete.map(|frames| frames.saturating_add(1));
        let selected = self.list.selected();
        let mut in_sight = selected.saturating_sub(ROWS_IN_SIGHT)..self.rows.len().min(selected + ROWS_IN_SIGHT);
        if self.preview.is_none() {
            self.open_row(selected, context);
        } else if let Some(at) = in_sight.find(|&at| self.rows[at].text.is_none()) {
            self.open_row(at, context);
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let mut list = self.frame.page("Earlier games", "", "Up/Down choose  Enter continue  Delete discard", context);
        self.list.draw(&mut list, &self.list_rows(), context.mouse);
        let about = if self.about_to_delete.is_some() {
            PanelLine::left("Press Delete again to delete this game for good", Colour::FAULT)
        } else {
            PanelLine::left("The newest is at the top", Colour::WHITE)
        };
        let mut lines = vec![PanelLine { size: 2, ..about }];
        match &self.preview {
            Some(Ok(preview)) => {
                preview.draw_picture(&mut list);
                lines.push(preview.best_line());
            }
            Some(Err(fault)) => lines.extend([PanelLine::gap(), PanelLine::left(&fault.message, Colour::FAULT)]),
            None => {}
        }
        PanelLine::draw_in(&lines, &mut list, DETAILS);
        list
    }
}

/// Such as "Level 3" with "12 turns".
fn describe(play: &Play) -> ListRow {
    let setup = play.game().setup();
    let name =
        if setup.levels() > 1 { format!("Level {}", play.game().level()) } else { format!("Seed {}", play.seed) };
    let ticks = *play.range().end();
    let length = match setup.rules.clock {
        Clock::Turns if ticks == 1 => "1 turn".to_owned(),
        Clock::Turns => format!("{ticks} turns"),
        Clock::RealTime => minutes_and_seconds(ticks),
    };
    ListRow::new(&name, &length)
}
