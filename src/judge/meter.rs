//! Watches what a running program, and all that it has started, are using.

use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// Finding a program's children means reading every process, so it is done less often.
const CENSUS_INTERVAL: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub processor_time: Duration,
    pub bytes: u64,
}

pub struct UsageMeter {
    system: System,
    family: Vec<Pid>,
    last_census: Instant,
}

impl UsageMeter {
    pub fn of(process: u32) -> Self {
        Self {
            system: System::new(),
            family: vec![Pid::from_u32(process)],
            last_census: Instant::now(),
        }
    }

    pub fn read(&mut self) -> Usage {
        if self.last_census.elapsed() >= CENSUS_INTERVAL {
            self.find_children();
        }
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory().with_cpu();
        self.system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&self.family),
            true,
            wanted,
        );
        let mut usage = Usage::default();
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
                // Windows keeps a dead parent's id and hands it out again, so an older process is no child.
                let is_younger = process.start_time() >= processes[&parent].start_time();
                if process.parent() == Some(parent) && is_younger && !self.family.contains(&id) {
                    self.family.push(id);
                }
            }
            next += 1;
        }
        self.last_census = Instant::now();
    }
}

/// How many programs can run side by side, if each takes all the memory that it may.
pub fn room_for_programs(megabytes_each: u64) -> usize {
    let mut system = System::new();
    system.refresh_memory();
    let by_memory = (system.available_memory() >> 20) / megabytes_each.max(1);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    cores.min(by_memory as usize).max(1)
}
