"""Tells whether two files hold the same code."""

from __future__ import annotations

import ast
from pathlib import Path


def is_copy(path: Path, model: Path) -> bool:
    """Is this the model answer, but for comments and layout?"""
    try:
        return bare_code(path) == bare_code(model)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # Python cannot read it.
        return False


def bare_code(path: Path) -> str:
    """Give a file's syntax tree as text. Docstrings count as comments."""
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, ast.FunctionDef)):
            node.body = [it for it in node.body if not is_docstring(it)]
    return ast.dump(tree)


def is_docstring(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
