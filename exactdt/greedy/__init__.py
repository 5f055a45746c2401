"""The top-down learners, and the one procedure that runs them."""
