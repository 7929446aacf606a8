//! General-purpose pop-ups: a choice of answers, and a prompt for a line of text.

use super::dialog_box::{DIALOG_GAP, DialogBox};
use super::prompt_box::{PromptAnswer, PromptBox};
use crate::app::input::InputEvent;
use crate::app::page::MenuLayout;
use crate::app::screen::{AppContext, PopUp, PopUpResponse, Response};
use crate::app::widgets::{ACCENT, ChoiceList, ListRow};
use crate::view::{DrawList, Rect, TextShaper, TextStyle};

const MAX_QUESTION_WIDTH: i32 = 500;
/// Answers are as high as the rows of a long list, so that the dialog stays small.
const ANSWERS_TO_FIT: usize = 16;

/// Called with the index of the chosen answer. It returns what happens once the dialog has closed.
type OnAnswer = Box<dyn FnMut(usize, &mut AppContext) -> Response>;

/// A question with a list of answers, to which "Cancel" is added.
pub struct ChoiceDialog {
    question: String,
    rows: Vec<ListRow>,
    list: ChoiceList,
    frame: DialogBox,
    on_answer: OnAnswer,
}

impl ChoiceDialog {
    pub fn new(question: &str, mut rows: Vec<ListRow>, on_answer: OnAnswer) -> ChoiceDialog {
        rows.push(ListRow::new("Cancel", ""));
        let (list, frame) = (ChoiceList::default(), DialogBox::default());
        ChoiceDialog { question: question.to_owned(), rows, list, frame, on_answer }
    }

    /// Selects "Cancel" at first, so that a key that is pressed twice does nothing that cannot be undone.
    pub fn with_cancel_selected(mut self) -> ChoiceDialog {
        self.list.select(self.rows.len() - 1);
        self
    }

    fn answer(&mut self, context: &mut AppContext) -> PopUpResponse {
        if self.list.selected() + 1 < self.rows.len() {
            return PopUpResponse::CloseWith((self.on_answer)(self.list.selected(), context));
        }
        PopUpResponse::Close
    }
}

impl PopUp for ChoiceDialog {
    fn arrange(&mut self, context: &AppContext) {
        let width = DialogBox::content_width(MAX_QUESTION_WIDTH, context);
        let mut layout = MenuLayout::new(context).list(Rect::new(0, 0, width, 0), ANSWERS_TO_FIT, true);
        layout.rows.text_size = TextStyle::BODY.size;
        layout.space_above =
            TextShaper::bundled().wrap(&self.question, TextStyle::BODY, Some(width)).height + DIALOG_GAP;
        self.frame = DialogBox::around(width, layout.space_above + layout.height_of(&self.rows), context);
        layout.area = self.frame.content;
        self.list.arrange(layout, &self.rows);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        if self.list.follow_pointer(event, context.mouse, context.device, &self.rows).is_some() {
            return self.answer(context);
        }
        let (InputEvent::Press(pressed) | InputEvent::Repeat(pressed)) = event else { return pass_on_releases(event) };
        match pressed.key.name() {
            "Up" | "PadUp" => self.list.move_by(-1),
            "Down" | "PadDown" | "Tab" => self.list.move_by(1),
            _ if matches!(event, InputEvent::Repeat(_)) => {}
            "Enter" | "PadA" => return self.answer(context),
            "Escape" | "PadB" => return PopUpResponse::Close,
            _ => {}
        }
        PopUpResponse::Stay
    }

    fn draw(&self, list: &mut DrawList) {
        self.frame.draw(list, ACCENT);
        self.list
            .draw(list, &self.rows, None, |list, above, _| _ = list.paragraph(above, TextStyle::BODY, &self.question));
    }
}

/// Called with the text on Enter. It returns what happens once the prompt has closed, or else an error, which is shown
/// to the player and keeps the prompt open.
type OnSubmit = Box<dyn FnMut(&str, &mut AppContext) -> Result<Response, String>>;

pub struct TextPrompt {
    prompt: PromptBox,
    on_submit: OnSubmit,
}

impl TextPrompt {
    pub fn new(prompt: PromptBox, on_submit: OnSubmit) -> TextPrompt {
        TextPrompt { prompt, on_submit }
    }
}

impl PopUp for TextPrompt {
    fn arrange(&mut self, context: &AppContext) {
        self.prompt.arrange(context);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        match self.prompt.handle(event) {
            Some(PromptAnswer::Submit) => match (self.on_submit)(self.prompt.text(), context) {
                Ok(response) => return PopUpResponse::CloseWith(response),
                Err(error) => self.prompt.error = error,
            },
            Some(PromptAnswer::Cancel) => return PopUpResponse::Close,
            None => {}
        }
        pass_on_releases(event)
    }

    fn draw(&self, list: &mut DrawList) {
        self.prompt.draw(list);
    }
}

/// Consumes every event but releases and focus changes, which the screen below needs to track held keys.
pub fn pass_on_releases(event: &InputEvent) -> PopUpResponse {
    if matches!(event, InputEvent::Release(_) | InputEvent::Focus(_)) {
        PopUpResponse::Pass
    } else {
        PopUpResponse::Stay
    }
}
