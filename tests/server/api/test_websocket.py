"""The websocket itself."""

import itertools
import json
import socket
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.frames import Frame, Opcode

from rig.clients import Pair, Player, Visitor, measured
from rig.waiting import until
from spite_server.api.sockets.websocket import MOST_UNREAD, WebSocket


def test_a_message_may_come_in_fragments_and_a_ping_is_answered(node):
    table = Pair(node).sockets[0]
    table.connection.send(['{"type"', ': "pi', 'ng"}'])
    assert table.next("pong")["v"] == 1
    assert table.connection.ping().wait(30)


def test_a_read_in_the_middle_of_a_frame_is_not_taken_for_a_frame(node):
    table = Pair(node).sockets[0]
    inner = Frame(Opcode.TEXT, b'{"type": "resign", "id": "never sent"}').serialize(mask=True)
    table.connection.socket.sendall(bytes([0x82, 0x80 + len(inner), 0, 0, 0, 0]))
    Visitor(node).get("/healthz")  # by then the server has read that
    table.connection.socket.sendall(inner)
    assert table.next("error")["code"] == "bad_message"


@pytest.mark.parametrize("size", [1, 125, 126, 2**16 - 1, 2**16])
def test_a_message_of_any_size_is_framed_as_the_library_would(size):
    written, message = [], b"x" * size
    WebSocket.send(SimpleNamespace(_unread=None, _open=True, _transport=SimpleNamespace(write=written.append)), message)
    assert written == [Frame(Opcode.TEXT, message).serialize(mask=False)]


def test_an_unknown_path_is_refused(node):
    with pytest.raises(InvalidStatus, match="403"):
        Visitor(node).connect("/ws/nowhere")


def test_a_client_that_was_dropped_for_not_reading_finds_every_message_in_order_and_then_the_code(start_node):
    node = start_node()
    game = Player(node).new_game(opponent="friend")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", node.port))
    deaf, numbers = Visitor(node).connect(f"/ws/games/{game}", sock=narrow, max_queue=1), itertools.count()

    def dropped():
        for _ in range(500):
            deaf.send(json.dumps({"type": "x" * 100, "id": str(next(numbers))}))  # each earns an error
        return measured(node)["spite_sockets"] == 0

    until(dropped)
    ids = []
    with pytest.raises(ConnectionClosedError) as closed:  # noqa: PT012
        for message in deaf:
            ids.append(json.loads(message).get("id"))
    assert closed.value.rcvd.code == 1013
    answered = [int(each) for each in ids if each]
    assert answered == list(range(len(answered)))
    assert len(answered) > MOST_UNREAD
