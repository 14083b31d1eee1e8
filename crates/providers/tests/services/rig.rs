//! A scripted network, and a clock that jumps to the next alarm whenever nothing else can happen.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    future::{pending, poll_fn},
    pin::pin,
    rc::Rc,
    task::{Context, Poll, Waker},
    time::Duration,
};

use futures::{StreamExt, stream};
use serde_json::{Value, json};
use sourcebound_ports::*;
use sourcebound_providers::{Answer, Connections, Probe, Role, Service};

pub const KEY: &str = "sk-test-0123456789abcdef";
pub const ORIGIN: &str = "https://desk.example";
/// Thursday 1 January 2026, 00:00 UTC.
const START: Timestamp = Timestamp::constant(1_767_225_600, 0);

#[derive(Default)]
pub struct Time {
    elapsed: Cell<Duration>,
    next_alarm: Cell<Option<Duration>>,
}

#[async_trait(?Send)]
impl Clock for Time {
    fn now(&self) -> Timestamp {
        START + self.elapsed.get()
    }

    async fn sleep(&self, duration: Duration) {
        let alarm = self.elapsed.get() + duration;
        poll_fn(|_| {
            if self.elapsed.get() >= alarm {
                return Poll::Ready(());
            }
            self.next_alarm.set(Some(self.next_alarm.get().map_or(alarm, |other| other.min(alarm))));
            Poll::Pending
        })
        .await;
    }
}

/// What follows a reply's body.
#[derive(Clone, Default)]
pub enum Then {
    #[default]
    End,
    Die,
    Hang,
    /// This text, once a second, for ever.
    Repeat(String),
}

#[derive(Clone, Default)]
pub struct Scripted {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
    pub then: Then,
    pub redirected_to: Option<&'static str>,
    pub no_answer: Option<FailureKind>,
}

impl Scripted {
    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    pub fn then(self, then: Then) -> Self {
        Self { then, ..self }
    }
}

pub fn typed(content_type: &str, body: &str) -> Scripted {
    Scripted { status: 200, body: body.into(), ..Scripted::default() }.header("content-type", content_type)
}

pub fn ok(body: Value) -> Scripted {
    status(200, body)
}

pub fn status(status: u16, body: Value) -> Scripted {
    Scripted { status, ..typed("application/json", &body.to_string()) }
}

pub fn sse(events: &[Value]) -> Scripted {
    let data =
        |event: &Value| format!("data: {}\n\n", event.as_str().map_or(event.to_string(), str::to_owned));
    typed("text/event-stream; charset=utf-8", &events.iter().map(data).collect::<String>())
}

/// `Timeout` stands for a server that takes the request and never answers.
pub fn no_answer(kind: FailureKind) -> Scripted {
    Scripted { no_answer: Some(kind), ..Scripted::default() }
}

pub fn completion(content: &str, finish_reason: &str) -> Scripted {
    ok(json!({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}))
}

pub fn delta(content: &str) -> Value {
    json!({"choices": [{"delta": {"content": content}, "finish_reason": null}]})
}

pub struct Net {
    pub time: Rc<Time>,
    pub host: RefCell<Host>,
    routes: RefCell<Vec<(&'static str, VecDeque<Scripted>)>>,
    sent: RefCell<Vec<HttpRequest>>,
}

#[async_trait(?Send)]
impl Http for Net {
    fn host(&self) -> Host {
        self.host.borrow().clone()
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, Failure> {
        self.sent.borrow_mut().push(request.clone());
        let reply = match self.routes.borrow_mut().iter_mut().find(|(part, _)| request.url.contains(part)) {
            Some((_, replies)) if replies.len() > 1 => replies.pop_front().unwrap(),
            Some((_, replies)) => replies[0].clone(),
            None => status(404, json!({})),
        };
        let failure = |kind| Failure::new(kind, "No answer.", "");
        match reply.no_answer {
            Some(FailureKind::Timeout) => pending().await,
            Some(kind) => return Err(failure(kind)),
            None => {}
        }
        // Small chunks break lines and characters, as a network does.
        let chunks: Vec<_> = reply.body.as_bytes().chunks(7).map(|chunk| Ok(chunk.to_vec())).collect();
        let time = self.time.clone();
        let rest = match reply.then {
            Then::End => stream::empty().boxed_local(),
            Then::Die => stream::iter([Err(failure(FailureKind::Unreachable))]).boxed_local(),
            Then::Hang => stream::pending().boxed_local(),
            Then::Repeat(text) => stream::repeat((time, text))
                .then(|(time, text)| async move {
                    time.sleep(Duration::from_secs(1)).await;
                    Ok(text.into_bytes())
                })
                .boxed_local(),
        };
        let url = reply.redirected_to.map_or(request.url, str::to_owned);
        let body = stream::iter(chunks).chain(rest).boxed_local();
        Ok(HttpResponse { status: reply.status, url, headers: reply.headers, body })
    }
}

/// Gives a file's text back after its content type.
struct Echo;

#[async_trait(?Send)]
impl Extractor for Echo {
    async fn extract(&self, file: RawFile) -> Result<Document, Failure> {
        let text = format!("[{}] {}", file.content_type, String::from_utf8(file.bytes).unwrap());
        Ok(Document { url: file.url, text, ..Document::default() })
    }
}

pub struct Rig {
    pub connections: Connections,
    pub net: Rc<Net>,
    pub notices: RefCell<Vec<ChatNotice>>,
    service: Service,
}

impl Rig {
    /// One service, switched on, with a key and the model "m".
    pub fn new(service: Service) -> Self {
        let mut connections = Connections::none();
        connections.set_on(service, true);
        connections.edit(service).model = "m".into();
        if service.preset().address.is_empty() {
            connections.edit(service).address = "https://own.example/v1".into();
        }
        if service.key_variable().is_some() {
            connections.set_key(service, KEY);
        }
        let host = RefCell::new(Host::WebPage { origin: ORIGIN.into() });
        let net = Net { time: Rc::default(), host, routes: RefCell::default(), sent: RefCell::default() };
        Self { connections, net: Rc::new(net), notices: RefCell::default(), service }
    }

