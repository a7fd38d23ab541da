"""An assistant with no shell, which calls a server's tools."""

import asyncio
import json

from mcp import Client

from support import AT


def talk(script, served):
    """`script` is given a function that calls a tool, and returns its result or its refusal."""

    async def connected():
        async with Client(served) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, {"at": AT, **arguments})
                text = result.content[0].text
                return json.loads(text[text.index("{") :]) if result.is_error else result.structured_content

            await script(call, client)

    asyncio.run(connected())
