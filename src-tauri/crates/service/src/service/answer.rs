//! Which part of the service answers which command.

use std::io::Cursor;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use passlight_models::{LocalChoice, Machine};
use passlight_net::Key;
use passlight_trace::{Page, Problem, Result};
use tokio::task::block_in_place;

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
    /// `block_in_place` marks what may spend a while on the disk.
    pub(crate) async fn answer(&self, command: Command) -> Result<Answer> {
        Ok(match command {
            Command::Overview => Answer::Overview(block_in_place(|| self.overview())?.into()),
            Command::SaveSettings { settings } => {
                Answer::SaveSettings(self.home.save_settings(&settings)?)
            }
            Command::Start { request } => {
                Answer::Start(block_in_place(|| self.runner.start(self.runner.plan(request)?))?.0)
            }
            Command::FollowUp { request } => Answer::FollowUp(
                block_in_place(|| self.runner.start(self.runner.plan_follow_up(request)?))?.0,
            ),
            Command::Cancel { comparison } => {
                self.runner.cancel(&comparison);
                Answer::Cancel(())
            }
            Command::Reply { run, path, text } => {
                Answer::Reply(self.runner.reply(run, path, text)?)
            }
            Command::Decide { run, path, decision } => {
                Answer::Decide(self.runner.decide(run, path, decision)?)
            }
            Command::Pause { comparison } => Answer::Pause(self.runner.pause(&comparison)?),
            Command::SetBreakpoints { comparison, breakpoints } => {
                Answer::SetBreakpoints(self.runner.set_breakpoints(&comparison, &breakpoints)?)
            }
            Command::GoOn { run, path, order } => {
                Answer::GoOn(self.runner.go_on(run, path, order)?)
            }
            Command::Fork { request } => Answer::Fork(
                block_in_place(|| self.runner.start(self.runner.plan_fork(request)?))?.0,
            ),
            Command::Family { run } => {
                Answer::Family(block_in_place(|| self.library.family(&run))?)
            }
            Command::Diff { left, right } => {
                Answer::Diff(block_in_place(|| self.library.diff(&left, &right))?.into())
            }
            Command::Workspace { scenario, name, run } => {
                let run = run.map(|run| self.library.find_run(&run)).transpose()?;
                Answer::Workspace(self.scenarios.workspace_files(&scenario, &name, run)?)
            }
            Command::Open { comparison, most_steps } => {
                Answer::Open(block_in_place(|| self.runner.open(&comparison, most_steps))?)
            }
            Command::ModelCall { run, path } => Answer::ModelCall(block_in_place(|| {
                self.library.find_run(&run)?.model_call(&path)
            })?),
            Command::Wire { run, path } => {
                Answer::Wire(block_in_place(|| self.library.find_run(&run)?.wire(&path))?.into())
            }
            Command::Raw { run, hashes } => {
                Answer::Raw(block_in_place(|| self.library.find_run(&run)?.raw(&hashes))?)
            }
            Command::Findings { run } => {
                Answer::Findings(block_in_place(|| self.library.find_run(&run)?.findings())?)
            }

            Command::Judge { run, facts } => {
                Answer::Judge(self.runner.judge_again(&run, facts).await?)
            }
            Command::JudgeTrials { set } => {
                Answer::JudgeTrials(self.trials.judge(&set).await? as u32)
            }
            Command::DecideVerdict { run, correct } => Answer::DecideVerdict(
                block_in_place(|| self.runner.decide_verdict(&run, correct))?.into(),
            ),

            Command::Library { search, filter, offset, limit } => {
                Answer::Library(block_in_place(|| {
                    self.library.page(Page { search, filter, offset, limit })
                })?)
            }
            Command::Matching { search, filter } => {
                Answer::Matching(block_in_place(|| self.library.matching(search, filter))?)
            }
            Command::Facets { without_trials } => {
                Answer::Facets(block_in_place(|| self.library.facets(without_trials))?)
            }
            Command::Star { comparison, starred } => {
                Answer::Star(block_in_place(|| self.library.star(&comparison, starred))?)
            }
            Command::Tag { comparison, tags } => {
                Answer::Tag(block_in_place(|| self.library.tag(&comparison, &tags))?)
            }
            Command::Annotate { run, note } => {
                Answer::Annotate(block_in_place(|| self.library.annotate(&run, &note))?)
            }
            Command::Rename { comparison, title } => {
                Answer::Rename(block_in_place(|| self.library.rename(&comparison, &title))?)
            }
            Command::Delete { comparisons, more_follow } => {
                Answer::Delete(block_in_place(|| self.library.delete(&comparisons, more_follow))?)
            }
            Command::DeleteRun { run } => {
                Answer::DeleteRun(block_in_place(|| self.library.delete_lanes(&[run]))?)
            }

            Command::Import { id, paths } => {
                let inputs = paths.into_iter().map(|path| Input::Path(path.into())).collect();
                Answer::Import(block_in_place(|| self.library.import(&id, inputs))?)
            }
            Command::ImportText { id, text } => {
                let input = Input::Bytes {
                    name: None,
                    size: Some(text.len() as u64),
                    bytes: Box::new(Cursor::new(text)),
                };
                Answer::ImportText(block_in_place(|| self.library.import(&id, vec![input]))?)
            }
            Command::CancelImport { id } => {
                self.library.cancel_import(&id);
                Answer::CancelImport(())
            }
            Command::Receiver => Answer::Receiver(self.receiver.status()),
            Command::StartReceiver { port } => {
                Answer::StartReceiver(self.receiver.start(port).await?)
            }
            Command::StopReceiver => {
                self.receiver.stop().await;
                Answer::StopReceiver(())
            }
            Command::Secrets { selection } => Answer::Secrets(block_in_place(|| {
                self.exporter.export(&selection).map(|it| it.secrets().list())
            })?),
            Command::OpenMasked { run } => {
                Answer::OpenMasked(block_in_place(|| self.exporter.open_masked(run))?)
            }
            Command::CountNotes { selection } => Answer::CountNotes(
                block_in_place(|| self.exporter.export(&selection))?.notes() as u32,
            ),
            Command::Export { selection, format, mask, notes } => {
                Answer::Export(block_in_place(|| {
                    let notes = notes.unwrap_or(format == ExportFormat::Passlight && !mask);
                    self.exporter
                        .export(&selection)?
                        .with_notes(notes)
                        .masked(mask)?
                        .file(&self.exporter, format)
                })?)
            }
            Command::Push { selection, collector, mask } => {
                let spans =
                    block_in_place(|| self.exporter.export(&selection)?.masked(mask)?.spans())?;
                Answer::Push(collector.push(&spans).await?)
            }

            Command::EstimateTrials { request } => Answer::EstimateTrials(block_in_place(|| {
                self.trials.estimate(&self.trials.design(request)?)
            })?),
            Command::StartTrials { request } => Answer::StartTrials(
                block_in_place(|| self.trials.start(self.trials.design(request)?))?.0,
            ),
            Command::ResumeTrials { set, retries_failed } => {
                Answer::ResumeTrials(block_in_place(|| self.trials.resume(&set, retries_failed))?.0)
            }
            Command::CancelTrials { set } => {
                self.runner.cancel(&set);
                Answer::CancelTrials(())
            }
            Command::DeleteTrials { set } => {
                Answer::DeleteTrials(block_in_place(|| self.trials.delete(&set))?)
            }
            Command::TrialSets => Answer::TrialSets(block_in_place(|| self.trials.sets())?),
            Command::TrialReport { set } => {
                Answer::TrialReport(block_in_place(|| self.trials.report(&set))?.into())
            }
            Command::MaskedTrialReport { set } => Answer::MaskedTrialReport(
                block_in_place(|| self.trials.masked_report(&set))?.into(),
            ),
            Command::TrialsCsv { set } => Answer::TrialsCsv(block_in_place(|| {
                self.trials.masked_report(&set)?.results.to_csv()
            })?),

            Command::Lessons => Answer::Lessons(block_in_place(|| self.teaching.lessons())?),
            Command::OpenLesson { lesson } => {
                Answer::OpenLesson(self.teaching.open_lesson(&lesson).await?)
            }
            Command::CopyLesson { lesson, folder } => {
                let file = self.teaching.copy_lesson(&lesson, folder.as_deref().map(Path::new))?;
                Answer::CopyLesson(file.display().to_string())
            }
            Command::AddLessonFolder { folder } => {
                Answer::AddLessonFolder(self.teaching.add_lesson_folder(folder.as_ref())?)
            }
            Command::RemoveLessonFolder { folder } => {
                Answer::RemoveLessonFolder(self.teaching.remove_lesson_folder(folder.as_ref())?)
            }
            Command::Hearing { run } => {
                Answer::Hearing(block_in_place(|| self.teaching.hearing(&run))?)
            }
            Command::Audience => Answer::Audience(self.teaching.audience()?),
            Command::SaveProgress { lesson, progress } => {
                Answer::SaveProgress(self.teaching.save_progress(lesson, progress)?)
            }
            Command::SaveVote { run, vote } => {
                Answer::SaveVote(self.teaching.save_vote(run, vote)?)
            }
            Command::ResetAudience => Answer::ResetAudience(self.teaching.reset_audience()?),

            Command::Talk => Answer::Talk(self.teaching.talk()?),
            Command::SaveRunningOrder { items, base } => {
                Answer::SaveRunningOrder(self.teaching.save_running_order(items, base)?)
            }
            Command::PinRehearsal { comparison, pinned } => {
                Answer::PinRehearsal(self.teaching.pin_rehearsal(comparison, pinned)?)
            }
            Command::Understudy { comparison } => {
                Answer::Understudy(block_in_place(|| self.teaching.understudy_for(&comparison))?)
            }
            Command::CheckReadiness { scenario, settings } => {
                Answer::CheckReadiness(self.teaching.check_readiness(&scenario, settings).await?)
            }
            Command::WritePack { folder, model } => Answer::WritePack(block_in_place(|| {
                self.teaching.write_pack(folder.as_ref(), model.as_deref())
            })?),
            Command::LoadPack { folder } => {
                Answer::LoadPack(block_in_place(|| self.teaching.load_pack(folder.as_ref()))?)
            }
            Command::CancelPack => {
                self.teaching.cancel_pack();
                Answer::CancelPack(())
            }

            Command::Scenarios => Answer::Scenarios(block_in_place(|| self.scenarios.shelf())?),
            Command::NewScenario { name, parent, copy_of } => Answer::NewScenario(
                self.scenarios.create_called(&name, parent.map(Into::into), copy_of.as_deref())?,
            ),
            Command::AddScenarioFolder { folder } => {
                Answer::AddScenarioFolder(self.scenarios.add_folder(folder.as_ref())?)
            }
            Command::ForgetScenario { scenario } => {
                Answer::ForgetScenario(self.scenarios.forget(&scenario)?)
            }
            Command::ScenarioTexts { scenario } => {
                Answer::ScenarioTexts(self.scenarios.texts(&scenario)?)
            }
            Command::CheckScenario { scenario, texts, runs_code } => {
                let folder = self.scenarios.folder_of(&scenario)?;
                Answer::CheckScenario(
                    self.scenarios.check(&scenario, &folder, Some(texts), runs_code).await.into(),
                )
            }
            Command::EditScenario { toml, edits } => Answer::EditScenario(edit_toml(&toml, edits)?),
            Command::SaveScenarioFile { request } => {
                Answer::SaveScenarioFile(self.scenarios.save_file(request)?)
            }
            Command::TryTool { request: TryTool { scenario, texts, tool, arguments } } => {
                let reading = self.scenarios.reading_of(&scenario, texts)?;
                Answer::TryTool(
                    self.scenarios
                        .try_tool(&reading, &tool, arguments, None, &self.home.settings()?)
                        .await?,
                )
            }
            Command::ReadCases { base64, roles, taken_ids, known_facts } => {
                let bytes = BASE64_STANDARD
                    .decode(base64)
                    .map_err(|_| Problem::new("The table is not base64.", "Send it again."))?;
                Answer::ReadCases(block_in_place(|| {
                    read_cases(&bytes, roles, taken_ids, &known_facts)
                })?)
            }
            Command::AgentScript { scenario } => Answer::AgentScript(
                self.exporter.script_of_scenario(&scenario, self.home.settings()?)?,
            ),
            Command::ScenarioOfRun { run } => Answer::ScenarioOfRun(
                block_in_place(|| self.scenarios.describe_as_run(&self.library.find_run(&run)?))?
                    .map(Box::new),
            ),

            Command::McpServers => Answer::McpServers(self.scenarios.mcp.all()?),
            Command::AddMcpServers { json } => {
                let folder = dirs::home_dir().unwrap_or(self.home.folder().into());
                Answer::AddMcpServers(self.scenarios.mcp.add(&json, &folder).await?)
            }
            Command::AgreeToMcpServer { name, launch } => {
                Answer::AgreeToMcpServer(self.scenarios.mcp.agree_to(&name, &launch)?)
            }
            Command::ListMcpTools { name } => Answer::ListMcpTools(
                self.scenarios.mcp.list_tools(&name, &self.home.settings()?).await?.into(),
            ),
            Command::TrustMcpTools { name, tools } => {
                Answer::TrustMcpTools(self.scenarios.mcp.trust_tools(&name, tools)?)
            }
            Command::StopMcpServer { name } => {
                self.scenarios.mcp.stop(&name).await;
                Answer::StopMcpServer(())
            }
            Command::RemoveMcpServer { name } => {
                Answer::RemoveMcpServer(self.scenarios.mcp.remove(&name).await?)
            }

            Command::DescribeServer { server } => {
                Answer::DescribeServer(self.models.describe_server(&server.parse()?))
            }
            Command::ListModels { server } => {
                Answer::ListModels(self.models.list_models(&server.parse()?).await?)
            }
            Command::TestConnection { server, model } => Answer::TestConnection(
                self.models.test_connection(&server.parse()?, model.as_deref()).await,
            ),
            Command::FindServers => Answer::FindServers(self.models.find_servers().await),
            Command::SaveKey { server, key } => {
                Answer::SaveKey(self.models.keys.save(&server.parse()?, Key::pasted(&key)?).await)
            }
            Command::SaveSearchKey { key } => {
                Answer::SaveSearchKey(self.models.keys.save(&tavily()?, Key::pasted(&key)?).await)
            }
            Command::ForgetKey { origin } => {
                Answer::ForgetKey(self.models.keys.forget(&origin).await?)
            }

            Command::FindLocal { place } => {
                let choice = LocalChoice::parse(place.trim().trim_start_matches("local:"))?;
                Answer::FindLocal(self.models.local.find(&choice, &Machine::this()).await?)
            }
            Command::Download { spec } => Answer::Download(self.models.start_download(spec)?),
            Command::CancelDownload { spec } => {
                self.models.cancel_download(&spec);
                Answer::CancelDownload(())
            }
            Command::DeleteModel { spec } => {
                self.models.cancel_download(&spec);
                Answer::DeleteModel(
                    self.models.local.delete(&local_choice(&spec)?).await.map(drop)?,
                )
            }

            Command::Prices => Answer::Prices(self.models.prices()?.rows()),
            Command::PriceOf { model } => {
                Answer::PriceOf(self.models.prices()?.of(&model.parse()?))
            }
            Command::SavePrice { server, model, price } => {
                Answer::SavePrice(self.models.edit_price(&server, &model, Some(price))?)
            }
            Command::RemovePrice { server, model } => {
                Answer::RemovePrice(self.models.edit_price(&server, &model, None)?)
            }
        })
    }
}
