//! Writing a trace without ever making a frame wait.
//!
//! The frame only copies its record into a queue that was allocated at the start. A thread empties the queue ten times
//! a second and writes whole rows, so a killed process leaves a readable file that lacks well under a second.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, TrySendError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::FrameRecord;
use super::row_file::RowFile;
use crate::output::{Displaced, Draft, WriteError, unused_name};

/// Eight seconds of records and GPU times at 1,000 fps, for a disk that stalls.
const QUEUE_LENGTH: usize = 16_384;
const WRITE_PERIOD: Duration = Duration::from_millis(100);
/// How long a row is held back for its GPU time.
const GPU_PATIENCE: Duration = Duration::from_millis(600);

// The queue's slots are allocated once; boxing the record would allocate in every frame.
#[expect(clippy::large_enum_variant)]
enum Message {
    Frame(FrameRecord),
    GpuTime { frame: u64, gpu_ms: f64 },
}

/// A trace being recorded. Dropping it finishes the file, but only [`Self::finish`] reports a failure.
pub struct Recorder {
    path: PathBuf,
    queue: Option<SyncSender<Message>>,
    writer: Option<JoinHandle<Result<(), WriteError>>>,
    has_overflowed: bool,
}

impl Recorder {
    /// Records to `path`. A file that is already there gives way to the first rows, and comes back if a write fails.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let (file, draft) = RowFile::create(path)?;
        Self::start(path, file, draft)
    }

    /// Records to the first of `furlong-trace-1.csv`, `furlong-trace-2.csv`, … that `folder` does not hold.
    pub fn create_new(folder: &Path) -> Result<Self, WriteError> {
        Self::create(&unused_name(folder, "furlong-trace", "csv"))
    }

    /// As [`Self::create`], but a file that is already there stays until the caller commits the draft.
    pub fn create_beside(path: &Path) -> Result<(Self, Option<Draft>), WriteError> {
        let (file, draft) = RowFile::create(path)?;
        Ok((Self::start(path, file, None)?, draft))
    }

    fn start(path: &Path, file: RowFile, draft: Option<Draft>) -> Result<Self, WriteError> {
        let (queue, messages) = sync_channel(QUEUE_LENGTH);
        let writer = thread::Builder::new().name("trace".into()).spawn(move || write_rows(&messages, file, draft));
        let writer = writer.map_err(|cause| WriteError::new(path, cause))?;
        Ok(Self { path: path.to_owned(), queue: Some(queue), writer: Some(writer), has_overflowed: false })
    }

    /// The file being written.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds a row. It never waits and never allocates.
    pub fn record(&mut self, record: FrameRecord) {
        self.send(Message::Frame(record));
    }

    /// Fills in the GPU time of a recent row, which the GPU reports a few frames late.
    pub fn gpu_time(&mut self, frame: u64, gpu_ms: f64) {
        self.send(Message::GpuTime { frame, gpu_ms });
    }

    /// Says, once, that the recording has failed, as on a full disk. The file keeps every whole row up to then.
    pub fn check(&mut self) -> Result<(), WriteError> {
        if self.writer.as_ref().is_some_and(JoinHandle::is_finished) { self.stop() } else { Ok(()) }
    }

    /// Writes the remaining rows and closes the file.
    pub fn finish(mut self) -> Result<(), WriteError> {
        self.stop()
    }

    fn send(&mut self, message: Message) {
        if let Some(queue) = &self.queue
            && let Err(TrySendError::Full(_)) = queue.try_send(message)
        {
            // A trace with a hole in it would mislead, so it ends here.
            self.has_overflowed = true;
            self.queue = None;
        }
    }

    fn stop(&mut self) -> Result<(), WriteError> {
        self.queue = None;
        let Some(writer) = self.writer.take() else { return Ok(()) };
        writer.thread().unpark();
        writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        if self.has_overflowed {
            let cause = io::Error::new(io::ErrorKind::TimedOut, "the disk fell too far behind");
            return Err(WriteError::new(&self.path, cause));
        }
        Ok(())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

/// `draft` takes its place once the file has rows.
fn write_rows(messages: &Receiver<Message>, mut file: RowFile, mut draft: Option<Draft>) -> Result<(), WriteError> {
    let mut held = VecDeque::<(Instant, FrameRecord)>::new();
    let (mut origin, mut text, mut older) = (None, Vec::new(), None::<Displaced>);
    loop {
        let now = Instant::now();
        let is_over = loop {
            match messages.try_recv() {
                Ok(Message::Frame(record)) => held.push_back((now, record)),
                Ok(Message::GpuTime { frame, gpu_ms }) => {
                    if let Some((_, record)) = held.iter_mut().rfind(|(_, record)| record.frame == frame) {
                        record.gpu_ms = Some(gpu_ms);
                    }
                }
                Err(reason) => break reason == TryRecvError::Disconnected,
            }
        };
        text.clear();
        while let Some((_, record)) =
            held.pop_front_if(|(since, record)| is_over || record.gpu_ms.is_some() || now - *since >= GPU_PATIENCE)
        {
            let (first_frame, first_s) = *origin.get_or_insert((record.frame, record.wall_s));
            let (frame, wall_s) = (record.frame.saturating_sub(first_frame), record.wall_s - first_s);
            FrameRecord { frame, wall_s, ..record }.write_row(&mut text).expect("a Vec takes every byte");
        }
        if !text.is_empty() {
            if let Err(error) = file.append(&text) {
                return Err(if let Some(older) = older { older.restore(error) } else { error });
            }
            if let Some(draft) = draft.take() {
                older = Some(draft.displace()?);
            }
        }
        if is_over {
            return Ok(());
        }
        thread::park_timeout(WRITE_PERIOD);
    }
}
