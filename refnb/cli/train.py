"""`refnb train`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..errors import NaiveBayesError
from .arguments import add_shared
from .console import note
from .job import Job

EXAMPLES = """examples:
  refnb train weather.csv -o model.json
  refnb train reviews/ --model complement --tokenizer words:1-2 -o model.json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "data", nargs="+", metavar="DATA", help="files or folders; - is standard input"
    )
    parser.add_argument(
        "-o", "--output", required=True, metavar="MODEL", help="the JSON file to write"
    )
    add_shared(parser)


def run(options: Namespace) -> int:
    if options.output == "-":
        raise NaiveBayesError("-o needs a file's name")
    model = Job(options, options.data).fitted()
    model.save(options.output)
    note(f"saved {options.output}")
    return 0
