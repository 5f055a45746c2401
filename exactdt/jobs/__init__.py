"""One module a job: what a command computes, and the result it returns."""
