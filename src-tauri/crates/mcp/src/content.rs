//! Turns MCP's tools and results into ours.

use passlight_trace::ToolSpec;
use serde_json::{Value, json};

/// How many `$ref`s of one schema are spelt out. A schema that holds itself ends in "anything".
const MOST_REFERENCES: u32 = 100;
const DEEPEST_REFERENCE: u32 = 4;

pub fn spec_of(tool: &Value) -> ToolSpec {
    let schema = &tool["inputSchema"];
    let mut parameters = without_references(schema, schema, 0, &mut 0);
    if let Some(keywords) = parameters.as_object_mut() {
        keywords
            .retain(|keyword, _| !["$schema", "$defs", "definitions"].contains(&keyword.as_str()));
        keywords.entry("type").or_insert(json!("object"));
        // Some model servers refuse an object schema that lists no properties at all.
        keywords.entry("properties").or_insert(json!({}));
    }
    let text = |key: &str| tool[key].as_str().map(String::from);
    let description = text("description").or(text("title")).unwrap_or_default();
    ToolSpec { name: text("name").unwrap_or_default(), description, parameters }
}

/// A reference starts from its schema's root, so it breaks once the host puts that schema inside another.
fn without_references(part: &Value, root: &Value, depth: u32, count: &mut u32) -> Value {
    match part {
        Value::Array(items) => {
            items.iter().map(|item| without_references(item, root, depth, count)).collect()
        }
        Value::Object(keywords) => {
            let mut whole = serde_json::Map::new();
            let reference = keywords.get("$ref").and_then(Value::as_str);
            let target = reference.and_then(|reference| root.pointer(reference.strip_prefix('#')?));
            if let Some(target) =
                target.filter(|_| depth < DEEPEST_REFERENCE && *count < MOST_REFERENCES)
            {
                *count += 1;
                whole = without_references(target, root, depth + 1, count)
                    .as_object()
                    .cloned()
                    .unwrap_or_default();
            }
            let is_kept =
                |keyword: &str| keyword != "$defs" && (keyword != "$ref" || reference.is_none());
            for (keyword, inner) in keywords.iter().filter(|(keyword, _)| is_kept(keyword)) {
                whole.insert(keyword.clone(), without_references(inner, root, depth, count));
            }
            whole.into()
        }
        other => other.clone(),
    }
}

/// `isError` is the tool's own failure, which goes back to the model like any other.
pub fn result_of(answer: &Value) -> Result<Value, String> {
    let (mut texts, mut images) = (Vec::new(), Vec::new());
    for block in answer["content"].as_array().into_iter().flatten() {
        let field = |name: &str| block[name].as_str().or(block["resource"][name].as_str());
        match (field("type").unwrap_or("content"), field("text"), field("uri")) {
            ("image", ..) => images.push(format!(
                "data:{};base64,{}",
                field("mimeType").unwrap_or_default(),
                field("data").unwrap_or_default()
            )),
            (_, Some(text), _) => texts.push(text.to_owned()),
            (kind, None, Some(uri)) => texts.push(format!("[{kind}: {uri}]")),
            (kind, None, None) => texts.push(format!("[{kind}, which is left out]")),
        }
    }
    let text = texts.join("\n");
    match (&answer["structuredContent"], images.is_empty()) {
        _ if answer["isError"] == true && text.is_empty() => {
            Err("The tool failed, and gave no reason.".into())
        }
        _ if answer["isError"] == true => Err(text),
        (Value::Null, true) => Ok(text.into()),
        (Value::Null, false) => Ok(json!({"text": text, "images": images})),
        (structured, true) => Ok(structured.clone()),
        (structured, false) => Ok(json!({"result": structured, "images": images})),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_are_spelt_out_and_one_to_itself_ends() {
        let node = json!({"type": "object", "properties": {"next": {"$ref": "#/$defs/Node"}}});
        let properties = json!({"first": {"$ref": "#/$defs/Node", "description": "The head."}, "far": {"$ref": "https://example.com/x"}});
        let spec = spec_of(
            &json!({"name": "walk", "inputSchema": {"$defs": {"Node": node}, "properties": properties}}),
        );
        let first = &spec.parameters["properties"]["first"];
        assert_eq!(
            (&first["description"], &first["properties"]["next"]["type"]),
            (&json!("The head."), &json!("object"))
        );
        assert!(!spec.parameters.to_string().contains('$'));
    }

    #[test]
    fn what_is_no_text_or_image_is_named() {
        let content = json!([
            {"type": "audio", "data": "AAAA", "mimeType": "audio/wav"},
            {"type": "resource", "resource": {"uri": "file:///a", "text": "A's text"}},
            {"type": "resource_link", "uri": "file:///b"},
        ]);
        let text = "[audio, which is left out]\nA's text\n[resource_link: file:///b]";
        assert_eq!(result_of(&json!({"content": content})), Ok(text.into()));
    }
}
