"""The one owner of what the whole process shares: threads, recursion limit, streams, memory."""
