//! Finds circles of imports between the files and subfolders of each folder.
//!
//! An import counts between the two siblings that hold its ends, under the nearest folder that holds both.
//! The folder's own `mod.rs` is one more sibling.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::imports::Import;
use crate::parse::File;

/// For each sibling, the siblings that it imports, with the first import that shows it.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, &'a Import<'a>>>;

/// Describes the shortest circle in each group of siblings that all reach one another.
pub fn find(imports: &[Import]) -> Vec<String> {
    let mut folders: BTreeMap<&[String], Graph> = BTreeMap::new();
    for import in imports.iter().filter(|import| !import.is_test) {
        let depth = import.from.module.iter().zip(&import.to.module).take_while(|(from, to)| from == to).count();
        let graph = folders.entry(&import.from.module[..depth]).or_default();
        graph.entry(sibling(import.from, depth)).or_default().entry(sibling(import.to, depth)).or_insert(import);
    }
    folders.iter().flat_map(|(folder, graph)| circles_in(folder, graph)).collect()
}

fn sibling(file: &File, depth: usize) -> &str {
    file.module.get(depth).map_or_else(|| file.name.rsplit('/').next().unwrap(), String::as_str)
}

fn circles_in(folder: &[String], graph: &Graph) -> Vec<String> {
    let routes: BTreeMap<_, _> = graph.keys().map(|&start| (start, shortest_routes(graph, start))).collect();
    let reaches = |from: &str, to: &str| routes[from].contains_key(to);
    let group_of =
        |member| graph.keys().copied().filter(|other| reaches(member, other) && reaches(other, member)).collect();
    let groups: BTreeSet<Vec<&str>> = graph.keys().copied().map(group_of).collect();

    let folder = [&["src".to_owned()], folder].concat().join("/");
    let describe = |group: &Vec<&str>| {
        let circle = group.iter().map(|member| &routes[member][member]).min_by_key(|circle| circle.len())?;
        let mut text = format!("a circle in {folder}: {}", circle.join(" -> "));
        for step in circle.windows(2) {
            text += &format!("\n    {}", graph[step[0]][step[1]]);
        }
        if group.len() >= circle.len() {
            text += &format!("\n    longer circles join all of: {}", group.join(", "));
        }
        Some(text)
    };
    groups.iter().filter_map(describe).collect()
}

/// Returns the shortest route to each sibling that `start` reaches, which includes itself if it is on a circle.
fn shortest_routes<'a>(graph: &Graph<'a>, start: &'a str) -> BTreeMap<&'a str, Vec<&'a str>> {
    let mut routes = BTreeMap::new();
    let mut queue = VecDeque::from([vec![start]]);
    while let Some(route) = queue.pop_front() {
        for &next in graph.get(route.last().unwrap()).into_iter().flat_map(BTreeMap::keys) {
            routes.entry(next).or_insert_with(|| {
                let longer = [&route[..], &[next]].concat();
                queue.push_back(longer.clone());
                longer
            });
        }
    }
    routes
}
