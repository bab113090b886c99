//! Builds the venue and the runners, and poses them.
