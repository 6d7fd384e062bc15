"""Measurements of speed and of clustering quality. They are not part of the package."""
