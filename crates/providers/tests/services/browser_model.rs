//! The browser's own model, as the page reports it. `e2e/browser-model.spec.ts` covers the page's side.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use futures::{StreamExt, future::join_all, stream};
use sourcebound_ports::{FailureKind as Kind, LanguageModel, Tier, async_trait};
use sourcebound_providers::{BrowserCall, BrowserEvent, BrowserLink, BrowserModel, Service};

use crate::rig::*;

/// Answers each call with the next events, and then stays silent.
struct Page {
    replies: RefCell<VecDeque<Vec<BrowserEvent>>>,
    calls: RefCell<Vec<BrowserCall>>,
}

#[async_trait(?Send)]
impl BrowserLink for Page {
    async fn call(&self, call: BrowserCall) -> stream::LocalBoxStream<'_, BrowserEvent> {
        self.calls.borrow_mut().push(call);
        let events = self.replies.borrow_mut().pop_front().unwrap_or_default();
        stream::iter(events).chain(stream::pending()).boxed_local()
    }
}

fn answering(replies: impl Into<VecDeque<Vec<BrowserEvent>>>) -> (Rig, BrowserModel, Rc<Page>) {
    let rig = Rig::new(Service::Browser);
    let page = Rc::new(Page { replies: RefCell::new(replies.into()), calls: RefCell::default() });
    let model = BrowserModel::new(page.clone(), rig.net.time.clone());
    (rig, model, page)
}

fn text(text: &str) -> BrowserEvent {
    BrowserEvent::Text(text.into())
}

fn threw(name: &str) -> BrowserEvent {
    BrowserEvent::Threw { name: name.into(), message: "Why".into() }
}

#[test]
fn a_reply_streams_in_and_the_context_is_asked_for_once() {
    let (rig, model, _) =
        answering([vec![BrowserEvent::Context(9216)], vec![text("Y"), text("es"), BrowserEvent::Done]]);
    assert_eq!([Tier::Small, Tier::Strong].map(|tier| rig.run(model.context_tokens(tier))), [9216; 2]);
    assert_eq!(rig.ask(&model, &request()).unwrap(), "Yes");
    assert_eq!((rig.streamed().as_str(), rig.spent()), ("Yes", (1, 4, 1, None)));
}

#[test]
fn a_schema_that_the_browser_does_not_support_is_left_out() {
    let (rig, model, page) =
        answering([vec![threw("NotSupportedError")], vec![text("{}"), BrowserEvent::Done]]);
    assert_eq!(rig.ask(&model, &request()).unwrap(), "{}");
    let call = |schema| BrowserCall::Prompt { system: "Rules".into(), user: "Question".into(), schema };
    assert_eq!(*page.calls.borrow(), [call(Some(schema())), call(None)]);
}

#[test]
fn each_way_of_failing_is_named() {
    let cases = [
        (vec![threw("QuotaExceededError")], Kind::ContextTooSmall, "context"),
        (vec![text("Half"), threw("NotReadableError")], Kind::Refused, "declined"),
        (vec![threw("UnknownError")], Kind::Model, "“Why”"),
        (vec![BrowserEvent::Missing], Kind::Model, "not on this device"),
        (vec![text(" "), BrowserEvent::Done], Kind::UnusableReply, "empty"),
        (vec![text("and on "); 100], Kind::UnusableReply, "past the room"),
    ];
    for (events, kind, words) in cases {
        let (rig, model, _) = answering([events]);
        assert_fails(rig.ask(&model, &request()), kind, words);
    }
}

#[test]
fn silence_is_waited_out_once() {
    let (rig, model, _) = answering([]);
    let request = request();
    for reply in rig.run(join_all([(); 2].map(|()| model.chat(&request, &|_| {})))) {
        assert_fails(reply, Kind::Timeout, "no answer");
    }
    assert_fails(rig.ask(&model, &request), Kind::Timeout, "no answer");
    assert_eq!(rig.seconds(), 180);
}

#[test]
fn the_command_line_says_that_it_has_none() {
    let rig = Rig::new(Service::Browser);
    assert_fails(rig.chat(), Kind::BadInput, "only in a browser");
    assert!(rig.sent("").is_empty());
}
