//! The one way of a frame: [`advance`](Studio::advance), [`draw`](Studio::draw), [`log`](Studio::log).

use std::time::Instant;

use glam::UVec2;

use super::clock::Tick;
use super::log::Log;
use super::overlay::Overlay;
use super::photo::Photo;
use super::{Error, Show};
use crate::broadcast::Pane;
use crate::hud::{Action, Hud, Status};
use crate::render::{FrameStats, Gpu, Renderer, Settings, Target, View};
use crate::stage::{Quality, Stage};
use crate::trace::FrameRecord;

const MIN_ATLAS_PX: u32 = 2048;

/// The renderer's settings, and what the screen and the trace call them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub name: &'static str,
    pub settings: Settings,
}

impl From<Quality> for Level {
    fn from(quality: Quality) -> Self {
        Self { name: quality.name(), settings: quality.settings() }
    }
}

/// Who a frame is for.
pub(super) enum Audience<'a> {
    /// A file: the graphics have no controls, and depend on nothing but the broadcast.
    Recording,
    /// The same, for a picture that is no frame of the run and is not timed, such as a screenshot.
    Aside,
    /// Someone at a window, with what they have done since the last frame.
    Viewer(Box<egui::RawInput>, Status<'a>),
}

/// What came of drawing a frame.
pub(super) struct Drawn {
    pub stats: FrameStats,
    /// From the start of the frame until its commands were ready.
    pub before_submit_ms: f64,
    /// From the start of the frame until the queue had taken them.
    pub cpu_ms: f64,
    pub actions: Vec<Action>,
    /// What is left of egui's output after painting, if egui ran.
    pub overlay: Option<egui::FullOutput>,
}

pub(super) struct Studio {
    pub gpu: Gpu,
    pub show: Show,
    pub hud: Hud,
    pub log: Log,
    /// The present frame's row of the trace, filled in as the frame goes.
    pub record: FrameRecord,
    format: wgpu::TextureFormat,
    renderer: Renderer,
    level: Level,
    overlay: Overlay,
    photo: Option<Photo>,
    began: Instant,
    note: fn(&str),
}

