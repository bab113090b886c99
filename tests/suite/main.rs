//! Every integration test, in one binary because each binary is slow to link.

mod asset;
mod camera;
mod director;
mod lab;
mod layers;
mod model;
mod race;
mod render;
mod runner;
mod table;
mod trace;
mod window;
