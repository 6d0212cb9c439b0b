"""Copies the spec from standard input to standard output, in a form whose replies
openapi-generator's clients can decode. Pass --rust for the Rust client."""

import json
import sys

spec = json.load(sys.stdin)
schemas = spec["components"]["schemas"]
# Most of them cannot tell the forms of a move apart, so it stays plain JSON.
schemas["Move"] = {"type": "object", "description": schemas["Move"]["description"]}
# Its Java does not compile for a union with a list in it, so these stay plain JSON too.
for name in ["CustomHeap", "CustomConstant", "Ground"]:
    schemas[name] = {"description": schemas[name]["description"]}
# A count becomes a 64-bit integer. Replies hold one only with `big=number`, so calls must send it.
for name in ["Count", "PositiveCount", "MoveCount"]:
    schemas[name] = schemas[name]["oneOf"][0]
for path in spec["paths"].values():
    for operation in path.values():
        for parameter in operation.get("parameters", []):
            if parameter["name"] == "big":
                parameter["required"] = True
                parameter["schema"] = {"type": "string", "enum": ["number"]}
# The server's address is relative to the spec's own, which a generated client does not have.
del spec["servers"]
# With a discriminator, the Rust client takes `game` out of a position and then misses it.
if "--rust" in sys.argv:
    del schemas["Position"]["discriminator"]
json.dump(spec, sys.stdout)
