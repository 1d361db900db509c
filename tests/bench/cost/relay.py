"""The floor: Starlette and uvicorn as the server sets them up, passing each frame to a room and doing nothing else."""

import sys
from collections import defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

rooms = defaultdict(list)


async def relay(socket):
    await socket.accept()
    room = rooms[socket.path_params["room"]]
    room.append(socket)
    await socket.send_text("hello")
    async for text in socket.iter_text():
        for other in room:
            await other.send_text(text)
    room.remove(socket)


if __name__ == "__main__":
    app = Starlette(routes=[WebSocketRoute("/{room}", relay)])
    uvicorn.run(app, port=int(sys.argv[1]), ws_per_message_deflate=False, log_level="warning", backlog=2048)
