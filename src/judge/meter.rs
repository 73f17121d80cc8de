//! Measures the CPU time and the memory that a running program and its descendants use.

use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// How often to look for new child processes. That requires reading every process on the system, so
/// it is done less often than measuring.
const CHILD_SCAN_INTERVAL: Duration = Duration::from_millis(40);

/// The CPU time and the memory that a program uses.
#[derive(Clone, Copy, Default)]
pub struct ResourceUsage {
    pub processor_time: Duration,
    pub bytes: u64,
}

/// Measures the total usage of one process and all its descendants.
pub struct UsageMeter {
    system: System,
    family: Vec<Pid>,
    last_child_scan: Instant,
}

impl UsageMeter {
    pub fn of(process: u32) -> Self {
        Self {
            system: System::new(),
            family: vec![Pid::from_u32(process)],
            last_child_scan: Instant::now(),
        }
    }

    pub fn read(&mut self) -> ResourceUsage {
        if self.last_child_scan.elapsed() >= CHILD_SCAN_INTERVAL {
            self.find_children();
        }
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        self.system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&self.family),
            true,
            wanted,
        );
        let mut usage = ResourceUsage::default();
        for process in self.family.iter().filter_map(|&member| self.system.process(member)) {
            usage.processor_time += Duration::from_millis(process.accumulated_cpu_time());
            usage.bytes += process.memory();
        }
        usage
    }

    fn find_children(&mut self) {
        let wanted = ProcessRefreshKind::nothing().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let processes = self.system.processes();
        self.family.retain(|member| processes.contains_key(member));
        let mut next = 0;
        while let Some(&parent) = self.family.get(next) {
            for (&id, process) in processes {
                // On Windows a process keeps its parent's id after the parent exits, and the id can
                // be reused. So a process that is older than `parent` is not really its child.
                let is_younger = process.start_time() >= processes[&parent].start_time();
                if process.parent() == Some(parent) && is_younger && !self.family.contains(&id) {
                    self.family.push(id);
                }
            }
            next += 1;
        }
        self.last_child_scan = Instant::now();
    }
}

/// Returns how many programs can run in parallel, given the number of cores and the available
/// memory, if each uses `megabytes_each`. The result is at least 1.
pub fn room_for_programs(megabytes_each: u64) -> usize {
    let mut system = System::new();
    system.refresh_memory();
    let by_memory = (system.available_memory() >> 20) / megabytes_each.max(1);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    cores.min(by_memory as usize).max(1)
}
