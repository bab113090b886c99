//! What is to be shown, and how. None of it needs the GPU.

use std::path::PathBuf;
use std::sync::Arc;

use glam::UVec2;

use super::Interrupt;
use crate::broadcast::{self, Broadcast};
use crate::race::Race;
use crate::stage::runner::HorseModel;
use crate::stage::{Quality, Stage};
use crate::trace::FrameSource;

/// One race, ready to be drawn.
pub struct Show {
    /// Where everything is at the present moment.
    pub broadcast: Broadcast,
    /// What it looks like.
    pub stage: Stage,
    pub(super) horses: HorseModel,
}

impl Show {
    /// Builds the venue and the field, and stands at the start of the line-up.
    pub fn new(race: Race, horses: HorseModel, options: broadcast::Options) -> Self {
        let race = Arc::new(race);
        let stage = Stage::new(race.clone(), &horses);
        Self { broadcast: Broadcast::new(race, horses.clone(), options), stage, horses }
    }
}

/// All that the window and the offscreen outputs have in common.
pub struct Setup {
    /// The race.
    pub show: Show,
    /// In pixels. Without it the picture is [`DEFAULT_SIZE`](Self::DEFAULT_SIZE), which a window takes as points.
    pub size: Option<UVec2>,
    /// Without it the window adapts to the machine, and an offscreen picture is the best.
    pub quality: Option<Quality>,
    /// Whether the broadcast's graphics are drawn.
    pub graphics: bool,
    /// Frame times to use in place of the real or the steady ones.
    pub frames: Option<FrameSource>,
    /// Where to record a trace from the first frame.
    pub trace: Option<PathBuf>,
    /// Ends the run early.
    pub interrupt: Interrupt,
    /// Takes messages for the user.
    pub note: fn(&str),
}

impl Setup {
    /// The size of the picture when none is asked for.
    pub const DEFAULT_SIZE: UVec2 = UVec2::new(1280, 720);
}
