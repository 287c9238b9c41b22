//! Which part of the service answers which command.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use passlight_models::{Key, LocalChoice, Machine};
use passlight_trace::{Page, Problem, Result};
use tokio::task::block_in_place;

use crate::api::{Answer, Command, TryTool};
use crate::{ExportFormat, Input, Service, edit_toml, local_choice, read_cases, tavily};

impl Service {
    /// `block_in_place` marks what may spend a while on the disk.
    pub(crate) async fn answer(self: &Arc<Self>, command: Command) -> Result<Answer> {
        Ok(match command {
            Command::Overview => Answer::Overview(block_in_place(|| self.overview())?.into()),
            Command::SaveSettings { settings } => {
                Answer::SaveSettings(self.save_settings(&settings)?)
            }
            Command::Start { request } => {
                Answer::Start(block_in_place(|| self.start(self.plan(request)?))?.0)
            }
            Command::FollowUp { request } => {
                Answer::FollowUp(block_in_place(|| self.start(self.plan_follow_up(request)?))?.0)
            }
            Command::Cancel { comparison } => {
                self.cancel(&comparison);
                Answer::Cancel(())
            }
            Command::Reply { run, path, text } => Answer::Reply(self.reply(run, path, text)?),
            Command::Decide { run, path, decision } => {
                Answer::Decide(self.decide(run, path, decision)?)
            }
            Command::Pause { comparison } => Answer::Pause(self.pause(&comparison)?),
            Command::SetBreakpoints { comparison, breakpoints } => {
                Answer::SetBreakpoints(self.set_breakpoints(&comparison, &breakpoints)?)
            }
            Command::GoOn { run, path, order } => Answer::GoOn(self.go_on(run, path, order)?),
            Command::Fork { request } => {
                Answer::Fork(block_in_place(|| self.start(self.plan_fork(request)?))?.0)
            }
            Command::Family { run } => Answer::Family(block_in_place(|| self.family(&run))?),
            Command::Diff { left, right } => {
                Answer::Diff(block_in_place(|| self.diff(&left, &right))?.into())
            }
            Command::Workspace { scenario, name, run } => {
                Answer::Workspace(self.workspace_files(&scenario, &name, run.as_deref())?)
            }
            Command::Open { comparison, most_steps } => {
                Answer::Open(block_in_place(|| self.open(&comparison, most_steps))?)
            }
            Command::ModelCall { run, path } => Answer::ModelCall(block_in_place(|| {
                self.find_run(&run)?.1.model_call(&run, &path)
            })?),
            Command::Wire { run, path } => {
                Answer::Wire(block_in_place(|| self.find_run(&run)?.1.wire(&run, &path))?.into())
            }
            Command::Raw { run, hashes } => {
                Answer::Raw(block_in_place(|| self.find_run(&run)?.1.raw(&run, &hashes))?)
            }
            Command::Findings { run } => Answer::Findings(block_in_place(|| self.findings(&run))?),

            Command::Judge { run, facts } => Answer::Judge(self.judge_again(&run, facts).await?),
            Command::JudgeTrials { set } => {
                Answer::JudgeTrials(self.judge_trials(&set).await? as u32)
            }
            Command::DecideVerdict { run, correct } => {
                Answer::DecideVerdict(block_in_place(|| self.decide_verdict(&run, correct))?.into())
            }

            Command::Library { search, filter, offset, limit } => {
                Answer::Library(block_in_place(|| {
                    self.page(Page { search, filter, offset, limit })
                })?)
            }
            Command::Matching { search, filter } => Answer::Matching(block_in_place(|| {
                self.library()?.comparison_ids(&Page { search, filter, ..Page::all() })
            })?),
            Command::Facets { without_trials } => {
                Answer::Facets(block_in_place(|| self.library()?.facets(without_trials))?)
            }
            Command::Star { comparison, starred } => {
                Answer::Star(block_in_place(|| self.library()?.star(&comparison, starred))?)
            }
            Command::Tag { comparison, tags } => {
                Answer::Tag(block_in_place(|| self.library()?.tag(&comparison, &tags))?)
            }
            Command::Annotate { run, note } => {
                Answer::Annotate(block_in_place(|| self.library()?.annotate(&run, &note))?)
            }
            Command::Rename { comparison, title } => {
                Answer::Rename(block_in_place(|| self.library()?.rename(&comparison, &title))?)
            }
            Command::Delete { comparisons, more_follow } => {
                Answer::Delete(block_in_place(|| self.delete(&comparisons, more_follow))?)
            }
            Command::DeleteRun { run } => {
                Answer::DeleteRun(block_in_place(|| self.delete_lanes(&[run]))?)
            }

            Command::Import { id, paths } => {
                let inputs = paths.into_iter().map(|path| Input::Path(path.into())).collect();
                Answer::Import(block_in_place(|| self.import(&id, inputs))?)
            }
            Command::ImportText { id, text } => {
                let input = Input::Bytes {
                    name: None,
                    size: Some(text.len() as u64),
                    bytes: Box::new(Cursor::new(text)),
                };
                Answer::ImportText(block_in_place(|| self.import(&id, vec![input]))?)
            }
            Command::CancelImport { id } => {
                self.cancel_import(&id);
                Answer::CancelImport(())
            }
            Command::Receiver => Answer::Receiver(self.receiver()),
            Command::StartReceiver { port } => {
                Answer::StartReceiver(self.start_receiver(port).await?)
            }
            Command::StopReceiver => {
                self.stop_receiver().await;
                Answer::StopReceiver(())
            }
            Command::Secrets { selection } => Answer::Secrets(block_in_place(|| {
                self.export(&selection).map(|it| it.secrets().list())
            })?),
            Command::OpenMasked { run } => {
                Answer::OpenMasked(block_in_place(|| self.open_masked(run))?)
            }
            Command::CountNotes { selection } => {
                Answer::CountNotes(block_in_place(|| self.export(&selection))?.notes() as u32)
            }
            Command::Export { selection, format, mask, notes } => {
                Answer::Export(block_in_place(|| {
                    let notes = notes.unwrap_or(format == ExportFormat::Passlight && !mask);
                    self.export(&selection)?.with_notes(notes).masked(mask)?.file(self, format)
                })?)
            }
            Command::Push { selection, collector, mask } => {
                let spans = block_in_place(|| self.export(&selection)?.masked(mask)?.spans())?;
                Answer::Push(collector.push(&spans).await?)
            }

            Command::EstimateTrials { request } => Answer::EstimateTrials(block_in_place(|| {
                self.estimate_trials(&self.design_trials(request)?)
            })?),
            Command::StartTrials { request } => Answer::StartTrials(
                block_in_place(|| self.start_trials(self.design_trials(request)?))?.0,
            ),
            Command::ResumeTrials { set, retries_failed } => {
                Answer::ResumeTrials(block_in_place(|| self.resume_trials(&set, retries_failed))?.0)
            }
            Command::CancelTrials { set } => {
                self.cancel(&set);
                Answer::CancelTrials(())
            }
            Command::DeleteTrials { set } => {
                Answer::DeleteTrials(block_in_place(|| self.delete_trials(&set))?)
            }
            Command::TrialSets => Answer::TrialSets(block_in_place(|| self.trial_sets())?),
            Command::TrialReport { set } => {
                Answer::TrialReport(block_in_place(|| self.trial_report(&set))?.into())
            }
            Command::MaskedTrialReport { set } => {
                Answer::MaskedTrialReport(block_in_place(|| self.masked_trial_report(&set))?.into())
            }
            Command::TrialsCsv { set } => Answer::TrialsCsv(block_in_place(|| {
                self.masked_trial_report(&set)?.results.to_csv()
            })?),

            Command::Lessons => Answer::Lessons(block_in_place(|| self.lessons())?),
            Command::OpenLesson { lesson } => Answer::OpenLesson(self.open_lesson(&lesson).await?),
            Command::CopyLesson { lesson, folder } => {
                let file = self.copy_lesson(&lesson, folder.as_deref().map(Path::new))?;
                Answer::CopyLesson(file.display().to_string())
            }
            Command::AddLessonFolder { folder } => {
                Answer::AddLessonFolder(self.add_lesson_folder(folder.as_ref())?)
            }
            Command::RemoveLessonFolder { folder } => {
                Answer::RemoveLessonFolder(self.remove_lesson_folder(folder.as_ref())?)
            }
            Command::Hearing { run } => Answer::Hearing(block_in_place(|| self.hearing(&run))?),
            Command::Audience => Answer::Audience(self.audience()?),
            Command::SaveProgress { lesson, progress } => {
                Answer::SaveProgress(self.save_progress(lesson, progress)?)
            }
            Command::SaveVote { run, vote } => Answer::SaveVote(self.save_vote(run, vote)?),
            Command::ResetAudience => Answer::ResetAudience(self.reset_audience()?),

            Command::Talk => Answer::Talk(self.talk()?),
            Command::SaveRunningOrder { items, base } => {
                Answer::SaveRunningOrder(self.save_running_order(items, base)?)
            }
            Command::PinRehearsal { comparison, pinned } => {
                Answer::PinRehearsal(self.pin_rehearsal(comparison, pinned)?)
            }
            Command::Understudy { comparison } => {
                Answer::Understudy(block_in_place(|| self.understudy_for(&comparison))?)
            }
            Command::CheckReadiness { scenario, settings } => {
                Answer::CheckReadiness(self.check_readiness(&scenario, settings).await?)
            }
            Command::WritePack { folder, model } => Answer::WritePack(block_in_place(|| {
                self.write_pack(folder.as_ref(), model.as_deref())
            })?),
            Command::LoadPack { folder } => {
                Answer::LoadPack(block_in_place(|| self.load_pack(folder.as_ref()))?)
            }
            Command::CancelPack => {
                self.cancel_pack();
                Answer::CancelPack(())
            }

            Command::Scenarios => Answer::Scenarios(block_in_place(|| self.scenario_shelf())?),
            Command::NewScenario { name, parent, copy_of } => Answer::NewScenario(
                self.new_scenario_called(&name, parent.map(Into::into), copy_of.as_deref())?,
            ),
            Command::AddScenarioFolder { folder } => {
                Answer::AddScenarioFolder(self.add_scenario_folder(folder.as_ref())?)
            }
            Command::ForgetScenario { scenario } => {
                Answer::ForgetScenario(self.forget_scenario(&scenario)?)
            }
            Command::ScenarioTexts { scenario } => {
                Answer::ScenarioTexts(self.scenario_texts(&scenario)?)
            }
            Command::CheckScenario { scenario, texts, runs_code } => {
                let folder = self.folder_of(&scenario)?;
                Answer::CheckScenario(
                    self.check_scenario(&scenario, &folder, Some(texts), runs_code).await.into(),
                )
            }
            Command::EditScenario { toml, edits } => Answer::EditScenario(edit_toml(&toml, edits)?),
            Command::SaveScenarioFile { request } => {
                Answer::SaveScenarioFile(self.save_scenario_file(request)?)
            }
            Command::TryTool { request: TryTool { scenario, texts, tool, arguments } } => {
                let reading = self.reading_of(&scenario, texts)?;
                Answer::TryTool(
                    self.try_tool(&reading, &tool, arguments, None, &self.settings()?).await?,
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
            Command::AgentScript { scenario } => {
                Answer::AgentScript(self.script_of_scenario(&scenario, self.settings()?)?)
            }
            Command::ScenarioOfRun { run } => Answer::ScenarioOfRun(
                block_in_place(|| self.describe_scenario_of(&run))?.map(Box::new),
            ),

            Command::McpServers => Answer::McpServers(self.mcp_servers()?),
            Command::AddMcpServers { json } => {
                let folder = dirs::home_dir().unwrap_or(self.home.clone());
                Answer::AddMcpServers(self.add_mcp_servers(&json, &folder).await?)
            }
            Command::AgreeToMcpServer { name, launch } => {
                Answer::AgreeToMcpServer(self.agree_to_mcp_server(&name, &launch)?)
            }
            Command::ListMcpTools { name } => {
                Answer::ListMcpTools(self.list_mcp_tools(&name, &self.settings()?).await?.into())
            }
            Command::TrustMcpTools { name, tools } => {
                Answer::TrustMcpTools(self.trust_mcp_tools(&name, tools)?)
            }
            Command::StopMcpServer { name } => {
                self.mcp.stop(&name).await;
                Answer::StopMcpServer(())
            }
            Command::RemoveMcpServer { name } => {
                Answer::RemoveMcpServer(self.remove_mcp_server(&name).await?)
            }

            Command::DescribeServer { server } => {
                Answer::DescribeServer(self.describe_server(&server.parse()?))
            }
            Command::ListModels { server } => {
                Answer::ListModels(self.list_models(&server.parse()?).await?)
            }
            Command::TestConnection { server, model } => Answer::TestConnection(
                self.test_connection(&server.parse()?, model.as_deref()).await,
            ),
            Command::FindServers => Answer::FindServers(self.find_servers().await),
            Command::SaveKey { server, key } => {
                Answer::SaveKey(self.keys.save(&server.parse()?, Key::pasted(&key)?).await)
            }
            Command::SaveSearchKey { key } => {
                Answer::SaveSearchKey(self.keys.save(&tavily()?, Key::pasted(&key)?).await)
            }
            Command::ForgetKey { origin } => Answer::ForgetKey(self.keys.forget(&origin).await?),

            Command::FindLocal { place } => {
                let choice = LocalChoice::parse(place.trim().trim_start_matches("local:"))?;
                Answer::FindLocal(self.local_models.find(&choice, &Machine::this()).await?)
            }
            Command::Download { spec } => Answer::Download(self.start_download(spec)?),
            Command::CancelDownload { spec } => {
                self.cancel_download(&spec);
                Answer::CancelDownload(())
            }
            Command::DeleteModel { spec } => {
                self.cancel_download(&spec);
                Answer::DeleteModel(
                    self.local_models.delete(&local_choice(&spec)?).await.map(drop)?,
                )
            }

            Command::Prices => Answer::Prices(self.prices()?.rows()),
            Command::PriceOf { model } => Answer::PriceOf(self.prices()?.of(&model.parse()?)),
            Command::SavePrice { server, model, price } => {
                Answer::SavePrice(self.edit_price(&server, &model, Some(price))?)
            }
            Command::RemovePrice { server, model } => {
                Answer::RemovePrice(self.edit_price(&server, &model, None)?)
            }
        })
    }
}
