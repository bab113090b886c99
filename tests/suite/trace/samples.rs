//! Real captures, against FrameView's own summary and figures that were computed independently.

use std::path::PathBuf;

use furlong::table::{Error, Sheet};
use furlong::trace::{Capture, ReadOptions, Statistics};

use crate::support::assert_near;

fn folder() -> PathBuf {
    PathBuf::from(std::env::var_os("FURLONG_SAMPLES").expect("FURLONG_SAMPLES is set")).join("traces")
}

fn figures(path: PathBuf) -> Result<Statistics, Error> {
    Ok(Statistics::of(&Capture::read(Sheet::open(&folder().join(path))?, &ReadOptions::default())?))
}

#[test]
#[ignore = "needs FURLONG_SAMPLES"]
fn real_captures_give_their_known_figures() {
    for (name, frames, avg_fps, low_fps) in [
        ("frameview/robocop_Log.csv", 1382, 46.035, 38.948),
        ("capframex/cyberpunk.json", 5017, 73.466, 49.82),
        ("ocat/metro-exodus.csv", 2502, 98.557, 73.92),
        ("mangohud/0.6.8_glxgears_cap60.csv", 696, 59.404, 27.45),
        ("presentmon/test_case_5.csv", 258, 88.886, 82.40),
    ] {
        let figures = figures(name.into()).unwrap();
        assert_eq!(figures.frames, frames);
        assert_near(figures.avg_fps, avg_fps, 5e-4);
        assert_near(figures.low_1pct_fps, low_fps, 5e-3);
    }
    assert_near(figures("frameview/robocop_Log.csv".into()).unwrap().low_01pct_fps, 37.906, 5e-4);
    let composed = figures("presentmon/test_case_5.csv".into()).unwrap();
    assert_eq!((composed.process.as_deref(), composed.dropped), (Some("PresentBench.exe"), Some(84)));
    assert_near(composed.animation_error_p50_ms.unwrap(), 5.5, 0.05);
}

#[test]
#[ignore = "needs FURLONG_SAMPLES"]
fn every_log_opens_and_every_summary_is_named_as_one() {
    let files = folder().read_dir().unwrap().flat_map(|tool| tool.unwrap().path().read_dir().unwrap());
    let traces: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() != "txt").collect();
    assert!(traces.len() >= 14);
    for path in traces {
        let name = path.file_name().unwrap().to_string_lossy().to_lowercase();
        match figures(path) {
            Ok(figures) => assert!(!name.contains("summary") && figures.sampled == name.contains("sampled"), "{name}"),
            Err(error) => assert!(name.contains("summary") && error.to_string().contains("is a summary"), "{error}"),
        }
    }
}
