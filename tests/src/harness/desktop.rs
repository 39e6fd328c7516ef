//! A private X server, with a keyboard and a mouse to drive windows by.

use super::Program;

pub struct Desktop {
    server: Program,
    display: String,
}

impl Desktop {
    pub fn start() -> Self {
        let server = Program::start("Xvfb -displayfd 1 -nolisten tcp -screen 0 1280x720x24");
        Self {
            display: format!(":{}", server.first_output()),
            server,
        }
    }

    /// Starts a Treadfall command, and returns once it is in a match.
    pub fn launch(&self, line: &str) -> Program {
        let program = Program::start(&format!("env DISPLAY={} {line}", self.display));
        program.wait_for("match started");
        program
    }

    /// The same, with the keyboard, in a small window that a software renderer can keep up with.
    pub fn open(&self, line: &str) -> Program {
        let program = self.launch(line);
        self.xdotool(
            "search --sync --onlyvisible --name ^Treadfall$ windowsize 480 300 windowfocus --sync",
        );
        program
    }

    pub fn xdotool(&self, commands: &str) {
        let outcome = Program::run(&format!("env DISPLAY={} xdotool {commands}", self.display));
        assert_eq!(outcome.status, Some(0), "{}", outcome.log);
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked nicely, it removes its socket and its lock file.
        self.server.terminate();
    }
}
