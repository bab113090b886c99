//! Tests of `camera`.
