"""A scripted Chat Completions server on loopback, which times what a host does between two passes.

A gap begins just before a reply is written, and ends when the last byte of the next request has been read.
The server does next to nothing inside it, and the same for every client: replies are encoded beforehand and
written in one piece, streamed or not; requests are parsed only afterwards; and one thread serves every
connection. So a host pays for reading the whole of a stream inside the gap.
"""

import json
import re
import select
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Thread
from typing import Any

from .completions import Message, encode_stream, encode_whole

CONTENT_LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")
ASKS_FOR_STREAM = re.compile(rb'"stream": ?true')
END_OF_HEAD = b"\r\n\r\n"
NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n"
READ_BYTES = 64 * 1024


@dataclass
class Log:
    base_url: str
    bodies: list[bytes] = field(default_factory=list)
    asked_at: list[float] = field(default_factory=list)
    answered_at: list[float] = field(default_factory=list)

    def requests(self) -> list[dict[str, Any]]:
        return [json.loads(body) for body in self.bodies]

    def tool_results(self) -> list[str]:
        """Those that the last request carried."""
        return [
            message["content"] for message in self.requests()[-1]["messages"] if message["role"] == "tool"
        ]

    def gaps_ms(self) -> list[float]:
        return [(asked - answered) * 1000 for answered, asked in zip(self.answered_at, self.asked_at[1:])]


@contextmanager
def scripted_model(script: Sequence[Message]) -> Iterator[Log]:
    """Gives each request the script's next message."""
    stop, stopped = socket.socketpair()
    with socket.create_server(("127.0.0.1", 0)) as listener, stop, stopped:
        log = Log(f"http://127.0.0.1:{listener.getsockname()[1]}/v1")
        replies = [(encode_whole(message), encode_stream(message)) for message in script]
        thread = Thread(target=serve, args=(listener, stopped, iter(replies), log))
        thread.start()
        try:
            yield log
        finally:
            stop.close()
            thread.join()


def serve(
    listener: socket.socket, stopped: socket.socket, replies: Iterator[tuple[bytes, bytes]], log: Log
) -> None:
    clients: list[socket.socket] = []
    while stopped not in (ready := select.select([listener, stopped, *clients], [], [])[0]):
        for source in ready:
            if source is listener:
                clients.append(listener.accept()[0])
                clients[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            elif not answer(source, replies, log):
                clients.remove(source)
                source.close()
    for client in clients:
        client.close()


def answer(client: socket.socket, replies: Iterator[tuple[bytes, bytes]], log: Log) -> bool:
    """Returns whether the connection stays open."""
    try:
        head, body = read_request(client)
        if not head.startswith(b"POST /v1/chat/completions "):
            # Such as a question about the model, before the first pass.
            client.sendall(NOT_FOUND)
            return True
        log.asked_at.append(time.perf_counter())
        log.bodies.append(body)
        whole, stream = next(replies)
        reply = stream if ASKS_FOR_STREAM.search(body) else whole
        # Before the write, which wakes the client: it might run first, and some of its time go uncounted.
        log.answered_at.append(time.perf_counter())
        client.sendall(reply)
    except (ConnectionError, StopIteration):
        return False
    return True


def read_request(client: socket.socket) -> tuple[bytes, bytes]:
    received = b""
    while END_OF_HEAD not in received:
        received += read_some(client)
    head, _, body = received.partition(END_OF_HEAD)
    length = int(stated[1]) if (stated := CONTENT_LENGTH.search(head)) else 0
    while len(body) < length:
        body += read_some(client)
    return head, body


def read_some(client: socket.socket) -> bytes:
    if received := client.recv(READ_BYTES):
        return received
    raise ConnectionError("The client has hung up.")
