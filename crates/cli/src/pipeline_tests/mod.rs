//! What the engine makes of the real on-device models' judgements. Its control flow is tested in its own crate.

mod audit_text;
#[path = "../../../engine/tests/flow/desk/mod.rs"]
#[allow(dead_code, reason = "the engine's own tests use the rest")]
mod desk;
mod no_key;
mod verdicts;

use std::sync::LazyLock;

use desk::*;

use crate::models::LocalModels;

fn models() -> LocalModels {
    static MODELS: LazyLock<LocalModels> = LazyLock::new(|| LocalModels::open().unwrap());
    MODELS.clone()
}
