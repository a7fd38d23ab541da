"""Which names a piece of Python reads and which it changes. The code is parsed, never run."""

import ast
import builtins
import warnings
from collections.abc import Iterable

_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MUTATORS = {"pop", "popitem", "popleft", "setdefault", "read", "readline", "write", "send"}


def parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return tree if tree.body else None


def is_builtin(name: str) -> bool:
    return name != "_" and hasattr(builtins, name)


def names_read(tree: ast.Module) -> set[str]:
    """The names that the code reads before it has set them."""
    free: set[str] = set()

    def visit(node: ast.AST, bound: set[str]) -> None:
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, _SCOPES):
            bound.add(getattr(node, "name", ""))
            bound = bound | _bound(ast.walk(node))
        elif isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr):
            children.reverse()  # the value is worked out first
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            free.update({node.target.id} - bound)
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store):
            free.update({node.id} - bound)
        elif isinstance(node, ast.Name | ast.alias | ast.ClassDef | ast.ExceptHandler):
            bound.update(_bound(ast.walk(node)))
        for child in children:
            visit(child, bound)

    visit(tree, set())
    return free


def names_changed(tree: ast.Module, *, has_output: bool = False) -> set[str]:
    """The names that the code sets, or whose objects it may alter."""
    names: set[str] = set()
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
            continue
        nodes = list(ast.walk(statement))
        names |= _bound(nodes)
        for altered in filter(None, (_altered(node, has_output) for node in nodes)):
            inside = {node.id for node in ast.walk(altered) if isinstance(node, ast.Name)}
            names |= {name for name in inside if not is_builtin(name)}
    return names


def _altered(node: ast.AST, has_output: bool) -> ast.AST | None:
    match node:
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            return node.value
        case ast.Delete() | ast.Call(func=ast.Name(id="next")):
            return node
        case ast.Attribute() if node.attr in _MUTATORS:
            return node.value
        case ast.Expr(value=ast.Call()) if not has_output:  # so it was made for its effect
            return node
    return None


def _bound(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name:
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names
