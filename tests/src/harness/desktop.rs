//! A private X server, with a keyboard and a mouse to drive windows by.

use glam::UVec2;

use super::Program;

pub struct Desktop {
    server: Program,
    pub display: String,
}

impl Desktop {
    /// Small enough for a software renderer to keep up with.
    pub const WINDOW: UVec2 = UVec2::new(640, 480);

    pub fn start() -> Self {
        let server = Program::start("Xvfb -displayfd 1 -nolisten tcp -screen 0 1280x720x24");
        Self {
            display: format!(":{}", server.first_output()),
            server,
        }
    }

    pub fn run(&self, line: &str) -> Program {
        Program::start(&format!("env DISPLAY={} {line}", self.display))
    }

    /// Starts a Treadfall command, and returns once it is in a match.
    pub fn launch(&self, line: &str) -> Program {
        let program = self.run(line);
        program.wait_for("match started");
        program
    }

    /// The same, with the keyboard.
    pub fn open(&self, line: &str) -> Program {
        let program = self.launch(line);
        self.focus();
        program
    }

    /// Waits for the game's window, makes it small, and gives it the keyboard.
    pub fn focus(&self) {
        let UVec2 { x, y } = Self::WINDOW;
        self.xdotool(&format!("search --sync --onlyvisible --name ^Treadfall$ windowsize {x} {y} windowmove 0 0 windowfocus --sync"));
    }

    pub fn xdotool(&self, commands: &str) {
        let outcome = self.run(&format!("xdotool {commands}")).finish();
        assert_eq!(outcome.status, Some(0), "{}", outcome.log);
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked nicely, it removes its socket and its lock file.
        self.server.terminate();
    }
}
