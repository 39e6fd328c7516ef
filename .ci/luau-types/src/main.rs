//! Type-checks the scripts of the mod in the folder that it is given.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use luau_analyze::Checker;

fn main() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::args().nth(1).ok_or("give a mod's folder")?);
    let mut checker = Checker::new()?;
    checker.add_definitions(&fs::read_to_string(root.join("game.d.luau"))?)?;
    let mut faults = 0;
    for entry in fs::read_dir(root.join("modes"))?.chain(fs::read_dir(root.join("lib"))?) {
        let path = entry?.path();
        // The checker takes one file at a time, so it cannot follow `require`.
        let source = fs::read_to_string(&path)?.replace("require(", "(require :: any)(");
        for fault in checker.check(&source)?.diagnostics {
            eprintln!("{}:{}: {}", path.display(), fault.line + 1, fault.message);
            faults += 1;
        }
    }
    if faults == 0 { Ok(()) } else { Err(format!("{faults} type errors").into()) }
}
