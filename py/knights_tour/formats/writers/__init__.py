"""One generator of `Chunks` for each format."""
