"""Results for people: one document for each result, and one renderer for each medium."""
