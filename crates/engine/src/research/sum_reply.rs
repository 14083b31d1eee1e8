//! How the classifier sets out a sum, in names that tell a model the order of its figures.

use schemars::JsonSchema;
use serde::Deserialize;
use sourcebound_report::{Operation, Sum};

#[derive(Deserialize, JsonSchema)]
pub struct SumReply {
    operation: OperationReply,
    #[schemars(length(min = 2, max = 8))]
    figures: Vec<f64>,
    result: f64,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum OperationReply {
    Sum,
    FirstMinusSecond,
    Product,
    FirstOverSecond,
    FirstAsPercentOfSecond,
    PercentChangeFirstToSecond,
}

impl From<SumReply> for Sum {
    fn from(SumReply { operation, figures, result }: SumReply) -> Self {
        let operation = match operation {
            OperationReply::Sum => Operation::Total,
            OperationReply::FirstMinusSecond => Operation::Difference,
            OperationReply::Product => Operation::Product,
            OperationReply::FirstOverSecond => Operation::Quotient,
            OperationReply::FirstAsPercentOfSecond => Operation::Share,
            OperationReply::PercentChangeFirstToSecond => Operation::Change,
        };
        Self { operation, figures, result }
    }
}
