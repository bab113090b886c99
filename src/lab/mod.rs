//! Runs laws and integrators against the continuous solution.
