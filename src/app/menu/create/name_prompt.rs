//! The pop-up that asks for a new project's name, and then makes the project and starts its game.

use std::cell::RefCell;
use std::rc::Rc;

use super::new_project::{NewProject, ProjectKind, unused_title};
use super::project_page::ProjectPage;
use crate::app::menu::games::{GameCatalogue, GameListing};
use crate::app::page::MenuFrame;
use crate::app::pop_ups::{PromptBox, TextPrompt};
use crate::app::screen::{AppContext, Response};

/// Opens the prompt. It suggests a name, so that a player without a keyboard only has to accept that.
///
/// The new project's page then takes the place of the page on which `base` was chosen, and its game starts above it.
pub fn ask_for_name(
    frame: Rc<MenuFrame>,
    catalogue: Rc<RefCell<GameCatalogue>>,
    kind: ProjectKind,
    base: Option<&GameListing>,
    context: &AppContext,
) -> Response {
    let heading = if kind == ProjectKind::Mod { "Name your mod" } else { "Name your game" };
    let suggestion = unused_title(&format!("My {}", base.map_or("Game", GameListing::title)), context);
    let base = base.map(|game| game.name.clone());
    let create = move |title: &str, context: &mut AppContext| {
        let project =
            NewProject { title, kind, base: base.as_deref() }.write(context).map_err(|error| error.message)?;
        let mut page = ProjectPage::new(frame.clone(), catalogue.clone(), project, context);
        let play = page.play(context);
        context.inform(&format!("{title} is ready. Try it, and then quit the game to edit and export it."));
        let close_base_page = if base.is_some() { Response::Close } else { Response::Stay };
        Ok(Response::InOrder(vec![close_base_page, Response::Open(Box::new(page)), play]))
    };
    let prompt = PromptBox::new(heading, "", &suggestion).with_submit_label("Create");
    Response::OpenPopUp(Box::new(TextPrompt::new(prompt, Box::new(create))))
}
