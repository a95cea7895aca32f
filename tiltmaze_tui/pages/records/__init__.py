"""The pages about stored runs."""
