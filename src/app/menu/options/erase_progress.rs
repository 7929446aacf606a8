//! Asks whether to erase a game's lasting variables, and erases them.

use crate::app::pop_ups::ChoiceDialog;
use crate::app::screen::{AppContext, Response};
use crate::app::widgets::ListRow;
use crate::pack::Rules;
use crate::play::LedgerFile;

const QUESTION: &str = "Erase all that you have earned in this game? This cannot be undone. \
    Your scores and saved games stay, and levels stay solved and unlocked.";

pub fn confirm_erasing(rules: &Rules, context: &mut AppContext) -> Response {
    let file = LedgerFile::of(&context.store, rules);
    let Some(ledger) = context.warn_if_err(file.read()) else { return Response::Stay };
    if ledger.is_empty() {
        context.notice.show("There is no progress to erase.");
        return Response::Stay;
    }
    let erase = move |_, context: &mut AppContext| {
        if context.warn_if_err(file.erase()).is_some() {
            context.notice.show("What you had earned is erased.");
        }
        Response::Stay
    };
    let dialog = ChoiceDialog::new(QUESTION, vec![ListRow::new("Erase it", "")], Box::new(erase));
    Response::OpenPopUp(Box::new(dialog.with_cancel_selected()))
}
