//! Frame records: writing, reading, statistics.
