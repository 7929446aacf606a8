//! Chooses an export's id, and tells its author whether their players will keep their progress.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::args::ExportArgs;
use super::console::{Console, Stop};
use crate::export::{EarlierExport, Evidence, ExportedFiles, bundle_in, random_id};
use crate::pack::Setup;
use crate::play::{Bundle, BundleLabel, LoadOptions, Store};
use crate::source::{Diagnostic, Report, printable, show_path};
use crate::storage::DataFolder;

/// The pages and programs that an export is about to replace.
pub struct ReplacedExports {
    paths: Vec<PathBuf>,
    pub parcels: Vec<Bundle>,
}

impl ReplacedExports {
    pub fn of(args: &ExportArgs) -> ReplacedExports {
        let outputs = [&args.web, &args.program].into_iter().flatten();
        let (paths, parcels) = outputs.filter_map(|path| Some((path.clone(), bundle_in(path)?))).unzip();
        ReplacedExports { paths, parcels }
    }

    /// Warns of each file that has a game of the same name, whose players' progress the export `new` will not find.
    pub fn warn_of_lost_progress(&self, new: &BundleLabel, report: &mut Report) {
        for (path, Bundle { label: old, .. }) in self.paths.iter().zip(&self.parcels) {
            if old.name != new.name || old.identity == new.identity || old.identity == new.name_based_identity() {
                continue;
            }
            let cure = match &old.export_id {
                Some(id) if new.export_id.as_ref().is_some_and(|new_id| new_id != id) => {
                    format!("if this is a new version of that game, export it again with `--id {}`", printable(id, 200))
                }
                _ => "its id or its game options are different; change them back if that is a mistake".to_owned(),
            };
            let message = format!("those who played the earlier {} will not find their progress", show_path(path));
            report.add(Diagnostic::warning(message).note(cure));
        }
    }
}

/// The id for whatever the ruleset's own `id` does not cover. The data folder remembers it for the next export.
pub fn choose_export_id(
    args: &ExportArgs,
    (load_options, setup): (&LoadOptions, &Setup),
    replaced: &ReplacedExports,
    console: &mut Console,
) -> Result<Option<String>, Stop> {
    let Some(files) = ExportedFiles::of(load_options, setup) else {
        if args.id.is_some() {
            let cause = "--id is not needed here: the game is a bundled one as it comes, or its ruleset has an `id`";
            return Err(Diagnostic::error(cause).into());
        }
        return Ok(None);
    };
    let store: Arc<dyn Store> = Arc::new(DataFolder::find());
    let (id, status) = match (&args.id, files.find_earlier(&store, &replaced.parcels)) {
        (Some(id), _) => (id.clone(), "as given".to_owned()),
        (None, Some(EarlierExport { id, evidence })) => (id, in_words(&evidence)),
        (None, None) => (random_id(), "new".to_owned()),
    };
    let shown = printable(&id, 200);
    writeln!(console.out, "id for its players' progress: {shown} ({status})")?;
    if args.id.is_none() {
        writeln!(console.out, "  to update this game from another computer, add:  --id {shown}")?;
    }
    if let Err(error) = files.remember(&id, &store) {
        console.report.add(error.note(format!("give `--id {shown}` to later exports of this game")).into_warning());
    }
    Ok(Some(id))
}

fn in_words(evidence: &Evidence) -> String {
    let if_unrelated = "if this is another game, give it its own with --id";
    match evidence {
        Evidence::Replaced | Evidence::SamePaths { has_new_levels_only: false } => "as before".to_owned(),
        Evidence::SamePaths { has_new_levels_only: true } => {
            format!("as before, though every level is new; {if_unrelated}")
        }
        Evidence::CopyOf(paths) => format!("as for {}; {if_unrelated}", printable(paths, 400)),
    }
}
