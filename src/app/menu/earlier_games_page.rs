//! The "Earlier games" page: the saves that a restart, a new game or a second window has replaced.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue::GameCatalogue;
use super::preview::Preview;
use crate::app::input::InputEvent;
use crate::app::screen::{AppContext, DETAILS, LIST, MenuFrame, MenuInput, Response, Screen, TextPage};
use crate::app::widgets::{ChoiceList, ListRow, RowButtons};
use crate::pack::{Clock, Colour};
use crate::play::{EarlierGame, Play};
use crate::source::Diagnostic;
use crate::view::{DrawList, PanelLine, minutes_and_seconds};

/// Only saves within this many rows of the selected one are opened, since there may be hundreds.
const PRELOAD_ROWS: usize = 18;
/// A second click within this many frames is a double click, and does not confirm a deletion.
const DOUBLE_CLICK_FRAMES: u32 = 30;

pub struct EarlierGamesPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    list: ChoiceList,
    /// The earlier games, newest first.
    rows: Vec<EarlierGameRow>,
    /// The selected row's preview, once its save has been opened.
    preview: Option<Result<Preview, Diagnostic>>,
    /// The frames since Delete was first pressed, while the page waits for a second press to confirm.
    pending_delete: Option<u32>,
}

struct EarlierGameRow {
    game: EarlierGame,
    /// `None` until the save has been opened.
    text: Option<ListRow>,
}

impl EarlierGamesPage {
    /// `games` are the earlier games of the catalogue's current game.
    pub fn new(frame: Rc<MenuFrame>, catalogue: Rc<RefCell<GameCatalogue>>, games: &[EarlierGame]) -> Self {
        let rows = games.iter().map(|&game| EarlierGameRow { game, text: None }).collect();
        Self { frame, catalogue, list: ChoiceList::new(LIST), rows, preview: None, pending_delete: None }
    }

    fn list_rows(&self) -> Vec<ListRow> {
        let text = |row: &EarlierGameRow| row.text.clone().unwrap_or_else(|| ListRow::new("...", ""));
        self.rows.iter().map(|row| text(row).with_buttons(RowButtons::Labelled("Delete"))).collect()
    }

    fn open_row(&mut self, index: usize, context: &mut AppContext) {
        let mut catalogue = self.catalogue.borrow_mut();
        let Some(loaded) = &catalogue.current_game(context).loaded else { return };
        let play = loaded.peek(Some(self.rows[index].game));
        self.rows[index].text = Some(match &play {
            Ok(play) => describe(play),
            Err(_) => ListRow { has_error: true, ..ListRow::new("Does not open", "ERROR") },
        });
        if index == self.list.selected() {
            self.preview = Some(play.map(|play| Preview::new(play.game(), &loaded.images, context)));
        }
    }

    fn delete_selected(&mut self, context: &mut AppContext) -> Response {
        let row = self.rows.remove(self.list.selected());
        if let Some(loaded) = &mut self.catalogue.borrow_mut().current_game(context).loaded {
            loaded.delete(row.game);
        }
        self.list.select(self.list.selected().min(self.rows.len().saturating_sub(1)));
        self.preview = None;
        if self.rows.is_empty() { Response::Close } else { Response::Stay }
    }
}

impl Screen for EarlierGamesPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let before = self.list.selected();
        let rows = self.list_rows();
        let input = self.frame.navigate_list(&mut self.list, &rows, event, context);
        if self.list.selected() != before {
            self.preview = None;
            self.pending_delete = None;
        }
        let Some(input) = input else { return Response::Stay };
        if input == MenuInput::RowButton && self.pending_delete.is_some_and(|frames| frames < DOUBLE_CLICK_FRAMES) {
            return Response::Stay;
        }
        let was_pending = self.pending_delete.take().is_some();
        match input {
            MenuInput::Accept => {
                let game = self.rows[self.list.selected()].game;
                if let Some(screen) = self.catalogue.borrow_mut().current_game(context).resume(Some(game), context) {
                    return Response::OpenOverMenu(Box::new(screen));
                }
            }
            MenuInput::Delete | MenuInput::RowButton if was_pending => return self.delete_selected(context),
            MenuInput::Delete | MenuInput::RowButton => self.pending_delete = Some(0),
            MenuInput::Back | MenuInput::Horizontal(-1) if !was_pending => return Response::Close,
            MenuInput::Command(command) => return TextPage::handle_command(&self.frame, command, None),
            _ => {}
        }
        Response::Stay
    }

    /// Opens one save in each frame, the selected one first.
    fn step(&mut self, context: &mut AppContext) {
        self.pending_delete = self.pending_delete.map(|frames| frames.saturating_add(1));
        let selected = self.list.selected();
        let mut nearby = selected.saturating_sub(PRELOAD_ROWS)..self.rows.len().min(selected + PRELOAD_ROWS);
        if self.preview.is_none() {
            self.open_row(selected, context);
        } else if let Some(index) = nearby.find(|&index| self.rows[index].text.is_none()) {
            self.open_row(index, context);
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let mut list =
            self.frame.draw_page("Earlier games", "", "Up/Down choose  Enter continue  Delete discard", context);
        self.list.draw(&mut list, &self.list_rows(), context.mouse);
        let about = if self.pending_delete.is_some() {
            PanelLine::large("Press Delete again to delete this game permanently", Colour::ERROR)
        } else {
            PanelLine::large("The newest is at the top", Colour::WHITE)
        };
        let mut lines = vec![about];
        match &self.preview {
            Some(Ok(preview)) => {
                preview.draw_picture(&mut list);
                lines.push(preview.best_line());
            }
            Some(Err(error)) => lines.extend([PanelLine::gap(), PanelLine::left(&error.message, Colour::ERROR)]),
            None => {}
        }
        PanelLine::draw_in(&lines, &mut list, DETAILS);
        list
    }
}

/// A save's row, such as "Level 3" with the note "12 turns".
fn describe(play: &Play) -> ListRow {
    let setup = play.game().setup();
    let name =
        if setup.level_count() > 1 { format!("Level {}", play.game().level()) } else { format!("Seed {}", play.seed) };
    let ticks = *play.range().end();
    let length = match setup.rules.clock {
        Clock::Turns if ticks == 1 => "1 turn".to_owned(),
        Clock::Turns => format!("{ticks} turns"),
        Clock::RealTime => minutes_and_seconds(ticks),
    };
    ListRow::new(&name, &length)
}
