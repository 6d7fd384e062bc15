"""Runs the methods as parallel tasks, then scores and ranks them. True labels first appear here."""
