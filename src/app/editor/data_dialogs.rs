//! The pop-ups in which a level's data, such as its par, are listed and changed.

use std::cell::RefCell;
use std::rc::Rc;

use super::state::Editor;
use crate::app::pop_ups::{ChoiceDialog, PromptBox, TextPrompt};
use crate::app::screen::{AppContext, Response};
use crate::app::widgets::ListRow;
use crate::source::printable;
use crate::world::Value;

/// How much of a value a row of the list shows.
const MAX_SHOWN_CHARACTERS: usize = 24;

/// Lists the current level's data, and lets the user change one value. Fails with a message for the user.
pub fn ask_which_datum(editor: &Rc<RefCell<Editor>>) -> Result<Response, String> {
    let data = editor.borrow().view().level_data();
    if data.is_empty() {
        return Err("This game's levels have no data. A ruleset declares them in `map.data`.".to_owned());
    }
    let rows = data.iter().map(|(name, value)| ListRow::new(name, &printable(value, MAX_SHOWN_CHARACTERS))).collect();
    let editor = editor.clone();
    let on_answer = move |index: usize, context: &mut AppContext| {
        change_datum(&editor, index).inspect_err(|error| context.notice.show(error)).unwrap_or(Response::Stay)
    };
    Ok(Response::OpenPopUp(Box::new(ChoiceDialog::new("Change this level's data", rows, Box::new(on_answer)))))
}

/// Flips a value that is true or false, and asks for any other.
fn change_datum(editor: &Rc<RefCell<Editor>>, index: usize) -> Result<Response, String> {
    let (rules, data) = {
        let editor = editor.borrow();
        let view = editor.view();
        (view.assets.rules().clone(), view.document.version().data(view.document.level()))
    };
    // The rules may have been reloaded while the list was open.
    let field = rules.map.data.all().get(index).ok_or("The ruleset no longer has these data.")?;
    let (name, written) = (field.name.clone(), data.get(&field.name));
    if let Value::Bool(default) = field.default {
        let is_set = written.and_then(|text| field.parse(text).ok()).map_or(default, |now| now == Value::Bool(true));
        return editor.borrow_mut().set_datum(&name, &(!is_set).to_string()).map(|()| Response::Stay);
    }
    let advice = format!("Type {}, or nothing for the game's default.", field.expectation());
    let prompt = PromptBox::new(&name, &advice, written.unwrap_or_default());
    let editor = editor.clone();
    let on_submit =
        move |typed: &str, _: &mut AppContext| editor.borrow_mut().set_datum(&name, typed).map(|()| Response::Stay);
    Ok(Response::OpenPopUp(Box::new(TextPrompt::new(prompt, Box::new(on_submit)))))
}
