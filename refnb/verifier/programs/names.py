"""What the names of functions and variables suggest. They order the search, and prove nothing."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache

from . import supplies
from .calls import (
    ALPHA,
    EACH_CLASS,
    EXAMPLES,
    FIRST_CLASS,
    LABELS,
    QUERIES,
    ROWS,
    SECOND_CLASS,
    STAND_INS,
    Source,
    Spelt,
)
from .script import words

# For a function, from the likeliest to the least.
_PREPARES = r"(build|create|make(?! (a )?pred)|init\w*|setup|prepare|fit|train|learn)\b"
LEARNS = (
    r"^(fit|train|learn)$",
    r"\b(fit|train\w*|learn\w*)\b(?! (accura|score|error|test))|^build (classifier|model)s?$",
    r"bayes|\bnb|summar|build|add|count|\bload|^from",
)
FINAL_ANSWERS = (
    r"^(predict|classify|call)$",
    rf"^(?!{_PREPARES}(?!.* and )).*(\b(predic|classif|infer|guess|decide|decision$)|\bpred$)",
    rf"^(?!{_PREPARES}).*(posterior|bayes|\b[gm]?nbc?\b)",
)
ANSWERS = (*FINAL_ANSWERS, r"test|prob|score|evaluate")
PLAINLY = (*LEARNS[:2], *ANSWERS[:2])  # names that leave no doubt
OFFICIAL_SCORES = (r"^predict proba$", r"^predict log proba$|^prob classify$")
SCORES = (*OFFICIAL_SCORES, r"post|joint|prob|score|\bpred")
MEASURES = (r"accura|score|eval|test|metric|report|precision|recall|error|valid|measure",)
LOADERS = (r"\b(load|read|import)\b",)
# For one that is never called, as it belongs to the script.
_SCRIPT = (
    r"\b(main|save|write|dump|export|delete|remove|download|plot|draw|show|print|display"
    r"|visuali[sz]e|input|cross|k?folds?|confusion|[gs]et params|request)\b"
    r"|\bsplit\b(?!.*\b(by|class))",
    *LOADERS,
)

# For a parameter or a variable.
TESTS = (r"\b(test\w*|val|valid\w*|dev|query|queries|new|unseen|unknown)\b",)
ANSWER_VARIABLES = (
    r"pred|\b(results?|hat|guess\w*|output|answers?|posteriors?)\b",
    r"label|class|best|max|decision",
)
FILES = (r"file|path|\bdir|\burl|\bf ?name",)
_SPAM = r"\b(spams?|pos(itives?)?|yes|fake)\b"
_HAM = r"\b(hams?|neg(atives?)?|no|real)\b"
_ONE_CLASS = rf"{_SPAM}|{_HAM}|\b(good|bad)\b|^(x )?class( data)?$"
_DATA = {
    ROWS: r"\b(xs?|features?|docs?|documents?|texts?|rows|samples|matrix|messages|data)\b|data$"
    r"|\b(emails|reviews|tweets|sentences|inputs|images)\b|^x ?train|^(df )?train\w*( (set|df))?$",
    LABELS: r"\b(ys?|labels?|targets?|class|classes|category|categories|tags)\b|labels$|^y ?train"
    r"|^t( train)?$",
    EXAMPLES: rf"\b(train\w*|data\w*|df|examples|labell?ed|corpus|table)\b|{FILES[0]}",
    QUERIES: r"\b(test\w*|new|query|queries|input|sample|instance|row|x|doc|text|message|vec\w*)\b"
    r"|\b(observation|point|record|sentence|email|review|tweet|document)\b|^features$",
    FIRST_CLASS: _ONE_CLASS,
    SECOND_CLASS: _ONE_CLASS,
    EACH_CLASS: r"^(c|k|y|cl|cls|label|class|category|cat|class \w+)$",
}
_NO_DATA = r"\b(size|len\w*|n|num\w*|counts?|total|model|acc\w*|idx|index|indices|col\w*|names?)\b"
_NO_DATA += r"|\bp\b|param|prob|prior|likel|mean|\bstd|\bvar|pred|ratio|dict|freq|summar|uniq"
_COUNT = r"(n|num|number|no|nb|total)( of)?"
_ABOUT_THE_DATA = (rf"^{_COUNT} \w", r"^(target|label|class) (col\w*|attr\w*|index|idx)\b")
_COLUMN = r"(feat\w*|attr\w*|col\w*)"
KEEP_RARE_WORDS = Spelt("1")  # in small cases, every word is rare
_EXTRAS: dict[Source, str] = {
    ALPHA: r"^(alpha|k|la?mb?(da?)?|delta|pseudo ?count|correction)$|laplac|smooth",
    STAND_INS: r"^(y|labels?) (test|true)$|^(test\w*|true|correct|actual|gold) (y|labels?|tags)$",
    supplies.NUMBER_OF_CLASSES: rf"^{_COUNT} (class|label|categor)\w*$|^(class|label) (count|num)$"
    r"|^k$",
    supplies.NUMBER_OF_COLUMNS: rf"^{_COUNT} (feat|attr|col|word|dim)\w*$"
    r"|^(vocab\w*|feature) (size|num|len\w*|count)$",
    supplies.NUMBER_OF_ROWS: rf"^{_COUNT} (rows|samples|docs|documents|examples|data|train\w*)$"
    r"|^(train\w*|data\w*) (size|len\w*)$",
    supplies.CLASSES: r"^(?!train|test|val)(\w+ )?(classes|labels|categories)$|^c$"
    r"|^(class|label) (names|list|values|set)$",
    supplies.COLUMNS: rf"^(v|vocab\w*|features|columns|attributes|headers?)( list)?$"
    rf"|^{_COLUMN} names$|^(distinct|unique|all) words$|^(feature|attribute) col",
    supplies.HEADER: r"^(columns|attributes|headers?|metadata)( list)?$"
    rf"|^{_COLUMN} (names|labels)$",
    supplies.COLUMN_NUMBERS: rf"^(features|columns|attributes)$|^{_COLUMN} (col|ind)",
    supplies.NUMBERS_BY_COLUMN: r"^vocab\w*$|^word (to )?(index|idx|id)",
    supplies.VALUES: rf"(unique|distinct|possible) values?\b|^{_COLUMN} values$",
    supplies.NUMBERS_OF_VALUES: rf"^domain|^{_COUNT} values",
    supplies.LABEL_COLUMN: r"^(target|label|class|y)( (col\w*|name|attr\w*|var\w*|feat\w*))?$",
    supplies.LABEL_POSITION: r"^(target|label|class|y) (col\w*|index|idx|pos\w*)$",
    EACH_CLASS: _DATA[EACH_CLASS],
    # Rows to test on, which it asks for as it learns.
    EXAMPLES: r"^test\w*( (data\w*|set|df))?$|^(data|df) test$",
    ROWS: r"^test\w*( (data\w*|set|x|features))?$|^(x|features) test$",
    supplies.OPTIONS: r"^(params|options|config)$",
    Spelt("'model.out'"): r"^(model|param\w*) (file|path)\w*( name)?$",
    Spelt("'answers.out'"): r"^(out\w*|result\w*|pred\w*) (file|path)\w*( name)?$",
    KEEP_RARE_WORDS: r"^min (word |doc )?(freq\w*|counts?|df|occur\w*)$",
    Spelt("[]"): r"^(val|valid\w*|dev) (data|labels|set|x|y)$|^(x|y) (val|valid\w*|dev)$"
    r"|^stop ?words?\b|^(cont\w*|numeric\w*|categorical|discrete) (feat|col|attr|ind)",
    Spelt("False"): r"^(verbose|debug|silent\w*)$",
}
# For a parameter whose name says nothing.
GUESSES: tuple[Source, ...] = (
    *(supplies.LABEL_COLUMN, supplies.COLUMNS, supplies.CLASSES, ALPHA, supplies.NUMBER_OF_ROWS),
    *(supplies.NUMBER_OF_CLASSES, supplies.NUMBER_OF_COLUMNS, supplies.COLUMN_NUMBERS),
    *(supplies.NUMBERS_OF_VALUES, supplies.VALUES, supplies.NUMBERS_BY_COLUMN, ROWS),
    *(supplies.HEADER, EXAMPLES),
    *map(Spelt, ("[]", "{}", "False", "True", "None")),
    *(Spelt(flag, for_each_column=True) for flag in ("False", "True")),
)


@cache
def _matches(name: str, pattern: str) -> bool:
    return bool(re.search(pattern, words(name)))


def suggests(name: str, patterns: Sequence[str]) -> bool:
    return any(_matches(name, pattern) for pattern in patterns)


def ranked(names: Iterable[str], patterns: Sequence[str]) -> list[str]:
    def rank(name: str) -> tuple[bool, list[bool]]:
        return name.startswith("_"), [not suggests(name, [pattern]) for pattern in patterns]

    return sorted(names, key=rank)


def is_script(function: str) -> bool:
    return suggests(function, _SCRIPT)


def means(parameter: str, source: Source) -> bool:
    """Whether the parameter is named for this part of the data.

    >>> [means(name, LABELS) for name in ("target", "target_col", "n_labels")]
    [True, False, False]
    """
    is_named = source in _DATA and suggests(parameter, [_DATA[str(source)]])
    return is_named and not suggests(parameter, _ABOUT_THE_DATA)


def extras(parameter: str) -> list[Source]:
    """What else than the data it is named for."""
    return [source for source, pattern in _EXTRAS.items() if suggests(parameter, [pattern])]


def role(variable: str) -> Source | None:
    """The part of the data that a script's variable is named for."""
    if suggests(variable, [_NO_DATA, *FILES]):
        return None
    is_labels = suggests(variable, [r"\b(ys?|labels?|targets?)\b|labels$|^y ?(train|test)"])
    if suggests(variable, [*TESTS, r"test|^(sample|instance|input)"]):
        return STAND_INS if is_labels else QUERIES
    if is_labels:
        return LABELS
    if suggests(variable, [_SPAM, _HAM]):
        return SECOND_CLASS if suggests(variable, [_SPAM]) else FIRST_CLASS
    if suggests(variable, [r"\b(xs?|features)\b|^x ?train"]):
        return ROWS
    return EXAMPLES if means(variable, EXAMPLES) or means(variable, ROWS) else None
