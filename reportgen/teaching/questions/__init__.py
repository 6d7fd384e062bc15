"""The question bank. A kind is one function here, and one template of its name under templates/questions/.

A function that takes a `Random` draws its own numbers, and returns None if they have a tie or are unfriendly.
"""
