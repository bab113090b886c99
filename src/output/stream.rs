//! Destinations that are added to where they are, and never replaced.

use std::fs::File;
use std::io;
use std::path::Path;

use same_file::Handle;

/// Whether `path` is `-`, a pipe, a device, or a file that the shell has opened for us, as `/dev/stdout` may be.
pub fn is_stream(path: &Path) -> bool {
    let is_special = path.metadata().is_ok_and(|existing| !existing.is_file() && !existing.is_dir());
    is_special || path.starts_with("/dev/fd") || standard_stream(path).is_some()
}

/// Opens a stream to add to it.
pub fn open_stream(path: &Path) -> io::Result<File> {
    // Opened anew, a file would have a second position, and what is printed later would land on what we write.
    standard_stream(path).map_or_else(|| File::options().append(true).open(path), |ours| ours.as_file().try_clone())
}

fn standard_stream(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        return Handle::stdout().ok();
    }
    // Opening a pipe to look at it could wait for ever.
    let file = path.is_file().then(|| Handle::from_path(path).ok())??;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|ours| *ours == file)
}
