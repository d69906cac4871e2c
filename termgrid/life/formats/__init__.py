"""Readers and writers for Life pattern file formats."""
