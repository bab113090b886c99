//! A scene and a camera in, pixels out.
