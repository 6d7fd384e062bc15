"""Findings -> the Korean report as HTML and PDF, and the study as JSON, XLSX and CSV. Fits nothing."""
