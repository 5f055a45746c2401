"""One reader or writer a format, and the bridges to other libraries. `reading` chooses the reader."""
