"""Claims about functions, and the search for the smallest case in which one fails."""
