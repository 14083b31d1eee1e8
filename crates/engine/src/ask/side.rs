use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_report::Side;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SideReply {
    For,
    Against,
    Context,
}

impl From<SideReply> for Side {
    fn from(side: SideReply) -> Self {
        match side {
            SideReply::For => Self::For,
            SideReply::Against => Self::Against,
            SideReply::Context => Self::Context,
        }
    }
}
