//! The command line of a program that `export` has made.

use std::io::Write;
use std::sync::Arc;

use clap::Parser;

use super::args::WindowArgs;
use super::console::{Console, Done};
use super::window::show_app;
use crate::app::{App, AppContext};
use crate::desktop::DesktopHost;
use crate::export::read_licences;
use crate::play::{Bundle, Store, take_over_former_export};
use crate::source::show_path;
use crate::storage::DataFolder;
use crate::system::ProcessMetrics;

/// A game made with Gridling. It goes on where it was left, and H lists its keys.
#[derive(Debug, Parser)]
#[command(version)]
struct GameCli {
    /// Print the licences of the game and of all that it is made with
    #[arg(long)]
    licences: bool,
    /// Print the folder that holds its saves, results and settings
    #[arg(long)]
    data_folder: bool,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn play_exported_game(bundle: Vec<u8>, console: &mut Console) -> Done {
    let cli = GameCli::parse();
    let bundle = Bundle::open(bundle, Arc::new(ProcessMetrics))?;
    let data_folder = DataFolder::of_exported_game(&bundle.label.identity);
    if cli.licences {
        return Ok(console.out.write_all(&read_licences(&bundle)?)?);
    }
    if cli.data_folder {
        return Ok(writeln!(console.out, "{}", show_path(&data_folder.0))?);
    }
    data_folder.remove_leftovers();
    let store: Arc<dyn Store> = Arc::new(data_folder);
    let former: Arc<dyn Store> = Arc::new(DataFolder::of_exported_game(&bundle.label.name_based_identity()));
    take_over_former_export(&bundle, &former, &store);
    let context = AppContext::of_bundle(Box::new(DesktopHost), bundle, store);
    show_app(App::of_exported_game(context), &cli.window, console)
}
