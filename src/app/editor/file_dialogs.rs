//! Carries out New, Open, Save, Save as and Rename, with the pop-ups in which they ask for a map or a name.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::commands::{EditorCommand, FileCommand, TOOLS, label_of};
use super::data_dialogs::ask_which_datum;
use super::state::{Editor, SaveError};
use crate::app::input::InputDevice;
use crate::app::pop_ups::{ChoiceDialog, PromptBox, TextPrompt};
use crate::app::screen::{AppContext, Response};
use crate::app::widgets::ListRow;
use crate::edit::{CanvasCommand, FoundMap, ListedMap, SaveLocation, SaveTarget, free_path_for_copy, list_maps};

/// What the screen does next, or why a command has failed, in a message for the user.
type Outcome = Result<Response, String>;

const MENU: [EditorCommand; 6] = [
    EditorCommand::File(FileCommand::New),
    EditorCommand::File(FileCommand::Open),
    EditorCommand::File(FileCommand::Save),
    EditorCommand::File(FileCommand::SaveAs),
    EditorCommand::File(FileCommand::Rename),
    EditorCommand::Canvas(CanvasCommand::Clear),
];

/// The editor, as the pop-ups that it opens share it.
#[derive(Clone)]
pub struct FileDialogs(pub Rc<RefCell<Editor>>);

impl FileDialogs {
    pub fn execute(&self, command: FileCommand, context: &mut AppContext) -> Outcome {
        match command {
            FileCommand::Menu => Ok(self.menu(context)),
            FileCommand::New => self.new_map(context),
            FileCommand::Open => self.ask_which_map(context),
            FileCommand::Save => Ok(self.save(context)),
            FileCommand::SaveAs => Ok(self.ask_to_save_as("Save as", None, context)),
            FileCommand::Rename => self.ask_to_rename(),
        }
    }

    fn menu(&self, context: &AppContext) -> Response {
        let mut commands = MENU.to_vec();
        if !self.0.borrow().view().assets.rules().map.data.is_empty() {
            commands.push(EditorCommand::AskData);
        }
        let first_tool = commands.len();
        // A gamepad has no other way to reach the tools.
        if context.device == InputDevice::Pad {
            commands.extend(TOOLS.map(|tool| EditorCommand::Canvas(CanvasCommand::ChooseTool(tool))));
        }
        let row = |(index, &command): (usize, &EditorCommand)| ListRow {
            starts_group: index == first_tool,
            ..ListRow::new(label_of(command).unwrap_or_default(), if index < first_tool { "" } else { "Tool" })
        };
        let rows = commands.iter().enumerate().map(row).collect();
        self.choose(&self.file_name(), rows, move |dialogs, index, context| match commands[index] {
            EditorCommand::File(command) => dialogs.execute(command, context),
            EditorCommand::AskData => ask_which_datum(&dialogs.0),
            command => dialogs.0.borrow_mut().execute(command, &mut context.notice).map(|()| Response::Stay),
        })
    }

    fn new_map(&self, context: &mut AppContext) -> Outcome {
        let (location, has_unsaved_work, is_collection) = {
            let editor = self.0.borrow();
            (editor.view().location.clone(), editor.view().document.has_unsaved_work(), editor.view().is_collection())
        };
        match location {
            // Only one map without a name can be kept, so this one needs a name before the next can start.
            SaveLocation::Nowhere if has_unsaved_work => {
                Ok(self.ask_to_save_as("Save this map before you start another", Some(FileCommand::New), context))
            }
            SaveLocation::Mod(_) if !is_collection => Ok(self.ask_where_to_start(&location)),
            _ => self.switch_to(FoundMap::UNTITLED, context),
        }
    }

    /// Asks whether a blank map replaces the mod's own, which is what a newcomer who has just made the mod wants.
    fn ask_where_to_start(&self, location: &SaveLocation) -> Response {
        let in_place = format!("Saving then replaces {} {location}. Undo brings the old map back.", self.file_name());
        let rows = vec![
            ListRow::new("For this mod", "").with_about(&in_place),
            ListRow::new("As a separate map", "").with_about("Saving puts it in your maps. The mod stays as it is."),
        ];
        self.choose("Start a blank map", rows, |dialogs, index, context| {
            if index > 0 {
                return dialogs.switch_to(FoundMap::UNTITLED, context);
            }
            dialogs.0.borrow_mut().start_afresh();
            Ok(Response::Stay)
        })
    }

