"""The desk's processes: the web server, the worker and beat, and the cache that they share."""
