//! What can be wrong with a model, and how large one may be.

use std::fmt;
use std::path::PathBuf;

/// Why a model could not be read or written. The messages do not name the model's own file: the caller knows it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The model's own file could not be read.
    #[error("{0}")]
    Io(std::io::Error),
    /// The file is of some other kind.
    #[error("this is not a glTF 2.0 model; export it as .glb or .gltf")]
    NotGltf,
    /// A file holds less than the model says that it does.
    #[error("{what} is cut short: it has {found} of {expected} bytes; copy or export the model again")]
    Truncated {
        /// The file or buffer.
        what: String,
        /// Bytes present.
        found: u64,
        /// Bytes declared.
        expected: u64,
    },
    /// The model breaks the glTF specification.
    #[error("{0}; export the model again")]
    Invalid(String),
    /// The model is compressed with Draco.
    #[error("it is Draco-compressed, which is not supported; export it with no compression, or with meshopt")]
    Draco,
    /// The model cannot be shown without an extension that is not implemented.
    #[error("it needs the glTF extension {0:?}, which is not supported; export it without")]
    Extension(String),
    /// A buffer or texture that the model refers to could not be read.
    #[error("it needs {path:?}, which cannot be read: {cause}; put that file back, or export the model as one .glb")]
    Missing {
        /// Where the file was looked for.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The model refers to something outside its own folder.
    #[error("it refers to {0:?}, which is not in its own folder; export the model as one .glb")]
    Outside(String),
    /// A texture could not be decoded or encoded.
    #[error("image {index} is not a usable PNG or JPEG: {cause}")]
    Image {
        /// Its place in the model's list of images.
        index: usize,
        /// What the codec said.
        cause: image::ImageError,
    },
    /// There is nothing to draw.
    #[error("its scene has no triangles; export it with its mesh")]
    Empty,
    /// The model is too large.
    #[error("it is past the limit of {0}; simplify the model")]
    Limit(Limit),
    /// The container's lengths have 32 bits.
    #[error("it is larger than the 4 GB that a .glb can hold")]
    TooLargeToWrite,
}

pub(super) type Result<T> = std::result::Result<T, Error>;

pub(super) fn invalid(problem: impl fmt::Display) -> Error {
    Error::Invalid(problem.to_string())
}

/// A bound on a model. Each is checked against what the file claims, before memory is set aside for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The model's file together with its buffers and textures.
    FileBytes,
    /// Geometry, keys and pixels once they are decompressed.
    UnpackedBytes,
    /// Objects and list entries in the JSON.
    JsonValues,
    /// Triangles in the scene, each use of a mesh counted.
    Triangles,
    /// Vertices, indices or keys in one accessor.
    Elements,
    /// Joints, with the animated nodes and the ancestors of both.
    Joints,
    /// Width or height of a texture.
    TextureSide,
}

impl Limit {
    /// The largest amount that is accepted.
    pub const fn max(self) -> u64 {
        match self {
            Self::FileBytes => 256 << 20,
            Self::UnpackedBytes => 512 << 20,
            Self::JsonValues | Self::Triangles => 2_000_000,
            Self::Elements => 3 * Self::Triangles.max(),
            Self::Joints => 1024,
            Self::TextureSide => 8192,
        }
    }

    pub(super) fn check(self, amount: u64) -> Result<()> {
        if amount <= self.max() { Ok(()) } else { Err(Error::Limit(self)) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let max = self.max();
        match self {
            Self::FileBytes => write!(f, "{} MB", max >> 20),
            Self::UnpackedBytes => write!(f, "{} MB of unpacked geometry, keys and textures", max >> 20),
            Self::JsonValues => write!(f, "{} million values in its JSON", max / 1_000_000),
            Self::Triangles => write!(f, "{} million triangles", max / 1_000_000),
            Self::Elements => write!(f, "{} million vertices or keys in one list", max / 1_000_000),
            Self::Joints => write!(f, "{max} joints"),
            Self::TextureSide => write!(f, "{max} pixels along a side of a texture"),
        }
    }
}
