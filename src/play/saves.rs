//! The player's data folder, and the saved games in it.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use xxhash_rust::xxh3::xxh3_64;

use super::{Play, Recipe, Replay};
use crate::game::{Game, InputLog};
use crate::pack::{Diagnostic, Manifest, Report, Rules, Setup};
use crate::script::Runtime;

/// How long resuming may spend on rebuilding the history to rewind through.
const REBUILD_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub struct DataFolder(pub PathBuf);

impl DataFolder {
    pub fn find() -> DataFolder {
        let usual = || directories::ProjectDirs::from("", "", "gridling").map(|dirs| dirs.data_dir().to_owned());
        let chosen = std::env::var_os("GRIDLING_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        DataFolder(chosen.or_else(usual).unwrap_or_else(|| ".gridling".into()))
    }

    pub fn mods_folder(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// The folders in `mods/`, by name.
    pub fn mod_folders(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.mods_folder()).into_iter().flatten().flatten();
        let mut folders: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
        folders.sort();
        folders
    }

    pub fn installed_mods(&self) -> Vec<Manifest> {
        self.mod_folders().iter().filter_map(|folder| Manifest::read(folder, &mut Report::default())).collect()
    }

    /// A file in one of the data folder's own, for a ruleset and whatever else tells it from its siblings.
    pub(super) fn file(&self, folder: &str, ruleset: &str, key: &str) -> PathBuf {
        let name: String =
            ruleset.chars().take(64).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
        let suffix = if key.is_empty() && name == ruleset {
            String::new()
        } else {
            format!(".{:016x}", xxh3_64(format!("{ruleset}/{key}").as_bytes()))
        };
        self.0.join(folder).join(format!("{name}{suffix}.json"))
    }

    /// One file for each ruleset and list of mods, so that no game can lose another's.
    pub fn save_path(&self, rules: &Rules) -> PathBuf {
        let mods: Vec<&str> = rules.mods.iter().map(|stamp| stamp.name.as_str()).collect();
        self.file("saves", &rules.name, &mods.join("/"))
    }

    /// Takes the game as it stands, and gives the job of writing it, which may run on another thread.
    /// A failure is only a warning, since the game goes on.
    pub fn save(&self, play: &Play, filed_under: &Rules) -> impl FnOnce() -> Result<(), Diagnostic> + Send + use<> {
        let (path, saved) = (self.save_path(filed_under), Replay::saved(play));
        move || {
            make_room(&path)
                .and_then(|()| saved.write(&path))
                .map_err(|error| error.note("the game is not saved").into_warning())
        }
    }

    /// Removes the saved game if it has this seed. With another, it is a game from a second window.
    pub fn discard_save(&self, filed_under: &Rules, seed: u64) {
        let path = self.save_path(filed_under);
        if Replay::read(&path, "saved game").is_ok_and(|saved| saved.seed == seed) {
            _ = std::fs::remove_file(path);
        }
    }

    /// Opens the saved game for these rules, with the recipe that reloads it. One that cannot be used is set aside.
    pub fn resume(&self, recipe: &Recipe, setup: &Setup) -> Result<(Recipe, Play), Diagnostic> {
        let opened = self.open_save(recipe, setup).map_err(|error| set_aside(&self.save_path(&setup.rules), error));
        let OpenSave { file, recipe, game } = opened?;
        let rebuilt = rebuild_history(&file, game.runtime()).filter(|play| play.game().hash() == game.hash());
        game.runtime().take_printed();
        Ok((recipe, rebuilt.unwrap_or_else(|| Play::from_game(game, file.seed, InputLog::default()))))
    }

    /// The saved game as it stands, only to be looked at.
    pub fn saved_game(&self, setup: &Setup) -> Option<Game> {
        self.open_save(&Recipe::default(), setup).ok().map(|opened| opened.game)
    }

    fn open_save(&self, recipe: &Recipe, setup: &Setup) -> Result<OpenSave, Diagnostic> {
        let file = Replay::read(&self.save_path(&setup.rules), "saved game")?;
        let (recipe, mut report) = (Recipe { choices: file.choices(), ..recipe.clone() }, Report::default());
        let runtime = recipe.load_with(&setup.files, &setup.rules, &mut report);
        let cause = report.errors().next().map(|error| error.message.clone()).unwrap_or_default();
        match runtime.map_err(|_| cause).and_then(|runtime| restore(&file, &runtime)) {
            Ok(game) => Ok(OpenSave { file, recipe, game }),
            Err(cause) => Err(Diagnostic::error(format!("the saved game no longer fits the rules: {cause}"))),
        }
    }
}

struct OpenSave {
    file: Replay,
    recipe: Recipe,
    game: Game,
}

fn restore(saved: &Replay, runtime: &Rc<Runtime>) -> Result<Game, String> {
    let fit = saved.state.as_ref().ok_or("it holds no state")?.fit(runtime)?;
    if !fit.dropped.is_empty() {
        return Err(format!("they no longer have {}", Vec::from_iter(fit.dropped).join(", ")));
    }
    Ok(Game::resume(runtime, fit.state))
}

fn rebuild_history(saved: &Replay, runtime: &Rc<Runtime>) -> Option<Play> {
    let (playback, began) = (saved.play_back(runtime).ok()?, Instant::now());
    let mut play = Play::from_game(playback.game, saved.seed, playback.inputs);
    while began.elapsed() < REBUILD_TIME && play.redo().ok()? {}
    Some(play)
}

pub(super) fn make_room(file: &Path) -> Result<(), Diagnostic> {
    let folder = file.parent().unwrap_or(file);
    std::fs::create_dir_all(folder)
        .map_err(|error| Diagnostic::error(format!("cannot create {}: {error}", folder.display())))
}

/// Renames a file that cannot be used, so that nothing overwrites it, and says so.
pub(super) fn set_aside(path: &Path, why: Diagnostic) -> Diagnostic {
    let free = (1..)
        .map(|number| path.with_extension(format!("set-aside-{number}")))
        .find(|aside| aside.symlink_metadata().is_err());
    match free.filter(|aside| std::fs::rename(path, aside).is_ok()) {
        Some(aside) => why.note(format!("it was set aside as {}", aside.display())).into_warning(),
        None => why.into_warning(),
    }
}
