const OPENERS: [&str; 2] = ["<think>", "<thinking>"];
const CLOSERS: [&str; 2] = ["</think>", "</thinking>"];

/// A reply's text as it arrives, without the reasoning that some models put in `<think>` tags.
#[derive(Default)]
pub struct Visible {
    text: String,
    /// The start of what may be a tag.
    held: String,
    thinking: bool,
    hidden_bytes: usize,
}

impl Visible {
    pub fn push(&mut self, chunk: &str) {
        let arrived = std::mem::take(&mut self.held) + chunk;
        let mut rest = arrived.as_str();
        while let Some(start) = rest.find('<') {
            self.take(&rest[..start]);
            rest = &rest[start..];
            let mut tags = OPENERS.iter().chain(&CLOSERS);
            let tag = tags.clone().find(|tag| rest.starts_with(**tag));
            match tag {
                None if tags.any(|tag| tag.starts_with(rest)) => return self.held = rest.to_owned(),
                Some(tag) if !self.is_within_json() => self.switch(tag),
                _ => self.take(tag.unwrap_or(&"<")),
            }
            rest = &rest[tag.map_or(1, |tag| tag.len())..];
        }
        self.take(rest);
    }

    /// A tag in a JSON string is a quotation from a page.
    fn is_within_json(&self) -> bool {
        self.text.starts_with('{') && !self.text.trim_end().ends_with('}')
    }

    fn switch(&mut self, tag: &str) {
        let closes = CLOSERS.contains(&tag);
        // Some chat templates write the opening tag themselves, so all that came before was reasoning.
        if closes && self.hidden_bytes == 0 {
            self.hidden_bytes = std::mem::take(&mut self.text).len();
        }
        self.hidden_bytes += tag.len();
        self.thinking = !closes;
    }

    fn take(&mut self, piece: &str) {
        if self.thinking {
            self.hidden_bytes += piece.len();
        } else {
            self.text.push_str(if self.text.is_empty() { piece.trim_start() } else { piece });
        }
    }

    /// Reasoning that the service sent apart from the text.
    pub fn hide(&mut self, reasoning: &str) {
        self.hidden_bytes += reasoning.len();
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn hidden_bytes(&self) -> usize {
        self.hidden_bytes
    }

    pub fn finish(mut self) -> String {
        let held = std::mem::take(&mut self.held);
        self.take(&held);
        self.text.trim_end().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reasoning_goes_wherever_the_chunks_break() {
        let cases = [
            ("<think>{\"a\": 0}</think>\n{\"a\": 1}", "{\"a\": 1}"),
            ("<think>never closed {\"a\": 0}", ""),
            ("opened by the template</think> Answer", "Answer"),
            ("Sure. <thinking>é</thinking>Yes", "Sure. Yes"),
            ("{\"a\": 1} <think>afterthought", "{\"a\": 1}"),
            ("{\"quote\": \"a </think> b\"}", "{\"quote\": \"a </think> b\"}"),
            ("1 < 2 <b> <thin", "1 < 2 <b> <thin"),
        ];
        for (reply, expected) in cases {
            for size in 1..=reply.len() {
                let mut visible = Visible::default();
                reply
                    .chars()
                    .collect::<Vec<_>>()
                    .chunks(size)
                    .for_each(|c| visible.push(&String::from_iter(c)));
                assert_eq!(visible.finish(), expected, "{reply} in chunks of {size}");
            }
        }
    }
}
