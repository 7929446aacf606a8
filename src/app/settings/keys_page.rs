//! The page of one control, such as "Move left", on which its keys are changed, added, removed and reset.

use std::rc::Rc;

use super::control_names::key_label;
use super::key_prompt::{KeyPrompt, WantedKey};
use super::key_scope::{BoundControl, KeyScope, ShownClash};
use crate::app::input::{CAN_READ_PADS, InputDevice, InputEvent, is_shown_in_hints};
use crate::app::page::{ListPage, MenuFrame, MenuHeader, MenuInput, MenuKey, OverviewPlace, PageContent, TextPage};
use crate::app::screen::{AppContext, Response, Screen};
use crate::app::widgets::{ListRow, RowButtons, WARNING};
use crate::pack::{Colour, Key};
use crate::play::PlayerKeys;
use crate::view::{DrawList, PanelLine};

pub struct KeysPage {
    frame: Rc<MenuFrame>,
    page: ListPage,
    scope: KeyScope,
    bound: BoundControl,
    /// The player's keys from which `bound` was worked out.
    listed_keys: PlayerKeys,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum KeysRow {
    /// The control's key with this index.
    Key(usize),
    AddKey,
    AddPadButton,
    Reset,
}

impl KeysPage {
    /// Opens the page with the first key of the device in use selected, or else the row that adds one.
    pub fn new(frame: Rc<MenuFrame>, scope: KeyScope, bound: BoundControl, context: &AppContext) -> KeysPage {
        let (page, listed_keys) = (ListPage::new(OverviewPlace::NoOverview), context.preferences.keys.clone());
        let mut keys_page = KeysPage { frame, page, scope, bound, listed_keys };
        let is_on_pad = context.device == InputDevice::Pad;
        let first = keys_page.rows().into_iter().position(|row| keys_page.is_for_pad(row) == is_on_pad);
        keys_page.page.select(first.unwrap_or(0));
        keys_page
    }

    fn rows(&self) -> Vec<KeysRow> {
        let shown = (0..self.bound.keys.len()).filter(|&index| is_shown_in_hints(&self.bound.keys[index]));
        let (on_pad, others): (Vec<_>, Vec<_>) = shown.map(KeysRow::Key).partition(|&row| self.is_for_pad(row));
        let mut rows = [others, vec![KeysRow::AddKey], on_pad].concat();
        if CAN_READ_PADS {
            rows.push(KeysRow::AddPadButton);
        }
        rows.push(KeysRow::Reset);
        rows
    }

    fn is_for_pad(&self, row: KeysRow) -> bool {
        row == KeysRow::AddPadButton || matches!(row, KeysRow::Key(index) if self.bound.keys[index].is_pad())
    }

    fn is_changed(&self) -> bool {
        self.listed_keys.get(self.scope.game(), &self.bound.control).is_some()
    }

    fn follow_changes(&mut self, context: &AppContext) {
        if self.listed_keys != context.preferences.keys {
            self.listed_keys = context.preferences.keys.clone();
            let mut controls = self.scope.controls(context).into_iter();
            match controls.find(|other| other.control == self.bound.control) {
                Some(bound) => self.bound = bound,
                // An action of only some games is listed for all games only while it has keys for all games.
                None => self.bound.keys.clear(),
            }
        }
    }

    fn content(&mut self, context: &AppContext) -> PageContent {
        self.follow_changes(context);
        let rows = self.rows();
        let list_row = |(index, &row): (usize, &KeysRow)| ListRow {
            starts_group: index > 0 && matches!(rows[index - 1], KeysRow::AddKey | KeysRow::AddPadButton),
            ..self.list_row(row)
        };
        PageContent { rows: rows.iter().enumerate().map(list_row).collect(), ..PageContent::default() }
    }

