// Fails if the client's scripts use a part of the DOM that one of the oldest supported browsers lacks.
// ESLint does the same for their syntax and the styles, and `tsconfig.json` for the language's own library.

import { createRequire } from "node:module";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";

import ts from "typescript";

const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 100, chrome_android: 100, firefox: 115 };
/** The client looks for these before it uses them. */
const OPTIONAL = ["Notification"];

/** @type {Record<string, any>} MDN's table of which browser has what */
const compatibility = createRequire(import.meta.url)("@mdn/browser-compat-data").api;

/**
 * @param {any} feature
 * @returns {string[]} the supported browsers that lack it
 */
function lacking({ __compat: { support } }) {
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => {
    const has = [support[browser]]
      .flat()
      .some(
        ({ version_added: added, prefix, alternative_name: alias, flags }) =>
          !prefix && !alias && !flags && Number.parseFloat(String(added).replace("≤", "")) <= oldest,
      );
    return has ? [] : `${browser} ${oldest}`;
  });
}

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.Type} type
 * @returns {string[]} its name, and those of the interfaces that it extends
 */
function interfacesOf(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((each) => interfacesOf(checker, each));
  const declared = type.symbol ? checker.getDeclaredTypeOfSymbol(type.symbol) : type;
  const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
  return [type.symbol?.name ?? "", ...bases.flatMap((base) => interfacesOf(checker, base))];
}

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.Identifier} name
 * @returns {any} its entry in MDN's table, if it names a part of the DOM
 */
function featureOf(checker, name) {
  const source = checker.getSymbolAtLocation(name)?.declarations?.[0]?.getSourceFile().fileName;
  if (!source?.includes("lib.dom") || OPTIONAL.includes(name.text)) return undefined;
  const { parent, text } = name;
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== name)
    return compatibility[text] ?? compatibility.Window[text];
  const owners = [parent.expression.getText(), ...interfacesOf(checker, checker.getTypeAtLocation(parent.expression))];
  if (owners.some((owner) => OPTIONAL.includes(owner))) return undefined;
  return owners.map((owner) => compatibility[owner]?.[text] ?? compatibility[owner]?.[`${text}_static`]).find(Boolean);
}

const folder = fileURLToPath(new URL(".", import.meta.url));
const config = ts.getParsedCommandLineOfConfigFile(`${folder}tsconfig.json`, {}, /** @type {any} */ (ts.sys));
const program = ts.createProgram(config?.fileNames ?? [], config?.options ?? {});
const checker = program.getTypeChecker();
let checked = 0;

/**
 * @param {ts.Node} node
 * @returns {void}
 */
function visit(node) {
  const feature = ts.isIdentifier(node) && featureOf(checker, node);
  const browsers = feature ? lacking(feature) : [];
  checked += Number(Boolean(feature));
  if (browsers.length > 0) {
    const file = node.getSourceFile();
    const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    console.error(
      `${relative(folder, file.fileName)}:${line}: ${node.getText()} is missing from ${browsers.join(", ")}`,
    );
    process.exitCode = 1;
  }
  node.forEachChild(visit);
}

for (const file of program.getSourceFiles()) if (!file.isDeclarationFile) visit(file);
if (checked === 0) throw new Error("no use of the DOM was found, so nothing was checked");
