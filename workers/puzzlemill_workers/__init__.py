"""The Celery worker that `puzzlemill worker` runs."""
