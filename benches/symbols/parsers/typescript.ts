import { readFileSync } from "node:fs";
import ts from "typescript";
import type { Definition, Parser } from "../definition.ts";

/** The node whose lines count, the one that holds the code, and the name. */
type Found = [whole: ts.Node, heart: ts.Node, name: string];

const key = (name: ts.Node) => (ts.isStringLiteral(name) ? name.text : name.getText().replace(/\s+/g, " "));

function bound(whole: ts.Node, value: ts.Node | undefined, name: string): Found | undefined {
  if (!value) return undefined;
  if (ts.isParenthesizedExpression(value) || ts.isAsExpression(value) || ts.isSatisfiesExpression(value)) {
    return bound(whole, value.expression, name);
  }
  const defines = ts.isArrowFunction(value) || ts.isFunctionExpression(value) || ts.isClassExpression(value);
  return defines ? [whole, value, name] : undefined;
}

/** The first argument, through any calls of a plain name or of a member of `React`. */
function unwrapped(value: ts.Node | undefined): ts.Node | undefined {
  const wraps = value && ts.isCallExpression(value) && /^(React\.)?[\w$]+$/.test(value.expression.getText());
  return wraps ? unwrapped(value.arguments[0]) : value;
}

function exported(whole: ts.Node, value: ts.Node, name: string): Found | undefined {
  const found = bound(whole, value, name);
  return found && [whole, found[1], declared(found[1]) ?? name];
}

function assigned(node: ts.BinaryExpression): Found | undefined {
  const { left, right, parent } = node;
  const whole = ts.isExpressionStatement(parent) ? parent : node;
  const target = key(left);
  if (target === "module.exports") return exported(whole, right, target);
  if (!/[([ ]/.test(target)) return bound(whole, right, target.replace(/^this\./, ""));
  return ts.isPropertyAccessExpression(left) ? bound(whole, right, left.name.text) : undefined;
}

function declared(node: ts.Node): string | undefined {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) return node.name?.text ?? "default";
  if (ts.isModuleDeclaration(node) && node.flags & ts.NodeFlags.GlobalAugmentation) return undefined;
  const isNamed =
    ts.isFunctionExpression(node) ||
    ts.isClassExpression(node) ||
    ts.isMethodDeclaration(node) ||
    (ts.isAccessor(node) && (ts.isClassLike(node.parent) || ts.isObjectLiteralExpression(node.parent))) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isModuleDeclaration(node);
  return isNamed && node.name ? key(node.name) : undefined;
}

function define(node: ts.Node): Found | undefined {
  if (ts.isVariableDeclaration(node) && ts.isVariableDeclarationList(node.parent)) {
    if (!ts.isIdentifier(node.name)) return undefined;
    const statement = node.parent.parent;
    const isAlone = node.parent.declarations.length === 1 && ts.isVariableStatement(statement);
    const value = ts.isSourceFile(statement.parent) ? unwrapped(node.initializer) : node.initializer;
    return bound(isAlone ? statement : node, value, node.name.text);
  }
  if (ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) {
    return bound(node, node.initializer, key(node.name));
  }
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
    return assigned(node);
  }
  if (ts.isExportAssignment(node)) return exported(node, node.expression, "default");
  const name = declared(node);
  return name === undefined ? undefined : [node, node, name];
}

/** Whether the members of a type literal are those of an alias. */
const isAliased = ({ parent }: ts.Node): boolean =>
  ts.isUnionTypeNode(parent) || ts.isIntersectionTypeNode(parent) || ts.isParenthesizedTypeNode(parent)
    ? isAliased(parent)
    : ts.isTypeAliasDeclaration(parent);

/** The name of a top-level variable that is no import, of a field, or of a member of an enum or an interface. */
function valueName(node: ts.Node): ts.Node | undefined {
  if (ts.isVariableDeclaration(node) || ts.isBindingElement(node)) {
    const root = ts.isBindingElement(node) ? ts.walkUpBindingElementsAndPatterns(node) : node;
    const { parent, initializer } = ts.isVariableDeclaration(root) ? root : {};
    const statement = parent?.parent;
    const isTopLevel =
      statement &&
      ts.isVariableStatement(statement) &&
      (ts.isSourceFile(statement.parent) || ts.isModuleBlock(statement.parent));
    const isImport = /^(require|await import)\([^)]*\)[\w.]*$/.test(initializer?.getText() ?? "");
    return isTopLevel && !isImport && ts.isIdentifier(node.name) ? node.name : undefined;
  }
  if (
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
    ts.isPropertyAccessExpression(node.left)
  ) {
    return /^(module\.)?exports$/.test(node.left.expression.getText()) ? node.left.name : undefined;
  }
  const isMember =
    ts.isTypeElement(node) && (ts.isInterfaceDeclaration(node.parent) || isAliased(node.parent));
  const isField = ts.isPropertyDeclaration(node) || ts.isParameterPropertyDeclaration(node, node.parent);
  return isMember || isField || ts.isEnumMember(node) ? node.name : undefined;
}

function definitions(file: ts.SourceFile): Definition[] {
  const found: Definition[] = [];
  const visit = (node: ts.Node, prefix: string): void => {
    const [whole, heart = node, name] = define(node) ?? [];
    if (whole) {
      const start = file.getLineAndCharacterOfPosition(whole.getStart());
      const end = file.getLineAndCharacterOfPosition(whole.end);
      found.push([prefix + name, start.line + 1, start.character, end.line + 1]);
    }
    const value = whole || ts.isSourceFile(node) ? undefined : valueName(node);
    if (value) {
      const line = file.getLineAndCharacterOfPosition(value.getStart()).line + 1;
      found.push([key(value), line, 0, line, true]);
    }
    ts.forEachChild(heart, (child) => visit(child, whole ? `${prefix}${name}.` : prefix));
  };
  visit(file, "");
  return found;
}

export const typescript: Parser = (files) =>
  files.map((path) =>
    definitions(ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true)),
  );
