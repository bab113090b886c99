//! Animation, glTF in and out, people's own horses, and the export of a race.

mod animation;
mod export;
mod fixtures;
mod guest;
mod reading;
mod refusals;
mod samples;
mod writing;
