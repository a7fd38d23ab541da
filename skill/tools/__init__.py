"""The MCP tools, in groups. Each public method is a tool, and its docstring is what the assistant reads."""
