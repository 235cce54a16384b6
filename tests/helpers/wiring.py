"""Clients joined to a table by wires that hold each message until a test lets it through."""

import json

from cardrules import Client, Table


class Wired:
    def __init__(self, game, seats=(0, 1), **settings):
        self.table = Table(game, 0, **{"seed": 1, "move_time": None, "idle_time": None, **settings})
        self.now = 0
        self.seats = list(seats)
        self.clients = [Client() for _ in seats]
        self.up = [[] for _ in seats]
        self.down = [[] for _ in seats]
        for number, client in enumerate(self.clients):
            self.up[number] += client.connect(0)
        self.settle()
        for client in self.clients:
            client.take_updates()

    def post(self, mail):
        for seat, message in mail:
            for number, own in enumerate(self.seats):
                if own == seat:
                    self.down[number].append(json.dumps(message))

    def call(self, method, *arguments):
        self.post(getattr(self.table, method)(*arguments, self.now))

    def play(self, number, *moves):
        for move in moves:
            self.up[number] += self.clients[number].play(move, self.now)

    def send(self, number):
        requests, self.up[number] = self.up[number], []
        for request in requests:
            self.post(self.table.receive(self.seats[number], json.dumps(request), self.now))

    def deliver(self, number):
        messages, self.down[number] = self.down[number], []
        for message in messages:
            self.up[number] += self.clients[number].receive(message, self.now)

    def settle(self):
        while any(self.up) or any(self.down):
            for number in range(len(self.clients)):
                self.send(number)
                self.deliver(number)

    def wait(self, seconds):
        self.now += seconds
        self.call("tick")
        for number, client in enumerate(self.clients):
            self.up[number] += client.tick(self.now)

    def assert_in_step(self):
        for seat, client in zip(self.seats, self.clients, strict=True):
            assert client.view == client.predicted == self.table.game.view(seat)
            assert client.wake_at is None
