//! Writing a trace without ever making a frame wait.
//!
//! The frame only copies its record into a queue that was allocated at the start. A thread empties the queue ten times
//! a second and writes whole rows, so a killed process leaves a readable file that lacks well under a second.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, TrySendError, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempPath};

use super::FrameRecord;
use super::record::HEADER;

/// Eight seconds of records and GPU times at 1,000 fps, for a disk that stalls.
const QUEUE_LENGTH: usize = 16_384;
const WRITE_PERIOD: Duration = Duration::from_millis(100);
/// How long a row is held back for its GPU time.
const GPU_PATIENCE: Duration = Duration::from_millis(600);

/// Why a trace could not be started, or has stopped.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the trace {}: {cause}; {}", path.display(), remedy(cause))]
pub struct RecordError {
    path: PathBuf,
    cause: io::Error,
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => "free some space",
        io::ErrorKind::TimedOut => "record to a faster disk",
        _ => "choose a file in a folder that exists and can be written",
    }
}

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
    writer: Option<JoinHandle<io::Result<()>>>,
    has_overflowed: bool,
}

impl Recorder {
    /// Records to `path`. A file that is already there stays as it is until the first rows are safely written.
    pub fn create(path: &Path) -> Result<Self, RecordError> {
        Self::start(path.to_owned(), Output::replacing(path))
    }

    /// Records to the first of `furlong-trace-1.csv`, `furlong-trace-2.csv`, … that `folder` does not hold.
    pub fn create_new(folder: &Path) -> Result<Self, RecordError> {
        let mut number = 0_u64;
        loop {
            number += 1;
            let path = folder.join(format!("furlong-trace-{number}.csv"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                file => return Self::start(path, file.and_then(|file| Output::new(file, None))),
            }
        }
    }

    fn start(path: PathBuf, output: io::Result<Output>) -> Result<Self, RecordError> {
        let (queue, messages) = sync_channel(QUEUE_LENGTH);
        let spawn = |output| thread::Builder::new().name("trace".into()).spawn(move || write_rows(&messages, output));
        match output.and_then(spawn) {
            Ok(writer) => Ok(Self { path, queue: Some(queue), writer: Some(writer), has_overflowed: false }),
            Err(cause) => Err(RecordError { path, cause }),
        }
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
    pub fn check(&mut self) -> Result<(), RecordError> {
        if self.writer.as_ref().is_some_and(JoinHandle::is_finished) { self.stop() } else { Ok(()) }
    }

    /// Writes the remaining rows and closes the file.
    pub fn finish(mut self) -> Result<(), RecordError> {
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

    fn stop(&mut self) -> Result<(), RecordError> {
        self.queue = None;
        let Some(writer) = self.writer.take() else { return Ok(()) };
        writer.thread().unpark();
        let mut outcome = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        if self.has_overflowed {
            outcome = outcome.and(Err(io::Error::new(io::ErrorKind::TimedOut, "the disk fell too far behind")));
        }
        outcome.map_err(|cause| RecordError { path: self.path.clone(), cause })
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

fn write_rows(messages: &Receiver<Message>, mut output: Output) -> io::Result<()> {
    let mut held = VecDeque::<(Instant, FrameRecord)>::new();
    let (mut origin, mut text) = (None, Vec::new());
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
            FrameRecord { frame, wall_s, ..record }.write_row(&mut text)?;
        }
        output.append(&text)?;
        if is_over {
            return Ok(());
        }
        thread::park_timeout(WRITE_PERIOD);
    }
}

/// The file, which always ends with a whole row.
struct Output {
    file: File,
    whole_bytes: u64,
    /// The file's temporary name, and the older file whose place it takes once it has rows.
    replacement: Option<(TempPath, PathBuf)>,
}

impl Output {
    fn new(mut file: File, replacement: Option<(TempPath, PathBuf)>) -> io::Result<Self> {
        file.write_all(HEADER.as_bytes())?;
        Ok(Self { file, whole_bytes: HEADER.len() as u64, replacement })
    }

    fn replacing(path: &Path) -> io::Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() || metadata.len() == 0 {
            return Self::new(file, None);
        }
        let older = path.canonicalize()?;
        let (file, temporary) = NamedTempFile::new_in(older.parent().unwrap_or(&older))?.into_parts();
        file.set_permissions(metadata.permissions())?;
        Self::new(file, Some((temporary, older)))
    }

    fn append(&mut self, rows: &[u8]) -> io::Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        if let Err(error) = self.file.write_all(rows) {
            // A pipe cannot be cut back, and the write's error is the one that matters.
            let _ = self.file.set_len(self.whole_bytes);
            return Err(error);
        }
        self.whole_bytes += rows.len() as u64;
        self.replacement.take().map_or(Ok(()), |(temporary, older)| Ok(temporary.persist(older)?))
    }
}
