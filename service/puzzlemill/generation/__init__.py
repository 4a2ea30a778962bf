"""Requests, attempts, and making, checking and replaying records, with no database."""
