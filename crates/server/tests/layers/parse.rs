//! Reads source files into modules, each with the names that it declares and the paths that it mentions.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Spacing, Span, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, ItemUse, Lit, Meta, Token, UseTree, Visibility};

/// The segments of a path. A module's own path starts below `crate`, so the root's is empty.
pub type Segments = Vec<String>;

pub type Modules = BTreeMap<Segments, Module>;

/// A file, or a `mod` block inside one.
#[derive(Default)]
pub struct Module {
    pub file: File,
    /// It is under `#[cfg(test)]`, or an ancestor is.
    pub is_test: bool,
    /// It is a `mod.rs` or `lib.rs`, whose `use` declarations pass names on from other files.
    pub is_index: bool,
    pub defined: BTreeSet<String>,
    /// The path behind each name that a `use` brings into the module.
    pub aliases: BTreeMap<String, Segments>,
    pub globs: Vec<Segments>,
    pub mentions: Vec<Mention>,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct File {
    /// The path under `src`, such as `store/mod.rs`.
    pub name: String,
    pub module: Segments,
}

/// A path, as written in the source.
pub struct Mention {
    pub path: Segments,
    pub line: usize,
    /// A `use` that is not an index's re-export, or an inline path from `crate` or `super`.
    pub is_import: bool,
}

pub fn modules(sources: &BTreeMap<String, String>) -> Modules {
    let mut modules = Modules::new();
    let mut test_modules = Vec::new();
    for (name, text) in sources {
        let syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("cannot parse {name}: {error}"));
        let file = File { name: name.clone(), module: module_path(name) };
        let is_index = name == "lib.rs" || name.ends_with("/mod.rs");
        let path = file.module.clone();
        if syntax.attrs.iter().any(is_cfg_test) {
            test_modules.push(path.clone());
        }
        let module = Module { file, is_index, ..Module::default() };
        Reader { path, module, modules: &mut modules, test_modules: &mut test_modules }.read(&syntax.items);
    }
    for (path, module) in &mut modules {
        module.is_test = test_modules.iter().any(|test_module| path.starts_with(test_module));
    }
    modules
}

fn module_path(file: &str) -> Segments {
    if file == "lib.rs" {
        return Segments::new();
    }
    file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(String::from).collect()
}

/// Fills in one module, and starts another reader for each `mod` block in it.
struct Reader<'a> {
    path: Segments,
    module: Module,
    modules: &'a mut Modules,
    test_modules: &'a mut Vec<Segments>,
}

impl Reader<'_> {
    fn read(mut self, items: &[Item]) {
        for item in items {
            self.declare(item);
            self.visit_item(item);
        }
        self.modules.insert(self.path, self.module);
    }

    fn declare(&mut self, item: &Item) {
        self.module.defined.extend(defined_name(item).map(Ident::to_string));
        let Item::Use(declaration) = item else { return };
        for UsedPath { path, alias, .. } in flatten(&declaration.tree, &[]) {
            match alias {
                Some(alias) => drop(self.module.aliases.insert(alias, path)),
                None => self.module.globs.push(path),
            }
        }
    }

    fn mention_inline(&mut self, path: Segments, span: Span) {
        // A single word is a variable or a keyword, as in `pub(super)`.
        if path.len() > 1 {
            let is_import = matches!(path[0].as_str(), "crate" | "super");
            self.module.mentions.push(Mention { path, line: span.start().line, is_import });
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item_mod(&mut self, child: &syn::ItemMod) {
        let path = [&self.path[..], &[child.ident.to_string()]].concat();
        if child.attrs.iter().any(is_cfg_test) {
            self.test_modules.push(path.clone());
        }
        if let Some((_, items)) = &child.content {
            let module = Module { file: self.module.file.clone(), ..Module::default() };
            Reader { path, module, modules: self.modules, test_modules: self.test_modules }.read(items);
        }
    }

    fn visit_item_use(&mut self, declaration: &ItemUse) {
        let is_import = !self.module.is_index || matches!(declaration.vis, Visibility::Inherited);
        for UsedPath { path, span, .. } in flatten(&declaration.tree, &[]) {
            self.module.mentions.push(Mention { path, line: span.start().line, is_import });
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        self.mention_inline(segments, path.segments[0].ident.span());
        visit::visit_path(self, path);
    }

    /// `pub(in crate::rooms)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    /// The arguments of macros and attributes have no syntax tree, so this looks for words joined by `::`.
    fn visit_token_stream(&mut self, stream: &TokenStream) {
        let tokens: Vec<_> = stream.clone().into_iter().collect();
        let mut rest = tokens.as_slice();
        while let [token, after @ ..] = rest {
            rest = after;
            match token {
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                TokenTree::Ident(first) => {
                    let mut path = vec![first.to_string()];
                    while let [TokenTree::Punct(one), TokenTree::Punct(two), TokenTree::Ident(next), after @ ..] = rest
                        && (one.as_char(), one.spacing(), two.as_char()) == (':', Spacing::Joint, ':')
                    {
                        path.push(next.to_string());
                        rest = after;
                    }
                    self.mention_inline(path, first.span());
                }
                // Serde takes its paths in quotes.
                TokenTree::Literal(literal) => {
                    if let Lit::Str(text) = Lit::new(literal.clone())
                        && let Ok(path) = text.parse::<syn::Path>()
                        && ["crate", "super"].iter().any(|start| path.segments[0].ident == start)
                    {
                        self.visit_path(&path);
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}

/// One leaf of a `use` declaration.
struct UsedPath {
    path: Segments,
    /// The name that it goes by, or `None` for a glob.
    alias: Option<String>,
    span: Span,
}

fn flatten(tree: &UseTree, prefix: &[String]) -> Vec<UsedPath> {
    let extended = |name: &Ident| [prefix, &[name.to_string()]].concat();
    let leaf = |name: &Ident, rename: Option<&Ident>| {
        let path = if name == "self" { prefix.to_vec() } else { extended(name) };
        let alias = rename.map(Ident::to_string).or_else(|| path.last().cloned());
        vec![UsedPath { path, alias, span: name.span() }]
    };
    match tree {
        UseTree::Path(step) => flatten(&step.tree, &extended(&step.ident)),
        UseTree::Group(group) => group.items.iter().flat_map(|tree| flatten(tree, prefix)).collect(),
        UseTree::Name(name) => leaf(&name.ident, None),
        UseTree::Rename(rename) => leaf(&rename.ident, Some(&rename.rename)),
        UseTree::Glob(glob) => vec![UsedPath { path: prefix.to_vec(), alias: None, span: glob.star_token.span }],
    }
}

fn defined_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args().is_ok_and(|condition| requires_test(&condition))
}

fn requires_test(condition: &Meta) -> bool {
    match condition {
        Meta::List(list) if list.path.is_ident("all") => {
            list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).unwrap().iter().any(requires_test)
        }
        _ => condition.path().is_ident("test"),
    }
}
