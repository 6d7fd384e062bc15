"""One grouping to defend: many candidates, one rule to choose among them, and the evidence for the choice.

Nothing here sees a label or the seed. `plan` is the order of the steps.
"""
