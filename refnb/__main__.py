"""`python -m refnb`"""

from .cli.main import run

run()
