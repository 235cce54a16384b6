// `api.js FOLDER` lists the public API of the package there: a line for each export, member of a
// class or an interface, and member of a union. tests/public_api.txt pins those lines.

import { createRequire } from "node:module";

const ts = createRequire(new URL("../../../target/js-tools/", import.meta.url))("typescript");

const [main, slim] = ["index", "slim"].map((name) => `${process.argv[2]}/types/${name}.d.ts`);
const program = ts.createProgram([main, slim], { noLib: true, module: ts.ModuleKind.Node16 });
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const text = (node) =>
  printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/\s+/g, " ")
    .replace(/^export |declare |;$/g, "");

function lines(name, node) {
  if (ts.isTypeAliasDeclaration(node) && ts.isUnionTypeNode(node.type)) {
    return node.type.types.map((member) => `type ${name} has ${text(member)}`);
  }
  const members = node.members ?? (ts.isVariableDeclaration(node) && node.type?.members);
  if (!members) return [text(node)];
  const own = members.map(text).filter((member) => member !== "#private");
  return [text(node).split(" {")[0], ...own.map((member) => `${name}: ${member}`)];
}

function listed(entry) {
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .map((symbol) =>
      symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol,
    )
    .flatMap(({ name, declarations }) => declarations.flatMap((node) => lines(name, node)));
}

const inMain = listed(main);
const onlyInSlim = listed(slim).filter((line) => !inMain.includes(line));
console.log([...inMain, ...onlyInSlim.map((line) => `slim: ${line}`)].sort().join("\n"));
