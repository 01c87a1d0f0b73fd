//! Follows each imported path to the file that defines the item.

use std::fmt;

use crate::parse::{File, Modules, Segments};

/// One file's use of an item in another. A glob counts as a use of the module that it opens.
pub struct Import<'a> {
    pub from: &'a File,
    pub line: usize,
    pub to: &'a File,
    pub is_test: bool,
}

impl fmt::Display for Import<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{} imports {}", self.from.name, self.line, self.to.name)
    }
}

pub fn between_files(modules: &Modules) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    for (path, module) in modules {
        for mention in module.mentions.iter().filter(|mention| mention.is_import) {
            let Some(target) = (Resolver { modules, in_progress: Vec::new() }).resolve(path, &mention.path) else {
                continue;
            };
            let (Target::Module(owner) | Target::ItemIn(owner)) = target;
            let (from, to) = (&module.file, &modules[&owner].file);
            if from != to {
                imports.push(Import { from, line: mention.line, to, is_test: module.is_test });
            }
        }
    }
    imports
}

enum Target {
    Module(Segments),
    ItemIn(Segments),
}

struct Resolver<'a> {
    modules: &'a Modules,
    /// The look-ups under way. Globs may open each other, and `use anyhow::anyhow` seems to name itself.
    in_progress: Vec<Segments>,
}

impl Resolver<'_> {
    /// Returns what `path` means in the module `scope`, or `None` if it leads to another crate.
    fn resolve(&mut self, scope: &[String], path: &[String]) -> Option<Target> {
        let mut module = scope.to_vec();
        for (index, segment) in path.iter().enumerate() {
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                name => match self.look_up(&module, name) {
                    Some(Target::Module(child)) => module = child,
                    Some(item) => return Some(item),
                    None if index == 0 || self.modules[&module].aliases.contains_key(name) => return None,
                    // A macro defines it.
                    None => return Some(Target::ItemIn(module)),
                },
            }
        }
        Some(Target::Module(module))
    }

    fn look_up(&mut self, scope: &[String], name: &str) -> Option<Target> {
        let full_path = [scope, &[name.to_owned()]].concat();
        if self.modules.contains_key(&full_path) {
            return Some(Target::Module(full_path));
        }
        let module = &self.modules[scope];
        // Outside an index a re-export is an import like any other, so the search ends there.
        if module.defined.contains(name) || (!module.is_index && module.aliases.contains_key(name)) {
            return Some(Target::ItemIn(scope.to_vec()));
        }
        if !module.is_index || self.in_progress.contains(&full_path) {
            return None;
        }
        self.in_progress.push(full_path);
        let target = match module.aliases.get(name) {
            Some(path) => self.resolve(scope, path),
            None => module.globs.iter().find_map(|glob| match self.resolve(scope, glob)? {
                Target::Module(opened) => self.look_up(&opened, name),
                Target::ItemIn(_) => None,
            }),
        };
        self.in_progress.pop();
        target
    }
}
