"""The float reader: caches the logs of the likelihoods' factors, and sums them.

It has no formula of its own. Each scorer comes with a bound on its rounding error, and a row
that the bound leaves in doubt is handed to the exact reader.
"""
