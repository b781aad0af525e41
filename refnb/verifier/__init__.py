"""Other programs' conventions and mistakes, and how to tell which ones a program has.

A recipe makes one choice at each step of the arithmetic. The core knows nothing of any of this.
"""
