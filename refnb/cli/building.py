"""From options and files to a model and its rows."""

from __future__ import annotations

import csv
import os
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from ..errors import NaiveBayesError, quote, quote_all
from ..files.formats import is_saved_model, open_source
from ..files.queries import Queries
from ..files.rows import Rows, find_column
from ..files.settings import Settings, column_title
from ..files.source import TextFile
from ..files.training import Training
from ..likelihoods.binned import Binned
from ..likelihoods.categorical import Categorical
from ..likelihoods.gaussian import Gaussian
from ..model import NaiveBayes
from ..options import one_of
from ..tables import KINDS, CategoricalNB, GaussianNB, MixedNB
from ..texts import BernoulliNB, ComplementNB, MultinomialNB
from .arguments import MODEL_OPTIONS
from .console import Progress, note, refuse_overwriting

_COUNTED = ("categorical", "bernoulli", "binned", "text", "count")
# The kinds of column that an option needs, for it to have any effect.
_NEEDS = {
    **dict.fromkeys(("alpha", "m"), _COUNTED),
    "unseen": ("categorical", "text", "count"),
    "ddof": ("gaussian",),
    **dict.fromkeys(("bins", "strategy", "edges"), ("binned",)),
    **dict.fromkeys(("tokenizer", "stop_words"), ("text",)),
    **dict.fromkeys(("p", "values"), ("categorical",)),
}
_WORD_MODELS = {"multinomial": MultinomialNB, "complement": ComplementNB, "bernoulli": BernoulliNB}


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _items(texts: Sequence[str] | None) -> list[str]:
    """The comma-separated items of a repeatable option; quotes protect a comma."""
    try:
        return [item.strip() for text in texts or () for item in next(csv.reader([text]))]
    except csv.Error as error:
        raise NaiveBayesError(f"{quote_all(texts or ())}: {error}") from None


def _pairs(texts: Sequence[str], option: str, form: str) -> dict[str, str]:
    parts = [item.rpartition("=") for item in _items(texts)]
    if not parts or not all(key for key, _, _ in parts):
        raise NaiveBayesError(f"{option} takes {form}, not {quote_all(texts)}")
    return {key.strip(): value.strip() for key, _, value in parts}


def read_settings(options: Namespace, saved: dict[str, Any] | None = None) -> Settings:
    """The options that were given, over those that a saved model was trained with."""
    given = {name: getattr(options, name, None) for name in Settings._fields}
    given["missing"] = None if options.missing is None else _items(options.missing)
    given["ignore"] = [*(saved or {}).get("ignore", ()), *_items(options.ignore)]
    given["separator"] = {"tab": "\t", r"\t": "\t"}.get(options.separator, options.separator)
    if given["separator"] is not None and (
        len(given["separator"]) != 1 or given["separator"] in '"\r\n'
    ):
        raise NaiveBayesError(
            f'--separator takes one character or "tab", not {quote(options.separator)}'
        )
    if not 0 <= (options.skip or 0) < 2**31:
        raise NaiveBayesError("--skip takes a number of lines, 0 or more")
    kept = {name: value for name, value in (saved or {}).items() if name in Settings._fields}
    return Settings(
        **{**kept, **{name: value for name, value in given.items() if value is not None}}
    )


