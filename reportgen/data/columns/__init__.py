"""A table's columns, one step at a time: their missing values, their scales, their types and their roles."""
