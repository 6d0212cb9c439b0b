#!/usr/bin/env python3
"""Writes the package's types and the signatures of its routes from the OpenAPI spec.

It needs `ruff` on the path. With --check it writes nothing, and fails if a file is stale.
"""

import json
import keyword
import re
import subprocess
import sys
import textwrap
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

HERE = Path(__file__).parent
SPEC = json.loads((HERE / "../../openapi/openapi.json").read_text(encoding="utf-8"))
SCHEMAS: dict[str, Schema] = SPEC["components"]["schemas"]
NOTICE = "generate.py writes this file from the OpenAPI spec."

SCALARS = {"integer": "int", "number": "float", "string": "str", "boolean": "bool", "null": "None"}

# The spec lets these be strings of digits, for JavaScript. Python gets them as numbers.
INTEGERS = {"Count", "PositiveCount", "MoveCount", "ConstantDigits"}


def annotation(schema: Schema, prefix: str = "") -> str:
    """`prefix` goes before the name of each of the spec's own types."""
    kind = schema.get("type")
    if "$ref" in schema:
        name = schema["$ref"].rsplit("/", 1)[1]
        return "int" if name in INTEGERS else prefix + name
    if "enum" in schema:
        return f"Literal[{', '.join(map(repr, schema['enum']))}]"
    forms = schema.get("oneOf") or schema.get("anyOf")
    if isinstance(kind, list):
        forms = [schema | {"type": each} for each in kind]
    if forms:
        return " | ".join(dict.fromkeys(annotation(form, prefix) for form in forms))
    if kind == "array":
        return f"list[{annotation(schema['items'], prefix)}]"
    if kind == "object":
        return f"dict[str, {annotation(schema.get('additionalProperties', {}), prefix)}]"
    return SCALARS[kind] if kind else "Any"


def fields(schema: Schema) -> dict[str, tuple[Schema, bool]]:
    """Each property of an object, and whether it is required."""
    if "$ref" in schema:
        return fields(SCHEMAS[schema["$ref"].rsplit("/", 1)[1]])
    found = {name: it for part in schema.get("allOf", []) for name, it in fields(part).items()}
    for name, field in schema.get("properties", {}).items():
        found[name] = (field, name in schema.get("required", []))
    return found


def docstring(text: str, indent: int) -> str:
    lines = textwrap.wrap(f'"""{text}"""', 100 - indent)
    return "".join(" " * indent + line + "\n" for line in lines)


def typed_dict(name: str, schema: Schema) -> str:
    # Types are quoted, since some are defined further down. `NotRequired` has to be seen at once.
    types = {
        key: repr(annotation(field)) if is_required else f"NotRequired[{annotation(field)!r}]"
        for key, (field, is_required) in fields(schema).items()
    }
    if any(map(keyword.iskeyword, types)):
        items = ", ".join(f"{key!r}: {kind}" for key, kind in types.items())
        return f"{name} = TypedDict({name!r}, {{{items}}})\n"
    about = docstring(schema["description"], 4) if "description" in schema else ""
    return f"class {name}(TypedDict):\n{about}" + "".join(
        f"    {key}: {kind}\n" for key, kind in types.items()
    )


def types_module() -> str:
    named = {name: schema for name, schema in SCHEMAS.items() if name not in INTEGERS}
    classes = [typed_dict(name, schema) for name, schema in named.items() if fields(schema)]
    kinds = {name: annotation(schema) for name, schema in named.items() if not fields(schema)}
    uses = {
        name: [it for it in re.findall(r"\w+", kind) if it in kinds] for name, kind in kinds.items()
    }
    aliases = [
        f"{name}: TypeAlias = {kinds[name]}\n" for name in TopologicalSorter(uses).static_order()
    ]
    head = f'"""The shapes of requests and replies. {NOTICE}"""\n\n'
    imports = "from typing import Any, Literal, NotRequired, TypeAlias, TypedDict\n\n"
    return head + imports + "\n".join(classes) + "\n" + "".join(aliases)


def method(route: str, operation: Schema) -> str:
    """A route with a choice of `format` has one signature for JSON and one for text."""
    reply = annotation(operation["responses"]["200"]["content"]["application/json"]["schema"], "t.")
    parameters = {each["name"]: each["schema"] for each in operation["parameters"]}
    formats = parameters.pop("format", {}).get("enum", [])
    takes_rules = "game" in parameters
    if takes_rules:
        # A link has to write lists as text. Here they have the types that they have in a reply.
        parameters |= {name: field for name, (field, _) in fields(SCHEMAS["SequenceRules"]).items()}
    keywords = {name + "_" * keyword.iskeyword(name): name for name in parameters}
    declared = [
        f"{word}: {annotation(parameters[name], 't.').replace('list[', 'Iterable[')} | None = None"
        for word, name in keywords.items()
    ]
    given = [f"{name!r}: {word}" for word, name in keywords.items()]
    first, body = "", "None"
    if route == "batch":
        first, body, formats = "body: Iterable[Body], ", "body", []
    elif "requestBody" in operation:
        first, body = "body: Body, ", "body"
    elif takes_rules:
        first = "fields: Body | None = None, "
    given += ["'format': format"] * bool(formats)
    arguments = f"{{{', '.join(given)}}}"
    if takes_rules:
        arguments = f"merged(fields, {arguments})"

    def signature(form: str | None, result: str) -> str:
        words = ", ".join(declared + [f"format: {form}"] * bool(form))
        return f"    def {route}(self, {first}/, *, {words}) -> {result}:"

    about = docstring(f"{operation['summary']}. {operation['description']}", 8)
    call = f"self._ask({route!r}, {body}, {arguments})"
    if not formats:
        return f"{signature(None, reply)}\n{about}        return cast({reply!r}, {call})\n"
    as_text = annotation({"enum": [each for each in formats if each != "json"]})
    as_json = "Literal['json'] | None = None"
    return (
        f"    @overload\n{signature(as_json, reply)} ...\n"
        f"    @overload\n{signature(as_text, 'str')} ...\n"
        f"{signature('str | None = None', 'Any')}\n{about}        return {call}\n"
    )


ROUTES_HEAD = f'''"""A method for each route. {NOTICE}"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Literal, cast, overload

from . import types as t

# Any mapping, so that tuples and numpy's numbers pass. The solver checks it.
Body = Mapping[str, object]


def merged(fields: Body | None, keywords: Body) -> Body:
    return {{**(fields or {{}}), **{{name: it for name, it in keywords.items() if it is not None}}}}


class Routes(ABC):
    @abstractmethod
    def _ask(self, route: str, body: Any, parameters: Body) -> Any: ...

'''


def routes_module() -> str:
    paths = {path: ways for path, ways in SPEC["paths"].items() if path.startswith("/v1/")}
    methods = [method(path[4:], ways.get("post") or ways["get"]) for path, ways in paths.items()]
    return ROUTES_HEAD + "\n".join(methods)


def main() -> None:
    for name, text in [("types.py", types_module()), ("_routes.py", routes_module())]:
        path = HERE / "nim_solver" / name
        command = ["ruff", "format", "--stdin-filename", str(path)]
        text = subprocess.check_output(command, input=text, encoding="utf-8")
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is stale. Run bindings/python/generate.py.")


if __name__ == "__main__":
    main()
