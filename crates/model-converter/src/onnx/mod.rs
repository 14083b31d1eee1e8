//! Builds an ONNX graph. A value is known by its name.

mod proto;

use prost::Message;

use self::proto::{Attribute, Dimension, OperatorSet, Shape, TensorType, Type, ValueInfo};

/// The domain of the operators in `sourcebound-model-inference`.
const DOMAIN: &str = "sourcebound";

pub trait Element: Copy {
    /// Its number in `TensorProto.DataType`.
    const TYPE: i32;
    fn bytes(self) -> impl IntoIterator<Item = u8>;
}

macro_rules! elements {
    ($($element:ty = $number:literal),*) => {$(
        impl Element for $element {
            const TYPE: i32 = $number;
            fn bytes(self) -> impl IntoIterator<Item = u8> {
                self.to_le_bytes()
            }
        }
    )*};
}

elements!(f32 = 1, i8 = 3, i64 = 7);

pub fn float(name: &str, value: f32) -> Attribute {
    Attribute { name: name.into(), kind: 1, float: Some(value), ..Attribute::default() }
}

pub fn int(name: &str, value: usize) -> Attribute {
    Attribute { name: name.into(), kind: 2, int: Some(value as i64), ..Attribute::default() }
}

pub fn axes(axis: i64) -> Attribute {
    Attribute { name: "axes".into(), kind: 7, ints: vec![axis], ..Attribute::default() }
}

#[derive(Default)]
pub struct Graph(proto::Graph);

impl Graph {
    /// An input with one integer for each token.
    pub fn input(&mut self, name: &str) -> String {
        let tokens = Dimension { value: None, symbol: Some("tokens".into()) };
        self.0.input.push(value_info(name, i64::TYPE, vec![tokens]));
        name.into()
    }

    pub fn constant<T: Element>(&mut self, name: &str, shape: &[usize], values: &[T]) -> String {
        self.0.initializer.push(proto::Tensor {
            dims: shape.iter().map(|&size| size as i64).collect(),
            data_type: T::TYPE,
            name: name.into(),
            raw_data: values.iter().flat_map(|value| value.bytes()).collect(),
        });
        name.into()
    }

    pub fn standard(&mut self, operator: &str, inputs: &[&str], attributes: Vec<Attribute>) -> String {
        self.node("", operator, inputs, attributes)
    }

    pub fn custom(&mut self, operator: &str, inputs: &[&str], attributes: Vec<Attribute>) -> String {
        self.node(DOMAIN, operator, inputs, attributes)
    }

    fn node(&mut self, domain: &str, operator: &str, inputs: &[&str], attribute: Vec<Attribute>) -> String {
        let output = format!("{operator}_{}", self.0.node.len());
        self.0.node.push(proto::Node {
            input: inputs.iter().map(|&input| input.into()).collect(),
            output: vec![output.clone()],
            op_type: operator.into(),
            attribute,
            domain: domain.into(),
        });
        output
    }

    /// The file of a model whose `output` is one row of `width` floats.
    pub fn finish(mut self, output: &str, width: usize) -> Vec<u8> {
        let shape = [1, width as i64].map(|size| Dimension { value: Some(size), symbol: None });
        self.0.output.push(value_info(output, f32::TYPE, shape.into()));
        self.0.name = "encoder".into();
        let operator_sets = [("", 17), (DOMAIN, 1)];
        let model = proto::Model {
            ir_version: 8,
            producer_name: env!("CARGO_PKG_NAME").into(),
            graph: Some(self.0),
            opset_import: operator_sets
                .map(|(domain, version)| OperatorSet { domain: domain.into(), version })
                .into(),
        };
        model.encode_to_vec()
    }
}

fn value_info(name: &str, elem_type: i32, dim: Vec<Dimension>) -> ValueInfo {
    let tensor_type = Some(TensorType { elem_type, shape: Some(Shape { dim }) });
    ValueInfo { name: name.into(), kind: Some(Type { tensor_type }) }
}
