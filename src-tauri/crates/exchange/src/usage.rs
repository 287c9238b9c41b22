//! Reads token counts, whatever they are called.

use passlight_trace::Usage;
use serde_json::Value;

use crate::json::Loose;

const INPUT: &[&str] = &[
    "input_tokens",
    "prompt_tokens",
    "prompt",
    "inputTokens",
    "promptTokens",
    "promptTokenCount",
    "prompt_token_count",
];
const OUTPUT: &[&str] = &[
    "output_tokens",
    "completion_tokens",
    "completion",
    "outputTokens",
    "completionTokens",
    "candidatesTokenCount",
    "candidates_token_count",
];
const TOTAL: &[&str] =
    &["total_tokens", "total", "totalTokens", "totalTokenCount", "total_token_count"];
const CACHE_READ: &[&str] = &[
    "cache_read_input_tokens",
    "cache_read/input_tokens",
    "input_tokens_cache_read",
    "cached_input_tokens",
    "cached_tokens",
    "prompt_details/cache_read",
    "prompt_tokens_details/cached_tokens",
    "input_tokens_details/cached_tokens",
    "input_token_details/cache_read",
    "cacheReadInputTokens",
    "cacheReadTokens",
    "cachedInputTokens",
    "cachedContentTokenCount",
    "cached_content_token_count",
    "prompt_cache_hit_tokens",
];
const CACHE_WRITTEN: &[&str] = &[
    "cache_creation_input_tokens",
    "cache_write_input_tokens",
    "cache_creation/input_tokens",
    "input_tokens_cache_write",
    "prompt_details/cache_write",
    "cacheCreationInputTokens",
    "cacheWriteInputTokens",
    "cacheWriteTokens",
];
const REASONING: &[&str] = &[
    "thoughtsTokenCount",
    "thoughts_token_count",
    "reasoningTokens",
    "reasoning_tokens",
    "reasoning_output_tokens",
    "completion_details/reasoning",
    "completion_tokens_details/reasoning_tokens",
    "output_tokens_details/reasoning_tokens",
    "output_token_details/reasoning",
];

/// For producers that may or may not count cached tokens as input. Their figures tell which.
pub fn usage(counts: &Value) -> Usage {
    let (usage, cache) = as_written(counts);
    let is_left_out = usage.input_tokens.is_some_and(|input| {
        let whole = input + cache + usage.output_tokens.unwrap_or(0);
        cache > input || counts.first(TOTAL).count() == Some(whole)
    });
    Usage {
        input_tokens: usage.input_tokens.map(|input| input + cache * u64::from(is_left_out)),
        ..usage
    }
}

/// As an API has replied. Anthropic's never counts cached tokens as input, and gives no total.
pub fn usage_of_response(counts: &Value) -> Usage {
    let (written, cache) = as_written(counts);
    let is_anthropics = !counts
        .first(&["input_tokens", "cacheReadInputTokens", "cacheCreationInputTokens"])
        .is_null();
    if counts.first(TOTAL).is_null() && is_anthropics {
        return Usage { input_tokens: written.input_tokens.map(|input| input + cache), ..written };
    }
    usage(counts)
}

/// With the tokens that were read from the cache or written to it.
fn as_written(counts: &Value) -> (Usage, u64) {
    let find = |places: &[&str]| places.iter().find_map(|place| counts.at(place)?.count());
    let usage = Usage {
        input_tokens: counts.first(INPUT).count(),
        cached_tokens: find(CACHE_READ),
        output_tokens: counts.first(OUTPUT).count(),
    };
    let cache = usage.cached_tokens.unwrap_or(0) + find(CACHE_WRITTEN).unwrap_or(0);
    // Reasoning is output. Gemini never counts it as that, and with others the total tells.
    let reasoning = find(REASONING).unwrap_or(0);
    let (input, output) = (usage.input_tokens.unwrap_or(0), usage.output_tokens.unwrap_or(0));
    let is_left_out = match counts.first(TOTAL).count() {
        Some(total) => {
            [0, cache].contains(&total.wrapping_sub(input + output + reasoning))
                && total != input + output + cache
        }
        None => reasoning > output || find(&REASONING[..2]).is_some(),
    };
    let output_tokens =
        if is_left_out && reasoning > 0 { Some(output + reasoning) } else { usage.output_tokens };
    (Usage { output_tokens, ..usage }, cache)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn cached_tokens_count_as_input_once() {
        let input = |counts| usage(&counts).input_tokens;
        let with_total = |total: u32| json!({"input_tokens": 100, "input_tokens_cache_read": 40, "output_tokens": 5, "total_tokens": total});
        assert_eq!([with_total(105), with_total(145)].map(input), [Some(100), Some(140)]);
        assert_eq!(
            input(json!({"input_tokens": 3.0, "cache_read": {"input_tokens": "900"}})),
            Some(903)
        );
        assert_eq!(input(json!({"output_tokens": 5})), None);
        let output = |total: u32| {
            usage(&json!({"inputTokens": 10, "outputTokens": 50, "reasoningTokens": 30, "totalTokens": total})).output_tokens
        };
        assert_eq!([60, 90].map(output), [Some(50), Some(80)]);

        let anthropic = json!({"input_tokens": 100, "cache_creation_input_tokens": 7, "cache_read_input_tokens": 40});
        assert_eq!(usage_of_response(&anthropic).input_tokens, Some(147));
    }
}
