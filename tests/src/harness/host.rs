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
        self.run(&format!("ip {arguments}"));
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let outcome = self.start(line).finish();
        assert_eq!(outcome.status, Some(0), "{}", outcome.log);
        outcome.output
    }

    /// Joins two hosts by a wire called `name` at both ends, and gives each end its address.
    pub fn wire(&self, other: &Self, name: &str, addresses: [&str; 2]) {
        self.ip(&format!(
            "link add {name} type veth peer name {name} netns {}",
            other.id()
        ));
        for (host, address) in [self, other].into_iter().zip(addresses) {
            host.run(&format!("sysctl net.ipv6.conf.{name}.accept_dad=0"));
            host.ip(&format!("address add {address} dev {name}"));
            host.ip(&format!("link set {name} up"));
        }
        while ![self, other].iter().all(|host| {
            host.run(&format!("ip link show {name}"))
                .contains("state UP")
        }) {
            std::thread::sleep(super::seconds(0.05));
        }
    }

    /// Adds nftables rules.
    pub fn filter(&self, rules: &str) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, rules).unwrap();
        self.run(&format!("nft --file {}", file.path().display()));
    }
}
