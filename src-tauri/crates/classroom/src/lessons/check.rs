//! What TOML's own grammar cannot check in a lesson.

use itertools::Itertools;
use passlight_engine::{Abilities, Bot, Scenario};
use passlight_trace::Result;

use super::glossary::{glossary, links_in};
use super::{Lesson, LessonFault, LessonPage, Part};
use crate::recipe::Recipe;

impl Lesson {
    pub(super) fn check(&self) -> Result<(), LessonFault> {
        let title = &self.file.title;
        if title.get_ref().trim().is_empty() || self.file.pages.is_empty() {
            return Err(
                self.fault(title.span().start, "A lesson needs a title and at least one page")
            );
        }
        let parts = self.parts();
        for (place, part) in parts.iter().enumerate() {
            check_recipe(part.recipe, &parts[..place])
                .map_err(|cause| self.fault_in(part, &cause))?;
        }
        let mut terms = glossary().map_err(|problem| self.fault(0, &problem.cause))?;
        terms.extend_from_slice(self.terms());
        let is_known =
            |name: &str| terms.iter().any(|term| term.term.to_lowercase() == name.to_lowercase());

        for page in &self.file.pages {
            let (start, page) = (page.span().start, page.get_ref());
            check_page(page).map_err(|cause| self.fault(start, cause))?;
            for pointer in page.places() {
                let run = &pointer.get_ref().run;
                if !self.file.runs.contains_key(run) {
                    return Err(self.fault(pointer.span().start, &no_such_run(run, &parts)));
                }
            }
            if let Some((link, term)) =
                page.texts().flat_map(|text| links_in(text)).find(|(_, term)| !is_known(term))
            {
                let offset = self.text.find(&format!("[[{link}]]")).unwrap_or(start);
                let cause = format!(
                    "The glossary has no \"{term}\". Add it to this lesson's terms, or take the link out"
                );
                return Err(self.fault(offset, &cause));
            }
        }
        Ok(())
    }
}

fn check_page<Place>(page: &LessonPage<Place>) -> Result<(), &'static str> {
    if page.trials && page.show.is_some() {
        return Err("A page shows either a run or the trials");
    }
    if page.show.is_none() && (page.seat || page.button.is_some() && !page.trials) {
        return Err("A page with a button or a seat needs something to show");
    }
    if page.quiz.is_some()
        && (page.choices().count() < 2 || !page.choices().any(|choice| choice.right))
    {
        return Err("A quiz needs at least two choices, and one with `right = true`");
    }
    if page
        .choices()
        .any(|choice| choice.why.trim().is_empty() || choice.see.is_none() && !page.trials)
    {
        return Err("Each choice needs a `why`, and a `see` that points at the step that shows it");
    }
    Ok(())
}

fn check_recipe(recipe: &Recipe, earlier: &[Part]) -> Result<(), String> {
    let scenario_named = |id| Scenario::named(id).map_err(|problem| problem.to_string());
    if let Some(id) = &recipe.example {
        let is_alone = *recipe == Recipe { example: Some(id.clone()), ..Recipe::default() };
        return if is_alone {
            scenario_named(id).map(drop)
        } else {
            Err("`example` takes no other key".into())
        };
    }
    let needs_model =
        recipe.lanes.iter().any(|lane| Abilities::of_bot_called(&lane.bot).needs_model)
            || recipe.fork.is_some();
    match (&recipe.recording, recipe.script()) {
        (Some(_), Some(_)) => {
            return Err("It has both a `recording` and `replies`. Keep one".into());
        }
        (None, None) if needs_model => {
            return Err(
                "A lesson has to work with no model. Give a `recording`, or write `replies`".into(),
            );
        }
        _ => {}
    }
    match (&recipe.fork, &recipe.scenario) {
        (Some(fork), None) if recipe.lanes.is_empty() => {
            let has_parent = earlier.iter().any(|part| part.name == fork.of);
            if has_parent { Ok(()) } else { Err(no_such_run(&fork.of, earlier)) }
        }
        (None, Some(id)) if !recipe.lanes.is_empty() => {
            let scenario = scenario_named(id)?;
            scenario.case(recipe.case.as_deref()).map_err(|problem| problem.to_string())?;
            let bots = recipe.lanes.iter().try_for_each(|lane| Bot::named(&lane.bot).map(drop));
            bots.map_err(|problem| problem.to_string())
        }
        (None, None) if recipe.recording.is_some() && recipe.lanes.is_empty() => Ok(()),
        _ => Err("Give an `example`, a `recording`, a `fork`, or a `scenario` with `lanes`".into()),
    }
}

fn no_such_run(name: &str, parts: &[Part]) -> String {
    let remedy = match parts.iter().map(|part| part.name).join(", ") {
        names if names.is_empty() => format!("Add [runs.{name}] above"),
        names => format!("Choose from {names}"),
    };
    format!("There is no run called \"{name}\". {remedy}")
}
