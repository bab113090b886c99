//! Nodes, geometry, materials, lights, camera and skins.
