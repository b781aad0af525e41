"""Writing spec_examples files: one key to a line, with short values kept whole."""

import json
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "spec_examples"


def _layout(value, indent):
    flat = json.dumps(value, ensure_ascii=False)
    items = value.values() if isinstance(value, dict) else value
    if len(flat) + len(indent) < 110 or not isinstance(value, (dict, list)):
        return flat
    if isinstance(value, list) and not any(isinstance(item, dict) for item in items):
        return flat
    inner = indent + " "
    if isinstance(value, dict):
        lines = [
            f"{json.dumps(k, ensure_ascii=False)}: {_layout(v, inner)}" for k, v in value.items()
        ]
    else:
        lines = [_layout(item, inner) for item in value]
    return flat[0] + "\n" + ",\n".join(inner + line for line in lines) + "\n" + indent + flat[-1]


def as_text(topic, cases):
    document = {"format": "refnb-examples", "version": "1", "topic": topic, "cases": cases}
    return _layout(document, "") + "\n"


def write(name, topic, cases):
    (FOLDER / name).write_text(as_text(topic, cases), encoding="utf-8")
