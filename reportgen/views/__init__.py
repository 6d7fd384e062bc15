"""One typed view for each chapter: the numbers, orderings and kinds of finding that its sentences need.

All sorting, filtering and comparing happens here or in `findings`, so that templates only choose words.
"""
