"""Python examples, asked as "What does this show?" with the earlier lines that they need.

The answer is the output that the source prints, even where the source has it wrong.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from textwrap import dedent
from typing import NamedTuple

from weakspot.material.blocks import Block
from weakspot.material.text import CODE, START_CODE, bare
from weakspot.points.candidates import Found
from weakspot.points.patterns.python_names import is_builtin, names_changed, names_read, parse
from weakspot.trackers.markup import code_lines

_CUE = "What does this show?"
_UNPREDICTABLE = {"dir", "help", "id", "hash", "input", "open", "random", "time", "datetime", "os", "sys"}
_WORK = (ast.Subscript, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.JoinedStr, ast.comprehension)
_STEERING = (ast.If, ast.IfExp, ast.For, ast.While, ast.AugAssign, ast.Delete)
_RAISED = re.compile(r"[\w.]*(?:Error|Exception|Iteration)\b.*")
# An address, a cut, or many decimals.
_CANNOT_BE_KNOWN = re.compile(r"0x[0-9a-f]{6}|\.\.\.|\.(?!(\d)\1{5})\d{8}")
_LITERAL = re.compile(r"[\[{]['\"\d].*[\]}]")
_AUTOCORRECTED = str.maketrans("–“”‘’", "-\"\"''")
_SAYS_OUTPUT = re.compile(r"\b(?:output|prints|displays|produces|result)\b", re.I)
_MOST_CODE_LINES, _MOST_OUTPUT_LINES, _LONGEST_OUTPUT = 12, 6, 160


class _Statement(NamedTuple):
    shown: str
    tree: ast.Module
    reads: set[str]  # the names that it needs


@dataclass
class _Interpreter:
    """What the examples so far have defined."""

    statements: list[_Statement] = field(default_factory=list)
    # For each name, the statements behind its value. Names for one object share one set.
    makers: dict[str, set[int]] = field(default_factory=dict)

    def needed_by(self, statement: _Statement) -> set[int] | None:
        """The earlier statements that it rests on, or None if the examples never make one of its names."""
        if not all(name in self.makers or is_builtin(name) for name in statement.reads):
            return None
        return set[int]().union(*(self.makers.get(name, ()) for name in statement.reads))

    def could_have_changed(self, tree: ast.Module, since: int) -> set[int]:
        """Where a variable is only shown again, the method call that left it as it was is the lesson."""
        if not (shown := re.fullmatch(r"(?:print\()?(\w+)\)?", ast.unparse(tree))):
            return set()
        first = max(since, *(n + 1 for n in self.makers.get(shown[1], {0})), 0)
        calls = (
            n for n in range(first, len(self.statements)) if f"= {shown[1]}." in self.statements[n].shown
        )
        number = next(calls, None)
        needed = None if number is None else self.needed_by(self.statements[number])
        return set() if number is None or needed is None else {number, *needed}

    def enter(self, statement: _Statement, *, has_output: bool) -> None:
        needed = self.needed_by(statement)
        first = statement.tree.body[0]
        alias = first.value if isinstance(first, ast.Assign) else None
        assigned = {target.id for target in getattr(first, "targets", ()) if isinstance(target, ast.Name)}
        for name in names_changed(statement.tree, has_output=has_output):
            if needed is None or len(needed) > _MOST_CODE_LINES:
                self.makers.pop(name, None)
                continue
            if name in assigned:
                self.makers[name] = self.makers.get(alias.id, set()) if isinstance(alias, ast.Name) else set()
            elif name not in statement.reads:
                self.makers[name] = set()
            self.makers.setdefault(name, set()).update(needed, {len(self.statements)})
        self.statements.append(statement)


def find_examples(blocks: Sequence[Block]) -> Iterator[Found]:
    interpreter = _Interpreter()
    for index, block in enumerate(blocks):
        if block.kind == "code" and re.match(r"\s*>>>", block.text):
            yield from _session(block, interpreter)
        elif block.kind == "code" and (tree := parse(dedent(block.text))):
            for name in names_changed(tree):  # a script may have changed it in ways that can't be shown
                interpreter.makers.pop(name, None)
            yield from _script(block, tree, blocks[index + 1 : index + 3])


def variables_in(blocks: Sequence[Block]) -> set[str]:
    """The names that a document's examples assign to, in any language."""
    source = "\n".join(block.text for block in blocks if block.kind == "code")
    pairs = re.findall(
        r"(?m)^(?:>>> |\$ )?[ \t]*(?:(?:let|var|const) )?(\w+) ?= ?[^=]|\bfor (\w+) in\b", source
    )
    return {assigned or looped for assigned, looped in pairs}


def uses_variables(sentence: str, variables: set[str]) -> bool:
    """Whether the sentence names a variable that only an example on the page defines."""
    if START_CODE not in sentence:
        return False
    quoted = " ".join(map(bare, re.findall(CODE, sentence)))
    return not variables.isdisjoint(re.findall(r"(?<![\w.-])[A-Za-z_]\w*(?![\w(])", quoted))


