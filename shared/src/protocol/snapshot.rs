//! The datagram from server to client: a header, then records to the end.

use super::bits::{Coded, Coder, Reader, Writer};
use super::state::code_tick;
use super::{Malformed, Record};
use crate::sim::Tick;

/// When a client's packet reached the server, which gives the client the server's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Echo {
    /// The packet's own stamp.
    pub stamp: u16,
    /// Milliseconds from its arrival to the step that this snapshot follows.
    pub held_ms: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    /// The records give the world at the start of this tick.
    pub tick: Tick,
    pub echo: Option<Echo>,
    /// How many ticks have run without this client's input. The count wraps.
    pub late_inputs: u8,
}

impl Header {
    pub fn encode(mut self, bytes: &mut Vec<u8>) {
        Writer::append(bytes, |writer| self.code(writer));
    }

    fn code(&mut self, coder: &mut impl Coder) -> Coded {
        code_tick(coder, &mut self.tick)?;
        coder.fixed(&mut self.late_inputs, 8)?;
        if coder.flag(self.echo.is_some())? {
            let echo = self.echo.get_or_insert_default();
            coder.fixed(&mut echo.stamp, 16)?;
            coder.count(&mut echo.held_ms, 3)?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub header: Header,
    pub records: Vec<Record>,
}

impl Snapshot {
    pub fn decode(mut bytes: &[u8]) -> Result<Self, Malformed> {
        let mut snapshot = Self::default();
        Reader::take(&mut bytes, |reader| snapshot.header.code(reader))?;
        while !bytes.is_empty() {
            snapshot.records.push(Record::decode(&mut bytes)?);
        }
        Ok(snapshot)
    }
}
