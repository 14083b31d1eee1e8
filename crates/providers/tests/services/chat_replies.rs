//! Replies that arrive but cannot be used as they are.

use serde_json::json;
use sourcebound_ports::FailureKind::{self, ContextTooSmall, Refused, Timeout, UnusableReply};
use sourcebound_providers::Service;

use crate::rig::*;

fn replying(replies: impl IntoIterator<Item = Scripted>) -> Rig {
    Rig::new(Service::OpenAiStyle).on("/chat", replies)
}

#[test]
fn reasoning_is_never_shown_or_returned() {
    let tagged = ["<thi", "nk>{\"a\": \"no\"}</th", "ink>Yes"];
    let opened_by_the_template = ["Let me see", "</think>", "Yes"];
    for [a, b, c] in [tagged, opened_by_the_template] {
        let rig = replying([sse(&[delta(a), delta(b), delta(c), "[DONE]".into()])]);
        assert_eq!((rig.chat().unwrap().as_str(), rig.streamed().as_str()), ("Yes", "Yes"));
    }
}

#[test]
fn reasoning_that_never_closes_is_no_answer() {
    assert_fails(
        replying([completion("<think>{\"a\": \"maybe\"}", "stop")]).chat(),
        UnusableReply,
        "no answer",
    );
}

#[test]
fn a_reply_cut_by_its_reasoning_gets_more_room_once_and_for_all() {
    let rig = replying([completion("<think>Let me", "length"), completion("Yes", "stop")]);
    let model = rig.model();
    for _ in 0..2 {
        assert_eq!(rig.ask(&*model, &request()).unwrap(), "Yes");
    }
    let limits: Vec<_> = rig.bodies("/chat").iter().map(|body| body["max_tokens"].clone()).collect();
    assert_eq!((limits, rig.spent().0), (vec![10.into(), 16_010.into(), 16_010.into()], 3));
}

#[test]
fn a_cut_reply_is_never_returned() {
    for (content, attempts) in [("{\"a\": \"a long answer that", 1), ("", 2)] {
        let rig = replying([completion(content, "length")]);
        assert_fails(rig.chat(), UnusableReply, "token limit");
        assert_eq!(rig.spent().0, attempts);
    }
}

#[test]
fn each_format_has_its_way_to_refuse_or_stop_short() {
    let anthropic =
        |reason| json!({"content": [{"type": "text", "text": "Half of an answer"}], "stop_reason": reason});
    let gemini =
        |reason| json!({"candidates": [{"content": {"parts": [{"text": "Half"}]}, "finishReason": reason}]});
    let refusal = json!({"choices": [{"message": {"content": null, "refusal": "I will not."}, "finish_reason": "stop"}]});
    let full = json!({"message": {"content": "Half of an answer"}, "done_reason": "length", "prompt_eval_count": 16_384});
    let cases = [
        (Service::OpenAi, refusal, Refused, "I will not."),
        (
            Service::OpenAi,
            json!({"choices": [{"message": {}, "finish_reason": "content_filter"}]}),
            Refused,
            "refused",
        ),
        (
            Service::OpenAi,
            json!({"choices": [{"message": {"content": " \n"}}]}),
            UnusableReply,
            "empty reply",
        ),
        (Service::OpenAi, json!({"choices": []}), UnusableReply, "empty reply"),
        (Service::Anthropic, anthropic("refusal"), Refused, "refused"),
        (Service::Anthropic, anthropic("max_tokens"), UnusableReply, "token limit"),
        (Service::Anthropic, anthropic("model_context_window_exceeded"), ContextTooSmall, "context"),
        (Service::Anthropic, anthropic("schema_enforcement_failed"), UnusableReply, "stopped with an error"),
        (Service::Gemini, json!({"promptFeedback": {"blockReason": "SAFETY"}}), Refused, "refused"),
        (Service::Gemini, gemini("RECITATION"), Refused, "refused"),
        (Service::Gemini, gemini("MAX_TOKENS"), UnusableReply, "token limit"),
        (Service::Ollama, full, ContextTooSmall, "context"),
    ];
    for (service, reply, kind, words) in cases {
        assert_fails(Rig::new(service).on("", [ok(reply)]).chat(), kind, words);
    }
}

#[test]
fn a_stream_that_dies_or_hangs_is_tried_once_more() {
    let pings = Then::Repeat(": ping\n\ndata: {\"choices\": []}\n\n".into());
    let cases = [
        (Then::End, FailureKind::Service, "broke off"),
        (Then::Die, FailureKind::Service, "broke off"),
        (Then::Hang, Timeout, "went silent"),
        (pings, Timeout, "went silent"),
    ];
    for (then, kind, words) in cases {
        let half = sse(&[delta("Half")]).then(then);
        let recovers = replying([half.clone(), sse(&[delta("Whole"), "[DONE]".into()])]);
        assert_eq!((recovers.chat().unwrap().as_str(), recovers.streamed().as_str()), ("Whole", "Whole"));
        let persists = replying([half]);
        assert_fails(persists.chat(), kind, words);
        assert!(persists.spent().0 == 2 && persists.seconds() <= 62, "{}", persists.seconds());
    }
}

#[test]
fn a_finished_reply_is_kept_whatever_the_connection_does_next() {
    let end = json!({"choices": [{"delta": {"content": "Yes"}, "finish_reason": "stop"}]});
    for then in [Then::Die, Then::Hang] {
        assert_eq!(replying([sse(std::slice::from_ref(&end)).then(then)]).chat().unwrap(), "Yes");
    }
}

#[test]
fn silence_and_endless_trickling_both_end() {
    let silent = replying([no_answer(Timeout)]);
    assert_fails(silent.chat(), Timeout, "no answer in 120 seconds");
    assert_eq!(silent.seconds(), 120);
    let endless = replying([sse(&[]).then(Then::Repeat(sse(&[delta("la")]).body))]);
    assert_fails(endless.chat(), Timeout, "still writing");
}

#[test]
fn a_stream_with_a_byte_order_mark_and_no_last_blank_line_is_read() {
    let body = format!("\u{feff}data: {}\r\n\r\ndata: {}\r\n\r\ndata: [DONE]", delta("Y"), delta("es"));
    assert_eq!(replying([typed("text/event-stream", &body)]).chat().unwrap(), "Yes");
}

#[test]
fn calls_queued_on_a_hung_server_fail_with_the_first_and_a_later_one_tries_afresh() {
    let rig = Rig::new(Service::LlamaServer).on("/chat", [no_answer(Timeout), completion("Yes", "stop")]);
    let (model, request) = (rig.model(), request());
    for outcome in rig.run(futures::future::join_all((0..8).map(|_| model.chat(&request, &|_| {})))) {
        assert_fails(outcome, Timeout, "no answer in 300 seconds");
    }
    assert_eq!((rig.seconds(), rig.sent("/chat").len()), (300, 1));
    assert_eq!(rig.ask(&*model, &request).unwrap(), "Yes");
}
