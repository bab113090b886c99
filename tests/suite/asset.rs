//! Tests of `asset`.
