//! A saved setup: one versioned file.
