"""The report's templates. This file only makes them an installable package."""