    /// Answers addresses that hold `part` with these replies in turn. The last one repeats.
    pub fn on(self, part: &'static str, replies: impl IntoIterator<Item = Scripted>) -> Self {
        self.net.routes.borrow_mut().push((part, replies.into_iter().collect()));
        self
    }

    pub fn run<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        loop {
            if let Poll::Ready(output) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return output;
            }
            let Some(alarm) = self.net.time.next_alarm.take() else { panic!("it would wait for ever") };
            self.net.time.elapsed.set(alarm);
        }
    }

    pub fn seconds(&self) -> u64 {
        self.net.time.elapsed.get().as_secs()
    }

    pub fn sent(&self, part: &str) -> Vec<HttpRequest> {
        self.net.sent.borrow().iter().filter(|request| request.url.contains(part)).cloned().collect()
    }

    pub fn bodies(&self, part: &str) -> Vec<Value> {
        self.sent(part)
            .iter()
            .map(|request| serde_json::from_str(request.body.as_ref().unwrap()).unwrap())
            .collect()
    }

    /// The last request as its address and then its headers, one a line.
    pub fn head(&self) -> String {
        let request = self.sent("").pop().unwrap();
        let headers = request.headers.iter().filter(|(name, _)| name != "content-type");
        headers
            .fold(request.url.clone(), |head, (name, value)| format!("{head}\n{name}: {value}"))
            .replace(KEY, "KEY")
    }

    pub fn model(&self) -> Rc<dyn LanguageModel> {
        sourcebound_providers::language_model(&self.connections, self.net.clone(), self.net.time.clone())
            .unwrap()
    }

    pub fn ask(&self, model: &dyn LanguageModel, request: &ChatRequest) -> Result<String, Failure> {
        self.run(model.chat(request, &|notice| self.notices.borrow_mut().push(notice)))
    }

    pub fn chat(&self) -> Result<String, Failure> {
        self.ask(&*self.model(), &request())
    }

    /// The text that a reader of the stream is left with.
    pub fn streamed(&self) -> String {
        self.notices.borrow().iter().fold(String::new(), |shown, notice| match notice {
            ChatNotice::Text(text) => shown + text,
            ChatNotice::Retrying { .. } => String::new(),
            _ => shown,
        })
    }

    /// Calls, tokens in, tokens out and dollars.
    pub fn spent(&self) -> (u32, u64, u64, Option<f64>) {
        let mut total = Usage::default();
        for notice in self.notices.borrow().iter() {
            if let ChatNotice::Spent(usage) = notice {
                total += *usage;
            }
        }
        (total.calls, total.input_tokens, total.output_tokens, total.dollars)
    }

    pub fn searcher(&self) -> Rc<dyn Search> {
        assert_eq!(self.service.role(), Role::Search);
        let (http, clock) = (self.net.clone(), self.net.time.clone());
        sourcebound_providers::searches(&self.connections, http, clock, Rc::new(Echo)).remove(0)
    }

    pub fn search(&self, text: &str) -> Result<Vec<Hit>, Failure> {
        self.run(self.searcher().search(&query(text)))
    }

    pub fn read_hit(&self, hit: &Hit) -> Result<Document, Failure> {
        self.run(self.searcher().read(hit, "en"))
    }

    pub fn read(&self, url: &str) -> Result<Document, Failure> {
        let (http, clock) = (self.net.clone(), self.net.time.clone());
        self.run(sourcebound_providers::page_reader(&self.connections, http, clock, Rc::new(Echo)).read(url))
    }

    pub fn run_probe(&self, probe: Probe) -> Result<Answer, Failure> {
        self.run(sourcebound_providers::run_probe(
            &self.connections,
            probe,
            self.net.clone(),
            self.net.time.clone(),
        ))
    }
}

pub fn schema() -> Value {
    json!({"type": "object", "properties": {"a": {"type": "string"}}, "required": ["a"], "additionalProperties": false})
}

pub fn request() -> ChatRequest {
    let (system, user) = ("Rules".into(), "Question".into());
    ChatRequest { agent: "judge", tier: Tier::Small, system, user, schema: Some(schema()), reply_tokens: 10 }
}

pub fn query(text: &str) -> SearchQuery {
    SearchQuery { text: text.into(), language: "en".into(), limit: 3, published_by: None }
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(outcome: Result<T, Failure>, kind: FailureKind, words: &str) {
    let failure = outcome.unwrap_err();
    assert!(failure.kind == kind && failure.to_string().contains(words), "{failure:?}");
    assert!(!failure.to_string().contains(KEY), "{failure:?}");
}
