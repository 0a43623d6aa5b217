//! The report's opening line, and its place in the docs.

use std::fs;
use std::process::Command;

use crate::process::{bytes_in, output, value_in};
use crate::{Result, in_checkout};

const PAGE: &str = "docs/performance.md";
const FIRST_MARKER: &str = "<!-- figures: begin -->";
const LAST_MARKER: &str = "<!-- figures: end -->";

/// The command, the day, the hardware and the number of runs.
pub fn preamble(command: &str, runs: usize) -> Result<String> {
    let day = jiff::Timestamp::now().strftime("%Y-%m-%d");
    let cores = std::thread::available_parallelism()?;
    // Arm processors give no name here.
    let processor = value_in("/proc/cpuinfo", "model name").unwrap_or_else(|_| std::env::consts::ARCH.into());
    let memory = bytes_in("/proc/meminfo", "MemTotal")? / f64::from(1 << 30);
    let kernel = fs::read_to_string("/proc/sys/kernel/osrelease")?;
    let disk = output(Command::new("df").arg("--output=fstype").arg(std::env::temp_dir()))?;
    let method = if runs > 1 {
        format!(" Each figure and each ratio is the median of {runs} runs, whose range is given.")
    } else {
        String::new()
    };
    Ok(format!(
        "Measured by `{command}` on {day}: {cores} cores of {processor}, {memory:.0} GiB of memory, Linux {}, {}.{method}\n",
        kernel.trim(),
        disk.lines().last().unwrap_or_default()
    ))
}

/// Puts the report between the markers of the page.
pub fn publish(report: &str) -> Result {
    let page = fs::read_to_string(in_checkout(PAGE))?;
    let (before, rest) = page.split_once(FIRST_MARKER).ok_or("the page lacks its first marker")?;
    let (_, after) = rest.split_once(LAST_MARKER).ok_or("the page lacks its last marker")?;
    Ok(fs::write(in_checkout(PAGE), format!("{before}{FIRST_MARKER}\n\n{report}\n{LAST_MARKER}{after}"))?)
}
