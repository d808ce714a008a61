"""The solver's side of the page: requests in, package calls, replies out."""
