//! Type-checks Luau scripts. It is given a file of definitions, and then the scripts.

use std::error::Error;

use std::{env, fs};

use luau_analyze::Checker;

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = env::args().skip(1);
    let mut checker = Checker::new()?;
    checker.add_definitions(&fs::read_to_string(paths.next().ok_or("give the definitions")?)?)?;
    let mut faults = 0;
    for path in paths {
        // The checker takes one file at a time, so it cannot follow `require`.
        let source = fs::read_to_string(&path)?.replace("require(", "(require :: any)(");
        for fault in checker.check(&source)?.diagnostics {
            eprintln!("{path}:{}: {}", fault.line + 1, fault.message);
            faults += 1;
        }
    }
    if faults == 0 { Ok(()) } else { Err(format!("{faults} type errors").into()) }
}
