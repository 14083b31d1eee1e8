//! MathML on one line.

use dom_query::NodeRef;

use crate::lines::one_line;
use crate::notation::{exponent, fraction, grouped, index};

pub fn write(node: NodeRef, text: &mut String) {
    let parts = || -> Vec<String> {
        let text_of = |part: &NodeRef| {
            let mut text = String::new();
            write(*part, &mut text);
            text
        };
        node.element_children().iter().map(text_of).collect()
    };
    let name = node.node_name().unwrap_or_default();
    let written = match &*name {
        "annotation" | "annotation-xml" | "mphantom" => String::new(),
        "mspace" => " ".to_owned(),
        // Invisible operators, such as the "times" in 2x.
        "mi" | "mn" | "mo" | "ms" => {
            one_line(&node.text().replace(|c| ('\u{2061}'..='\u{2064}').contains(&c), ""))
        }
        "mtext" => node.text().to_string(),
        "msqrt" => format!("√{}", grouped(&parts().concat())),
        "mfenced" => {
            format!("{}{}{}", node.attr_or("open", "("), parts().join(", "), node.attr_or("close", ")"))
        }
        "mtable" => parts().join("; "),
        "mtr" => parts().join(", "),
        "mfrac" | "mroot" | "msup" | "msub" | "munder" | "msubsup" | "munderover" => {
            match (&*name, &parts()[..]) {
                ("mfrac", [above, below]) => fraction(text, above, below),
                ("mroot", [base, degree]) => format!("{}√{}", exponent(degree), grouped(base)),
                ("msup", [base, above]) => format!("{base}{}", exponent(above)),
                (_, [base, below]) => format!("{base}{}", index(below)),
                (_, [base, below, above]) => format!("{base}{}{}", index(below), exponent(above)),
                (_, parts) => parts.join(" "),
            }
        }
        _ if node.first_element_child().is_none() => one_line(&node.text()),
        _ => return node.element_children().into_iter().for_each(|child| write(child, text)),
    };
    text.push_str(&written);
}
