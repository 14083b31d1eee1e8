use serde::{Deserialize, Serialize};

/// A switch that counts its flips. Of two versions of it, the greater has seen every state that the other has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Toggle(u32);

impl Toggle {
    pub fn is_on(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn set(&mut self, on: bool) {
        self.0 = self.0.wrapping_add(u32::from(on != self.is_on()));
    }
}
