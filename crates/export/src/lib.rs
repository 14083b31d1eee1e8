//! A report in the formats that people publish and share.
