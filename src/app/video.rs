//! A span of the broadcast as video.
//!
//! Three things go on at once: the GPU draws a frame, the one before it is copied out, and ffmpeg encodes those before
//! that. The video's own rate is always even. When other frame times drive the clock, each video frame shows the latest
//! frame that they have produced, as a monitor would.

use std::ops::Range;

use super::clock::Tick;
use super::ffmpeg::{Encoder, Encoding};
use super::studio::Audience;
use super::{Error, Take, VideoFormat};
use crate::motion::INSTANT_S;
use crate::output::StagedFile;

/// A GIF's colours are chosen from one frame in this many seconds, up to a limit.
const PALETTE_EVERY_S: f64 = 2.0;
const MAX_PALETTE_FRAMES: usize = 48;

impl Take {
    /// Writes `span_s` as video, at one frame for each of the broadcast's steps. `progress` hears the share done.
    pub fn video(
        mut self,
        span_s: Range<f64>,
        format: VideoFormat,
        file: StagedFile,
        progress: impl Fn(f64),
    ) -> Result<(), Error> {
        let (step_s, length_s) = (self.broadcast().options().step_s, span_s.end - span_s.start);
        let palette_frames = match format {
            VideoFormat::Gif => ((length_s / PALETTE_EVERY_S).ceil() as usize).clamp(1, MAX_PALETTE_FRAMES),
            VideoFormat::Mp4 | VideoFormat::Webm => 0,
        };
        let size = self.offscreen.target().size.into();
        let mut encoder =
            Encoder::start(Encoding { format, size, fps: 1.0 / step_s, palette_frames }, file, &self.interrupt)?;

        for sample in 0..palette_frames {
            self.studio.show.broadcast.seek(span_s.start + length_s * (sample as f64 + 0.5) / palette_frames as f64);
            self.studio.advance(&Tick::STANDING);
            self.draw(Audience::Aside)?;
            self.pass_on(&mut encoder)?;
        }
        self.studio.show.broadcast.seek(self.broadcast().span_s().start);

        self.start(span_s.clone())?;
        let is_to_the_end = span_s.end >= self.broadcast().span_s().end;
        // How far the video is ahead of the broadcast's latest frame, and whether that frame has been drawn.
        let (mut ahead_s, mut drawn) = (0.0, false);
        'video: loop {
            if !std::mem::replace(&mut drawn, true) {
                self.draw(Audience::Recording)?;
                self.studio.log();
            }
            self.pass_on(&mut encoder)?;
            self.studio.log.check()?;
            progress((self.broadcast().time_s() - span_s.start) / length_s);

            ahead_s += step_s;
            while self.clock.next_interval_s() <= ahead_s + INSTANT_S {
                if !std::mem::replace(&mut drawn, false) {
                    self.studio.log();
                }
                ahead_s -= self.clock.next_interval_s();
                self.step();
                // The viewer who made a trace may have been to the end and back.
                if self.studio.has_reached(span_s.end) && !(is_to_the_end && self.clock.is_replaying()) {
                    break 'video;
                }
            }
        }
        self.encode_oldest(&mut encoder)?;
        self.close(|| encoder.finish())
    }

    /// Queues the picture for reading, and encodes the one before it while the GPU is busy with this one.
    fn pass_on(&mut self, encoder: &mut Encoder) -> Result<(), Error> {
        self.offscreen.queue_read();
        if self.offscreen.queued_reads() > 1 { self.encode_oldest(encoder) } else { Ok(()) }
    }

    fn encode_oldest(&mut self, encoder: &mut Encoder) -> Result<(), Error> {
        encoder.push(|bytes| Ok(self.offscreen.read_with(|frame| frame.rows().for_each(|row| bytes.extend(row)))?))
    }
}
