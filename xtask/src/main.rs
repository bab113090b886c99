//! Builds the assets.
fn main(){}
