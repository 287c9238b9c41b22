//! Sorts a session's lines into threads, and makes one line of the several that a reply is written in.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::line::{Line, message_in};
use super::queue::Queue;
use crate::file::pile::{Piece, Pieces};
use crate::file::records::DAMAGED_LINE;
use crate::json::Loose;
use crate::span::Trace;

const BOOKKEEPING: [&str; 4] = ["summary", "file-history-snapshot", "progress", "queue-operation"];

pub const PRESERVED: &str = "preserved";

#[derive(Default)]
pub struct Session {
    pub lines: Vec<Line>,
    /// For a line that has been joined to another or left out: the one that stands for it.
    pub stand_ins: HashMap<String, String>,
    thread_of: HashMap<String, usize>,
    place_of_reply: HashMap<String, usize>,
    sidechains: usize,
}

impl Session {
    pub fn read(pieces: Pieces, trace: &mut Trace) -> Self {
        let (mut session, mut seen, mut queue) =
            (Self::default(), HashSet::new(), Queue::default());
        let mut first_apart = None;
        for Piece { record, context } in pieces {
            if BOOKKEEPING.contains(&record["type"].word()) {
                let stand_in = record["uuid"].some_text().zip(record["parentUuid"].some_text());
                session
                    .stand_ins
                    .extend(stand_in.map(|(own, parent)| (own, session.standing_for(parent))));
                if let Some(record) = queue.follow(&record) {
                    session.lines.push(Line { thread: 0, record, started_by: None });
                }
                continue;
            }
            if let Some(beginning) = record[DAMAGED_LINE].as_str() {
                what_is_left_of(beginning).into_iter().for_each(|it| session.add(it, context));
                continue;
            }
            if context.is_null() {
                trace.mark(&record);
            } else {
                trace.records_apart += 1;
                first_apart.get_or_insert(session.lines.len());
            }
            if record["uuid"].is_null() || seen.insert(record["uuid"].text()) {
                session.add(record, context);
            }
        }
        // One sub-agent may have started another, whatever their files are called.
        let mut starts = HashMap::new();
        let apart =
            first_apart.and_then(|first| session.lines.get_mut(first..)).unwrap_or_default();
        apart
            .iter()
            .for_each(|it| _ = starts.entry(it.thread).or_insert(it.record["timestamp"].time()));
        apart.sort_by_key(|line| starts[&line.thread]);
        Queue::drop_repeats(&mut session.lines);
        session.repeat_what_is_preserved();
        session
    }

    fn add(&mut self, mut record: Value, context: &Value) {
        let thread = self.thread_for(&record, context);
        let reply =
            record["message"]["id"].some_text().filter(|_| record["message"]["content"].is_array());
        let place = reply.map(|id| *self.place_of_reply.entry(id).or_insert(self.lines.len()));
        let Some(Line { record: earlier, .. }) = place.and_then(|place| self.lines.get_mut(place))
        else {
            let started_by = context["agent"]["toolUseId"].some_text();
            return self.lines.push(Line { thread, record, started_by });
        };
        // Each line repeats the usage, and only the last has the whole output in it.
        let mut blocks = earlier["message"]["content"].take().into_items();
        blocks.extend(record["message"]["content"].take().into_items());
        record["message"]["content"] = blocks.into();
        if let (Some(own), Some(first)) = (record["uuid"].some_text(), earlier["uuid"].some_text())
        {
            (record["uuid"], record["parentUuid"]) = (json!(first), earlier["parentUuid"].take());
            self.stand_ins.insert(own, first);
        }
        *earlier = record;
    }

    /// A compaction may keep the latest messages. They are not logged again, but they follow its summary.
    fn repeat_what_is_preserved(&mut self) {
        let segments =
            self.lines.iter().map(|line| &line.record["compactMetadata"]["preservedSegment"]);
        for segment in Vec::from_iter(segments.filter(|it| it.is_object()).cloned()) {
            let place = |name: &str| {
                let uuid = self.standing_for(segment[name].text());
                self.lines.iter().position(|line| line.record["uuid"] == *uuid)
            };
            let [Some(head), Some(tail), Some(anchor)] =
                ["headUuid", "tailUuid", "anchorUuid"].map(place)
            else {
                continue;
            };
            let thread = self.lines[anchor].thread;
            let segment = self.lines.get(head..=tail).unwrap_or_default();
            let kept = segment.iter().filter(|it| it.thread == thread);
            let copy = |it: &Line| Line {
                thread,
                record: json!({"type": PRESERVED, "message": message_in(&it.record)}),
                started_by: None,
            };
            let copies = Vec::from_iter(kept.map(copy));
            self.lines.splice(anchor + 1..anchor + 1, copies);
        }
    }

    fn thread_for(&mut self, record: &Value, context: &Value) -> usize {
        if record["isSidechain"] != true && context.is_null() {
            return 0;
        }
        let names = [&record["parentUuid"], &context["file"], &record["agentId"], &record["uuid"]];
        let names = names.map(Loose::some_text);
        let known = names.iter().flatten().find_map(|name| self.thread_of.get(name).copied());
        self.sidechains += usize::from(known.is_none());
        let thread = known.unwrap_or(self.sidechains);
        self.thread_of.extend(names.into_iter().skip(1).flatten().map(|name| (name, thread)));
        thread
    }

    fn standing_for(&self, uuid: String) -> String {
        self.stand_ins.get(&uuid).cloned().unwrap_or(uuid)
    }
}

/// A line begins by naming the one before it, so even a torn one can show that the session was rewound.
fn what_is_left_of(beginning: &str) -> Option<Value> {
    let (_, rest) = beginning.split_once("\"parentUuid\":")?;
    let (parent, _) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
    let is_a_prompt = !beginning.contains("tool_result") && !beginning.contains("\"assistant\"");
    let is_sidechain = beginning.replace(' ', "").contains("\"isSidechain\":true");
    is_a_prompt.then(|| json!({"parentUuid": parent, "isSidechain": is_sidechain}))
}
