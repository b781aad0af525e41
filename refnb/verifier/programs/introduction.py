"""The part of a report that says how a Python program was called, or why it could not be."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...reports.blocks import Block, Heading, Listing, Paragraph, Table

_MOST_SIGNATURES = 12
_GIVES = {"predictions": "labels", "log_scores": "log scores"}
_ADAPTER = """def adapter(rows, labels, queries, alpha):
{}    model = ...  # learn from the rows and their labels
    return [... for query in queries]  # a label, or a dict of each label's probability"""


class Introduction:
    """Made from `Found.data()`, which is all that refnb knows of a file in another process."""

    def __init__(self, found: Mapping[str, Any], file: str = "") -> None:
        self._found, self._file = found, file
        self.ways: Mapping[str, Mapping[str, Any]] = found.get("ways", {})
        self.widths = {model: int(width) for model, width in found.get("widths", {}).items()}
        self.roundabout: Sequence[str] = found.get("roundabout", ())
        self.obstacle: str = "" if self.ways else found["errors"][0][1]

    def data(self) -> dict[str, Any]:
        errors = dict(self._found["errors"]) if self.ways else {}
        return {"called": self.ways, "not_judged": [*self._found.get("others", []), *errors]}

    def blocks(self) -> list[Block]:
        if not self.ways:
            return self._adapter() if self._found.get("signatures") else []
        blocks: list[Block] = []
        for model, way in self.ways.items():
            blocks += [Heading(f"How it was called, as {model}"), Table([], _rows(way))]
        for name in self._found["others"]:
            blocks.append(Paragraph(f"{name} works too. To judge it, name {self._file}:{name}."))
        for name, error in self._found["errors"]:
            blocks.append(Paragraph(f"{name} was not judged: {error}."))
        return blocks

    def _adapter(self) -> list[Block]:
        blocks: list[Block] = []
        if tried := self._found["tried"]:
            blocks += [Heading("What was tried"), *(Paragraph(f"- {calls}") for calls in tried)]
            blocks.append(Paragraph("and other calls, each with many forms of rows and labels."))
        advice = "Fill this in, and pass it to refnb.verify."
        if self._file:
            advice = f"Add this to the file, fill it in, and verify {self._file}:adapter."
        comments = [f"    # {line}\n" for line in self._found["signatures"][:_MOST_SIGNATURES]]
        listing = Listing(_ADAPTER.format("".join(comments)))
        return [*blocks, Heading("An adapter"), Paragraph(advice), listing]


def _rows(way: Mapping[str, Any]) -> list[list[str]]:
    first, *later = way["calls"]
    rows = [["calls", first], *(["", call] for call in later), ["rows", way["rows"]]]
    if way["queries"] != way["rows"]:
        rows.append(["queries", way["queries"]])
    gives = " and ".join(_GIVES.get(kind, kind) for kind in way["gives"])
    if way["printed"]:
        gives = gives.replace("labels", "labels (as printed)")
    if way["variables"]:
        gives += f" (read from {way['variables']})"
    return [*rows, ["labels", way["labels"]], ["it gives", gives]]
