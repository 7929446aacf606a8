//! General-purpose pop-ups: a message, a choice of answers, and a prompt for a line of text.

use super::context::AppContext;
use super::dialog_box::{DIALOG_GAP, DialogBox};
use super::menu_layout::MenuLayout;
use super::prompt_box::{PromptAnswer, PromptBox};
use super::screen::{PopUp, PopUpResponse};
use crate::app::input::InputEvent;
use crate::app::widgets::{ACCENT, ChoiceList, ListRow, ScrollView, TEXT_SCROLL_STEP, TextButton, control_height};
use crate::view::{DrawList, Panel, PanelLine, Rect, TextShaper, TextStyle};

const MAX_MESSAGE_WIDTH: i32 = 860;
const MAX_QUESTION_WIDTH: i32 = 500;
/// Answers are as high as the rows of a long list, so that the dialog stays small.
const ANSWERS_TO_FIT: usize = 16;
const CLOSE_BUTTON_WIDTH: i32 = 120;

/// A message that any key or click closes. If it is too long for the screen, the keys that scroll do that instead.
pub struct MessageDialog {
    panel: Panel,
    frame: DialogBox,
    view: ScrollView,
    close_button: Rect,
}

impl MessageDialog {
    pub fn new(panel: Panel) -> MessageDialog {
        MessageDialog { panel, frame: DialogBox::default(), view: ScrollView::default(), close_button: Rect::default() }
    }
}

impl PopUp for MessageDialog {
    fn arrange(&mut self, context: &AppContext) {
        let max_width = DialogBox::content_width(MAX_MESSAGE_WIDTH, context);
        let (width, height) = PanelLine::measure(&self.panel.lines, &TextShaper::bundled(), max_width);
        let button_height = control_height(context.drawn_device);
        let width = (width + 1).max(CLOSE_BUTTON_WIDTH).min(max_width);
        self.frame = DialogBox::around(width, height + DIALOG_GAP + button_height, context);
        let mut area = self.frame.content;
        self.close_button = Rect::around(area.cut_bottom(button_height).centre(), CLOSE_BUTTON_WIDTH, button_height);
        area.cut_bottom(DIALOG_GAP);
        self.view.arrange(area, height);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        if self.view.handle(event, TEXT_SCROLL_STEP, context.device) {
            return PopUpResponse::Stay;
        }
        match event {
            InputEvent::Press(pressed) | InputEvent::Repeat(pressed) if self.view.can_scroll() => {
                match pressed.key.name() {
                    "Up" | "PadUp" => self.view.scroll_by((-TEXT_SCROLL_STEP).into()),
                    "Down" | "PadDown" => self.view.scroll_by(TEXT_SCROLL_STEP.into()),
                    "PageUp" | "PadL" => self.view.turn_pages(-1),
                    "PageDown" | "PadR" => self.view.turn_pages(1),
                    _ if matches!(event, InputEvent::Press(_)) => return PopUpResponse::Close,
                    _ => {}
                }
                PopUpResponse::Stay
            }
            InputEvent::Press(_) | InputEvent::MouseDown(..) => PopUpResponse::Close,
            _ => pass_on_releases(event),
        }
    }

    fn draw(&self, list: &mut DrawList) {
        self.frame.draw(list, self.panel.border);
        self.view.draw(list, |list, content| PanelLine::draw_in(&self.panel.lines, list, content));
        TextButton::new(self.close_button, "Close").draw(list, self.frame.mouse);
    }
}

/// Called with the index of the chosen answer.
type OnAnswer = Box<dyn FnMut(usize, &mut AppContext)>;

/// A question with a list of answers, to which "Cancel" is added.
pub struct ChoiceDialog {
    question: String,
    rows: Vec<ListRow>,
    list: ChoiceList,
    frame: DialogBox,
    on_answer: OnAnswer,
}

impl ChoiceDialog {
    pub fn new<'a>(question: &str, answers: impl Iterator<Item = &'a str>, on_answer: OnAnswer) -> ChoiceDialog {
        let rows = answers.chain(["Cancel"]).map(|answer| ListRow::new(answer, "")).collect();
        let (list, frame) = (ChoiceList::default(), DialogBox::default());
        ChoiceDialog { question: question.to_owned(), rows, list, frame, on_answer }
    }

    fn answer(&mut self, context: &mut AppContext) -> PopUpResponse {
        if self.list.selected() + 1 < self.rows.len() {
            (self.on_answer)(self.list.selected(), context);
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
        let InputEvent::Press(pressed) = event else { return pass_on_releases(event) };
        match pressed.key.name() {
            "Up" | "PadUp" => self.list.move_by(-1),
            "Down" | "PadDown" | "Tab" => self.list.move_by(1),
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

/// Called with the text on Enter. An `Err` is shown to the player, and keeps the prompt open.
type OnSubmit = Box<dyn FnMut(&str) -> Result<(), String>>;

pub struct TextPrompt {
    prompt: PromptBox,
    on_submit: OnSubmit,
}

impl TextPrompt {
    pub fn new(heading: &str, text: &str, on_submit: OnSubmit) -> TextPrompt {
        TextPrompt { prompt: PromptBox::new(heading, "", text), on_submit }
    }
}

impl PopUp for TextPrompt {
    fn arrange(&mut self, context: &AppContext) {
        self.prompt.arrange(context);
    }

    fn handle(&mut self, event: &InputEvent, _: &mut AppContext) -> PopUpResponse {
        match self.prompt.handle(event) {
            Some(PromptAnswer::Submit) => match (self.on_submit)(self.prompt.text()) {
                Ok(()) => return PopUpResponse::Close,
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
fn pass_on_releases(event: &InputEvent) -> PopUpResponse {
    if matches!(event, InputEvent::Release(_) | InputEvent::Focus(_)) {
        PopUpResponse::Pass
    } else {
        PopUpResponse::Stay
    }
}
