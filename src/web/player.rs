//! Runs the app in a web page: handles the page's events, and tells it what has changed in each frame.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::browser::{Browser, PageRequest};
use super::events::PageEvent;
use super::files;
use super::host::PageHost;
use super::input::PageInput;
use super::store::BrowserStore;
use super::theme::PageTheme;
use crate::app::{App, AppContext, FramePacer};
use crate::pack::{BUILT_IN_TYPEFACES, Colour, SAMPLE_RATE};
use crate::play::{Bundle, Playback, ProgressFile, migrate_former_export};
use crate::source::{Diagnostic, decode_text};
use crate::view::{Framebuffer, Surface};

pub struct WebPlayer {
    browser: Arc<dyn Browser>,
    app: App,
    bundle: Bundle,
    pacer: FramePacer,
    framebuffer: Framebuffer,
    input: PageInput,
    page: PageState,
    /// A second playback of the replay on screen, which runs ahead to check its hashes.
    replay_check: Option<Playback>,
}

/// What the page has been told about the app, so that it is told only of changes.
#[derive(Default)]
struct PageState {
    description: String,
    is_fullscreen: bool,
    is_muted: Option<bool>,
    theme: Option<PageTheme>,
}

impl WebPlayer {
    pub fn start(browser: Arc<dyn Browser>, bundle: Vec<u8>, is_in_menu: bool) -> Result<WebPlayer, Diagnostic> {
        let bundle = Bundle::open(bundle, Arc::new(PageHost(browser.clone())))?;
        let store = BrowserStore::for_game(&browser, &bundle.label.identity);
        let former_store = BrowserStore::for_game(&browser, &bundle.label.name_based_identity());
        migrate_former_export(&bundle, &former_store, &store);
        let context = AppContext::from_bundle(Box::new(PageHost(browser.clone())), bundle.clone(), store);
        let mut app = if is_in_menu { App::new(context, None) } else { App::for_exported_game(context) };
        // A browser allows full screen only in response to a key or a tap, so ignore the saved preference.
        app.context.is_fullscreen = false;
        browser.add_font(BUILT_IN_TYPEFACES.sans.0.as_slice(), false);
        browser.add_font(BUILT_IN_TYPEFACES.bold.0.as_slice(), true);
        let mut player = WebPlayer {
            pacer: FramePacer::default(),
            framebuffer: Framebuffer::default(),
            input: PageInput::default(),
            page: PageState::default(),
            replay_check: None,
            browser,
            app,
            bundle,
        };
        // The buttons take room from the picture, so the page needs them before it reports the picture's size.
        player.input.set_controls(player.app.touch_controls());
        player.send_buttons();
        Ok(player)
    }

    pub fn handle(&mut self, event: PageEvent) {
        match event {
            PageEvent::Frame { time } => self.run_frame(time),
            PageEvent::Resize { width, height, density } => {
                self.app.context.host_surface = Surface::new(width, height, density);
                self.draw();
            }
            PageEvent::CanvasWiped => self.framebuffer = Framebuffer::default(),
            PageEvent::Fullscreen { is_on } => {
                self.page.is_fullscreen = is_on;
                self.app.set_fullscreen(is_on);
            }
            PageEvent::Close => self.app.close(),
            PageEvent::ToggleMute => self.app.context.toggle_mute(),
            PageEvent::SoundStarts => self.app.context.mixer.silence(),
            PageEvent::Sound { samples } => {
                let mut mixed = vec![0.0; samples.min(SAMPLE_RATE)];
                self.app.context.mixer.mix(&mut mixed);
                self.browser.play(&mixed);
            }
            PageEvent::SaveReplay => files::download_replay(&mut self.app),
            PageEvent::SaveProgress => files::download_progress(&mut self.app, &self.bundle, &*self.browser),
            PageEvent::OpenFile { name, base64 } => {
                if let Err(error) = self.open_file(&name, &base64) {
                    self.app.context.log_report(&error.clone().into());
                    self.app.context.alert(error.text_for_player());
                }
            }
            input => {
                let is_finger_up = matches!(input, PageEvent::FingerUp { .. });
                self.deliver(input);
                // A user who taps may have no keyboard, so the page asks for the text.
                if is_finger_up && let Some(question) = self.app.text_prompt() {
                    self.browser.send(&PageRequest::Prompt { text: &question });
                }
            }
        }
    }

    fn deliver(&mut self, input: PageEvent) {
        self.input.deliver(input, &mut self.app);
        if self.app.context.is_fullscreen != self.page.is_fullscreen {
            self.page.is_fullscreen = self.app.context.is_fullscreen;
            self.browser.send(&PageRequest::Fullscreen { is_on: self.app.context.is_fullscreen });
        }
    }

    fn run_frame(&mut self, time: f64) {
        let steps = self.pacer.steps_due(Duration::try_from_secs_f64(time / 1000.0).unwrap_or_default());
        if steps == 0 {
            return;
        }
        for _ in 0..steps {
            self.deliver(PageEvent::Frame { time });
            self.app.step();
        }
        if let Some(replay_check) = &mut self.replay_check
            && let Some(verdict) = files::check_replay(replay_check, &self.app.context)
        {
            self.replay_check = None;
            self.app.context.inform(&verdict);
        }
        self.draw();
    }

    fn open_file(&mut self, name: &str, base64: &str) -> Result<(), Diagnostic> {
        let bytes = BASE64_STANDARD.decode(base64).map_err(|_| Diagnostic::error(format!("cannot read {name}")))?;
        let file = decode_text(name, &bytes)
            .map_err(|_| Diagnostic::error(format!("{name} is not a replay or a progress file")))?;
        if ProgressFile::is_progress_file(&file) {
            return files::load_progress(&file, &mut self.app, &self.bundle);
        }
        let (screen, replay_check) = files::open_replay(&file, &self.bundle, &mut self.app.context)?;
        self.app.open_game(screen);
        self.replay_check = Some(replay_check);
        Ok(())
    }

    /// Draws a frame, and sends the page only what has changed.
    fn draw(&mut self) {
        let list = self.app.draw();
        let targets = list.targets.clone();
        self.update_theme(list.background);
        let repainted = self.framebuffer.update(list);
        self.input.note_frame(targets, !repainted.is_empty());
        for area in repainted {
            self.browser.show(self.framebuffer.image(), area);
        }
        let description = self.app.title();
        if description != self.page.description {
            self.browser.send(&PageRequest::Describe { text: &description });
            self.page.description = description;
        }
        let is_muted = self.app.context.preferences.muted;
        if self.page.is_muted.replace(is_muted) != Some(is_muted) {
            self.browser.send(&PageRequest::Muted { is_on: is_muted });
        }
        if self.input.set_controls(self.app.touch_controls()) {
            self.send_buttons();
        }
    }

    /// Gives the page the colours of the latest game, on the picture's own background, which differs in a menu.
    fn update_theme(&mut self, background: Colour) {
        let of_game = self.app.game().map(|screen| PageTheme::of(&screen.play().game().rules().presentation.window));
        let Some(mut theme) = of_game.or(self.page.theme) else { return };
        theme.background = background;
        if self.page.theme.replace(theme) != Some(theme) {
            self.browser.send(&PageRequest::Theme { css: &theme.css() });
        }
    }

    fn send_buttons(&self) {
        self.browser.send(&PageRequest::Buttons { buttons: &self.input.buttons.appearances });
    }
}
