//! Lists the images that a ruleset uses, each of which is a whole file or a frame of a sheet.

use std::cell::RefCell;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::sheets::{SheetFrame, SpriteSheet};
use crate::limits;
use crate::pack::load::{PackFiles, resource_at};
use crate::source::{Diagnostic, Fields, Named, Node, Span, unknown_name};

index_vec::define_index_type! {
    /// An index into `Presentation::images`.
    pub struct ImageId = u32;
}

/// How an image is made from its file: which part is cut out, and how it is rotated or flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ImageCut {
    /// `None` for the whole file.
    pub frame: Option<SheetFrame>,
    pub transform: Transform,
    /// How many of the image's pixels span one cell. `None` uses the window's `tile_size`.
    pub tile_size: Option<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Transform {
    #[default]
    None,
    /// Rotates by this many quarter turns, from 1 to 3.
    Clockwise(usize),
    FlipHorizontal,
    FlipVertical,
}

#[derive(Clone, Debug)]
pub struct ImageSource {
    pub file: Named,
    pub cut: ImageCut,
    /// Where the ruleset first uses the image.
    pub span: Span,
}

/// Collects the distinct images while a ruleset is read, and gives each an `ImageId`.
pub struct ImageTable {
    files: PackFiles,
    sheets: Vec<SpriteSheet>,
    images: RefCell<IndexVec<ImageId, ImageSource>>,
    ids: RefCell<FxHashMap<(String, ImageCut), ImageId>>,
}

impl ImageTable {
    pub fn read(ruleset: &mut Fields, files: &PackFiles) -> ImageTable {
        let sheets =
            ruleset.table("sheets", limits::MAX_TABLE_ENTRIES, SpriteSheet::read).into_iter().flatten().collect();
        ImageTable { files: files.clone(), sheets, images: RefCell::default(), ids: RefCell::default() }
    }

    pub fn into_images(self) -> IndexVec<ImageId, ImageSource> {
        self.images.into_inner()
    }

    /// The index of the root that an image's file comes from. An unchanged copy of a bundled file counts as bundled.
    pub fn root_of(&self, image: ImageId) -> usize {
        let path = &self.images.borrow()[image].file.name;
        let root = self.files.roots.iter().rposition(|root| root.has(path)).unwrap_or(0);
        if root > 0 && self.files.matches_bundled(path) { 0 } else { root }
    }

    /// Adds the single image that `node` names, without rotating or flipping it.
    pub fn image(&self, node: &Node) -> Result<ImageId, Diagnostic> {
        match <[ImageSource; 1]>::try_from(self.sources(node.text()?, node)?) {
            Ok([source]) => self.add(source),
            Err(_) => Err(node.span.error("expected one image, not a run of them")),
        }
    }

    /// The images that a path or `SHEET:FRAME` stands for. A run of frames, such as `hero:4-7`, gives several.
    pub fn sources(&self, written: &str, node: &Node) -> Result<Vec<ImageSource>, Diagnostic> {
        let span = node.span.clone();
        // If the text has slashes, a colon more likely belongs to a drive letter, unless a sheet has that name.
        let is_sheet_frame = |&(name, _): &(&str, &str)| {
            !written.contains(['/', '\\']) || self.sheets.iter().any(|sheet| sheet.name == name)
        };
        let Some((name, frame)) = written.split_once(':').filter(is_sheet_frame) else {
            return Ok(vec![ImageSource { file: resource_at(written, node)?, cut: ImageCut::default(), span }]);
        };
        let missing = || span.error(unknown_name("sheet", name, self.sheets.iter().map(|sheet| sheet.name.as_str())));
        let sheet = self.sheets.iter().find(|sheet| sheet.name == name).ok_or_else(missing)?;
        let source = |frame| {
            let cut = ImageCut { frame: Some(frame), transform: Transform::None, tile_size: sheet.tile_size };
            ImageSource { file: sheet.file.clone(), cut, span: span.clone() }
        };
        Ok(sheet.parse_frames(frame).map_err(|cause| span.error(cause))?.into_iter().map(source).collect())
    }

    pub fn add(&self, source: ImageSource) -> Result<ImageId, Diagnostic> {
        let key = (source.file.name.clone(), source.cut);
        if let Some(&known) = self.ids.borrow().get(&key) {
            return Ok(known);
        }
        let mut images = self.images.borrow_mut();
        if images.len() >= limits::MAX_IMAGES {
            return Err(source.span.error(format!("past the limit of {} images", limits::MAX_IMAGES)));
        }
        let id = images.push(source);
        self.ids.borrow_mut().insert(key, id);
        Ok(id)
    }
}
