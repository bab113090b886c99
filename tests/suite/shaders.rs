//! Tests of `shaders`.
