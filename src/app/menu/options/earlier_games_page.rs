//! The "Earlier games" page: the saves that a restart, a new game or a second window has replaced.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::app::input::{DOUBLE_CLICK_FRAMES, InputDevice, InputEvent};
use crate::app::menu::games::{GameCatalogue, Preview};
use crate::app::page::{ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ListRow, RowButtons};
use crate::pack::Colour;
use crate::play::{BestResult, EarlierGame, ResumedGame};
use crate::view::{DrawList, PanelLine, RenderAssets, thumbnail};

/// Only saves within this many rows of those in view are opened, since there may be hundreds.
const PRELOAD_ROWS: usize = 18;
/// The side of a row's picture in pixels, which is enough for a screen with three device pixels to one.
const ROW_PICTURE_SIDE: i32 = 144;

pub struct EarlierGamesPage {
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    page: ListPage,
    /// The earlier games, newest first.
    rows: Vec<EarlierGameRow>,
    /// The selected row's preview, once its save has been opened. The inner `None` is for a save that does not open.
    preview: Option<Option<Preview>>,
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
        let page = ListPage::new(OverviewPlace::InTallRows);
        Self { frame, catalogue, page, rows, preview: None, pending_delete: None }
    }

    fn content(&self, context: &AppContext) -> PageContent {
        let text = |row: &EarlierGameRow| row.text.clone().unwrap_or_else(|| ListRow::new("…", ""));
        let mut rows: Vec<_> =
            self.rows.iter().map(|row| text(row).with_buttons(RowButtons::Labelled("Delete"))).collect();
        if let Some(row) = rows.get_mut(self.page.selected())
            && self.pending_delete.is_some()
        {
            let action = match context.device {
                InputDevice::Keyboard => "Press Delete",
                InputDevice::Pad => "Press X",
                InputDevice::Touch => "Tap Delete",
            };
            let warning = format!("{action} again to delete this game permanently");
            row.problems.insert(0, PanelLine::large(&warning, Colour::ERROR));
        }
        let overview = self.preview.iter().flatten().next().map(Preview::overview).unwrap_or_default();
        PageContent { rows, overview, ..PageContent::default() }
    }

    fn open_row(&mut self, index: usize, context: &mut AppContext) {
        let mut catalogue = self.catalogue.borrow_mut();
        let Some(loaded) = &catalogue.current_game(context).loaded else { return };
        let saved = loaded.peek(Some(self.rows[index].game));
        self.rows[index].text.get_or_insert_with(|| match &saved {
            Ok(saved) => {
                let play = &saved.game.play;
                let assets = RenderAssets::new(play.game().setup(), loaded.images.clone());
                let picture = thumbnail(play.game(), &assets, ROW_PICTURE_SIDE, ROW_PICTURE_SIDE);
                ListRow { picture: Some(Arc::new(picture)), ..describe(saved) }
            }
            Err(error) => {
                let problems = vec![PanelLine::large(error.text_for_player(), Colour::ERROR)];
                context.log_report(&error.clone().into());
                ListRow { problems, ..ListRow::new("Cannot be opened", "") }
            }
        });
        if index == self.page.selected() {
            self.preview = Some(saved.ok().map(|saved| Preview::new(saved.game.play.game(), &loaded.images, context)));
        }
    }

    fn delete_selected(&mut self, context: &mut AppContext) -> Response {
        let row = self.rows.remove(self.page.selected());
        if let Some(loaded) = &mut self.catalogue.borrow_mut().current_game(context).loaded {
            loaded.delete(row.game);
        }
        self.page.select(self.page.selected().min(self.rows.len().saturating_sub(1)));
        self.preview = None;
        if self.rows.is_empty() { Response::Close } else { Response::Stay }
    }
}

impl Screen for EarlierGamesPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let before = self.page.selected();
        let content = self.content(context);
        let input = self.page.navigate(&self.frame, &content, event, context);
        if self.page.selected() != before {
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
                let game = self.rows[self.page.selected()].game;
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
        let selected = self.page.selected();
        let in_view = self.page.rows_in_view();
        let around = in_view.start.saturating_sub(PRELOAD_ROWS)..in_view.end + PRELOAD_ROWS;
        let mut nearby = in_view.chain(around);
        if self.preview.is_none() {
            self.open_row(selected, context);
        } else if let Some(index) = nearby.find(|&index| self.rows.get(index).is_some_and(|row| row.text.is_none())) {
            self.open_row(index, context);
        }
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let content = self.content(context);
        let header =
            MenuHeader { heading: "Earlier games", aside: "The newest is at the top", ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "continue"), (MenuKey::Delete, "discard")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}

/// A save's row, such as "Level 3, 12 moves" above "2 Jan 2027, 09:15".
fn describe(saved: &ResumedGame) -> ListRow {
    let date = saved.written_at.map(|time| time.to_string()).unwrap_or_default();
    ListRow::new(&BestResult::describe_progress(saved.game.play.game()), "").with_about(&date)
}
