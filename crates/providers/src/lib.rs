//! Language-model and search services.
