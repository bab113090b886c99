//! Tests of `director`.