def _session(block: Block, interpreter: _Interpreter) -> Iterator[Found]:
    start = len(interpreter.statements)
    for shown, output, line in _exchanges(block):
        source = re.sub(r"(?m)^(?:>>>|\.\.\.) ?", "", shown)
        if not (tree := parse(source) or parse(source.translate(_AUTOCORRECTED))):
            for name in re.findall(r"\w+", source.partition("=")[0]):  # whatever it set is unknown now
                interpreter.makers.pop(name, None)
            continue
        statement = _Statement(shown, tree, names_read(tree))
        if output and (needed := interpreter.needed_by(statement)) is not None:
            needed |= interpreter.could_have_changed(tree, since=start)
            statements = [*(interpreter.statements[n] for n in sorted(needed)), statement]
            yield from (point._replace(example=block.line) for point in _if_fair(statements, output, line))
        if not (output and _RAISED.fullmatch(output[-1])):
            interpreter.enter(statement, has_output=bool(output))


def _exchanges(block: Block) -> Iterator[tuple[str, list[str], int]]:
    """Each statement as it is shown, with its output and the line of that."""
    line = block.line
    for exchange in re.split(r"(?m)^(?=>>>)", block.text):
        lines = [text.rstrip() for text in exchange.rstrip().split("\n")]
        typed = 1
        while typed < len(lines) and re.match(r"\.\.\.(?: |$)", lines[typed]):
            typed += 1
        output, first = lines[typed:], line + typed
        if raised := [n for n, text in enumerate(output) if _RAISED.fullmatch(text)]:
            # The traceback above it is nothing to learn. On a slide the message may wrap.
            output, first = [" ".join(takewhile(bool, output[raised[-1] :]))], first + raised[-1]
        elif "" in output:  # a remark follows
            output = output[: output.index("")]
        yield re.sub(r"(?:\n\.\.\.\s*)+$", "", "\n".join(lines[:typed])), output, first
        line += exchange.count("\n")


def _script(block: Block, tree: ast.Module, after: Sequence[Block]) -> Iterator[Found]:
    """A whole program, when the next block is its output."""
    match after:
        case [Block(kind="code") as shown, *_] if shown.language != block.language:
            pass
        case [Block(kind="text", marker="") as shown, *_] if _LITERAL.fullmatch(bare(shown.text)):
            pass  # beside it on a slide
        case [Block(kind="text") as lead, Block(kind="code") as shown] if len(lead.text) < 80:
            if not _SAYS_OUTPUT.search(lead.text):
                return
        case _:
            return
    read = names_read(tree)
    is_output = shown.language in ("", "output", "text", "txt", "console") and ">>>" not in shown.text
    if is_output and "print" in read and all(map(is_builtin, read)):
        output = shown.text if shown.kind == "code" else bare(shown.text)
        yield from _if_fair([_Statement(block.text, tree, read)], output.split("\n"), shown.line)


def _if_fair(statements: Sequence[_Statement], output: Sequence[str], line: int) -> Iterator[Found]:
    """The point, if a learner could work the output out, and would not just copy it from the question."""
    text, source = "\n".join(output), "\n".join(statement.shown for statement in statements)
    is_long = len(output) > _MOST_OUTPUT_LINES or len(text) > _LONGEST_OUTPUT
    if is_long or source.count("\n") >= _MOST_CODE_LINES or _CANNOT_BE_KNOWN.search(text):
        return
    if "#" in source and re.search(rf"#.*{re.escape(text)}", source):  # a comment gives it away
        return
    nodes = [node for statement in statements for node in ast.walk(statement.tree)]
    if any(isinstance(node, ast.Name) and node.id in _UNPREDICTABLE for node in nodes):
        return
    calls = any(isinstance(node, ast.Call) and getattr(node.func, "id", "") != "print" for node in nodes)
    works = calls or any(isinstance(node, _WORK + _STEERING) for node in nodes)
    looks_up = any(isinstance(node, ast.Attribute) for node in nodes)  # such as a module's constant
    if works or not (looks_up or text.strip("'\"") in source):
        yield Found(f"{_CUE}\n{code_lines(source)}", code_lines(text), line, _lesson(nodes, text))


def _lesson(nodes: Sequence[ast.AST], output: str) -> str:
    """The same for two examples that differ only in their variables and in how they print."""
    values = {repr(node.value) for node in nodes if isinstance(node, ast.Constant)}
    calls = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    calls |= {node.id for node in nodes if isinstance(node, ast.Name) and is_builtin(node.id)} - {"print"}
    steps = {type(node).__name__ for node in nodes if isinstance(node, _WORK + _STEERING)}
    return repr((sorted(values | calls | steps), output.strip("'\"")))
