//! Estimates the memory that one thread holds, in a process whose other threads cannot be paused.
//!
//! No system reports that figure. Linux does count each thread's page faults, and a page becomes resident through a
//! fault. Growth that the other threads' faults cannot explain is therefore this thread's.

use std::cell::Cell;
use std::sync::LazyLock;

thread_local! {
    static ESTIMATE: Cell<Option<MemoryEstimate>> = const { Cell::new(None) };
}

/// The memory that the calling thread has gained since it first asked, leaving out any that may be another thread's.
/// It is always 0 on a system that does not count each thread's page faults.
pub fn thread_memory_bytes() -> usize {
    let Some(counters) = KernelCounters::read() else { return 0 };
    let estimate = ESTIMATE.get().map_or(MemoryEstimate { counters, pages: 0 }, |earlier| earlier.updated(counters));
    ESTIMATE.set(Some(estimate));
    (estimate.pages as usize).saturating_mul(*PAGE_BYTES)
}

#[derive(Clone, Copy)]
struct MemoryEstimate {
    /// The latest counters that `pages` takes into account.
    counters: KernelCounters,
    pages: i64,
}

impl MemoryEstimate {
    /// Adds the growth since the last reading. All freed pages are subtracted, as the system does not say whose they
    /// were.
    fn updated(self, counters: KernelCounters) -> MemoryEstimate {
        let own_faults = counters.own_faults - self.counters.own_faults;
        let other_faults = counters.all_faults - self.counters.all_faults - own_faults;
        let mut growth = counters.resident_pages - self.counters.resident_pages - other_faults;
        if other_faults > 0 {
            // One fault of another thread may have brought in a huge page, which counts as hundreds.
            growth = growth.min(own_faults);
        }
        MemoryEstimate { counters, pages: (self.pages + growth).max(0) }
    }
}

/// The kernel's counters at one moment.
#[derive(Clone, Copy, Default)]
struct KernelCounters {
    own_faults: i64,
    all_faults: i64,
    resident_pages: i64,
}

impl KernelCounters {
    fn read() -> Option<KernelCounters> {
        if !cfg!(any(target_os = "linux", target_os = "android")) {
            return None;
        }
        let (own_faults, _) = parse_stat(&std::fs::read("/proc/thread-self/stat").ok()?)?;
        let (all_faults, resident_pages) = parse_stat(&std::fs::read("/proc/self/stat").ok()?)?;
        // Some sandboxes imitate these files, and leave the faults at 0.
        if all_faults == 0 { None } else { Some(KernelCounters { own_faults, all_faults, resident_pages }) }
    }
}

/// Reads the page faults and the resident pages from a `stat` file, whose fields are numbered in `man proc_pid_stat`.
fn parse_stat(stat: &[u8]) -> Option<(i64, i64)> {
    const MINOR_FAULTS: usize = 10;
    const MAJOR_FAULTS: usize = 12;
    const RESIDENT_PAGES: usize = 24;
    // Field 2 is the thread's name in brackets, which may itself hold spaces and brackets.
    let stat = String::from_utf8_lossy(stat);
    let from_field_3 = stat.rsplit_once(')')?.1;
    let field = |number: usize| from_field_3.split_whitespace().nth(number - 3)?.parse::<i64>().ok();
    Some((field(MINOR_FAULTS)? + field(MAJOR_FAULTS)?, field(RESIDENT_PAGES)?))
}

/// The page size, from the kernel's auxiliary vector, or else the smallest size in common use.
static PAGE_BYTES: LazyLock<usize> = LazyLock::new(|| {
    const AT_PAGESZ: usize = 6;
    let bytes = std::fs::read("/proc/self/auxv").unwrap_or_default();
    let words: Vec<usize> = bytes.as_chunks().0.iter().map(|&word| usize::from_ne_bytes(word)).collect();
    words.chunks_exact(2).find(|pair| pair[0] == AT_PAGESZ).map_or(4096, |pair| pair[1])
});

#[cfg(test)]
mod tests {
    use super::*;

    /// Each interval has this thread's faults, the other threads' faults, and the growth of the process in pages.
    fn pages_after(intervals: &[(i64, i64, i64)]) -> i64 {
        let mut estimate = MemoryEstimate { counters: KernelCounters::default(), pages: 0 };
        for &(own, others, growth) in intervals {
            let KernelCounters { own_faults, all_faults, resident_pages } = estimate.counters;
            estimate = estimate.updated(KernelCounters {
                own_faults: own_faults + own,
                all_faults: all_faults + own + others,
                resident_pages: resident_pages + growth,
            });
        }
        estimate.pages
    }

    #[test]
    fn only_growth_that_no_other_thread_can_have_caused_counts() {
        for (case, intervals, pages) in [
            ("it grows alone", &[(100, 0, 100), (50, 0, 50)][..], 150),
            ("it grows alone by huge pages", &[(2, 0, 1024)], 1024),
            ("both grow", &[(100, 900, 1000)], 100),
            ("another grows", &[(0, 900, 900)], 0),
            ("another grows by huge pages", &[(0, 2, 1024)], 0),
            ("it frees all that it takes while another grows", &[(500, 900, 1400), (500, 900, 400)], 0),
            ("another frees much before it grows", &[(0, 0, -9000), (100, 0, 100)], 100),
        ] {
            assert_eq!(pages_after(intervals), pages, "{case}");
        }
    }

    #[test]
    fn a_stat_file_is_read_whatever_the_threads_name_is() {
        let stat =
            b"7 (a) \xff (b) R 1 1 5 0 -1 4194304 101 9 3 9 0 0 0 0 20 0 1 0 191476 3133440 389 18446744073709551615";
        assert_eq!(parse_stat(stat), Some((104, 389)));
        assert_eq!(parse_stat(b"7 (a) R 1"), None);
    }
}
