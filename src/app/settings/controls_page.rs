//! The "Controls" page: everything that keys can do in one game or in all, with its keys and their clashes.

use std::rc::Rc;
use std::sync::Arc;

use super::control_names::key_label;
use super::key_scope::{BoundControl, KeyScope, list_games};
use super::keys_page::{KeysPage, clash_line};
use crate::app::input::{InputDevice, InputEvent, is_shown_in_hints};
use crate::app::page::{ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage};
use crate::app::pop_ups::ChoiceDialog;
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ListRow, RowButtons, RowIndicator};
use crate::pack::Rules;
use crate::play::{Control, PlayerKeys};
use crate::view::DrawList;

pub struct ControlsPage {
    frame: Rc<MenuFrame>,
    page: ListPage,
    scope: KeyScope,
    controls: Vec<BoundControl>,
    /// The player's keys from which `controls` was worked out.
    listed_keys: PlayerKeys,
    /// The rows above those of the controls.
    top_rows: Vec<ControlsRow>,
}

#[derive(Clone, Copy)]
enum ControlsRow {
    Game,
    Reset,
    /// The control with this index.
    Control(usize),
}

impl ControlsPage {
    /// Opens the page on `game`, or without one on all games. The player can switch to another game there.
    pub fn new(frame: Rc<MenuFrame>, game: Option<Arc<Rules>>, context: &AppContext) -> ControlsPage {
        let scope = KeyScope::new(game, context);
        let mut top_rows = vec![ControlsRow::Reset];
        if context.exported.is_none() {
            top_rows.insert(0, ControlsRow::Game);
        }
        let (controls, listed_keys) = (scope.controls(context), context.preferences.keys.clone());
        let mut page = ListPage::new(OverviewPlace::NoOverview);
        page.select(top_rows.len());
        ControlsPage { frame, page, scope, controls, listed_keys, top_rows }
    }

    fn row_at(&self, index: usize) -> ControlsRow {
        index.checked_sub(self.top_rows.len()).map_or_else(|| self.top_rows[index], ControlsRow::Control)
    }

    fn content(&mut self, context: &AppContext) -> PageContent {
        if self.listed_keys != context.preferences.keys {
            self.listed_keys = context.preferences.keys.clone();
            self.controls = self.scope.controls(context);
        }
        let indices = 0..self.top_rows.len() + self.controls.len();
        let rows = indices.map(|index| self.list_row(self.row_at(index), context)).collect();
        PageContent { rows, ..PageContent::default() }
    }

    fn list_row(&self, row: ControlsRow, context: &AppContext) -> ListRow {
        let game = self.scope.game();
        match row {
            ControlsRow::Game => {
                let about = match game {
                    Some(_) => "Changes apply to this game, and to games that are based on it.",
                    None => "Choose one game to see all of its actions.",
                };
                ListRow::new("Keys for", &self.scope.title())
                    .with_about(about)
                    .with_buttons(RowButtons::Arrows(true, true))
            }
            ControlsRow::Reset => {
                let note = if context.preferences.keys.can_reset(game) { "" } else { "Nothing changed" };
                ListRow::new(if game.is_some() { "Reset this game's keys" } else { "Reset all keys" }, note)
            }
            ControlsRow::Control(index) => {
                let is_action = |index: usize| matches!(self.controls[index].control, Control::Action(_));
                let starts_group = index == 0 || is_action(index) != is_action(index - 1);
                ListRow { starts_group, ..control_row(&self.controls[index], context.drawn_device) }
            }
        }
    }

    fn ask_to_reset(&self, context: &mut AppContext) -> Response {
        let game = self.scope.game().map(str::to_owned);
        if !context.preferences.keys.can_reset(game.as_deref()) {
            context.notice.show("There are no changes to reset here.");
            return Response::Stay;
        }
        let question = match game {
            Some(_) => format!("Reset the keys that you have set for {}?", self.scope.title()),
            None => "Reset all the keys that you have set, including those for single games?".to_owned(),
        };
        let reset = move |_, context: &mut AppContext| {
            context.change_preferences(|preferences, store| preferences.reset_keys(game.as_deref(), store));
            Response::Stay
        };
        let rows = vec![ListRow::new("Reset the keys", "")];
        Response::OpenPopUp(Box::new(ChoiceDialog::new(&question, rows, Box::new(reset))))
    }

    fn change_game(&mut self, by: i64, context: &AppContext) {
        self.scope.step(by);
        self.controls = self.scope.controls(context);
    }
}

/// A control's row. It lists the keys of the pad if that is in use, and otherwise those of the keyboard and mouse.
fn control_row(bound: &BoundControl, device: InputDevice) -> ListRow {
    let is_listed = |key: &&_| is_shown_in_hints(key) && bound.overridden.iter().all(|(other, _)| other != *key);
    let keys = bound.keys.iter().filter(is_listed).filter(|key| key.is_pad() == (device == InputDevice::Pad));
    let keys = Vec::from_iter(keys.map(key_label)).join("  or  ");
    let mut row = ListRow::new(&bound.label, if keys.is_empty() { "None" } else { &keys });
    row.has_error = bound.clashes.iter().any(|clash| clash.is_lost);
    row.problems = bound.clashes.iter().map(clash_line).collect();
    if !bound.exceptions.is_empty() {
        row.about = format!("You have set other keys for {}.", list_games(&bound.exceptions));
    }
    row.with_indicator(RowIndicator::OpensPage)
}

impl Screen for ControlsPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content(context);
        let Some(input) = self.page.navigate(&self.frame, &content, event, context) else { return Response::Stay };
        match (input, self.row_at(self.page.selected())) {
            (MenuInput::Back, _) => return Response::Close,
            (MenuInput::Command(command), _) => return TextPage::handle_command(&self.frame, command, None),
            (MenuInput::Horizontal(by), ControlsRow::Game) => self.change_game(by, context),
            (MenuInput::Accept, ControlsRow::Game) => self.change_game(1, context),
            (MenuInput::Accept, ControlsRow::Reset) => return self.ask_to_reset(context),
            (MenuInput::Accept | MenuInput::Horizontal(1), ControlsRow::Control(index)) => {
                let (frame, scope, bound) = (self.frame.clone(), self.scope.clone(), self.controls[index].clone());
                return Response::Open(Box::new(KeysPage::new(frame, scope, bound, context)));
            }
            _ => {}
        }
        Response::Stay
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let (content, title) = (self.content(context), self.scope.title());
        let aside = if context.exported.is_some() { "" } else { &title };
        let header = MenuHeader { heading: "Controls", aside, ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "change")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
