//! The trace that is being recorded, and the GPU's times, which reach it a few frames late.

use std::cell::{Ref, RefCell};
use std::path::Path;
use std::rc::Rc;

use crate::output::WriteError;
use crate::render::{Gpu, GpuTimer};
use crate::trace::{FrameRecord, Recorder};

/// Where a trace is while it is recorded. It is shared so that it can be finished when the process is ended for us.
pub(super) type TraceSlot = Rc<RefCell<Option<Recorder>>>;

pub(super) struct Log {
    gpu: Gpu,
    timer: Option<GpuTimer>,
    /// Timing costs a little, so without a trace it is done only on request.
    pub always_timed: bool,
    /// The latest GPU time to have arrived.
    pub gpu_ms: Option<f64>,
    /// The number of the present frame, traced or not.
    frame: u64,
    first_traced_frame: u64,
    pub trace: TraceSlot,
}

impl Log {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            timer: GpuTimer::new(gpu),
            always_timed: false,
            gpu_ms: None,
            frame: 0,
            first_traced_frame: 0,
            trace: TraceSlot::default(),
        }
    }

    pub fn start(&mut self, recorder: Recorder) {
        self.trace.replace(Some(recorder));
        self.first_traced_frame = self.frame;
    }

    /// The file that is being recorded.
    pub fn path(&self) -> Option<Ref<'_, Path>> {
        Ref::filter_map(self.trace.borrow(), |trace| trace.as_ref().map(Recorder::path)).ok()
    }

    fn wanted_timer(&mut self) -> Option<&mut GpuTimer> {
        self.timer.as_mut().filter(|_| self.always_timed || self.trace.borrow().is_some())
    }

    pub fn begin_timing(&mut self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(timer) = self.wanted_timer() {
            timer.begin(encoder);
        }
    }

    pub fn end_timing(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let frame = self.frame;
        if let Some(timer) = self.wanted_timer() {
            timer.end(encoder, frame);
        }
    }

    /// Ends the present frame.
    pub fn push(&mut self, record: &FrameRecord) {
        if let Some(trace) = &mut *self.trace.borrow_mut() {
            // Whoever reads a trace has nothing to step from in its first row.
            let cut = record.cut || self.frame == self.first_traced_frame;
            trace.record(FrameRecord { frame: self.frame, cut, ..*record });
        }
        self.frame += 1;
        self.collect();
    }

    fn collect(&mut self) {
        while let Some((frame, gpu_ms)) = self.timer.as_mut().and_then(GpuTimer::collect) {
            self.gpu_ms = gpu_ms;
            if let (Some(trace), Some(gpu_ms)) = (&mut *self.trace.borrow_mut(), gpu_ms) {
                trace.gpu_time(frame, gpu_ms);
            }
        }
    }

    /// Fails, and ends the trace, if its file can no longer be written.
    pub fn check(&mut self) -> Result<(), WriteError> {
        let mut trace = self.trace.borrow_mut();
        trace.as_mut().map_or(Ok(()), Recorder::check).inspect_err(|_| *trace = None)
    }

    /// Ends the trace, if there is one, and waits until its file is whole.
    pub fn stop(&mut self) -> Result<(), WriteError> {
        // On a lost device the last rows just go without their GPU times.
        if self.trace.borrow().is_some() && self.gpu.wait(None).is_ok() {
            self.collect();
        }
        self.trace.take().map_or(Ok(()), Recorder::finish)
    }
}
