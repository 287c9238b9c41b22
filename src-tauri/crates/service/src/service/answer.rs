//! Which part of the service answers which command.

use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use passlight_models::{LocalChoice, Machine};
use passlight_net::Key;
use passlight_trace::{Page, Problem, Result};

use super::Service;
use crate::api::{Answer, Command};
use crate::exports::ExportFormat;
use crate::home::toml_edits::edit_toml;
use crate::library::imports::Input;
use crate::models::downloads::local_choice;
use crate::scenarios::live_tools::tavily;
use crate::scenarios::workshop::read_cases;
use crate::scenarios::workshop::types::TryTool;

impl Service {
    pub(crate) async fn answer(&self, command: Command) -> Result<Answer> {
        let Self { home, models, library, receiver, scenarios, .. } = self;
        let Self { runner, trials, exporter, teaching, .. } = self;
        Ok(match command {
            Command::Overview => Answer::Overview(self.overview()?.into()),
            Command::SaveSettings { settings } => {
                Answer::SaveSettings(home.save_settings(&settings)?)
            }
            Command::Start { request } => Answer::Start(runner.start(runner.plan(request)?)?.0),
            Command::FollowUp { request } => {
                Answer::FollowUp(runner.start(runner.plan_follow_up(request)?)?.0)
            }
            Command::Cancel { comparison } => {
                runner.cancel(&comparison);
                Answer::Cancel(())
            }
            Command::Reply { run, path, text } => Answer::Reply(runner.reply(run, path, text)?),
            Command::Decide { run, path, decision } => {
                Answer::Decide(runner.decide(run, path, decision)?)
            }
            Command::Pause { comparison } => Answer::Pause(runner.pause(&comparison)?),
            Command::SetBreakpoints { comparison, breakpoints } => {
                Answer::SetBreakpoints(runner.set_breakpoints(&comparison, &breakpoints)?)
            }
            Command::GoOn { run, path, order } => Answer::GoOn(runner.go_on(run, path, order)?),
            Command::Fork { request } => Answer::Fork(runner.start(runner.plan_fork(request)?)?.0),
            Command::Family { run } => Answer::Family(library.family(&run)?),
            Command::Diff { left, right } => Answer::Diff(library.diff(&left, &right)?.into()),
            Command::Workspace { scenario, name, run } => {
                let run = run.map(|run| library.find_run(&run)).transpose()?;
                Answer::Workspace(scenarios.workspace_files(&scenario, &name, run)?)
            }
            Command::Open { comparison, most_steps } => {
                Answer::Open(runner.open(&comparison, most_steps)?)
            }
            Command::ModelCall { run, path } => {
                Answer::ModelCall(library.find_run(&run)?.model_call(&path)?)
            }
            Command::Wire { run, path } => {
                Answer::Wire(library.find_run(&run)?.wire(&path)?.into())
            }
            Command::Raw { run, hashes } => Answer::Raw(library.find_run(&run)?.raw(&hashes)?),
            Command::Findings { run } => Answer::Findings(library.find_run(&run)?.findings()?),

            Command::Judge { run, facts } => Answer::Judge(runner.judge_again(&run, facts).await?),
            Command::JudgeTrials { set } => Answer::JudgeTrials(trials.judge(&set).await? as u32),
            Command::DecideVerdict { run, correct } => {
                Answer::DecideVerdict(runner.decide_verdict(&run, correct)?.into())
            }

            Command::Library { search, filter, offset, limit } => {
                Answer::Library(library.page(Page { search, filter, offset, limit })?)
            }
            Command::Matching { search, filter } => {
                Answer::Matching(library.matching(search, filter)?)
            }
            Command::Facets { without_trials } => Answer::Facets(library.facets(without_trials)?),
            Command::Star { comparison, starred } => {
                Answer::Star(library.star(&comparison, starred)?)
            }
            Command::Tag { comparison, tags } => Answer::Tag(library.tag(&comparison, &tags)?),
            Command::Annotate { run, note } => Answer::Annotate(library.annotate(&run, &note)?),
            Command::Rename { comparison, title } => {
                Answer::Rename(library.rename(&comparison, &title)?)
            }
            Command::Delete { comparisons, more_follow } => {
                Answer::Delete(library.delete(&comparisons, more_follow)?)
            }
            Command::DeleteRun { run } => Answer::DeleteRun(library.delete_lanes(&[run])?),

            Command::Import { id, paths } => {
                let inputs = paths.into_iter().map(|path| Input::Path(path.into())).collect();
                Answer::Import(library.import(&id, inputs)?)
            }
            Command::ImportText { id, text } => {
                let input = Input::Bytes {
                    name: None,
                    size: Some(text.len() as u64),
                    bytes: Box::new(Cursor::new(text)),
                };
                Answer::ImportText(library.import(&id, vec![input])?)
            }
            Command::CancelImport { id } => {
                library.cancel_import(&id);
                Answer::CancelImport(())
            }
            Command::Receiver => Answer::Receiver(receiver.status()),
            Command::StartReceiver { port } => Answer::StartReceiver(receiver.start(port).await?),
            Command::StopReceiver => {
                receiver.stop().await;
                Answer::StopReceiver(())
            }
            Command::Secrets { selection } => {
                Answer::Secrets(exporter.export(&selection)?.secrets().list())
            }
            Command::OpenMasked { run } => Answer::OpenMasked(exporter.open_masked(run)?),
            Command::CountNotes { selection } => {
                Answer::CountNotes(exporter.export(&selection)?.notes() as u32)
            }
            Command::Export { selection, format, mask, notes } => {
                let notes = notes.unwrap_or(format == ExportFormat::Passlight && !mask);
                let export = exporter.export(&selection)?.with_notes(notes).masked(mask)?;
                Answer::Export(export.file(exporter, format)?)
            }
            Command::Push { selection, collector, mask } => {
                let spans = exporter.export(&selection)?.masked(mask)?.spans()?;
                Answer::Push(collector.push(&spans).await?)
            }

            Command::EstimateTrials { request } => {
                Answer::EstimateTrials(trials.estimate(&trials.design(request)?)?)
            }
            Command::StartTrials { request } => {
                Answer::StartTrials(trials.start(trials.design(request)?)?.0)
            }
            Command::ResumeTrials { set, retries_failed } => {
                Answer::ResumeTrials(trials.resume(&set, retries_failed)?.0)
            }
            Command::CancelTrials { set } => {
                runner.cancel(&set);
                Answer::CancelTrials(())
            }
            Command::DeleteTrials { set } => Answer::DeleteTrials(trials.delete(&set)?),
            Command::TrialSets => Answer::TrialSets(trials.sets()?),
            Command::TrialReport { set } => Answer::TrialReport(trials.report(&set)?.into()),
            Command::MaskedTrialReport { set } => {
                Answer::MaskedTrialReport(trials.masked_report(&set)?.into())
            }
            Command::TrialsCsv { set } => {
                Answer::TrialsCsv(trials.masked_report(&set)?.results.to_csv()?)
            }

            Command::Lessons => Answer::Lessons(teaching.lessons()?),
            Command::OpenLesson { lesson } => {
                Answer::OpenLesson(teaching.open_lesson(&lesson).await?)
            }
            Command::CopyLesson { lesson, folder } => {
                let file = teaching.copy_lesson(&lesson, folder.as_deref().map(Path::new))?;
                Answer::CopyLesson(file.display().to_string())
            }
            Command::AddLessonFolder { folder } => {
                Answer::AddLessonFolder(teaching.add_lesson_folder(folder.as_ref())?)
            }
            Command::RemoveLessonFolder { folder } => {
                Answer::RemoveLessonFolder(teaching.remove_lesson_folder(folder.as_ref())?)
            }
            Command::Hearing { run } => Answer::Hearing(teaching.hearing(&run)?),
            Command::Audience => Answer::Audience(teaching.audience()?),
            Command::SaveProgress { lesson, progress } => {
                Answer::SaveProgress(teaching.save_progress(lesson, progress)?)
            }
            Command::SaveVote { run, vote } => Answer::SaveVote(teaching.save_vote(run, vote)?),
            Command::ResetAudience => Answer::ResetAudience(teaching.reset_audience()?),

            Command::Talk => Answer::Talk(teaching.talk()?),
            Command::SaveRunningOrder { items, base } => {
                Answer::SaveRunningOrder(teaching.save_running_order(items, base)?)
            }
            Command::PinRehearsal { comparison, pinned } => {
                Answer::PinRehearsal(teaching.pin_rehearsal(comparison, pinned)?)
            }
            Command::Understudy { comparison } => {
                Answer::Understudy(teaching.understudy_for(&comparison)?)
            }
            Command::CheckReadiness { scenario, settings } => {
                Answer::CheckReadiness(teaching.check_readiness(&scenario, settings).await?)
            }
            Command::WritePack { folder, model } => {
                Answer::WritePack(teaching.write_pack(folder.as_ref(), model.as_deref())?)
            }
            Command::LoadPack { folder } => Answer::LoadPack(teaching.load_pack(folder.as_ref())?),
            Command::CancelPack => {
                teaching.cancel_pack();
                Answer::CancelPack(())
            }

            Command::Scenarios => Answer::Scenarios(scenarios.shelf()?),
            Command::NewScenario { name, parent, copy_of } => Answer::NewScenario(
                scenarios.create_called(&name, parent.map(Into::into), copy_of.as_deref())?,
            ),
            Command::AddScenarioFolder { folder } => {
                Answer::AddScenarioFolder(scenarios.add_folder(folder.as_ref())?)
            }
            Command::ForgetScenario { scenario } => {
                Answer::ForgetScenario(scenarios.forget(&scenario)?)
            }
            Command::ScenarioTexts { scenario } => {
                Answer::ScenarioTexts(scenarios.texts(&scenario)?)
            }
            Command::CheckScenario { scenario, texts, runs_code } => {
                let folder = scenarios.folder_of(&scenario)?;
                Answer::CheckScenario(
                    scenarios.check(&scenario, &folder, Some(texts), runs_code).await.into(),
                )
            }
            Command::EditScenario { toml, edits } => Answer::EditScenario(edit_toml(&toml, edits)?),
            Command::SaveScenarioFile { request } => {
                Answer::SaveScenarioFile(scenarios.save_file(request)?)
            }
            Command::TryTool { request: TryTool { scenario, texts, tool, arguments } } => {
                let reading = scenarios.reading_of(&scenario, texts)?;
                Answer::TryTool(
                    scenarios.try_tool(&reading, &tool, arguments, None, &home.settings()?).await?,
                )
            }
            Command::ReadCases { base64, roles, taken_ids, known_facts } => {
                let bytes = BASE64_STANDARD
                    .decode(base64)
                    .map_err(|_| Problem::new("The table is not base64.", "Send it again."))?;
                Answer::ReadCases(read_cases(&bytes, roles, taken_ids, &known_facts)?)
            }
            Command::AgentScript { scenario } => {
                Answer::AgentScript(exporter.script_of_scenario(&scenario, home.settings()?)?)
            }
            Command::ScenarioOfRun { run } => Answer::ScenarioOfRun(
                scenarios.describe_as_run(&library.find_run(&run)?)?.map(Box::new),
            ),

            Command::McpServers => Answer::McpServers(scenarios.mcp.all()?),
            Command::AddMcpServers { json } => {
                let folder = dirs::home_dir().unwrap_or(home.folder().into());
                Answer::AddMcpServers(scenarios.mcp.add(&json, &folder).await?)
            }
            Command::AgreeToMcpServer { name, launch } => {
                Answer::AgreeToMcpServer(scenarios.mcp.agree_to(&name, &launch)?)
            }
            Command::ListMcpTools { name } => Answer::ListMcpTools(
                scenarios.mcp.list_tools(&name, &home.settings()?).await?.into(),
            ),
            Command::TrustMcpTools { name, tools } => {
                Answer::TrustMcpTools(scenarios.mcp.trust_tools(&name, tools)?)
            }
            Command::StopMcpServer { name } => {
                scenarios.mcp.stop(&name).await;
                Answer::StopMcpServer(())
            }
            Command::RemoveMcpServer { name } => {
                Answer::RemoveMcpServer(scenarios.mcp.remove(&name).await?)
            }

            Command::DescribeServer { server } => {
                Answer::DescribeServer(models.describe_server(&server.parse()?))
            }
            Command::ListModels { server } => {
                Answer::ListModels(models.list_models(&server.parse()?).await?)
            }
            Command::TestConnection { server, model } => Answer::TestConnection(
                models.test_connection(&server.parse()?, model.as_deref()).await,
            ),
            Command::FindServers => Answer::FindServers(models.find_servers().await),
            Command::SaveKey { server, key } => {
                Answer::SaveKey(models.keys.save(&server.parse()?, Key::pasted(&key)?).await)
            }
            Command::SaveSearchKey { key } => {
                Answer::SaveSearchKey(models.keys.save(&tavily()?, Key::pasted(&key)?).await)
            }
            Command::ForgetKey { origin } => Answer::ForgetKey(models.keys.forget(&origin).await?),

            Command::FindLocal { place } => {
                let choice = LocalChoice::parse(place.trim().trim_start_matches("local:"))?;
                Answer::FindLocal(models.local.find(&choice, &Machine::this()).await?)
            }
            Command::Download { spec } => Answer::Download(models.start_download(spec)?),
            Command::CancelDownload { spec } => {
                models.cancel_download(&spec);
                Answer::CancelDownload(())
            }
            Command::DeleteModel { spec } => {
                models.cancel_download(&spec);
                Answer::DeleteModel(models.local.delete(&local_choice(&spec)?).await.map(drop)?)
            }

            Command::Prices => Answer::Prices(models.prices()?.rows()),
            Command::PriceOf { model } => Answer::PriceOf(models.prices()?.of(&model.parse()?)),
            Command::SavePrice { server, model, price } => {
                Answer::SavePrice(models.edit_price(&server, &model, Some(price))?)
            }
            Command::RemovePrice { server, model } => {
                Answer::RemovePrice(models.edit_price(&server, &model, None)?)
            }
        })
    }
}
