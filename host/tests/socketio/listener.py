"""Joins a room by polling, and prints its chat: listener.py URL ROOM"""

import sys

import socketio

url, room = sys.argv[1:]
client = socketio.Client(reconnection=False)
client.on("chat", lambda line: sys.stdout.write(line["text"] + "\n"), "/2048")
client.on("disconnect", lambda *_: print("disconnected"), "/2048")
client.connect(url, namespaces=["/2048"], transports=["polling"], wait_timeout=60)
client.call("join", {"room": room}, "/2048")
print("joined")
client.wait()
