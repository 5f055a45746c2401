"""What each kind of result says, as a document."""
