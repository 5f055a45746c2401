"""The claims of the two papers, one module for each section."""
