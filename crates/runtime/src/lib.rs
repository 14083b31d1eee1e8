//! The engine in a Web Worker, with its browser adapters.
