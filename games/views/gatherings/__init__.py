"""The pages of a gathering."""
