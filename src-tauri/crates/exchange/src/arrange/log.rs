//! Writes steps as the events that they would have been, had they run here.

use passlight_trace::{Action, Body, Event, Source, StepPath};

use super::node::Node;

struct Writer {
    nodes: Vec<Option<Node>>,
    /// Each with a time to sort by. Unlike its own, that never puts it before what holds it.
    events: Vec<(i64, Event)>,
}

/// The last node is the run. `start` stands in for times that the trace does not give.
pub fn events_of(mut nodes: Vec<Node>, start: i64) -> Vec<Event> {
    let top_level = nodes.pop().map(|run| run.children).unwrap_or_default();
    let mut writer = Writer { nodes: nodes.into_iter().map(Some).collect(), events: Vec::new() };
    writer.write_all(&top_level, &StepPath::root(), start);
    writer.events.sort_by_key(|(time, _)| *time);
    writer.events.into_iter().zip(0..).map(|((_, event), seq)| Event { seq, ..event }).collect()
}

impl Writer {
    /// Returns when the last of them ends.
    fn write_all(&mut self, siblings: &[usize], holder: &StepPath, from: i64) -> i64 {
        let (mut latest_start, mut latest_end, mut groups) = (from, from, 0);
        for (&place, number) in siblings.iter().zip(1..) {
            let Some(mut node) = self.nodes[place].take() else { continue };
            if let Action::Group { number: number @ 0, .. } = &mut node.action {
                groups += 1;
                *number = groups;
            }
            let first_inside =
                node.children.first().and_then(|&child| self.nodes[child].as_ref()?.start);
            let start = node.start.or(first_inside).unwrap_or(latest_end);
            latest_start = latest_start.max(start);
            latest_end =
                latest_end.max(self.write(node, holder.child(number), start, latest_start));
        }
        latest_end
    }

    fn write(&mut self, mut node: Node, path: StepPath, start: i64, sorted_start: i64) -> i64 {
        let is_group = matches!(node.action, Action::Group { .. });
        if is_group && node.end.is_none() {
            let is_untimed = |&child: &usize| {
                self.nodes[child].as_ref().is_some_and(|child| child.end.is_none())
            };
            node.foreign().untimed = node.children.iter().all(is_untimed);
        }
        let Node { name, action, end, ending, notes, first_source, children, .. } = node;
        let event = |at, body| Event { seq: 0, path: path.clone(), at, body };
        let begin =
            Body::Begin { name, source: Source::Imported, action, first_source, line: None };
        let opening = [begin].into_iter().chain(notes.into_iter().map(|text| Body::Note { text }));
        self.events.extend(opening.map(|body| (sorted_start, event(start, body))));
        let inside_ends = self.write_all(&children, &path, sorted_start);
        let end = end.unwrap_or(if is_group { inside_ends } else { start });
        self.events.push((end.max(inside_ends), event(end, Body::End(ending))));
        end.max(inside_ends)
    }
}
