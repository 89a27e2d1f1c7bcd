"""Reads file names, and prints each file's definitions as a line of JSON."""

import ast
import json
import sys


def definitions(node, prefix):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            first = (child.decorator_list or [child])[0]
            yield prefix + child.name, first.lineno, child.col_offset, child.end_lineno
            yield from definitions(child, f"{prefix}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from definitions(child, prefix)


def values(node):
    """What modules and classes assign."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.Assign, ast.AnnAssign)):
            for target in getattr(child, "targets", None) or [child.target]:
                names = (name for name in getattr(target, "elts", [target]) if isinstance(name, ast.Name))
                yield from ((name.id, name.lineno, 0, name.lineno, True) for name in names)
        elif not isinstance(child, (ast.expr, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield from values(child)


for path in sys.stdin.read().splitlines():
    try:
        with open(path, "rb") as file:
            tree = ast.parse(file.read())
        holders = [tree, *(node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))]
        print(json.dumps([*definitions(tree, ""), *(value for node in holders for value in values(node))]))
    except (SyntaxError, ValueError):
        print("null")
