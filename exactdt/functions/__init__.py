"""Boolean functions, their notation, their families and classes, and distributions over inputs."""
