"""The command line: one module a command, each a thin layer on a public function."""
