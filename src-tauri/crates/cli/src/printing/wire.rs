//! `passlight show --wire` and `--curl`.

use passlight_trace::{
    Alternative, KeyHeader, McpExchange, McpLineKind, Problem, ReplyToken, Result, TokenChoice,
    Wire,
};

use crate::printing::terminal::{say, say_with_json};

pub fn print(wire: &Wire) {
    if let Some(exchange) = &wire.exchange {
        return print_exchange(exchange);
    }
    if let Some(endpoint) = &wire.endpoint {
        say!("POST {}", endpoint.url);
        endpoint.headers.iter().for_each(|(name, value)| say!("{name}: {value}"));
        endpoint
            .key
            .iter()
            .for_each(|KeyHeader { name, prefix, variable }| say!("{name}: {prefix}${variable}"));
        say("");
    }
    say(if wire.sent.is_empty() {
        "Nothing was sent to a model for this step."
    } else {
        &wire.sent
    });
    if !wire.prompt_tokens.is_empty() {
        say!("\nThe model read this as {} tokens. --json lists them.", wire.prompt_tokens.len());
    }
    if let Some(response) = &wire.response {
        say!("\nStatus {}\n\n{}", response.status, response.body.trim_end());
        if response.bytes_left_out > 0 {
            say!("[{} more bytes were not kept]", response.bytes_left_out);
        }
    }
    if !wire.reply_tokens.is_empty() {
        say("\nThe reply, token by token, with the likeliest others:");
        wire.reply_tokens.iter().for_each(|token| say(token_line(token).trim_end()));
    }
}

pub fn print_exchange(exchange: &McpExchange) {
    say!("MCP server {}: {}", exchange.server, exchange.address);
    for line in &exchange.lines {
        let sign = match line.kind {
            McpLineKind::Sent => "->",
            McpLineKind::Received => "<-",
            McpLineKind::Junk => "junk",
            McpLineKind::Log => "log",
        };
        say_with_json(&format!("{sign:<4} {}", line.text));
        if line.bytes_left_out > 0 {
            say!("     [{} more bytes were not kept]", line.bytes_left_out);
        }
    }
    if exchange.lines_left_out > 0 {
        say!("[{} more lines were not kept]", exchange.lines_left_out);
    }
    say("");
}

pub fn print_curl(wire: Wire) -> Result<()> {
    let no_request =
        || Problem::new("This step sent no request to a server.", "--wire shows what there is.");
    say_with_json(&wire.curl.ok_or_else(no_request)?);
    Ok(())
}

fn token_line(ReplyToken { text, probability, choice, alternatives }: &ReplyToken) -> String {
    let percent = |probability: f32| format!("{:.1}%", probability * 100.0);
    let choice = match choice {
        Some(TokenChoice::Forced) => "forced",
        Some(TokenChoice::Steered) => "steered",
        _ => "",
    };
    let other = |Alternative(text, probability, is_ruled_out): &Alternative| {
        let remark = if *is_ruled_out { " (ruled out)" } else { "" };
        format!("{text:?} {}{remark}", percent(*probability))
    };
    let others: Vec<String> = alternatives.iter().map(other).collect();
    let probability = probability.map(percent).unwrap_or_default();
    format!("{:<16} {probability:>6} {choice:<7}  {}", format!("{text:?}"), others.join(", "))
}
