//! A mod's optional `mod.ron`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundled::PACK_FOLDERS;
use super::format::format_number;
use crate::source::{Diagnostic, Named, Node, Report, TextFile, UserFiles};

#[derive(Clone, Debug)]
pub struct Manifest {
    pub folder: PathBuf,
    pub name: String,
    pub version: String,
    pub description: String,
    /// Mods or rulesets that must be there before this one.
    pub needs: Vec<Named>,
    pub file: Option<Arc<TextFile>>,
}

impl Manifest {
    pub const FILE: &str = "mod.ron";

    /// A folder with no manifest is a mod named after the folder.
    pub fn read(user_files: &dyn UserFiles, folder: &Path, report: &mut Report) -> Option<Manifest> {
        let Some(found) = user_files.find(folder).filter(|found| found.is_folder) else {
            report.add(Diagnostic::error(format!("mod folder {} not found", folder.display())));
            return None;
        };
        let source = user_files.open_folder(folder);
        if !PACK_FOLDERS.iter().any(|inner| source.has(inner)) {
            let message = format!("the mod {} has no rulesets, scripts or resources folder", folder.display());
            report.add(Diagnostic::warning(message));
        }
        let mut manifest = Manifest {
            folder: folder.to_owned(),
            name: found.real_path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            version: String::new(),
            description: String::new(),
            needs: Vec::new(),
            file: None,
        };
        if source.has(Manifest::FILE) {
            let node =
                report.add_if_err(source.read_text(Manifest::FILE).and_then(|text| Node::from_ron(&text))).ok()?;
            manifest.file = Some(node.span.file.clone());
            report.read(&node, |fields| {
                fields.get("format", format_number);
                manifest.name = fields.get("name", Node::string).unwrap_or(std::mem::take(&mut manifest.name));
                manifest.version = fields.or_default("version", Node::string);
                manifest.description = fields.or_default("description", Node::string);
                manifest.needs = fields.or_default("needs", |node| node.list(Node::named));
            });
        }
        Some(manifest)
    }

    pub fn needs(&self, other: &Manifest) -> bool {
        self.needs.iter().any(|need| need.name == other.name)
    }

    /// Its name and version.
    pub fn label(&self) -> String {
        label(&self.name, &self.version)
    }
}

pub(super) fn label(name: &str, version: &str) -> String {
    format!("{name} {version}").trim_end().to_owned()
}
