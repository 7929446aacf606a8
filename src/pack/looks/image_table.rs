//! Gathers the images that a ruleset names, each of which is a file or a frame of a sheet.

use std::cell::RefCell;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::sheets::{Part, Sheet};
use crate::limits;
use crate::pack::load::resource;
use crate::source::{Diagnostic, Fields, Named, Node, Span, unknown};

index_vec::define_index_type! {
    /// A place in `Presentation::images`.
    pub struct ImageId = u32;
}

/// How an image is made from its file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cut {
    pub part: Option<Part>,
    pub turn: Turn,
    /// Its pixels to a cell, unless the window's `tile_size` says that.
    pub tile_size: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    #[default]
    None,
    /// So many quarters, from 1 to 3.
    Clockwise(usize),
    SwapSides,
    UpsideDown,
}

#[derive(Clone, Debug)]
pub struct ImageSource {
    pub file: Named,
    pub cut: Cut,
    /// Where it is first used.
    pub span: Span,
}

pub struct Media {
    sheets: Vec<Sheet>,
    images: RefCell<IndexVec<ImageId, ImageSource>>,
    ids: RefCell<FxHashMap<(String, Cut), ImageId>>,
}

impl Media {
    pub fn read(ruleset: &mut Fields) -> Media {
        let sheets = ruleset.table("sheets", limits::TABLE_ENTRIES, Sheet::read).into_iter().flatten().collect();
        Media { sheets, images: RefCell::default(), ids: RefCell::default() }
    }

    pub fn into_images(self) -> IndexVec<ImageId, ImageSource> {
        self.images.into_inner()
    }

    /// One image, as it is in its file.
    pub fn image(&self, node: &Node) -> Result<ImageId, Diagnostic> {
        match <[ImageSource; 1]>::try_from(self.sources(node.text()?, node)?) {
            Ok([source]) => self.add(source),
            Err(_) => Err(node.span.error("expected one image, not a run of them")),
        }
    }

    /// What a path or `SHEET:FRAME` stands for, which is several images for a run.
    pub fn sources(&self, written: &str, node: &Node) -> Result<Vec<ImageSource>, Diagnostic> {
        let span = node.span.clone();
        // In a path, a colon is more likely a drive's.
        let is_of_a_sheet = |&(name, _): &(&str, &str)| {
            !written.contains(['/', '\\']) || self.sheets.iter().any(|sheet| sheet.name == name)
        };
        let Some((name, frame)) = written.split_once(':').filter(is_of_a_sheet) else {
            return Ok(vec![ImageSource { file: resource(written, node)?, cut: Cut::default(), span }]);
        };
        let missing = || span.error(unknown("sheet", name, self.sheets.iter().map(|sheet| sheet.name.as_str())));
        let sheet = self.sheets.iter().find(|sheet| sheet.name == name).ok_or_else(missing)?;
        let source = |part| {
            let cut = Cut { part: Some(part), turn: Turn::None, tile_size: sheet.tile_size };
            ImageSource { file: sheet.file.clone(), cut, span: span.clone() }
        };
        Ok(sheet.parts(frame).map_err(|cause| span.error(cause))?.into_iter().map(source).collect())
    }

    pub fn add(&self, source: ImageSource) -> Result<ImageId, Diagnostic> {
        let key = (source.file.name.clone(), source.cut);
        if let Some(&known) = self.ids.borrow().get(&key) {
            return Ok(known);
        }
        let mut images = self.images.borrow_mut();
        if images.len() >= limits::IMAGES {
            return Err(source.span.error(format!("past the limit of {} images", limits::IMAGES)));
        }
        let id = images.push(source);
        self.ids.borrow_mut().insert(key, id);
        Ok(id)
    }
}
