//! What people type and paste.

use passlight_models::{Choice, LocalChoice};
use passlight_net::{Address, Api, Key};

#[test]
fn a_base_url_is_tidied() {
    let typed = [
        (Api::OpenAiChat, " http://localhost:1/v1/ \n", "http://localhost:1/v1"),
        (Api::OpenAiChat, "localhost:1/v1/chat/completions/", "http://localhost:1/v1"),
        (Api::OpenAiChat, "api.example.com/v1", "https://api.example.com/v1"),
        (
            Api::OpenAiResponses,
            "https://example.com/v1/responses?api-version=2",
            "https://example.com/v1?api-version=2",
        ),
        (Api::Anthropic, "https://example.com/gateway/v1/messages", "https://example.com/gateway"),
        (Api::Gemini, "https://example.com/v1beta/models/m:generateContent", "https://example.com"),
        (Api::Ollama, "http://localhost:1/v1/chat/completions", "http://localhost:1"),
        (Api::Ollama, "0.0.0.0", "http://localhost:11434"),
        (Api::Ollama, "classroom:8000", "http://classroom:8000"),
        (Api::Ollama, "[::1]:80", "http://[::1]"),
    ];
    for (api, typed, tidied) in typed {
        assert_eq!(Address::typed(api, typed).unwrap().base_url(), tidied);
    }
}

#[test]
fn a_base_url_that_may_hold_a_secret_is_refused_without_repeating_it() {
    for typed in [
        "http://me:secret@localhost:1",
        "https://example.com?key=secret",
        "sk-secret",
        "ftp://secret",
    ] {
        assert!(
            !Address::typed(Api::OpenAiChat, typed).unwrap_err().to_string().contains("secret")
        );
    }
}

#[test]
fn a_key_is_refused_only_if_it_cannot_be_one() {
    assert!(
        [" sk-1\r\n", "\"sk-1\"", "Bearer sk-1"].iter().all(|pasted| Key::pasted(pasted).is_ok())
    );
    assert!(["\n", "sk-1 sk-2", "sk-…1"].iter().all(|pasted| Key::pasted(pasted).is_err()));
}

#[test]
fn a_spec_names_a_preset_a_repository_or_a_file() {
    let groq = Choice::parse("groq:openai/gpt-oss:20b", None).unwrap();
    assert_eq!(
        (groq.spec(), groq.address().unwrap().host()),
        ("openai:openai/gpt-oss:20b".into(), "api.groq.com".into())
    );

    let hub = |file: Option<&str>| LocalChoice::Hub {
        repository: "Owner/Repo-GGUF".into(),
        file: file.map(Into::into),
    };
    let file = |path| LocalChoice::File(std::path::absolute(path).unwrap());
    let specs = [
        ("Owner/Repo-GGUF", hub(None)),
        ("Owner/Repo-GGUF:m.Q8_0.gguf", hub(Some("m.Q8_0.gguf"))),
        ("hf.co/Owner/Repo-GGUF:Q8_0", hub(Some("Q8_0"))),
        ("https://huggingface.co/Owner/Repo-GGUF/tree/main", hub(None)),
        (
            "https://huggingface.co/Owner/Repo-GGUF/resolve/main/q/m.gguf?download=true",
            hub(Some("q/m.gguf")),
        ),
        ("models/m.gguf", file("models/m.gguf")),
        ("\"/my models/m\"", file("/my models/m")),
    ];
    for (text, choice) in specs {
        assert_eq!(LocalChoice::parse(text).unwrap(), choice);
    }
}

#[test]
fn every_api_has_a_provider_of_its_own() {
    for api in Api::ALL {
        assert!(api.id().starts_with(passlight_net::Preset::owner_of(api).id), "{api:?}");
    }
}
