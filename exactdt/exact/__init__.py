"""Exact numbers and impurities."""
