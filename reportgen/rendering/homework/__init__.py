"""Questions from the bank as students' sheets, as the instructor's key, and as files for an LMS."""
