//! Text that has been set, kept for the next time.
//!
//! egui forgets a text as soon as one frame goes without it, and shaping it again costs far more than drawing it.
//! Digits come and go all the time, so they are kept here for as long as egui's atlas of glyphs lasts.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, FontId, Galley, Painter};

/// Far more than one picture holds.
const MOST_KEPT: usize = 2000;

#[derive(Default)]
pub(super) struct Typesetter {
    kept: RefCell<HashMap<u64, Arc<Galley>>>,
    /// Asked of egui in every frame. It is set anew just when the fonts,
    /// the atlas or the screen's density have changed.
    witness: Option<Arc<Galley>>,
}

impl Typesetter {
    /// Forgets whatever can no longer be drawn.
    pub fn begin_frame(&mut self, painter: &Painter) {
        let witness = painter.layout_no_wrap("0".to_owned(), FontId::default(), Color32::PLACEHOLDER);
        let kept = self.kept.get_mut();
        if kept.len() > MOST_KEPT || !self.witness.as_ref().is_some_and(|last| Arc::ptr_eq(last, &witness)) {
            kept.clear();
        }
        self.witness = Some(witness);
    }

    /// The text that `job` describes; `key` must hold all that the job depends on.
    pub fn set(&self, painter: &Painter, key: impl Hash, job: impl FnOnce() -> LayoutJob) -> Arc<Galley> {
        let mut kept = self.kept.borrow_mut();
        Arc::clone(kept.entry(egui::epaint::util::hash(key)).or_insert_with(|| painter.layout_job(job())))
    }
}
