import bcd from "@mdn/browser-compat-data" with { type: "json" };
import ts from "typescript";
import { type Finding, isLacking, lineAt } from "./support.ts";

/** On the line above a use, for code that asks first whether the browser has the feature. */
const EXCUSE = "old-browsers:";

/** The type's name and those of its bases, as MDN spells them. */
function namesOf(type: ts.Type): string[] {
  if (type.isUnionOrIntersection()) return type.types.flatMap(namesOf);
  const target = (type as ts.TypeReference).target ?? type;
  const name = type.getSymbol()?.name.replace(/^Readonly|Constructor$|Object$(?<!^Object)/g, "");
  return [name ?? "", ...(target.getBaseTypes() ?? []).flatMap(namesOf)];
}

function lacksName(program: ts.Program, node: ts.Identifier): boolean {
  const checker = program.getTypeChecker();
  const { parent, text } = node;
  const declarations = checker.getSymbolAtLocation(node)?.declarations ?? [];
  if (!declarations.some((it) => program.isSourceFileDefaultLibrary(it.getSourceFile())))
    return false;
  const { api, javascript } = bcd;
  if (!(ts.isPropertyAccessExpression(parent) && parent.name === node))
    return [api[text], api.Window?.[text], javascript.builtins?.[text]].some(isLacking);
  const receiver = checker.getApparentType(
    checker.getTypeAtLocation(parent.expression).getNonNullableType(),
  );
  return [parent.expression.getText(), ...namesOf(receiver)]
    .flatMap((name) => [api[name], javascript.builtins?.[name]])
    .some((owner) => isLacking(owner?.[text] ?? owner?.[`${text}_static`]));
}

/** Finds built-in functions and properties by their types. The build lowers the syntax. */
export function checkScript(program: ts.Program, file: ts.SourceFile): Finding[] {
  const findings: Finding[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isTypeNode(node)) return;
    const lacking = ts.isIdentifier(node)
      ? lacksName(program, node)
      : ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text);
    if (lacking)
      findings.push({ feature: node.getText(), line: lineAt(file.text, node.getStart()) });
    ts.forEachChild(node, visit);
  };
  visit(file);
  const lines = file.text.split("\n");
  return findings.filter(({ line }) => !lines[line - 2]?.includes(EXCUSE));
}

export function programOf(paths: string[]): ts.Program {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ".");
  return ts.createProgram(paths, { ...options, types: [] });
}
