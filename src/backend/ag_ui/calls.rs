//! The tool calls of one run, put together from their fragments.

use avatar_actions_core::assistant::model::{Call, Reply};

use super::{Fault, sse::EVENT_BYTES};

pub(super) const CALLS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    /// Its arguments are incomplete until `TOOL_CALL_END`.
    Started,
    /// It comes in `TOOL_CALL_CHUNK`s, which have no end of their own.
    Chunked,
    Ended,
}

#[derive(Default)]
pub(super) struct Calls {
    /// The calls that this run resumes. Some agents announce them again.
    resumed: Vec<String>,
    calls: Vec<(Call, Progress)>,
    /// The call that a chunk with no id continues.
    chunked: String,
    bytes: usize,
}

impl Calls {
    pub fn resuming(resumed: Vec<String>) -> Self {
        Self { resumed, ..Self::default() }
    }

    pub fn start(&mut self, id: &str, name: &str) -> Result<(), Fault> {
        self.open(id, Some(name), Progress::Started)
    }

    pub fn chunk(&mut self, id: Option<&str>, name: Option<&str>, delta: &str) -> Result<(), Fault> {
        let id = id.map_or_else(|| self.chunked.clone(), str::to_owned);
        self.open(&id, name, Progress::Chunked)?;
        self.extend(&id, delta)?;
        self.chunked = id;
        Ok(())
    }

    /// A call as the agent holds it. That counts over what was streamed: LangGraph leaves a call's first piece out.
    pub fn add_whole(&mut self, id: &str, name: &str, arguments: &str) -> Result<(), Fault> {
        self.start(id, name)?;
        self.spend(arguments.len())?;
        if let Some((call, progress)) = self.find(id) {
            (call.arguments, *progress) = (arguments.into(), Progress::Ended);
        }
        Ok(())
    }

    pub fn withdraw(&mut self, id: &str) {
        self.calls.retain(|(call, _)| call.id != id);
    }

    /// Takes a call's result back.
    pub fn reopen(&mut self, id: &str) {
        self.find(id).into_iter().for_each(|(call, _)| call.result = None);
    }

    pub fn unanswered(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().map(|(call, _)| call).filter(|call| call.result.is_none())
    }

    /// An id that comes again is the same call.
    fn open(&mut self, id: &str, name: Option<&str>, progress: Progress) -> Result<(), Fault> {
        if self.is_resumed(id) || self.find(id).is_some() {
            return Ok(());
        }
        let call = Call { id: id.into(), name: name.ok_or(Fault::Malformed)?.into(), ..Call::default() };
        self.spend(call.id.len() + call.name.len())?;
        self.calls.push((call, progress));
        if self.calls.len() > CALLS { Err(Fault::Oversized) } else { Ok(()) }
    }

    pub fn extend(&mut self, id: &str, delta: &str) -> Result<(), Fault> {
        self.spend(delta.len())?;
        let is_resumed = self.is_resumed(id);
        match self.find(id) {
            None if !is_resumed => return Err(Fault::Malformed),
            None | Some((_, Progress::Ended)) => {}
            Some((call, _)) => call.arguments.push_str(delta),
        }
        Ok(())
    }

    pub fn end(&mut self, id: &str) {
        if let Some((_, progress)) = self.find(id) {
            *progress = Progress::Ended;
        }
    }

    /// Takes the result of a call that the agent ran. That of an earlier run's call is told at once, so that it
    /// outlasts a cut stream.
    pub fn serve(&mut self, id: &str, result: String) -> Result<Option<Reply>, Fault> {
        self.spend(result.len())?;
        let Some((call, progress)) = self.find(id) else {
            return Ok(Some(Reply::Served { call_id: id.into(), result }));
        };
        call.result.get_or_insert(result);
        *progress = Progress::Ended;
        Ok(None)
    }

    /// The calls of a run that has finished.
    pub fn finish(&mut self) -> Result<Vec<Reply>, Fault> {
        if self.calls.iter().any(|(_, progress)| *progress == Progress::Started) {
            return Err(Fault::Malformed);
        }
        // The session takes only so many, and those that still need an answer must be among them.
        let (mut replies, mut served) = (Vec::new(), Vec::new());
        for (mut call, _) in self.calls.drain(..) {
            match call.result.take() {
                None => replies.push(Reply::Call(call)),
                Some(result) => {
                    let call_id = call.id.clone();
                    served.extend([Reply::Call(call), Reply::Served { call_id, result }]);
                }
            }
        }
        replies.append(&mut served);
        Ok(replies)
    }

    fn is_resumed(&self, id: &str) -> bool {
        self.resumed.iter().any(|resumed| resumed == id)
    }

    fn find(&mut self, id: &str) -> Option<&mut (Call, Progress)> {
        self.calls.iter_mut().find(|(call, _)| call.id == id)
    }

    /// Counts what is held until the run ends.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Fault> {
        self.bytes += bytes;
        if self.bytes > EVENT_BYTES { Err(Fault::Oversized) } else { Ok(()) }
    }
}
