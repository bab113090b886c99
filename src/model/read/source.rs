//! Where a model's bytes come from: its binary chunk, `data:` URIs, and files in its own folder.
//!
//! Buffers are fetched and views decompressed on first use, and all of it is counted against the limits.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use gltf::json::{self, Index};

use super::compression::{BEST_RATIO, Compressed};
use super::document::{Document, item};
use crate::model::error::{Error, Limit, Result, invalid};

/// What even the smallest file may unpack to: enough for a 4,096-pixel texture of one colour, or for the longest list
/// of positions before the buffer that holds it has been fetched and counted.
const UNPACKED_FROM_ANY_FILE: u64 = 96 << 20;

pub struct Source<'a> {
    pub document: Document,
    binary_chunk: Option<Cow<'a, [u8]>>,
    folder: Option<&'a Path>,
    buffers: Vec<OnceCell<Vec<u8>>>,
    decompressed_views: Vec<OnceCell<Vec<u8>>>,
    file_bytes: Cell<u64>,
    unpacked_bytes: Cell<u64>,
}

impl<'a> Source<'a> {
    /// With no `folder`, the model must be self-contained.
    pub fn new(bytes: &'a [u8], folder: Option<&'a Path>) -> Result<Self> {
        Limit::FileBytes.check(bytes.len() as u64)?;
        let (document, binary_chunk) = Document::parse(bytes)?;
        Ok(Self {
            buffers: vec![OnceCell::new(); document.buffers.len()],
            decompressed_views: vec![OnceCell::new(); document.buffer_views.len()],
            document,
            binary_chunk,
            folder,
            file_bytes: Cell::new(bytes.len() as u64),
            unpacked_bytes: Cell::new(0),
        })
    }

    /// Accounts for `count` items that are about to be allocated, or refuses them.
    pub fn reserve(&self, count: u64, bytes_each: usize) -> Result<usize> {
        self.unpacked_bytes.set(self.unpacked_bytes.get().saturating_add(count.saturating_mul(bytes_each as u64)));
        Limit::UnpackedBytes.check(self.unpacked_bytes.get())?;
        if self.unpacked_bytes.get() > UNPACKED_FROM_ANY_FILE + BEST_RATIO as u64 * self.file_bytes.get() {
            return Err(invalid("it claims far more geometry, keys or pixels than a file of its size can hold"));
        }
        Ok(count as usize)
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = match Compressed::of(view)? {
            None => self.range(view.buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0)?,
            Some(packed) => cached(&self.decompressed_views[index.value()], || {
                self.reserve(packed.count.into(), packed.byte_stride.into())?;
                let bytes = self.range(packed.buffer, packed.byte_offset, packed.byte_length)?;
                packed.decode(bytes).ok_or_else(|| invalid(format!("compressed buffer view {index} is damaged")))
            })?,
        };
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    fn range(&self, index: Index<json::Buffer>, offset: u64, length: u64) -> Result<&[u8]> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        Limit::FileBytes.check(buffer.byte_length.0)?;
        let bytes = match (&buffer.uri, &self.binary_chunk) {
            (Some(uri), _) => cached(&self.buffers[index.value()], || self.fetch(uri))?,
            (None, Some(chunk)) if index.value() == 0 => chunk,
            (None, _) => return Err(invalid(format!("buffer {index} has no data"))),
        };
        let (found, expected) = (bytes.len() as u64, buffer.byte_length.0);
        if found < expected {
            let what = match &buffer.uri {
                Some(uri) if !uri.starts_with("data:") => format!("its buffer {uri:?}"),
                _ => format!("buffer {index}"),
            };
            return Err(Error::Truncated { what, found, expected });
        }
        match offset.checked_add(length) {
            Some(end) if end <= found => Ok(&bytes[offset as usize..end as usize]),
            _ => Err(invalid(format!("a view runs past the end of buffer {index}"))),
        }
    }

    /// Every file in its folder that the model names, whether it is read or not.
    pub fn files(&self) -> Vec<PathBuf> {
        let buffers = self.document.buffers.iter().map(|buffer| &buffer.uri);
        let images = self.document.images.iter().map(|image| &image.uri);
        buffers.chain(images).flatten().filter_map(|uri| self.path_of(uri)).collect()
    }

    /// `None` for a URI with a scheme, and for a path that does not lead down from the model's folder.
    fn path_of(&self, uri: &str) -> Option<PathBuf> {
        let folder = self.folder.filter(|_| !uri.contains(':'))?;
        // Exporters on Windows write backslashes.
        let name = PathBuf::from(percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"));
        name.components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
            .then(|| folder.join(name))
    }

    /// The bytes that a URI stands for.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        if let Some(data) = uri.strip_prefix("data:") {
            let decoded = data.split_once(";base64,").and_then(|(_, text)| {
                base64::engine::general_purpose::STANDARD_NO_PAD.decode(text.trim_end_matches('=')).ok()
            });
            return decoded.ok_or_else(|| invalid("its embedded data is not base64"));
        }
        let outside = || Error::Outside(uri.into());
        let (folder, path) = self.folder.zip(self.path_of(uri)).ok_or_else(outside)?;
        let missing = |cause| Error::Missing { path: path.clone(), cause };
        // A symbolic link may still lead out.
        let real_path = path.canonicalize().map_err(missing)?;
        if !real_path.starts_with(folder.canonicalize().map_err(missing)?) {
            return Err(outside());
        }
        let bytes = read_file(&real_path, self.file_bytes.get(), missing)?;
        self.file_bytes.set(self.file_bytes.get() + bytes.len() as u64);
        Ok(bytes)
    }
}

/// Reads a file, unless it would take a model of `bytes_so_far` past the limit.
pub fn read_file(path: &Path, bytes_so_far: u64, failed: impl Fn(io::Error) -> Error) -> Result<Vec<u8>> {
    let metadata = path.metadata().map_err(&failed)?;
    // Opening a named pipe would wait for ever.
    if !metadata.is_file() {
        return Err(failed(io::Error::other("it is not a file")));
    }
    Limit::FileBytes.check(bytes_so_far.saturating_add(metadata.len()))?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes)).map_err(failed)?;
    Ok(bytes)
}

fn cached(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    match cell.get() {
        Some(bytes) => Ok(bytes),
        None => make().map(|bytes| cell.get_or_init(|| bytes).as_slice()),
    }
}
