//! Finds the place of each free-standing text among levels that were added, moved or deleted.

/// Gives, for each text, the number of new levels above it. The texts keep their order.
///
/// `origins` has the old index of each level of the new file, or `None` for an added level. `texts` has, in ascending
/// order, the old index of the level below each text.
///
/// Levels that kept their order stay on their side of every text. Two neighbours that were swapped trade places.
pub fn place_texts(origins: &[Option<usize>], texts: &[usize]) -> Vec<usize> {
    let mut origins = origins.to_vec();
    let mut index = 1;
    while index < origins.len() {
        if origins[index].is_some_and(|lower| origins[index - 1] == Some(lower + 1)) {
            origins.swap(index - 1, index);
            index += 1;
        }
        index += 1;
    }
    let mut remaining: Vec<usize> = origins.iter().flatten().copied().collect();
    remaining.sort_unstable();
    let is_deleted = |level: usize| remaining.binary_search(&level).is_err();
    let mut unmoved = longest_ordered_run(&origins).into_iter().peekable();
    let mut position = 0;
    let mut positions = Vec::new();
    for &below in texts {
        while let Some(index) = unmoved.next_if(|&index| origins[index] < Some(below)) {
            position = position.max(index + 1);
        }
        // An added level goes with the level above it, unless it replaces the level below the text.
        let added_go_above = !is_deleted(below) || is_deleted(below - 1);
        while origins.get(position).is_some_and(|origin| origin.map_or(added_go_above, |origin| origin < below)) {
            position += 1;
        }
        positions.push(position);
    }
    positions
}

/// The indices of a longest non-decreasing subsequence of the origins, found by patience sorting.
fn longest_ordered_run(origins: &[Option<usize>]) -> Vec<usize> {
    // `ends[n]` is the index at which the best run of n + 1 levels ends.
    let mut ends: Vec<usize> = Vec::new();
    let mut previous = vec![None; origins.len()];
    for index in (0..origins.len()).filter(|&index| origins[index].is_some()) {
        let length = ends.partition_point(|&end| origins[end] <= origins[index]);
        previous[index] = length.checked_sub(1).map(|shorter| ends[shorter]);
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut run: Vec<usize> = std::iter::successors(ends.last().copied(), |&index| previous[index]).collect();
    run.reverse();
    run
}
