"""Solvers, bots and the fairness rules."""
