from tests.support.clients import Socket, Visitor
from tests.support.waiting import eventually


def test_a_race_outlives_its_server(embedded):
    server = embedded.seed().serve()
    host, rival = (Visitor(server.url).sign_up(name) for name in ("host", "rival"))
    room = host.post("/races/", data={"level": "classic", "minutes": 30}).headers["Location"]
    rival.post(f"{room}join/")

    def standing(visitor):
        socket = Socket(server.url, f"/ws{room}", visitor.http.cookies["sessionid"])
        try:
            return socket.receive()
        finally:
            socket.close()

    def play(visitor, moves):
        address = eventually(lambda: standing(visitor)["table"])
        table = visitor.socket(address.split("/")[2], server.url)
        table.play(table.receive(), moves)
        table.close()

    host.post(f"{room}start/")
    play(host, ["sa", "sb"])
    server.kill()

    server = embedded.serve()
    assert [player["moves"] for player in standing(rival)["players"]] == [2, 0]
    play(rival, ["resign"])
    play(host, ["sc", "resign"])
    results = [(player["name"], player["place"]) for player in standing(host)["players"]]
    assert results == [("rival", 1), ("host", 2)]
