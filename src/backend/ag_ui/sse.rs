//! Server-sent events, as far as AG-UI uses them: the data of each.

use super::Fault;

/// Room for the snapshots that some agents send, and which are read only to be passed over.
pub(super) const EVENT_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Events {
    line: Vec<u8>,
    data: Vec<u8>,
    is_after_return: bool,
}

impl Events {
    /// Takes the stream's next byte, and returns the data of the event that it completes.
    pub fn push(&mut self, byte: u8) -> Result<Option<Vec<u8>>, Fault> {
        let is_after_return = std::mem::replace(&mut self.is_after_return, byte == b'\r');
        match byte {
            b'\n' if is_after_return => {}
            b'\n' | b'\r' => return Ok(self.end_line()),
            _ if self.line.len() + self.data.len() >= EVENT_BYTES => return Err(Fault::Oversized),
            _ => self.line.push(byte),
        }
        Ok(None)
    }

    fn end_line(&mut self) -> Option<Vec<u8>> {
        if self.line.is_empty() {
            return Some(std::mem::take(&mut self.data)).filter(|data| !data.trim_ascii().is_empty());
        }
        let line = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        // The data is JSON, so the space after the colon can stay.
        if let Some(data) = line.strip_prefix(b"data:") {
            self.data.extend_from_slice(data);
            self.data.push(b'\n');
        }
        self.line.clear();
        None
    }
}
