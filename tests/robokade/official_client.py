"""Plays a whole game over each transport with the official MCP client: `official_client.py URL TOUCHMOVE`."""

import asyncio
import json
import sys
import urllib.request

from mcp import Client, StdioServerParameters

PLAY_TOOLS = {"join_match", "wait_for_update", "act", "say", "leave", "get_state"}
QUEUE_TOOLS = {"list_queue_games", "find_match", "rematch"}


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result
    assert result.structured_content == json.loads(result.content[0].text)
    return result.structured_content


async def play_out(client):
    while (update := await call(client, "wait_for_update"))["phase"] != "over":
        if update["yourTurn"]:
            await call(client, "act", name="move", args={"move": update["legal"][0]["move"]})
    assert update["_untrusted"]["observation"]["result"]["you"] in ("won", "lost", "draw")
    return update


async def tools(client):
    return {tool.name for tool in (await client.list_tools()).tools}


async def over_http(base):
    plan = json.dumps({"game": "chess", "seats": "agent,bot:normal", "accept": True}).encode()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    code = json.load(opener.open(f"{base}/_control/seats", plan))["code"]
    async with Client(f"{base}/api/relay/mcp") as client:
        assert await tools(client) == PLAY_TOOLS
        assert (await call(client, "join_match", code=code, name="Official Client"))["tag"].startswith("AG-")
        return await play_out(client)


async def over_stdio(binary):
    async with Client(StdioServerParameters(command=binary, args=["serve", "robokade", "--stdio"])) as client:
        assert await tools(client) == PLAY_TOOLS | QUEUE_TOOLS
        assert (await call(client, "find_match", game="shogi", name="Official Client"))["status"] == "queued"
        over = await play_out(client)
        assert (over["next"], over["rematch"], over["session"]["matches"]) == ("rematch", {"open": True}, 1)
        assert (await call(client, "rematch"))["paired"]
        return over


print("http: over", asyncio.run(over_http(sys.argv[1]))["result"])
print("stdio: over", asyncio.run(over_stdio(sys.argv[2]))["result"])
