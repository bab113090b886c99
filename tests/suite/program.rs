//! Runs the built program as a user would, and reads what it leaves behind.

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

/// The program with `arguments` (split at spaces), in `folder`, with no display.
pub fn furlong(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_furlong"));
    command.current_dir(folder).args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The same on a disk that is full once a file has `blocks` of 512 bytes. The shell's limit on file size stands in.
#[cfg(unix)]
pub fn furlong_on_small_disk(folder: &Path, blocks: u32, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.current_dir(folder).env("MESA_SHADER_CACHE_DISABLE", "true").env_remove("WAYLAND_DISPLAY");
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {arguments}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_furlong")]);
    shell
}

/// Runs a command that must succeed, and returns its standard output.
pub fn succeed(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The one error of a run that must have ended with `status`.
pub fn complaint(output: Output, status: i32) -> String {
    let messages = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{messages}");
    assert!(output.stdout.is_empty());
    // Drivers may have had their say first.
    let error = &messages[messages.rfind("error: ").unwrap_or_else(|| panic!("no error in {messages:?}"))..];
    assert_eq!(error.lines().count(), 1, "{messages}");
    error.to_owned()
}

/// The sorted names in `folder`, hidden ones included.
pub fn names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Waits for something that another process does. The deadline only turns a hang into a failure.
pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A row of a trace, read as a spreadsheet would and not by our own reader.
pub struct Row(HashMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap_or_else(|_| panic!("{column} is {:?}", self.text(column)))
    }

    pub fn point(&self, name: &str) -> glam::DVec3 {
        ["x", "y", "z"].map(|axis| self.number(&format!("{name}_{axis}"))).into()
    }
}

/// The rows of a trace so far, or `None` if it is missing or a row is cut short.
pub fn trace_rows(path: &Path) -> Option<Vec<Row>> {
    let text = std::fs::read_to_string(path).ok()?;
    let mut lines = text.strip_suffix('\n')?.lines().map(|line| line.split(',').map(str::to_owned).collect::<Vec<_>>());
    let header = lines.next()?;
    lines.map(|cells| (cells.len() == header.len()).then(|| Row(header.iter().cloned().zip(cells).collect()))).collect()
}
