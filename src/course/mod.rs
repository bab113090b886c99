//! Distance and lane to a place in the world.
