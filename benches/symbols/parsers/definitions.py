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


for path in sys.stdin.read().splitlines():
    try:
        with open(path, "rb") as file:
            print(json.dumps(list(definitions(ast.parse(file.read()), ""))))
    except (SyntaxError, ValueError):
        print("null")
