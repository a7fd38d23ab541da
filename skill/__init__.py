"""Studying inside a chat assistant: one set of calls, reached by `weakspot turn` or by MCP."""
