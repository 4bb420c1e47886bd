"""The operator's tools: figures, reports, taking down, and removing unused games."""
