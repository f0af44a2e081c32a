"""What an operator's own tools read from a server or a worker: health, metrics and JSON logs.

Only a process that opens an HTTP port imports `routes`, `calls` and `work`, and with them the Prometheus client.
"""
