"""Courses, lectures and jobs, in SQL."""
