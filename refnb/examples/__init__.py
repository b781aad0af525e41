"""Running the cases in spec_examples/. Its README describes their format."""
