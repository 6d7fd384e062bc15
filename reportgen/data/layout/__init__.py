"""Cells to a table: its header, its body, its numbers, and the rows that only sum up others."""
