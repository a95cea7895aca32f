"""The front ends that only append lines: plain text and JSON."""
