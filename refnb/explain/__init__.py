"""Explanations: one record of steps, laid out as blocks, and a renderer per format."""