impl Studio {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, show: Show, level: Level, note: fn(&str)) -> Self {
        let overlay = Overlay::new(gpu, format);
        let mut studio = Self {
            gpu: gpu.clone(),
            show,
            hud: Hud::new(overlay.context()),
            log: Log::new(gpu),
            record: FrameRecord::default(),
            format,
            renderer: Renderer::new(gpu, format, level.settings),
            level,
            overlay,
            photo: None,
            began: Instant::now(),
            note,
        };
        studio.prepare();
        studio
    }

    /// Puts another race on air, and returns the last one.
    pub fn replace_show(&mut self, show: Show) -> Show {
        self.photo = None;
        let last = std::mem::replace(&mut self.show, show);
        self.prepare();
        last
    }

    fn prepare(&mut self) {
        self.renderer.prepare(self.show.stage.scene());
        if let Some(missing_font) = self.hud.prepare(self.overlay.context(), self.show.broadcast.race()) {
            (self.note)(&missing_font);
        }
    }

    pub fn egui(&self) -> &egui::Context {
        self.overlay.context()
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn set_level(&mut self, level: Level) {
        self.level = level;
        self.renderer.set_settings(level.settings);
    }

    /// Has the driver compile all that the present level could ever draw, so that no later frame waits for it.
    pub fn warm_up(&mut self) {
        self.renderer.warm_up(self.show.stage.scene());
    }

    /// Starts a frame, and moves the broadcast on to it.
    pub fn advance(&mut self, tick: &Tick) {
        self.began = Instant::now();
        let broadcast = &mut self.show.broadcast;
        match &tick.replayed {
            Some(row) => broadcast.replay(row),
            None => broadcast.advance(tick.dt_s),
        }
        let frame_ms = tick.interval_s.map(|interval_s| interval_s * 1000.0);
        let wall_s = self.record.wall_s + tick.interval_s.unwrap_or(0.0);
        self.record = FrameRecord { wall_s, frame_ms, quality: self.level.name, ..Default::default() };
        broadcast.fill(&mut self.record);
        if let Some(frame_ms) = frame_ms {
            self.hud.record(frame_ms, broadcast);
        }
    }

    /// Draws the present moment and submits it. It does not wait for the GPU.
    pub fn draw(&mut self, target: &Target, audience: Audience) -> Result<Drawn, Error> {
        let graphics = self.hud.graphics_visible();
        let live = matches!(audience, Audience::Viewer(..));
        self.show.broadcast.set_picture(target.size.into(), graphics);
        self.expose_photo(target.size, Photo::slits_due(&self.show, live), live)?;

        let descriptor = wgpu::CommandEncoderDescriptor { label: Some("frame") };
        let mut encoder = self.gpu.device.create_command_encoder(&descriptor);
        let timed = !matches!(audience, Audience::Aside);
        if timed {
            self.log.begin_timing(&mut encoder);
        }
        let mut stats = FrameStats::default();
        for pane in self.show.broadcast.panes() {
            stats += draw_pane(&mut self.renderer, &mut self.show.stage, &mut encoder, &pane, target);
        }
        let mut actions = Vec::new();
        let overlay = (graphics || live).then(|| self.draw_graphics(&mut encoder, target, audience, &mut actions));
        if timed {
            self.log.end_timing(&mut encoder);
        }

        let before_submit_ms = milliseconds_since(self.began);
        self.gpu.queue.submit([encoder.finish()]);
        let cpu_ms = milliseconds_since(self.began);
        self.gpu.check()?;
        self.record.cpu_ms = Some(cpu_ms);
        Ok(Drawn { stats, before_submit_ms, cpu_ms, actions, overlay })
    }

    /// Ends the frame, drawn or not, with its row of the trace.
    pub fn log(&mut self) {
        self.log.push(&self.record);
    }

    /// Adds up to `slits` to the photo finish for a picture of `size`, if there is one to show.
    pub fn expose_photo(&mut self, size: UVec2, slits: usize, live: bool) -> Result<(), Error> {
        if slits == 0 || !self.hud.graphics_visible() {
            return Ok(());
        }
        if self.photo.is_none() {
            self.photo = Photo::new(&self.gpu, self.format, &mut self.overlay, &self.show, size, live)?;
        }
        let Some(photo) = self.photo.as_mut().filter(|photo| !photo.is_complete()) else { return Ok(()) };
        // A slit is too thin to be drawn at a lower resolution.
        self.renderer.set_settings(Settings { resolution_scale: 1.0, ..self.level.settings });
        let exposed = photo.expose(&self.gpu, &mut self.renderer, &mut self.show.stage, slits);
        self.renderer.set_settings(self.level.settings);
        // Even a paused window has to come back for the rest.
        self.overlay.context().request_repaint();
        Ok(exposed?)
    }

    fn draw_graphics(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        audience: Audience,
        actions: &mut Vec<Action>,
    ) -> egui::FullOutput {
        let (mut input, status) = match audience {
            Audience::Viewer(input, status) => (*input, status),
            Audience::Recording | Audience::Aside => (egui::RawInput::default(), Status::default()),
        };
        let context = self.overlay.context();
        let pixels_per_point = input.viewport().native_pixels_per_point.unwrap_or(1.0) * context.zoom_factor();
        let points = egui::Vec2::from(target.size.as_vec2().to_array()) / pixels_per_point;
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        // egui lets its atlas of glyphs grow to this size before clearing it, and a resized window adds to it quickly.
        let atlas_px = target.size.max_element().next_power_of_two().max(MIN_ATLAS_PX);
        input.max_texture_side = Some(atlas_px.min(self.gpu.device.limits().max_texture_dimension_2d) as usize);
        let photo = self.photo.as_ref().and(Some(Overlay::SHARED));
        let trace_file = self.log.path();
        let status = Status { quality: self.level.name, photo, trace_file: trace_file.as_deref(), ..status };

        let mut output = context.run_ui(input, |ui| actions.extend(self.hud.show(ui, &self.show.broadcast, &status)));
        self.overlay.paint(encoder, target, &mut output);
        output
    }
}

/// Poses the scene as one pane sees it, and draws it there.
pub(super) fn draw_pane(
    renderer: &mut Renderer,
    stage: &mut Stage,
    encoder: &mut wgpu::CommandEncoder,
    pane: &Pane,
    target: &Target,
) -> FrameStats {
    stage.pose(pane.race_s, pane.states, pane.strides);
    renderer.render(encoder, &View { scene: stage.scene(), camera: &pane.camera, viewport: pane.viewport }, target)
}

pub(super) fn milliseconds_since(moment: Instant) -> f64 {
    moment.elapsed().as_secs_f64() * 1000.0
}
