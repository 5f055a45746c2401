"""The public functions. They turn text, files and other libraries' objects into ours, and run a job."""
