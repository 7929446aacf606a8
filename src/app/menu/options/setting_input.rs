//! The pop-up that takes all input while the player types a setting's value.

use std::cell::RefCell;
use std::rc::Rc;

use crate::app::input::InputEvent;
use crate::app::menu::games::{GameCatalogue, OptionText};
use crate::app::pop_ups::{PromptAnswer, PromptBox};
use crate::app::screen::{AppContext, PopUp, PopUpResponse};
use crate::pack::SettingId;
use crate::view::{DrawList, TextShaper};

pub struct SettingInput {
    catalogue: Rc<RefCell<GameCatalogue>>,
    setting: SettingId,
    heading: String,
    /// What may be typed, such as "a whole number from 1 to 9".
    allowed: String,
    prompt: PromptBox,
}

impl SettingInput {
    pub fn new(
        catalogue: Rc<RefCell<GameCatalogue>>,
        setting: SettingId,
        row: &OptionText,
        allowed: String,
        shaper: Option<TextShaper>,
    ) -> SettingInput {
        let heading = format!("{}: {}", row.name, row.value);
        let mut prompt = PromptBox::new(&heading, &advice(&allowed), "");
        prompt.shaper = shaper.unwrap_or(prompt.shaper);
        SettingInput { catalogue, setting, heading, allowed, prompt }
    }

    /// Says that the answer is not allowed, and selects it so that typing replaces it.
    fn refuse_answer(&mut self) {
        let mut prompt = PromptBox::new(&self.heading, &advice(&self.allowed), self.prompt.text());
        prompt.shaper = self.prompt.shaper.clone();
        prompt.error = format!("It must be {}.", self.allowed);
        self.prompt = prompt;
    }
}

fn advice(allowed: &str) -> String {
    format!("Type {allowed}, or nothing for the default.")
}

impl PopUp for SettingInput {
    fn arrange(&mut self, context: &AppContext) {
        self.prompt.arrange(context);
    }

    fn handle(&mut self, event: &InputEvent, context: &mut AppContext) -> PopUpResponse {
        let Some(answer) = self.prompt.handle(event) else { return PopUpResponse::Stay };
        let is_refused = matches!(answer, PromptAnswer::Submit)
            && !self.catalogue.borrow_mut().current_game(context).type_setting(self.setting, self.prompt.text());
        if !is_refused {
            return PopUpResponse::Close;
        }
        self.refuse_answer();
        PopUpResponse::Stay
    }

    fn text_prompt(&self) -> Option<String> {
        Some(format!("{}. {}", self.heading, advice(&self.allowed)))
    }

    fn draw(&self, list: &mut DrawList) {
        self.prompt.draw(list);
    }
}
