"""The reader's own table: read it from a file, then decide what can be scored honestly."""

from svmbook.tables.messages import TableError
from svmbook.tables.reading import first_lines, read_table
from svmbook.tables.task import Task, make_task

__all__ = ["TableError", "Task", "first_lines", "make_task", "read_table"]