    fn ask_which_map(&self, context: &AppContext) -> Outcome {
        let editor = self.0.borrow();
        let view = editor.view();
        let maps = list_maps(view.assets, &*context.store);
        if maps.is_empty() {
            return Err("This game has no saved maps yet.".to_owned());
        }
        let row = |map: &ListedMap| {
            let location = SaveLocation::of(&map.target, view.assets, &*context.store);
            let mark = if view.is_editing(&map.target) { " · open now" } else { "" };
            ListRow::new(&map.title, &format!("{location}{mark}"))
        };
        let rows = maps.iter().map(row).collect();
        Ok(self.choose("Open a map", rows, move |dialogs, index, context| {
            let found = maps[index].read(dialogs.0.borrow().view().assets);
            dialogs.switch_to(found.map_err(|error| format!("Not opened: {}", error.message))?, context)
        }))
    }

    fn switch_to(&self, found: FoundMap, context: &mut AppContext) -> Outcome {
        self.0.borrow_mut().switch_to(found, context).map(|()| Response::Stay)
    }

    fn save(&self, context: &mut AppContext) -> Response {
        if *self.0.borrow().view().document.target() == SaveTarget::Untitled {
            return self.ask_to_save_as("Name your map", None, context);
        }
        let saved = self.0.borrow_mut().save(context);
        saved.map_or_else(|error| self.ask_how_to_save(&error), |()| Response::Stay)
    }

    fn ask_how_to_save(&self, error: &SaveError) -> Response {
        let (message, choices) = error.question(&self.file_name());
        let rows = choices.iter().map(|(label, _)| ListRow::new(label, "")).collect();
        self.choose(&message, rows, move |dialogs, index, context| {
            let result = dialogs.0.borrow_mut().save_as_chosen(choices[index].1, context);
            context.warn_if_err(result);
            Ok(Response::Stay)
        })
    }

    /// Asks for a name, saves the map under it, and goes on with the command `next`.
    fn ask_to_save_as(&self, heading: &str, next: Option<FileCommand>, context: &AppContext) -> Response {
        let free = free_path_for_copy(&self.file_name(), &*context.store, self.0.borrow().view().assets.rules());
        let advice = "It is saved in your maps, which the menu offers under Map.";
        let prompt = PromptBox::new(heading, advice, &stem_of(&free)).with_submit_label("Save");
        self.ask_for_name(prompt, move |dialogs, typed, context| {
            dialogs.0.borrow_mut().save_as_typed(typed, context)?;
            next.map_or(Ok(Response::Stay), |command| dialogs.execute(command, context))
        })
    }

    /// Only the player's own maps can be renamed, because a ruleset or a command may name any other file.
    fn ask_to_rename(&self) -> Outcome {
        if *self.0.borrow().view().location != SaveLocation::OwnMaps {
            return Err("Only a map in your maps can be renamed. Save as puts a copy there, under any name.".to_owned());
        }
        let prompt = PromptBox::new("Rename the map", "", &stem_of(self.file_name().as_ref()));
        Ok(self.ask_for_name(prompt.with_submit_label("Rename"), |dialogs, typed, context| {
            dialogs.0.borrow_mut().rename_as_typed(typed, context).map(|()| Response::Stay)
        }))
    }

    fn file_name(&self) -> String {
        self.0.borrow().view().document.target().file_name()
    }

    /// Opens a list, and passes the index of the chosen row to `on_row`. An error is shown as a notice.
    fn choose(
        &self,
        question: &str,
        rows: Vec<ListRow>,
        on_row: impl Fn(&FileDialogs, usize, &mut AppContext) -> Outcome + 'static,
    ) -> Response {
        let dialogs = self.clone();
        let on_answer = move |index: usize, context: &mut AppContext| {
            on_row(&dialogs, index, context).inspect_err(|error| context.notice.show(error)).unwrap_or(Response::Stay)
        };
        Response::OpenPopUp(Box::new(ChoiceDialog::new(question, rows, Box::new(on_answer))))
    }

    /// Opens a prompt, and passes the typed name to `on_name`. An error is shown in the prompt, which stays open.
    fn ask_for_name(
        &self,
        prompt: PromptBox,
        on_name: impl Fn(&FileDialogs, &str, &mut AppContext) -> Outcome + 'static,
    ) -> Response {
        let dialogs = self.clone();
        let on_submit = move |typed: &str, context: &mut AppContext| on_name(&dialogs, typed, context);
        Response::OpenPopUp(Box::new(TextPrompt::new(prompt, Box::new(on_submit))))
    }
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
