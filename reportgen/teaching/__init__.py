"""Small numbers, solved by code: the worked examples and the question bank."""
