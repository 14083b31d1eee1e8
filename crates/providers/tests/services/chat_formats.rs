use serde_json::{Value, json};
use sourcebound_ports::{ChatRequest, Tier};
use sourcebound_providers::Service;

use crate::rig::*;

fn messages() -> Value {
    json!([{"role": "system", "content": "Rules"}, {"role": "user", "content": "Question"}])
}

fn context(rig: &Rig) -> u32 {
    rig.run(rig.model().context_tokens(Tier::Small))
}

#[test]
fn openai() {
    let end = json!({"choices": [{"delta": {}, "finish_reason": "stop"}], "usage": null});
    let usage = json!({"choices": [], "usage": {"prompt_tokens": 90, "completion_tokens": 12}});
    let rig = Rig::new(Service::OpenAi)
        .on("/chat", [sse(&[delta("Café "), delta("☕"), end, usage, "[DONE]".into()])]);
    assert_eq!(rig.chat().unwrap(), "Café ☕");
    assert_eq!((rig.streamed().as_str(), rig.spent()), ("Café ☕", (1, 90, 12, None)));
    assert_eq!(rig.head(), "https://api.openai.com/v1/chat/completions\nauthorization: Bearer KEY");
    let format =
        json!({"type": "json_schema", "json_schema": {"name": "judge", "strict": true, "schema": schema()}});
    let expected = json!({
        "model": "m", "messages": messages(), "max_completion_tokens": 3010, "temperature": 0.2,
        "response_format": format, "stream": true, "stream_options": {"include_usage": true},
    });
    assert_eq!(rig.bodies(""), [expected]);
}

