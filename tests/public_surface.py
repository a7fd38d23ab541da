"""What scripts and assistants can rely on, read from the program itself.

`python tests/public_surface.py` prints it in the form of public_surface.txt, which explains the notation.
A surface maps each command, route, tool or name to its parts, and each part to whether it is required.
"""

import asyncio
import dataclasses
import inspect
import textwrap
import typing

import click
from mcp import Client
from starlette.testclient import TestClient

from weakspot import home, session, writer
from weakspot.cli.main import weakspot
from weakspot.cli.tracker_write import tracker_write
from weakspot.dashboard.app import create_app
from weakspot.skill.server import server

ALIASES = {"weakspot": ["f"]}  # which no help lists as commands


def commands():
    return dict([*_commands(weakspot, "weakspot"), *_commands(tracker_write, "tracker-write")])


def _commands(command, path):
    yield path, dict(_command_parts(command))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in [*command.list_commands(context), *ALIASES.get(path, [])]:
            if subcommand := command.get_command(context, name):
                yield from _commands(subcommand, f"{path} {name}")


def _command_parts(command):
    arguments = [one for one in command.params if isinstance(one, click.Argument)]
    for one in command.params:
        if one in arguments:
            names = [f"{arguments.index(one) + 1}:{one.name}"]
        else:
            names = [flag if one.is_flag else f"{flag}=" for flag in [*one.opts, *one.secondary_opts]]
        for name in names:
            yield name, one.required
            if one.multiple or one.nargs == -1:
                yield f"{name}...", False
            for choice in getattr(one.type, "choices", []):
                yield f"{name.rstrip('=')}={choice}", False


def dashboard():
    app = create_app("token", {"127.0.0.1"})
    return TestClient(app, "http://127.0.0.1", headers={"Authorization": "Bearer token"})


def routes():
    with dashboard() as client:
        found = {f"GET {path}": {} for path in ("/", "/api/openapi.json") if client.get(path).is_success}
        described = client.get("/api/openapi.json").json()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            found[f"{method.upper()} {path}"] = dict(_route_parts(route, described["components"]["schemas"]))
    return found


def _route_parts(route, definitions):
    for parameter in route.get("parameters", []):
        if parameter["in"] == "query":
            name = f"?{parameter['name']}"
            yield name, parameter["required"]
            yield from _schema_parts(parameter["schema"], definitions, name)
    for body in route.get("requestBody", {}).get("content", {}).values():
        yield from _schema_parts(body["schema"], definitions)


def tools():
    async def listed():
        async with Client(server([])) as client:
            return (await client.list_tools()).tools

    schemas = {tool.name: tool.input_schema for tool in asyncio.run(listed())}
    return {f"tool {name}": dict(_schema_parts(one, one.get("$defs"))) for name, one in schemas.items()}


def _schema_parts(schema, definitions, path=""):
    """The fields and choices in a JSON Schema, at every depth."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    keys = schema.get("propertyNames", {}).get("enum", [])
    fields = {key: {} for key in keys} | schema.get("properties", {})
    for name, field in fields.items():
        field_path = f"{path}.{name}" if path else name
        yield field_path, name in schema.get("required", [])
        yield from _schema_parts(field, definitions, field_path)
    for choice in [schema["const"]] if "const" in schema else schema.get("enum", []):
        yield f"{path}={choice}", False
    for inner in [schema["items"]] if "items" in schema else schema.get("anyOf", []):
        yield from _schema_parts(inner, definitions, path)


def python_names():
    found = {}
    for module in (session, writer, home):
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            found |= _records(value, path) if _is_a_record(value) else {path: dict(_parameters(value))}
    refusal = home.Refusal("code", "message")
    found["weakspot.home.Refusal"] |= {f".{name}": False for name in vars(refusal)}
    return found


def _parameters(function):
    for position, one in enumerate(inspect.signature(function).parameters.values(), 1):
        is_required = one.default is one.empty
        if one.kind in (one.POSITIONAL_ONLY, one.POSITIONAL_OR_KEYWORD):
            yield f"{position}:{one.name}", is_required
        if one.kind in (one.KEYWORD_ONLY, one.POSITIONAL_OR_KEYWORD):
            yield f"{one.name}=", is_required and one.kind is one.KEYWORD_ONLY


def _is_a_record(value):
    return isinstance(value, type) and (dataclasses.is_dataclass(value) or hasattr(value, "_fields"))


def _records(record, path):
    """A nested type goes by the way to it, such as Reply.question, since its class's name is private."""
    fields = typing.get_type_hints(record)
    names = [name for name in dict.fromkeys([*fields, *dir(record)]) if not name.startswith("_")]
    found = {path: {f".{name}": False for name in names}}
    for name, hint in fields.items():
        for inner in filter(_is_a_record, [hint, *typing.get_args(hint)]):
            found |= _records(inner, f"{path}.{name}")
    return found


SECTIONS = {"commands": commands, "routes": routes, "tools": tools, "python": python_names}


def as_text(surface):
    lines = []
    for entry, parts in surface.items():
        words = " ".join(f"{part}!" if is_required else part for part, is_required in parts.items())
        wrapped = textwrap.wrap(words, 106, break_on_hyphens=False)
        lines += [entry, *(f"    {line}" for line in wrapped)]
    return "\n".join(lines)


def from_text(text):
    """Each section's surface, by the section's name."""
    sections = {}
    for line in text.splitlines():
        if line.startswith("["):
            surface = sections[line.strip("[]")] = {}
        elif line[:1].isalpha():
            parts = surface[line] = {}
        elif line.startswith(" "):
            parts |= {word.removesuffix("!"): word.endswith("!") for word in line.split()}
    return sections


def breaks(promised, found):
    """A sentence for each way in which a caller who relies on what was promised would fail."""
    sentences = [f"{entry} is gone" for entry in promised if entry not in found]
    for entry in filter(found.__contains__, promised):
        before, after = promised[entry], found[entry]
        sentences += [f"{entry} has lost {part}" for part in before if part not in after]
        for part, is_required in after.items():
            holder = part.rpartition(".")[0]
            is_in_a_new_field = holder and holder not in before  # which no old caller sends
            if is_required and not before.get(part) and not is_in_a_new_field:
                sentences.append(f"{entry} requires {part}")
    return sentences


if __name__ == "__main__":
    print("\n\n".join(f"[{name}]\n{as_text(read())}" for name, read in SECTIONS.items()))
