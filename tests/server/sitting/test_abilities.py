"""A view says what its viewer may do."""

from rig.clients import Player, Visitor, both_move


def test_each_viewer_of_a_friends_game_is_told_from_the_invitation_to_the_end(node):
    host, guest, third = Player(node), Player(node), Player(node)
    large = host.new_game(opponent="friend", rules={"seats": 3})
    guest.join(large)
    assert [each.state(large)["can"] for each in (host, guest, third)] == [
        ["change_seat", "seat_cpu", "withdraw"],
        ["change_seat", "leave"],
        ["join"],
    ]

    guest.join(game := host.new_game(opponent="friend"))
    sockets = host.socket(game), guest.socket(game)
    assert sockets[0].state["can"] == ["resign", "call_off", "say"]
    both_move(*sockets)
    assert [socket.state["can"] for socket in sockets] == [["resign", "say"]] * 2
    sockets[0].act("resign")
    assert (sockets[0].state["can"], Visitor(node).state(game)["can"]) == (["rematch", "review", "say"], [])
    assert host.state(host.new_game())["can"] == ["resign", "hint"]
