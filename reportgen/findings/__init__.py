"""Publication -> typed facts. Every threshold behind a sentence is here; no sentence is."""