    fn list_row(&self, row: KeysRow) -> ListRow {
        match row {
            KeysRow::Key(index) => {
                let key = &self.bound.keys[index];
                let mut row = ListRow::new(&key_label(key), "Change").with_buttons(RowButtons::Labelled("Remove"));
                let is_same = |clash: &&ShownClash| clash.key.on_us_keyboard() == key.on_us_keyboard();
                row.problems = self.bound.clashes.iter().filter(is_same).map(clash_line).collect();
                if let Some((_, label)) = self.bound.overridden.iter().find(|(other, _)| other == key) {
                    row.about = format!("This game uses it for “{label}” instead.");
                }
                row
            }
            KeysRow::AddKey => ListRow::new("Add a key", ""),
            KeysRow::AddPadButton => ListRow::new("Add a pad button", ""),
            KeysRow::Reset => ListRow::new("Reset", if self.is_changed() { "" } else { "Nothing changed" }),
        }
    }

    /// Opens the prompt for a key, which replaces the row's key if the row has one.
    fn ask_for_key(&self, row: KeysRow) -> Response {
        let wanted = match self.is_for_pad(row) {
            true => WantedKey::PadButton,
            false if self.bound.is_pointing => WantedKey::KeyOrClick,
            false => WantedKey::Key,
        };
        let (game, bound) = (self.scope.game().map(str::to_owned), self.bound.clone());
        let on_key = move |key: Key, context: &mut AppContext| {
            if bound.keys.iter().any(|other| other.on_us_keyboard() == key) {
                context.notice.show(&format!("“{}” already has {}.", bound.label, key_label(&key)));
                return;
            }
            let mut keys = bound.keys.clone();
            match row {
                KeysRow::Key(index) => keys[index] = key,
                _ => keys.push(key),
            }
            store_keys(game.as_deref(), &bound, Some(keys), context);
        };
        Response::OpenPopUp(Box::new(KeyPrompt::new(&self.bound.label, wanted, Box::new(on_key))))
    }

    fn remove_key(&mut self, index: usize, context: &mut AppContext) {
        let mut keys = self.bound.keys.clone();
        let key = keys.remove(index);
        self.store(Some(keys), context);
        // The bindings give a key back if the player could not do without it.
        if self.bound.keys.contains(&key) {
            context.notice.show(&format!(
                "“{}” needs {} until you add another key.",
                self.bound.label,
                key_label(&key)
            ));
        }
    }

    fn store(&mut self, keys: Option<Vec<Key>>, context: &mut AppContext) {
        store_keys(self.scope.game(), &self.bound, keys, context);
        self.follow_changes(context);
    }
}

/// Gives a control a new list of keys in one game, or with `None` in all. Without `keys`, the control is reset.
fn store_keys(game: Option<&str>, bound: &BoundControl, keys: Option<Vec<Key>>, context: &mut AppContext) {
    context.change_preferences(|preferences, store| {
        let choice = keys.and_then(|keys| preferences.keys.choice_after_edit(game, &bound.control, &bound.keys, keys));
        preferences.set_keys(game, &bound.control, choice, store)
    });
}

/// The line under a row that tells of a clash. It is red for the control that loses the key.
pub fn clash_line(clash: &ShownClash) -> PanelLine {
    PanelLine::left(&clash.sentence(), if clash.is_lost { Colour::ERROR } else { WARNING })
}

impl Screen for KeysPage {
    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> Response {
        let content = self.content(context);
        let Some(input) = self.page.navigate(&self.frame, &content, event, context) else { return Response::Stay };
        match (input, self.rows().get(self.page.selected()).copied()) {
            (MenuInput::Back, _) => return Response::Close,
            (MenuInput::Command(command), _) => return TextPage::handle_command(&self.frame, command, None),
            (MenuInput::RowButton | MenuInput::Delete, Some(KeysRow::Key(index))) => self.remove_key(index, context),
            (MenuInput::Accept, Some(KeysRow::Reset)) if self.is_changed() => self.store(None, context),
            (MenuInput::Accept, Some(row)) if row != KeysRow::Reset => return self.ask_for_key(row),
            _ => {}
        }
        Response::Stay
    }

    fn draw(&mut self, context: &AppContext) -> DrawList {
        let (content, title) = (self.content(context), self.scope.title());
        let aside = if context.exported.is_some() { "" } else { &title };
        let header = MenuHeader { heading: &self.bound.label, aside, ..MenuHeader::default() };
        let hints = [(MenuKey::UpDown, "choose"), (MenuKey::Accept, "select"), (MenuKey::Delete, "remove")];
        self.frame.draw_page(&header, &hints, context, |list| self.page.draw(list, &content, context))
    }
}
