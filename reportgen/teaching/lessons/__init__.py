"""Worked examples, small enough for a blackboard. All but their inputs is computed."""
