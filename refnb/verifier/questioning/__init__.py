"""`verify`'s method. inquiry.py goes through it, for one model.

1. contact.py       does the program answer, and within what limits?
2. measuring.py     each part of the formula in turn (parts.py), on tables made for it (probes.py)
3. accounts.py      the simplest conventions and mistakes that give the answers so far
4. reading.py       the program's own formula, where the catalogue has none that fits
5. combinations.py  several faults together, where they hid one another
6. doubts.py        whether wrong answers may not be the formula's fault
7. robustness.py    the hard cases, which judge nothing else
"""
