"""Pure function calls as a graph, run once each on worker processes and cached. Knows no clustering."""
