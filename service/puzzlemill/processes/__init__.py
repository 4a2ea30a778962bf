"""A pool of local processes, for jobs and for the server alike."""