class Job:
    """DATA, opened: a saved model, or training files and the unfitted model for them."""

    def __init__(
        self, options: Namespace, paths: Sequence[str], others: Sequence[Any] = ()
    ) -> None:
        inputs = [*paths, *others, options.stop_words]
        refuse_overwriting(options.output, inputs)
        if inputs.count("-") > 1:
            raise NaiveBayesError("only one of the files can be standard input")
        if len(set(map(os.path.realpath, paths))) < len(paths):
            raise NaiveBayesError("a file is given twice, so its rows would count twice")
        self.options, self.settings = options, read_settings(options)
        files = [TextFile(path, self.settings.encoding) for path in paths]
        self.training: Training | None = None
        self._labels: list[Any] | None = None
        if len(files) == 1 and is_saved_model(files[0]):
            self.model = self._load(files[0])
        else:
            stated = _pairs(options.kind, "--kind", "COLUMN=KIND") if options.kind else {}
            for kind in stated.values():
                one_of(kind, "--kind", KINDS)
            self.training = Training(files, self.settings, options.model or "mixed", stated)
            self.settings = self.training.settings
            self._note_kinds(self.training)
            self.model = self._build(self.training)

    def _load(self, file: TextFile) -> NaiveBayes:
        from ..files.loading import load

        options = self.options
        if given := [_option(name) for name in MODEL_OPTIONS if getattr(options, name) is not None]:
            raise NaiveBayesError(f"{file.name} is a saved model, which keeps its own {given[0]}")
        model: NaiveBayes = load(file.path)
        self.settings = read_settings(options, model.reader_settings)
        if options.label and self.settings.names:  # the new name of the column that was the label
            old = model.reader_settings.get("label")
            names = [options.label if name == old else name for name in self.settings.names]
            self.settings = self.settings._replace(names=names)
        if not (options.exact or options.digits):
            return model
        changes = {"exact": True, "digits": options.digits or model.options["digits"]}
        exact = type(model)(**{**model.options, **changes})
        exact._add(model.counts())
        exact.reader_settings = model.reader_settings
        return exact

    def _note_kinds(self, training: Training) -> None:
        by_kind: dict[str, list[str]] = {}
        for name, kind in training.kinds.items():
            by_kind.setdefault(kind, []).append(name)
        kinds = "; ".join(f"{kind}: {_some(names)}" for kind, names in by_kind.items())
        note(f"label: {training.settings.label}; {kinds}")
        for text in training.notes:
            note(text)

    def _build(self, training: Training) -> NaiveBayes:
        options, kinds = self.options, training.kinds
        for name, needed in _NEEDS.items():
            if getattr(options, name) is not None and not set(needed) & set(kinds.values()):
                raise NaiveBayesError(f"{_option(name)} would do nothing: no column is {needed[0]}")
        names = ("alpha", "m", "prior_alpha", "unseen", "ddof", "tokenizer", "norm", "digits")
        chosen = {
            name: getattr(options, name) for name in names if getattr(options, name) is not None
        }
        chosen.update(self._class_options(), exact=options.exact)
        if options.stop_words:
            chosen["stop_words"] = (
                TextFile(options.stop_words, self.settings.encoding).read().split()
            )
        variant = options.model or "mixed"
        if training.form != "cells":
            variant = "multinomial" if variant == "mixed" else variant
            chosen["vocabulary"] = list(kinds) if training.form == "counts" else None
            build: Any = _WORD_MODELS[variant]
        else:
            variant, build = self._table_model(kinds, chosen)
        refused = ["norm"] if variant != "complement" else ["priors", "prior_alpha"]
        if given := [_option(name) for name in refused if name in chosen]:
            raise NaiveBayesError(f"{given[0]} does not apply to the {variant} model")
        if options.like:
            from ..verifier.like import like

            model: NaiveBayes = like(options.like, variant, **chosen)
        else:
            model = build(**chosen)
        kept = {
            name: value
            for name, value in self.settings._asdict().items()
            if name not in ("skip", "separator")
        }
        model.reader_settings = {**kept, "form": training.form}
        return model

    def _table_model(self, kinds: dict[str, str], chosen: dict[str, Any]) -> tuple[str, Any]:
        options, present = self.options, set(kinds.values())
        declared = {"values": self._by_column("values"), "p": self._by_column("p")}
        if "gaussian" in present:
            chosen["as_written"] = True
        if present == {"categorical"}:
            chosen.update(
                {name: value or None for name, value in declared.items()}, columns=list(kinds)
            )
            return "categorical", CategoricalNB
        if present == {"gaussian"}:
            chosen["columns"] = list(kinds)
            return "gaussian", GaussianNB
        smoothing = {name: chosen[name] for name in ("alpha", "m") if name in chosen}
        cutting = {
            name: getattr(options, name)
            for name in ("bins", "strategy")
            if getattr(options, name) is not None
        }
        columns: dict[str, Any] = dict(kinds)
        for name, kind in kinds.items():
            own = {option: value[name] for option, value in declared.items() if name in value}
            if kind == "binned":
                edges = _items([options.edges]) if options.edges else None
                columns[name] = Binned(**cutting, edges=edges, **smoothing)
            elif own:
                columns[name] = Categorical(**smoothing, **own, unseen=chosen.get("unseen", "skip"))
        chosen["columns"] = columns
        return "mixed", MixedNB

    def _by_column(self, option: str) -> dict[str, Any]:
        assert self.training
        found: dict[str, Any] = {}
        for text in getattr(self.options, option) or ():
            column, _, rest = text.partition(":")
            name = find_column(self.settings.names, column, _option(option))
            if self.training.kinds.get(name) != "categorical":
                raise NaiveBayesError(f"{_option(option)}: {column_title(name)} is not categorical")
            found[name] = (
                _items([rest]) if option == "values" else _pairs([rest], "--p", "COLUMN:VALUE=P")
            )
        return found

    def _class_options(self) -> dict[str, Any]:
        """Priors and losses, whose labels must be the data's own."""
        options, chosen = self.options, {}
        if options.priors:
            uniform = options.priors == "uniform"
            pairs = (
                {} if uniform else _pairs([options.priors], "--priors", "uniform or LABEL=P,...")
            )
            chosen["priors"] = (
                options.priors
                if uniform
                else {self._label(k, "--priors"): p for k, p in pairs.items()}
            )
        if options.loss:
            self._label(None, "--loss")
            labels = self._labels or []
            loss: Any = {a: {b: int(a != b) for b in labels} for a in labels}
            for key, cost in _pairs([options.loss], "--loss", "TRUE:DECIDED=COST,...").items():
                truth, _, decided = key.partition(":")
                loss[self._label(truth, "--loss")][self._label(decided, "--loss")] = cost
            chosen["loss"] = loss
        return chosen

    def _label(self, text: str | None, option: str) -> Any:
        assert self.training
        if self._labels is None:
            rows = self.training.rows()
            self._labels = list(
                dict.fromkeys(label for batch in rows.batches() for label in batch.labels)
            )
            self._label_reader = rows.label
        if text is None or self._label_reader is None:
            return None
        (label,) = self._label_reader.read([text])
        if label not in self._labels:
            raise NaiveBayesError(
                f"{option}: {quote(text)} is not one of the labels {quote_all(self._labels)}"
            )
        return label

    def training_rows(self, floats: bool = False) -> Rows:
        if self.training is None:
            raise NaiveBayesError("this needs the training data, not a saved model")
        rows = self.training.rows(floats)
        Progress.rows = lambda: rows.count
        return rows

    def fitted(self) -> NaiveBayes:
        if self.training:
            rows = self.training_rows()
            with rows.located():
                self.model.fit(*rows.streams())
            report_reading(rows)
            for name, column in self.model._columns.items():
                if type(column) is Gaussian and (text := column.note(self.model.classes_)):
                    note(f"{column_title(str(name))}: {text}")
        return self.model

    def test_rows(self, path: str, labelled: bool = False) -> tuple[Queries, Rows]:
        queries = Queries(self.model, self.settings)
        source = open_source(TextFile(path, self.settings.encoding), queries.settings)
        rows = queries.rows(source, labelled, floats=not self.model.options["exact"])
        Progress.rows = lambda: rows.count
        return queries, rows


def _some(names: Sequence[str], most: int = 25) -> str:
    return ", ".join(names[:most]) + (
        f" and {len(names) - most:,} more" if len(names) > most else ""
    )


def report_reading(rows: Rows, queries: Queries | None = None) -> None:
    """Say what was read, and everything that was passed over."""
    for file in rows.files:
        for text in file.source.notes.values():
            note(f"{file.source.name}: {text}")
    facts = [f"{rows.count:,} row{'s' * (rows.count != 1)}"]
    tallies = {"missing cells": rows.missing}
    if queries:
        rule = "scored as count 0" if queries.model.options.get("unseen") == "smooth" else "skipped"
        tallies[f"unseen values {rule}"] = queries.unseen
    for what, by_column in tallies.items():
        if counts := [f"{name} {n:,}" for name, n in by_column.items() if n]:
            facts.append(f"{what}: {sum(by_column.values()):,} ({_some(counts)})")
    name = rows.files[0].source.name if len(rows.files) == 1 else f"{len(rows.files)} files"
    note(f"{name}: {'; '.join(facts)}")