#[test]
fn anthropic() {
    let events = [
        json!({"type": "message_start", "message": {"content": [], "usage": {"input_tokens": 90, "output_tokens": 1}}}),
        json!({"type": "content_block_delta", "index": 0, "delta": {"type": "thinking_delta", "thinking": "Hm"}}),
        json!({"type": "ping"}),
        json!({"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}}),
        json!({"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": "Yes"}}),
        json!({"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 12}}),
        json!({"type": "message_stop"}),
    ];
    let models = ok(json!({"data": [{"id": "m", "max_input_tokens": 200_000}]}));
    let rig = Rig::new(Service::Anthropic).on("/messages", [sse(&events)]).on("/models", [models]);
    assert_eq!((rig.chat().unwrap().as_str(), rig.spent()), ("Yes", (1, 90, 12, None)));
    assert_eq!(
        rig.head(),
        "https://api.anthropic.com/v1/messages\nanthropic-version: 2026-10-21\n\
         anthropic-dangerous-direct-browser-access: true\nx-api-key: KEY"
    );
    let expected = json!({
        "model": "m", "max_tokens": 3010, "system": "Rules", "messages": [{"role": "user", "content": "Question"}],
        "output_config": {"format": {"type": "json_schema", "schema": schema()}}, "stream": true,
    });
    assert_eq!(rig.bodies("/messages"), [expected]);
    assert_eq!(context(&rig), 197_000);
}

#[test]
fn gemini() {
    let events = [
        json!({"candidates": [{"content": {"parts": [{"text": "Hm", "thought": true}, {"text": "Y"}]}}]}),
        json!({
            "candidates": [{"content": {"parts": [{"text": "es"}]}, "finishReason": "STOP"}],
            "usageMetadata": {"promptTokenCount": 90, "candidatesTokenCount": 2, "thoughtsTokenCount": 10},
        }),
    ];
    let rig = Rig::new(Service::Gemini).on("Content", [sse(&events)]);
    assert_eq!((rig.chat().unwrap().as_str(), rig.spent()), ("Yes", (1, 90, 12, None)));
    assert_eq!(
        rig.head(),
        "https://generativelanguage.googleapis.com/v1beta/models/m:streamGenerateContent?alt=sse\nx-goog-api-key: KEY"
    );
    let expected = json!({
        "systemInstruction": {"parts": [{"text": "Rules"}]},
        "contents": [{"role": "user", "parts": [{"text": "Question"}]}],
        "generationConfig": {"maxOutputTokens": 3010, "responseMimeType": "application/json", "responseJsonSchema": schema()},
    });
    assert_eq!(rig.bodies("Content"), [expected]);
}

#[test]
fn openrouter_reports_the_cost() {
    let end = json!({
        "choices": [{"delta": {"content": ""}, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 90, "completion_tokens": 12, "cost": 0.25},
    });
    let mut stream = sse(&[delta("Yes"), end, "[DONE]".into()]);
    stream.body.insert_str(0, ": OPENROUTER PROCESSING\n\n");
    let rig = Rig::new(Service::OpenRouter).on("/chat", [stream]);
    assert_eq!((rig.chat().unwrap().as_str(), rig.spent()), ("Yes", (1, 90, 12, Some(0.25))));
    assert_eq!(rig.head(), "https://openrouter.ai/api/v1/chat/completions\nauthorization: Bearer KEY");
    assert_eq!(rig.bodies("/chat")[0]["provider"], json!({"require_parameters": true}));
}

#[test]
fn groq_streams_prose_but_not_structured_output() {
    let rig = Rig::new(Service::Groq).on("/chat", [completion("Yes", "stop")]);
    rig.chat().unwrap();
    rig.ask(&*rig.model(), &ChatRequest { schema: None, ..request() }).unwrap();
    let bodies = rig.bodies("https://api.groq.com/openai/v1/chat/completions");
    assert_eq!([&bodies[0]["stream"], &bodies[1]["stream"]], [false, true]);
    assert!(bodies[0]["max_completion_tokens"].is_number() && bodies[1].get("response_format").is_none());
}

fn ollama_server(rig: Rig) -> Rig {
    let lines = "{\"message\":{\"content\":\"Yes\"},\"done\":false}\n\
        {\"message\":{\"content\":\"\"},\"done\":true,\"done_reason\":\"stop\",\"prompt_eval_count\":90,\"eval_count\":12}\n";
    let shown = ok(json!({"model_info": {"llama.context_length": 8192}}));
    rig.on("/api/show", [shown]).on("/api/chat", [typed("application/x-ndjson", lines)])
}

#[test]
fn ollama_gets_its_context_size_and_may_not_truncate() {
    let rig = ollama_server(Rig::new(Service::Ollama));
    assert_eq!((rig.chat().unwrap().as_str(), rig.spent()), ("Yes", (1, 90, 12, None)));
    let expected = json!({
        "model": "m", "messages": messages(), "format": schema(), "stream": true, "think": false, "truncate": false,
        "shift": false, "options": {"num_ctx": 8192, "num_predict": 10, "temperature": 0.2},
    });
    assert_eq!(rig.bodies("http://localhost:11434/api/chat"), [expected]);
}

#[test]
fn ollama_behind_an_openai_style_address_is_called_through_its_own_api() {
    let models = ok(json!({"data": [{"id": "m:latest", "owned_by": "library"}]}));
    let rig = ollama_server(Rig::new(Service::OpenAiStyle).on("/v1/models", [models]));
    rig.chat().unwrap();
    assert_eq!(rig.bodies("https://own.example/api/chat")[0]["truncate"], false);
}

#[test]
fn local_servers_say_how_large_their_context_is() {
    let llama = Rig::new(Service::OpenAiStyle)
        .on("/v1/models", [ok(json!({"data": [{"id": "m", "owned_by": "llamacpp"}]}))])
        .on("example/props", [ok(json!({"default_generation_settings": {"n_ctx": 2048}}))]);
    assert_eq!(context(&llama), 2048);
    let models = json!({"data": [{"id": "m", "max_context_length": 32768, "loaded_context_length": 6000}]});
    let mut studio = Rig::new(Service::LmStudio).on("localhost:1234/api/v0/models", [ok(models)]);
    assert_eq!(context(&studio), 6000);
    studio.connections.edit(Service::LmStudio).context_tokens = Some(5000);
    assert_eq!(context(&studio), 5000);
}

#[test]
fn a_bare_server_with_no_list_no_stream_and_no_counts_will_do() {
    let rig = Rig::new(Service::OpenAiStyle)
        .on("/chat", [ok(json!({"choices": [{"message": {"content": "Yes"}}]}))]);
    assert_eq!((rig.chat().unwrap().as_str(), rig.streamed().as_str()), ("Yes", "Yes"));
    assert_eq!(rig.spent(), (1, 4, 1, None));
    assert_eq!(rig.sent("").len(), 2);
}

#[test]
fn an_address_without_its_v1_is_mended() {
    let mut rig = Rig::new(Service::OpenAiStyle)
        .on("/v1/models", [ok(json!({"data": []}))])
        .on("/v1/chat", [completion("Yes", "stop")]);
    rig.connections.use_openai_style("own.example", "m");
    assert_eq!(rig.chat().unwrap(), "Yes");
}

#[test]
fn each_tier_has_its_model() {
    let mut rig = Rig::new(Service::OpenAi).on("/chat", [completion("Yes", "stop")]);
    rig.connections.edit(Service::OpenAi).strong_model = "big".into();
    let model = rig.model();
    for tier in [Tier::Small, Tier::Strong] {
        rig.ask(&*model, &ChatRequest { tier, ..request() }).unwrap();
    }
    let asked: Vec<_> = rig.bodies("").iter().map(|body| body["model"].clone()).collect();
    assert_eq!((asked, model.name().as_str()), (vec!["m".into(), "big".into()], "m and big (OpenAI)"));
}

#[test]
fn only_local_servers_get_limits_on_lengths() {
    let bounded = json!({"properties": {"maxItems": {"maxItems": 3, "items": {"maxLength": 9}}}});
    let sent_to = |service| {
        let rig = Rig::new(service).on("/chat", [completion("Yes", "stop")]);
        rig.ask(&*rig.model(), &ChatRequest { schema: Some(bounded.clone()), ..request() }).unwrap();
        rig.bodies("/chat")[0]["response_format"]["json_schema"]["schema"].clone()
    };
    assert_eq!(sent_to(Service::LlamaServer), bounded);
    assert_eq!(sent_to(Service::OpenAi), json!({"properties": {"maxItems": {"items": {}}}}));
}

#[test]
fn lm_studio_may_file_the_json_under_reasoning() {
    let ask = |pieces: [&str; 2], schema| {
        let [first, second] =
            pieces.map(|piece| json!({"choices": [{"delta": {"reasoning_content": piece}}]}));
        let end = json!({"choices": [{"delta": {"content": ""}, "finish_reason": "stop"}]});
        let rig = Rig::new(Service::LmStudio).on("/chat", [sse(&[first, second, end])]);
        rig.ask(&*rig.model(), &ChatRequest { schema, ..request() }).ok()
    };
    assert_eq!(ask(["{\"a\":", " \"b\"}\n"], Some(schema())).unwrap(), "{\"a\": \"b\"}");
    assert_eq!(ask(["Perhaps ", "{\"a\": \"b\"}"], Some(schema())), None);
    assert_eq!(ask(["{\"a\":", " \"b\"}"], None), None);
}
