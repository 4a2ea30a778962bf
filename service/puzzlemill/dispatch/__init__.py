"""Getting chunks done: by local processes, or by Celery workers."""
