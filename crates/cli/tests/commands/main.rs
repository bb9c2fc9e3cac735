//! The `gridbench` command, run as a user would. One program holds all these tests, to link once.

#[cfg(unix)]
mod advice;
#[cfg(target_os = "linux")]
mod bases;
mod basics;
mod cases;
mod common;
mod compare;
#[cfg(target_os = "linux")]
mod counting;
#[cfg(unix)]
mod folders;
#[cfg(unix)]
mod methods;
#[cfg(unix)]
mod nothing_lost;
#[cfg(unix)]
mod scenarios;
#[cfg(unix)]
mod sources;
#[cfg(unix)]
mod stress;
#[cfg(target_os = "linux")]
mod toy;
mod tracking;
#[cfg(unix)]
mod untested;
#[cfg(unix)]
mod verdicts;
mod work;
