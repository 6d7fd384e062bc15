"""Values -> matplotlib figures, in one theme. Every word in a figure comes from its caller."""
