//! The reply as it came, and its token probabilities.

use passlight_models::{Progress, Request};
use passlight_net::Api;
use passlight_trace::{Alternative, Message, Received};
use serde_json::json;

use crate::loopback::{Loopback, Response};
use crate::{KEY, PATIENT, ask_patiently, body};

async fn received(api: Api, response: Response) -> Received {
    let (_, mut heard) = ask_patiently(api, &Loopback::always(response).url, PATIENT).await;
    let Some(Progress::Received(received)) = heard.pop() else { panic!("{heard:?}") };
    received
}

#[tokio::test]
async fn each_api_that_has_probabilities_is_asked_for_them_and_read() {
    let (high, low) = (0.75_f64.ln(), 0.25_f64.ln());
    let likeliest = json!([{"token": "Hi", "logprob": high}, {"token": "Yo", "logprob": low}]);
    let tokens = json!([{"token": "Hi", "logprob": high, "top_logprobs": likeliest}]);
    let candidates =
        json!([{"token": "Hi", "logProbability": high}, {"token": "Yo", "logProbability": low}]);
    let of_gemini =
        json!({"chosenCandidates": [candidates[0]], "topCandidates": [{"candidates": candidates}]});
    let streams = [
        (
            Api::OpenAiChat,
            json!({"choices": [{"delta": {"content": "Hi"}, "logprobs": {"content": tokens}}]}),
        ),
        (
            Api::OpenAiResponses,
            json!({"type": "response.output_text.delta", "delta": "Hi", "logprobs": tokens}),
        ),
        (Api::Ollama, json!({"message": {"content": "Hi"}, "logprobs": tokens})),
        (
            Api::Gemini,
            json!({"candidates": [{"content": {"parts": [{"text": "Hi"}]}, "logprobsResult": of_gemini}]}),
        ),
    ];
    for (api, event) in streams {
        let asks = |probabilities| {
            let request =
                Request { messages: &[Message::user("Hi")], probabilities, ..Request::default() };
            body(api, &request).to_string().contains("logprobs")
        };
        assert!(asks(true) && !asks(false), "{api:?}");
        let token = received(api, Response::events(&[event])).await.reply_tokens.remove(0);
        assert_eq!((token.text.as_str(), token.probability), ("Hi", Some(0.75)));
        assert_eq!(token.alternatives, [Alternative("Yo".into(), 0.25, false)]);
    }
}

#[tokio::test]
async fn a_reply_is_kept_byte_for_byte_up_to_a_limit() {
    let short = Response::says("€135");
    let kept = received(Api::OpenAiChat, Response { chunk_bytes: 1, ..short.clone() })
        .await
        .response
        .unwrap();
    assert_eq!((kept.status, kept.body.as_bytes(), kept.bytes_left_out), (200, &*short.body, 0));

    let long = Response::deltas(&vec![json!({"content": "€".repeat(999)}); 400]).finished();
    let kept = received(Api::OpenAiChat, long.clone()).await.response.unwrap();
    assert!(kept.bytes_left_out > 0 && long.body.starts_with(kept.body.as_bytes()));
}

#[tokio::test]
async fn a_key_that_the_server_repeats_is_not_kept_even_in_pieces() {
    let refusal = received(Api::OpenAiChat, Response::error(401, &format!("Wrong: {KEY}")))
        .await
        .response
        .unwrap();
    assert!(
        refusal.status == 401 && refusal.body.contains("Wrong: ") && !refusal.body.contains(KEY)
    );

    let pieces = [&KEY[..9], &KEY[9..]].map(|piece| json!({"content": piece}));
    let spelled =
        received(Api::OpenAiChat, Response::deltas(&pieces).finished()).await.response.unwrap();
    assert!(spelled.body.is_empty() && spelled.bytes_left_out > 0);
}
