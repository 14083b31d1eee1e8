//! The event log of a check, and the report that it folds into.
