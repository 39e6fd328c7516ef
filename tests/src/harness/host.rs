//! A network namespace to run commands in.

use super::Program;

/// A host with nothing but loopback. It lasts as long as its one idle process.
pub struct Host(Program);

impl Host {
    pub fn isolated() -> Self {
        let host = Self(Program::start("unshare --net sleep 3600"));
        let namespace =
            |id: u32| std::fs::read_link(format!("/proc/{id}/ns/net")).expect("unshare needs root");
        while namespace(host.0.id()) == namespace(std::process::id()) {
            std::thread::yield_now();
        }
        host.ip("link set lo up");
        host
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn start(&self, line: &str) -> Program {
        Program::start(&format!("nsenter --target {} --net {line}", self.0.id()))
    }

    pub fn ip(&self, arguments: &str) {
        let outcome = self.start(&format!("ip {arguments}")).finish();
        assert_eq!(outcome.status, Some(0), "{}", outcome.log);
    }
}
