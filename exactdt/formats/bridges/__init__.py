"""Other libraries' objects, in and out. Each library is imported only when it is needed."""
