//! Shots, cuts and lenses.
